// Section 3's experiment or, given a file, the same measures of its decisions.
#include "sec3_discrimination/experiment.hpp"
#include "tools/measures/decisions.hpp"

static void command(cli::Run& run) {
  measures::DecisionFlags own_table(run);
  const std::vector<std::string> table_flags = run.flags.declared();
  discrimination::Options options;
  run.flags.number("--t", options.t, {0, 1000},
                   "The trade-off in delta = accuracy − t × discrimination");
  run.flags.choice("--dataset", options.dataset, {"adult", "diabetes", "generated"},
                   "With no FILE: Adult if it is there, else generated");
  run.flags.count("--steps", options.steps, {1, 10'000'000},
                  "With no FILE: the classifier's updates");
  run.parse();

  if (own_table.path.empty()) {
    run.flags.refuse(table_flags, "without FILE");
    run.claim_output();
    discrimination::experiment(run, options);
  } else {
    run.flags.refuse({"--dataset", "--steps"}, "with FILE");
    run.flags.demand({"--decision", "--sensitive"}, "with FILE");
    run.claim_output();
    measure_decisions(run, own_table, options.t);
  }
  run.finish();
}

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "discrimination",
      {{"",
        "Measures how accurate and how unequal decisions are: a plain classifier's, or those in "
        "FILE.",
        "discrimination loans.csv --decision granted --label repaid --sensitive age --group '>25'",
        command}});
}
