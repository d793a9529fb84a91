// PATE on a user's tables. Whatever depends on a private row stays inside ask_teachers(), apart
// from the noisy answers that it returns and the lines that it prints on standard error.
#include "cli/streams.hpp"
#include "cli/threads.hpp"
#include "commands/contest_report.hpp"
#include "commands/preparation.hpp"
#include "commands/table_flags.hpp"
#include "data/errors.hpp"
#include "data/limits.hpp"
#include "data/table_model.hpp"
#include "fairness/strong.hpp"
#include "pate_commands/subcommands.hpp"
#include "privacy/cnn.hpp"
#include "privacy/table_pate.hpp"

namespace commands {
namespace {

using namespace privacy;
using autodiff::Tensor;
using io::Marks;
using io::Table;
using std::size_t;

void tell_private(const std::string& text) { cli::tell("private, not in the report: " + text); }

// Where the label is among the public columns. A file without names that lacks it gets an empty
// one, so that its columns line up with the private file's.
std::optional<size_t> align_label(Table& pub, const Table& priv, size_t label, Marks& s) {
  if (pub.form.has_header && priv.form.has_header) {
    const auto found =
        std::ranges::find(pub.form.names, io::name_key(priv.form.names[label]), io::name_key);
    return found == pub.form.names.end() ? std::nullopt
                                         : std::optional<size_t>(found - pub.form.names.begin());
  }
  if (pub.columns.size() + 1 == priv.columns.size()) {
    io::Column empty;
    for (size_t row = 0; row < pub.rows(); ++row) empty.push_back("");
    pub.columns.insert(pub.columns.begin() + label, empty);
    pub.form.names.insert(pub.form.names.begin() + label, "(label)");
    pub.form.decimals.insert(pub.form.decimals.begin() + label, io::Decimal::point);
    s.column += s.column >= label;
  }
  if (pub.columns.size() != priv.columns.size()) {
    io::fail("{} and {} differ in their number of columns; give both a header", priv.name,
             pub.name);
  }
  return label;
}

// How one private row reads must not depend on the others, so they get no say in the decimal mark.
void take_decimal_marks(Table& priv, const Table& pub) {
  const bool commas = std::ranges::count(pub.form.decimals, io::Decimal::comma) > 0;
  std::ranges::fill(priv.form.decimals, commas ? io::Decimal::comma : io::Decimal::point);
}

NoisyAnswers ask_teachers(cli::Run& run, const Table& priv, const io::Role& label,
                          const io::Encoder& encoder, const Tensor& questions, size_t teachers,
                          double budget, Accountant& accountant) {
  const Marks y = match_cells(priv, label);
  if (y.count(0) == 0 || y.count(1) == 0) {
    binary_marks(priv, label);
    require_both(priv, label, y);
  }
  const std::vector<Indices> hands = deal(priv.positions, teachers);
  std::vector<Indices> predictions(teachers);
  std::vector<io::Oddities> oddities(teachers);
  cli::Progress progress = run.progress("teachers", teachers);
  cli::in_parallel(teachers, run.threads, [&](size_t t) {
    oddities[t].tolerate_words = true;  // An error here would tell of one private row.
    const fairness::Examples rows = role_tensors(y, {}, hands[t]);
    const Tensor x = encoder.encode(priv, hands[t], oddities[t]);
    predictions[t] = classify(fit_logistic(x, rows.y, rows.labelled), questions);
    progress.advance();
  });

  size_t unseen = 0, unreadable = 0;
  for (const io::Oddities& odd : oddities) {
    for (const auto& [column, count] : odd.unseen) unseen += count;
    for (const auto& [column, count] : odd.unreadable) unreadable += count;
  }
  Rng noise = run.protective_rng();
  NoisyAnswers answers = ask(count_votes(predictions, 2), autodiff::range(0, questions.shape(0)),
                             budget, accountant, noise);
  tell_private(fmt::format(
      "{} rows, {} positive, {} without a label; {} categories that the public table lacks, {} "
      "words among numbers; data-dependent ε {:.3f}",
      priv.rows(), y.count(1), y.count(Marks::missing), unseen, unreadable,
      accountant.dependent().epsilon));
  return answers;
}

// The student labels every public row, and the strong recipe learns those labels while hiding S.
// That only reworks the noisy answers, so it costs no more privacy.
io::TableModel censor_student(cli::Run& run, io::Dataset& pub, const io::TableModel& student) {
  io::Oddities ignored;
  const Tensor x = student.encoder.encode(pub.table, autodiff::range(0, pub.table.rows()), ignored);
  const Indices labels = classify(student.censor.pred, x);
  pub.y.of_row.assign(labels.begin(), labels.end());
  io::SplitRows rows;
  const io::Encoded encoded = prepare(run, pub, false, rows);
  const fairness::Settings settings = sized_for(rows.train.size(), fairness::strong_settings());
  Contest contest{&encoded.split,
                  {{"censored_student", fairness::train_strong, settings, &encoded.split}}};
  hold(run, contest);
  report_contest(run, contest, pub.s.names);
  run.report.notes.emplace_back(
      "No true label is public, so 'right' and 'accuracy' here mean agreement with the "
      "student before it was censored.");
  return {"strong", student.positive, encoded.encoder, contest.entries[0].trained.value().censor};
}

void report_plan(cli::Run& run, const TablePlan& plan, const Accountant& accountant) {
  const double epsilon = accountant.independent().epsilon;
  run.report.sections["privacy"] = {{"epsilon_independent", epsilon},
                                    {"delta", accountant.delta()},
                                    {"queries", accountant.queries()}};
  run.report.sections["mechanism"] = {
      {"name", "gnmax"}, {"teachers", plan.teachers}, {"sigma", plan.sigma}};
  run.report.notes.push_back(
      fmt::format("The model and this report have ε = {:.4f} at δ = {:g} for any one private row "
                  "replaced. Each further fit "
                  "on the same private rows spends its own ε on top.",
                  epsilon, accountant.delta()));
  if (plan.sigma > plan.teachers / 2.0) {
    run.warn(
        "the noise is large beside the number of teachers, so the student may learn little; that "
        "takes more "
        "private rows or a larger --epsilon");
  }
  report::Series cost{"data-independent"};
  for (size_t i = 1; i <= 50; ++i) {
    const size_t queries = std::max<size_t>(i * plan.queries / 50, 1);
    cost.add(queries, accountant.independent_after(queries).epsilon);
  }
  run.report.add_plots("privacy.svg", "The budget as it was spent.",
                       {{"What the queries cost", "queries", "ε", {cost}}});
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

  run.out().protect(private_path);
  std::vector<std::string> skipped;
  Table priv = io::read_table(private_path, flags.hints({flags.label.column}), skipped);
  for (const std::string& note : skipped) tell_private(note);
  const size_t label_column = find_column(priv, flags.label.column, "--label");

  // Types, scaling and categories come from the public table alone.
  io::Dataset pub{.name = io::as_utf8(io::Path(public_path).filename()),
                  .table = flags.read(public_path, {flags.sensitive.column})};
  if (censored)
    require_both(pub.table, flags.sensitive, pub.s = binary_marks(pub.table, flags.sensitive));
  if (const auto label = align_label(pub.table, priv, label_column, pub.s))
    pub.plan.role_columns.push_back(*label);
  if (censored && std::ranges::count(pub.plan.role_columns, pub.s.column) > 0) {
    io::fail<io::WrongCall>("--label and --sensitive name the same column");
  }
  if (censored) pub.plan.role_columns.push_back(pub.s.column);
  pub.plan.columns = flags.features(pub.table, pub.plan.role_columns);
  const Indices public_rows = autodiff::range(0, pub.table.rows());
  const io::Encoder encoder = learn_encoder(pub.table, pub.plan, public_rows);
  if (censored && pub.table.rows() * encoder.width() > io::limits::encoded_values) {
    io::fail("{} encodes to more than the limit of {} values; use a sample of its rows",
             public_path, io::limits::encoded_values);
  }
  if (!run.flags.given("--decimal")) take_decimal_marks(priv, pub.table);

  const double budget = epsilon.value_or(0);
  const TablePlan plan =
      plan_for(priv.extent, public_rows.size(), budget, delta, teachers, queries);
  if (plan.queries == 0)
    io::fail<io::WrongCall>("--epsilon {} is too small for any query at δ = {:g}; raise it", budget,
                            delta);
  io::Oddities oddities;
  const Tensor questions =
      encoder.encode(pub.table, io::at_most(plan.queries, public_rows, Rng{0}), oddities);
  Accountant accountant(GnMax{plan.sigma}, gaussian_orders(), delta);
  const NoisyAnswers answers =
      ask_teachers(run, priv, flags.label, encoder, questions, plan.teachers, budget, accountant);

  run.seed = 0;  // The user's seed made the noise. Weights drawn from it would give it away.
  const std::string positive = flags.label.column + ": " + flags.label.meaning();
  io::TableModel model{"logistic",
                       positive,
                       encoder,
                       {{}, {}, train_table_student(questions, answers), fairness::Squash::none}};
  run.report.sections["data"] = {{"name", pub.name},
                                 {"generated", false},
                                 {"rows", pub.table.rows()},
                                 {"features", encoder.width()}};
  report_plan(run, plan, accountant);
  const Indices decided = classify(model.censor.pred, questions);
  run.report.sections["student"] = {
      {"agreement_with_noisy_answers", agreement(decided, answers.labels())},
      {"positive_rate", agreement(decided, Indices(decided.size(), 1))}};
  run.report.sections["results"] = cli::Json::array();
  if (censored) model = censor_student(run, pub, model);
  run.out().write("model.safetensors", to_bytes(to_file(model)));
  run.report.notes.push_back(
      "The model is " + (run.out().path() / "model.safetensors").string() +
      ". Its true accuracy can only be measured on labelled rows that are not private.");
  run.finish();
}

}  // namespace commands
