#include "tutorial_pate/fit.hpp"

#include "methods/fairness/strong.hpp"
#include "methods/privacy/table_pate.hpp"
#include "support/io/errors.hpp"
#include "support/io/limits.hpp"
#include "tables/comparison_report.hpp"
#include "tables/own_table.hpp"
#include "tables/prepare.hpp"
#include "tables/terms.hpp"
#include "tutorial_pate/guarantee.hpp"
#include "tutorial_pate/owner_notes.hpp"

namespace pate {

namespace {

using namespace privacy;
using namespace tables;
using std::size_t;

// Where the label is among the public columns. A file without names that lacks it gets an empty
// one, so that its columns line up with the private file's.
std::optional<size_t> align_label(io::Table& pub, GroupColumn& s, const PrivateFile& file) {
  const io::Form& form = file.no_rows().form;
  const size_t label = file.label_column(), width = form.names.size();
  if (pub.form.has_header && form.has_header) {
    const auto found =
        std::ranges::find(pub.form.names, io::name_key(form.names[label]), io::name_key);
    return found == pub.form.names.end() ? std::nullopt
                                         : std::optional<size_t>(found - pub.form.names.begin());
  }
  if (pub.columns.size() + 1 == width) {
    io::Column empty;
    for (size_t row = 0; row < pub.rows(); ++row) empty.push_back("");
    pub.columns.insert(pub.columns.begin() + label, empty);
    pub.form.names.insert(pub.form.names.begin() + label, "(label)");
    pub.form.decimals.insert(pub.form.decimals.begin() + label, io::Decimal::point);
    s.column += s.column >= label;
  }
  if (pub.columns.size() != width) {
    io::fail("{} and {} differ in their number of columns; give both a header", file.no_rows().name,
             pub.name);
  }
  return label;
}

// The student labels every public row, and the strong recipe learns those labels while hiding S.
// That only reworks the noisy answers, so it costs no more privacy.
TableModel censor_student(cli::Run& run, Dataset& pub, const TableModel& student) {
  EncodingIssues ignored;
  const Tensor x = student.encoder.encode(pub.table, autodiff::range(0, pub.table.rows()), ignored);
  const Indices labels = classify(student.censor.pred, x);
  pub.y.of_row.assign(labels.begin(), labels.end());
  const Encoded encoded = prepare(run, pub, /*bins=*/false);
  const fairness::Settings settings =
      sized_for(encoded.split.train.size(), fairness::strong_settings());
  Comparison comparison{&encoded.split,
                        {{"censored_student", run.rng().stream("censored_student"),
                          fairness::train_strong, settings, &encoded.split}}};
  train_and_audit(run, comparison);
  Subject subject = subject_of(pub.table, {}, pub.s);
  subject.label = "the student decides " + io::quoted(student.positive);
  report_comparison(run, comparison, subject, /*saved=*/true);
  explain_terms(run.report);
  run.report.notes.emplace_back(
      "No true label is public, so 'right' and 'accuracy' here mean agreement with the student "
      "before it was censored.");
  return {"strong", student.positive, encoded.encoder,
          comparison.entries[0].trained.value().censor};
}

void report_promise(cli::Run& run, const GaussianNoise& noise, double delta) {
  const double epsilon = noise.epsilon(delta);
  const bool seeded = run.flags.given("--seed");
  run.report.sections["mechanism"]["seeded"] = seeded;
  run.report.notes.push_back(
      seeded ? "The noise was seeded, so this run makes no promise of privacy: whoever knows or "
               "guesses the seed can take the noise off. The figures are those that it would have "
               "with no seed."
             : fmt::format(
                   "The model and this report have ε = {:.4f} at δ = {:g} for any one private row "
                   "replaced. Each further fit on the same private rows spends its own ε on top.",
                   epsilon, delta));
  run.report.notes.push_back(meaning_of(epsilon, delta));

  report::Series cost{"data-independent"};
  constexpr size_t points = 50;
  for (size_t i = 1; i <= points; ++i) {
    GaussianNoise part = noise;
    part.releases = std::max<size_t>(i * noise.releases / points, 1);
    cost.add(part.releases, part.epsilon(delta));
  }
  run.report.add_plots("privacy.svg",
                       "The budget as it was spent. A query is one vote, or one step.",
                       {{"What the queries cost", "queries", "ε", {cost}}});
}

void warn_of_one_answer(cli::Run& run) {
  const double rate = run.report.sections["student"]["positive_rate"];
  if (std::min(rate, 1 - rate) > 0.05) return;
  run.warn(
      fmt::format("the student gives nearly one answer: {} for {:.1f}% of the public rows; unless "
                  "the other is that rare, it has learned little",
                  rate > 0.5 ? "positive" : "negative", 100 * std::max(rate, 1 - rate)));
}

}  // namespace

void fit(cli::Run& run) {
  std::string private_path, public_path, method = "teachers", private_header = "auto";
  std::optional<double> epsilon;
  double delta = 1e-5;
  std::optional<size_t> teachers, queries;
  bool dry_run = false;
  run.flags.text("PRIVATE", private_path, "", "The labelled table to protect");
  run.flags.text("--public", public_path, "FILE",
                 "Rows like them that are not secret; no labels needed");
  run.flags.choice("--method", method, {"teachers", "gradient"},
                   "A noisy vote, or noisy gradient descent");
  run.flags.number("--epsilon", epsilon, {0.01, 1e4}, "The data-independent budget");
  run.flags.number("--delta", delta, {1e-100, 0.5},
                   "The δ of the guarantee; keep it below 1 / private rows");
  run.flags.count("--teachers", teachers, {1, 5000}, "How many (chosen from the number of rows)");
  run.flags.count("--queries", queries, {1, 20'000},
                  "How many public rows to ask about (chosen from ε)");
  run.flags.toggle("--dry-run", dry_run, "Say how both tables are read; spend and write nothing");
  run.flags.choice("--private-header", private_header, {"auto", "yes", "no"},
                   "Whether PRIVATE has a header, if the public table differs");
  TableFlags flags(run);
  flags.add_label();
  flags.add_sensitive();
  flags.add_columns();
  for (const char* needed : {"--public", "--epsilon", "--label"}) run.flags.require(needed);
  run.private_run = true;
  run.secret_noise = true;
  run.parse();
  const bool censored = run.flags.given("--sensitive"), gradient = method == "gradient";
  if (!censored) run.flags.refuse({"--group"}, "without --sensitive");
  if (gradient) run.flags.refuse({"--teachers", "--queries"}, "with --method gradient");
  std::error_code not_there;
  if (private_path == public_path ||
      std::filesystem::equivalent(private_path, public_path, not_there)) {
    io::fail<io::UsageError>(
        "--public names the private table itself; it must hold other, public rows");
  }
  if (!dry_run) run.claim_output();
  run.protect(private_path);

  // The columns' types and scaling are learned from the public table alone.
  io::FormHints hints = flags.hints({});
  if (private_header != "auto")
    hints.header = private_header == "yes" ? io::Header::present : io::Header::absent;
  std::unique_ptr<PrivateFile> file;
  const auto find_label = [&](Dataset& d) {
    file = std::make_unique<PrivateFile>(private_path, hints, d.table, flags.label);
    return align_label(d.table, d.s, *file);
  };
  Dataset pub = flags.read_dataset(public_path, {.unread_label = find_label, .sketch = gradient});
  const Encoder encoder = learn_encoder(pub.table, pub.plan, autodiff::range(0, pub.table.rows()));
  if (censored && pub.table.rows() * encoder.width() > io::limits::encoded_values) {
    io::fail("{} encodes to more than the limit of {} values; use a sample of its rows",
             public_path, io::limits::encoded_values);
  }
  const PrivateRows private_rows(*file, encoder);
  const FitTask task{
      private_rows,        pub.table, encoder, flags.label.column + ": " + flags.label.meaning(),
      epsilon.value_or(0), delta};

  // Public facts settle the noise.
  run.report.describe_data(pub.name, false, pub.table.rows(), {{"features", encoder.width()}});
  run.report.sections["privacy"] = nullptr;  // It keeps its place above the mechanism.
  const FitPlan plan =
      gradient ? plan_gradient(run, task) : plan_teachers(run, task, teachers, queries);
  report_epsilon(run, {{"epsilon_independent", plan.noise.epsilon(delta)}}, delta,
                 plan.noise.releases);
  warn_of_large_delta(run, delta, private_rows.size());
  tell_what_was_read(*file, task, dry_run);
  if (dry_run) {
    run.report.notes.emplace_back(
        "This was a dry run of that plan: nothing was spent, and nothing written.");
    return cli::print(to_text(run.report));
  }

  report_promise(run, plan.noise, delta);
  TableModel model = plan.spend();
  run.seed = 0;  // The user's seed made the noise. Weights drawn from it would give it away.
  warn_of_one_answer(run);
  run.report.sections["results"] = cli::Json::array();
  if (censored) model = censor_student(run, pub, model);
  run.save_model(to_bytes(to_file(model)));
  run.report.notes.emplace_back(
      "Its true accuracy can only be measured on labelled rows that are not private.");
  run.finish();
}

}  // namespace pate
