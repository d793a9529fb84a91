#include "sec3_discrimination/experiment.hpp"

#include "datasets/tables/named_tables.hpp"
#include "methods/fairness/metrics.hpp"
#include "nn/losses.hpp"
#include "sec3_discrimination/measures.hpp"
#include "sec3_discrimination/report.hpp"
#include "support/encoding/data_report.hpp"

namespace discrimination {

using namespace fairness;

// The same rows, with S as one more feature.
static Examples with_s_in_x(const Examples& rows) {
  Tape tape;
  return rows.with_x(side_by_side(tape.constant(rows.x), tape.constant(rows.s)).value());
}

// The classifier η. It is an ordinary network, trained for accuracy and nothing else.
static Tensor train_and_decide(const Examples& train, const Tensor& test_x, std::size_t steps,
                               Rng rng) {
  nn::Mlp eta = nn::mlp({train.x.shape(1), 50, 1}, rng);
  optim::Adam adam;
  for (std::size_t step = 0; step < steps; ++step) {
    const Examples batch = train.minibatch(128, rng);
    Tape tape;
    const Var loss = nn::log_loss(eta(tape.constant(batch.x)), batch.y);
    adam.descend(eta.parameters(), gradient(loss, eta.parameters()));
  }
  // η gives a logit, which is above 0 where the probability is above ½.
  return xt::cast<Real>(nn::evaluate(eta, test_x) > Real{0});
}

void experiment(cli::Run& run, const Options& options) {
  // The features X, the label Y and the sensitive variable S. On Adult, Y is income and S is sex.
  const tables::Dataset dataset = tables::load_named_table(options.dataset, run.data_folder);
  const Split rows =
      encode(dataset, random_split(dataset, run.rng().stream("split")), /*bins=*/false);
  const Examples& test = rows.test;

  // One classifier sees S, and the other does not.
  const Rng rng = run.rng().stream("classifier");
  const Tensor with_s =
      train_and_decide(with_s_in_x(rows.train), with_s_in_x(test).x, options.steps, rng);
  const Tensor without_s = train_and_decide(rows.train, test.x, options.steps, rng);

  // Equations 1 to 3 (measures.hpp) for each, and for the two extremes: always right, and always
  // the same answer.
  const Results results{
      .true_labels = measure(test.y, test, options.t),
      .with_s = measure(with_s, test, options.t),
      .without_s = measure(without_s, test, options.t),
      .majority = measure(majority_decisions(rows.train, test.size()), test, options.t)};

  report_data(run.report, dataset, test.x.shape(1));
  report_results(run.report, results, dataset.s.names[1], options.t);
}

}  // namespace discrimination
