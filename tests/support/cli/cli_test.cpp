#include "datasets/tables/named_tables.hpp"
#include "harness/scratch.hpp"
#include "harness/testing.hpp"
#include "methods/fairness/alfr.hpp"
#include "methods/fairness/search.hpp"
#include "support/cli/cores.hpp"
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
    return cli::JobFolder(run, "jobs", {{"seed", 0}})
        .complete({"a", "b", "c", "d", "e", "f"}, [&](std::size_t i) {
          const fairness::Settings settings{.steps = 20, .units = 9, .checkpoints = 1};
          return cli::Json{
              {"delta", run_once(fairness::train_alfr, settings, split, Rng{i}).test.delta()}};
        });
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

TEST_CASE("a container's quota is rounded up and obeyed, in either version of control groups") {
  using Files = std::map<std::string, std::string>;
  const auto cores = [](const std::string& groups, const Files& files) {
    const Scratch root;
    root.file("proc/self/cgroup", groups + "\n");
    for (const auto& [name, text] : files) root.file("sys/fs/cgroup/" + name, text + "\n");
    return cli::available_cores(root.folder);
  };
  const std::size_t all = cores("0::/", {});
  CHECK(cores("0::/", {{"cpu.max", "max 100000"}}) == all);
  CHECK(cores("0::/", {{"cpu.max", "50000 100000"}}) == 1);
  CHECK(cores("0::/", {{"cpu.max", "150000 100000"}}) == std::min<std::size_t>(2, all));
  CHECK(cores("0::/a/b", {{"a/cpu.max", "100000 100000"}, {"a/b/cpu.max", "max 100000"}}) == 1);
  CHECK(cores("0::/a", {{"b/cpu.max", "100000 100000"}}) == all);
  const auto first_version = [](const std::string& quota) {
    return Files{{"cpu/cpu.cfs_quota_us", quota}, {"cpu/cpu.cfs_period_us", "10"}};
  };
  CHECK(cores("3:memory:/\n2:cpu,cpuacct:/a", first_version("10")) == 1);
  CHECK(cores("2:cpu:/", first_version("-1")) == all);
}
