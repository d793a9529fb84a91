#include "autodiff/tape.hpp"

#include <stdexcept>
#include <utility>

#include "autodiff/kernels.hpp"

namespace autodiff {

const Tensor& Var::value() const { return tape->nodes().at(index).value; }

Real Var::item() const {
  if (value().size() == 1) return value().flat(0);
  throw std::invalid_argument("one number is needed, not " + describe(shape()) +
                              "; take a sum or mean");
}

Var Tape::append(Node node) {
  for (const Input& input : node.inputs) {
    if (input.var.tape != this) throw std::invalid_argument(node.op + ": Vars from two tapes");
  }
  nodes_.push_back(std::move(node));
  return {self_, nodes_.size() - 1};
}

Var Tape::constant(Tensor value) { return append({"constant", std::move(value), {}}); }

Var Tape::read(const Parameter& parameter) {
  const auto [entry, is_new] = parameters_.try_emplace(parameter.identity.number, nodes_.size());
  if (is_new) return append({parameter.name, parameter.value, {}});
  require_unchanged(parameter);
  return {self_, entry->second};
}

std::size_t Tape::index_of(const Parameter& parameter) const {
  const auto entry = parameters_.find(parameter.identity.number);
  if (entry == parameters_.end()) {
    throw std::invalid_argument("gradient: this tape never read " + label(parameter) +
                                "; is its layer left out of the model, or was a copy used?");
  }
  return entry->second;
}

Var record(const char* op, Tensor value, std::vector<Input> inputs) {
  if (inputs.empty()) throw std::invalid_argument(std::string(op) + ": an op needs an input");
  Tape& tape = tape_of(inputs.front().var);
  return tape.append({op, std::move(value), std::move(inputs)});
}

// [wanted]
// A node's gradient is wanted only if a node that was asked for flows into it.
static std::vector<bool> wanted_nodes(const Tape& tape, const std::vector<bool>& asked) {
  std::vector<bool> wanted = asked;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    for (const Input& input : tape.nodes()[i].inputs) {
      if (wanted[input.var.index]) wanted[i] = true;
    }
  }
  return wanted;
}
// [/wanted]

Gradients gradient_at(Var loss, const std::vector<Var>& values) {
  loss.item();  // Refuses a loss that is more than one number.
  const Tape& tape = tape_of(loss);
  std::vector<bool> asked(tape.nodes().size());
  for (const Var& x : values) {
    if (&tape_of(x) != &tape) throw std::invalid_argument("gradient_at: Vars from two tapes");
    asked[x.index] = true;
  }
  const std::vector<bool> wanted = wanted_nodes(tape, asked);

  // [backward]
  std::unordered_map<std::size_t, Tensor> g;  // g[i] is dL/d(node i).
  g.emplace(loss.index, full(loss.shape(), 1));
  for (std::size_t i = loss.index + 1; i-- > 0;) {
    const Node& node = tape.nodes()[i];
    if (!g.contains(i) || node.inputs.empty()) continue;
    for (const auto& [input, rule] : node.inputs) {
      if (!wanted[input.index]) continue;
      Tensor share = rule(g.at(i));
      const Shape& due = input.shape();
      require_shapes(share.shape() == due, node.op.c_str(), share.shape(), due);
      if (const auto total = g.find(input.index); total != g.end()) {
        add_to(total->second, share);  // A value used twice gets a share from each use.
      } else {
        g.emplace(input.index, std::move(share));
      }
    }
    if (!asked[i]) g.erase(i);
  }
  // [/backward]

  Gradients gradients;
  gradients.reserve(values.size());
  for (const Var& x : values) {
    gradients.push_back(g.contains(x.index) ? g.at(x.index) : zeros(x.shape()));
  }
  return gradients;
}

Gradients gradient(Var loss, const Parameters& parameters) {
  const Tape& tape = tape_of(loss);
  std::vector<Var> values;
  values.reserve(parameters.size());
  for (const Parameter* parameter : parameters) {
    tape.require_unchanged(*parameter);
    values.push_back({loss.tape, tape.index_of(*parameter)});
  }
  return gradient_at(loss, values);
}

}  // namespace autodiff
