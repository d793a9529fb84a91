// PATE on a user's tables: one that is private and labelled, and one that is neither.
#include "commands/contest_report.hpp"
#include "commands/preparation.hpp"
#include "data/errors.hpp"
#include "data/limits.hpp"
#include "data/splits.hpp"
#include "data/table_model.hpp"
#include "fairness/strong.hpp"
#include "pate_commands/privacy_report.hpp"
#include "pate_commands/public_table.hpp"
#include "pate_commands/subcommands.hpp"
#include "privacy/cnn.hpp"

namespace commands {
namespace {

using namespace privacy;
using std::size_t;

// The student labels every public row, and the strong recipe learns those labels while hiding S.
// That only reworks the noisy answers, so it costs no more privacy.
io::TableModel censor_student(cli::Run& run, io::Dataset& pub, const io::TableModel& student) {
  io::Oddities ignored;
  const Tensor x = student.encoder.encode(pub.table, autodiff::range(0, pub.table.rows()), ignored);
  const Indices labels = classify(student.censor.pred, x);
  pub.y.of_row.assign(labels.begin(), labels.end());
  const io::Encoded encoded = prepare(run, pub, /*bins=*/false);
  const fairness::Settings settings =
      sized_for(encoded.split.train.size(), fairness::strong_settings());
  Contest contest{&encoded.split,
                  {{"censored_student", fairness::train_strong, settings, &encoded.split}}};
  hold(run, contest);
  report_contest(run, contest, pub.s.names);
  run.report.notes.emplace_back(
      "No true label is public, so 'right' and 'accuracy' here mean agreement with the student "
      "before it was censored.");
  return {"strong", student.positive, encoded.encoder, contest.entries[0].trained.value().censor};
}

}  // namespace

void pate_fit(cli::Run& run) {
  std::string private_path, public_path;
  std::optional<double> epsilon;
  double delta = 1e-5;
  std::optional<size_t> teachers, queries;
  run.flags.text("PRIVATE", private_path, "", "The labelled table to protect");
  run.flags.text("--public", public_path, "FILE",
                 "Rows like them that are not secret; no labels needed");
  run.flags.number("--epsilon", epsilon, {0.01, 1e4}, "The data-independent budget");
  run.flags.number("--delta", delta, {1e-100, 0.5},
                   "The δ of the guarantee; keep it below 1 / private rows");
  run.flags.count("--teachers", teachers, {1, 5000}, "How many (chosen from the number of rows)");
  run.flags.count("--queries", queries, {1, 20'000},
                  "How many public rows to ask about (chosen from ε)");
  TableFlags flags(run);
  flags.add_label();
  flags.add_sensitive();
  flags.add_columns();
  for (const char* needed : {"--public", "--epsilon", "--label"}) run.flags.require(needed);
  run.private_run = true;
  run.start();
  const bool censored = run.flags.given("--sensitive");
  if (!censored) run.flags.refuse({"--group"}, "without --sensitive");
  std::error_code not_there;
  if (std::filesystem::equivalent(private_path, public_path, not_there)) {
    io::fail<io::WrongCall>(
        "--public names the private table itself; it must hold other, public rows");
  }

  PrivateTable priv(run, flags, private_path);
  io::Dataset pub = read_public(flags, public_path, priv);
  if (!run.flags.given("--decimal")) priv.take_decimal_mark_from(pub.table);
  const Indices public_rows = autodiff::range(0, pub.table.rows());
  const io::Encoder encoder = learn_encoder(pub.table, pub.plan, public_rows);
  if (censored && pub.table.rows() * encoder.width() > io::limits::encoded_values) {
    io::fail("{} encodes to more than the limit of {} values; use a sample of its rows",
             public_path, io::limits::encoded_values);
  }

  // Public facts settle the teachers, the questions and the noise.
  const double budget = epsilon.value_or(0);
  const TablePlan plan =
      plan_for(priv.records(), public_rows.size(), budget, delta, teachers, queries);
  if (plan.queries == 0) {
    io::fail<io::WrongCall>("--epsilon {} is too small for any query at δ = {:g}; raise it", budget,
                            delta);
  }
  io::Oddities oddities;
  const Tensor questions =
      encoder.encode(pub.table, io::at_most(plan.queries, public_rows, Rng{0}), oddities);
  Accountant accountant(GnMax{plan.sigma}, gaussian_orders(), delta);
  const NoisyAnswers answers = priv.ask(encoder, questions, plan.teachers, budget, accountant);

  run.seed = 0;  // The user's seed made the noise. Weights drawn from it would give it away.
  const std::string positive = flags.label.column + ": " + flags.label.meaning();
  io::TableModel model{"logistic",
                       positive,
                       encoder,
                       {{}, {}, train_table_student(questions, answers), fairness::Squash::none}};
  run.report.describe_data(pub.name, false, pub.table.rows(), {{"features", encoder.width()}});
  report_plan(run, plan, accountant);
  const Indices decided = classify(model.censor.pred, questions);
  run.report.sections["student"] = {
      {"agreement_with_noisy_answers", agreement(decided, answers.labels())},
      {"positive_rate", agreement(decided, Indices(decided.size(), 1))}};
  run.report.sections["results"] = cli::Json::array();
  if (censored) model = censor_student(run, pub, model);
  run.save_model(to_bytes(to_file(model)));
  run.report.notes.emplace_back(
      "Its true accuracy can only be measured on labelled rows that are not private.");
  run.finish();
}

}  // namespace commands
