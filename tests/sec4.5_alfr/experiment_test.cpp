// The section spells out what the library's `train` does. The two must not drift apart.
#include "sec4.5_alfr/experiment.hpp"

#include "harness/testing.hpp"

TEST_CASE("section 4.5 trains the very model that the library does") {
  using namespace testing;
  for (const fairness::AlfrOptions& model :
       {fairness::AlfrOptions{.steps = 40},
        {.steps = 40, .layers = 3, .gated = true, .weight_decay = 0.5},
        {.beta = 0, .steps = 40, .gated = true}}) {
    cli::Run run("test", "", "", {});
    const alfr::Outcome section =
        alfr::experiment(run, {.dataset = "generated", .labelled = 0.5, .model = model});
    const fairness::Split& rows = section.rows;
    const fairness::Trained library =
        train(model, {rows.train, rows.validation, run.rng().stream("paper")});
    CHECK(gap(section.trained.censor.scores(rows.test.x), library.censor.scores(rows.test.x)) == 0);
    CHECK(section.trained.curve.back().terms.C == library.curve.back().terms.C);
  }
}
