// The appendix's experiment or, given a file, an audit of its groups.
#include "secA_divergence/experiment.hpp"
#include "tools/measures/groups.hpp"

static void command(cli::Run& run) {
  measures::GroupFlags own_table(run);
  const std::vector<std::string> table_flags = run.flags.declared();
  divergence::Options options;
  run.flags.choice("--dataset", options.dataset, {"adult", "diabetes", "generated"},
                   "With no FILE: Adult if it is there, else generated");
  run.flags.count("--steps", options.steps, {1, 10'000'000}, "With no FILE: the actor's updates");
  run.parse();

  if (own_table.path.empty()) {
    run.flags.refuse(table_flags, "without FILE");
    run.claim_output();
    divergence::experiment(run, options);
  } else {
    run.flags.refuse({"--dataset", "--steps"}, "with FILE");
    run.flags.demand({"--sensitive"}, "with FILE");
    run.claim_output();
    measure_divergence(run, own_table);
  }
  run.finish();
}

int main(int argc, char** argv) {
  return cli::run_program(argc, argv, "divergence",
                          {{"",
                            "Shows equation 11 on a trained representation, or tests whether FILE "
                            "gives a sensitive column away.",
                            "divergence people.csv --sensitive sex --drop income", command}});
}
