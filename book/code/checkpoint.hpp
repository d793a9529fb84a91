// Gradient checkpointing: an op that forgets its inner values, and computes them again.
#pragma once

#include <memory>
#include <set>

#include "vjp.hpp"

namespace book {

using autodiff::Parameter;
using autodiff::Parameters;

// It must give the same result on every run, and whatever it refers to must outlive the tape.
using Segment = std::function<Var(Var)>;

// [segment-inputs]
// x, and then each parameter once, as Vars on x's tape.
inline std::vector<Var> inputs_of(Var x, const Parameters& parameters) {
  std::vector<Var> inputs{x};
  for (const Parameter* p : std::set(parameters.begin(), parameters.end())) {
    inputs.push_back(tape_of(x).read(*p));
  }
  return inputs;
}
// [/segment-inputs]

// The same value and gradients as segment(x). List every parameter that the segment reads.
// [checkpoint-op]
inline Var checkpoint(const Segment& segment, Var x, const Parameters& parameters) {
  // The junction's rules hand out shares that `run_again` has left here.
  const auto shares = std::make_shared<Gradients>();
  std::vector<autodiff::Input> inputs;
  for (const Var& input : inputs_of(x, parameters)) {
    const std::size_t i = inputs.size();
    inputs.push_back({input, [=](const Tensor&) -> Tensor { return std::move(shares->at(i)); }});
  }
  const Var junction = autodiff::record("junction", autodiff::zeros({0}), inputs);

  auto run_again = [=](const Tensor& g) -> Tensor {
    for (const Parameter* p : parameters) tape_of(x).require_unchanged(*p);
    Tape second;
    const Var copy = second.constant(x.value());
    *shares = vjp(segment(copy), g, inputs_of(copy, parameters));
    return junction.value();
  };
  Tape first;
  const Var y = segment(first.constant(x.value()));
  return autodiff::record("checkpoint", y.value(), {{junction, run_again}});
}
// [/checkpoint-op]

}  // namespace book
