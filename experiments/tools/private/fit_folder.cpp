#include "tools/private/fit_folder.hpp"

#include "support/io/errors.hpp"
#include "support/io/text.hpp"

namespace pate {

bool check_fit_folder(cli::Run& run) {
  // The figures are named too, since a later report may have replaced the one that showed them.
  run.leftovers = {"teachers",     "votes.private.csv", "agreement.svg", "canaries.svg",
                   "clusters.svg", "disagreement.svg",  "epochs.svg",    "privacy.svg",
                   "rates.svg",    "trade_off.svg",     "training.svg"};
  cli::FileNames others = cli::names_in(run.out_path);
  for (const std::string& name : cli::earlier_files(run.out_path, run.leftovers)) {
    others.erase(name);
  }
  if (others.empty()) return false;
  run.doubts.raise(fmt::format("{} is to be published, but holds {} other file(s), such as {}",
                               run.out_path, others.size(), io::quoted(*others.begin())),
                   "move them out, or name a new folder with --out");
  return true;
}

void claim_output_beside_fit(cli::Run& run, const std::string& suffix) {
  if (!run.flags.given("--out") && cli::holds_model(run.out_path)) run.out_path += "-" + suffix;
  if (cli::holds_model(run.out_path)) {
    io::fail<io::UsageError>(
        "{} holds a fit that may be published, and this run writes secrets; choose another --out",
        run.out_path);
  }
  run.claim_output();
}

}  // namespace pate
