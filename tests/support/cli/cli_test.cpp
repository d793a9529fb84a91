#include "datasets/tables/named_tables.hpp"
#include "harness/scratch.hpp"
#include "harness/testing.hpp"
#include "methods/fairness/alfr.hpp"
#include "methods/fairness/search.hpp"
#include "support/cli/jobs.hpp"
#include "support/cli/threads.hpp"
#include "support/encoding/dataset.hpp"

using namespace testing;

TEST_CASE("each job runs once, and an error in one reaches the caller", "[threads]") {
  std::vector<int> calls(200);
  cli::Progress progress("test", calls.size(), false);
  cli::in_parallel(calls.size(), 4, [&](std::size_t i) { ++calls[i], progress.advance(); });
  CHECK(calls == std::vector<int>(200, 1));
  const auto fail_at_seven = [](std::size_t i) {
    if (i == 7) throw std::runtime_error("seven");
  };
  CHECK(refuses([&] { cli::in_parallel(50, 4, fail_at_seven); }, {"seven"}));
}

TEST_CASE("stored jobs give the same results on any number of threads", "[threads]") {
  const tables::Dataset dataset = tables::generated_census();
  const auto results_on = [&](const std::string& threads) {
    const Scratch scratch;
    cli::Run run("test", "", "", {"--out", scratch.folder, "--threads", threads, "--quiet"});
    run.start();
    const fairness::Split split = encode(dataset, random_split(dataset, run.rng()), false);
    const fairness::AlfrOptions options{.steps = 20, .units = 9, .selection = {.checkpoints = 1}};
    cli::JobFolder jobs(run, "jobs", {{"seed", 0}});
    for (std::size_t i = 0; i < 6; ++i) {
      jobs.add(std::to_string(i), [&, i] {
        const auto trained = fairness::train(options, {split.train, split.validation, Rng{i}});
        const Tensor decisions = trained.censor.decisions(split.test.x);
        return cli::Json{{"delta", fairness::assess(decisions, split.test).delta()}};
      });
    }
    return jobs.complete();
  };
  const auto alone = results_on("1");
  CHECK(alone.has_value());
  CHECK(results_on("4") == alone);
}

TEST_CASE("shards count from 1 and share out every job") {
  for (std::size_t job = 0; job < 10; ++job) {
    CHECK(cli::parse_shard("1/3").owns(job) + cli::parse_shard("2/3").owns(job) +
              cli::parse_shard("3/3").owns(job) ==
          1);
  }
  for (const char* wrong : {"0/3", "4/3", "1", "1/", "/2", "-1/2", "1/2/3", "a/b"}) {
    CHECK(refuses([&] { cli::parse_shard(wrong); }, {"K/N"}));
  }
}
