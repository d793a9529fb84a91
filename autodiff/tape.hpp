// Reverse-mode differentiation: write down each operation as it runs, then read the list backwards.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "autodiff/guards.hpp"
#include "autodiff/tensor.hpp"

namespace autodiff {

// A tensor that training may change. A copy is a different parameter.
struct Parameter {
  Tensor value;
  std::string name = "parameter";
  std::string layer{};  // For messages, such as "Linear(3, 5)".
  Identity identity{};
};
std::string label(const Parameter& parameter);
using Parameters = std::vector<Parameter*>;
using Gradients = std::vector<Tensor>;

// A value on a tape. It is only a bookmark, so pass it by value.
// [var]
struct Var {
  TapePointer tape;
  std::size_t index = 0;

  const Tensor& value() const;
  const Shape& shape() const { return value().shape(); }
  Real item() const;  // The number in a one-element tensor.
};
// [/var]

inline Tape& tape_of(const Var& x) { return *x.tape; }

// [node]
// Turns dL/d(an op's output) into dL/d(one of its inputs).
using Rule = std::function<Tensor(const Tensor&)>;

struct Input {
  Var var;
  Rule rule;
};

struct Node {
  std::string op;
  Tensor value;
  std::vector<Input> inputs;
};
// [/node]

// Make one for each training step. Its Vars die with it.
class Tape {
 public:
  Tape() = default;
  ~Tape() { *self_.address = nullptr; }
  Tape(const Tape&) = delete;
  Tape& operator=(const Tape&) = delete;

  Var constant(Tensor value);
  // A copy of the parameter's value. Reading it again after it has changed is an error.
  Var read(const Parameter& parameter);
  Var append(Node node);

  const std::deque<Node>& nodes() const { return nodes_; }
  std::size_t index_of(const Parameter& parameter) const;
  void require_unchanged(const Parameter& parameter) const;

 private:
  std::deque<Node> nodes_;  // Unlike a vector, it never moves the values that rules refer to.
  std::unordered_map<std::uint64_t, std::size_t> parameters_;  // Their nodes, by identity.
  TapePointer self_{std::make_shared<Tape*>(this)};
};

// Puts an op's result on the tape of its inputs. Every op ends with this call.
Var record(const char* op, Tensor value, std::vector<Input> inputs);

// dL/dp for each parameter p, in order. None may have changed since the tape read it.
Gradients gradient(Var loss, const Parameters& parameters);
// The same for any values on the loss's tape, such as an input or a layer's output.
Gradients gradient_at(Var loss, const std::vector<Var>& values);

// The value of x, as a constant: no gradient flows back through it.
inline Var stop_gradient(Var x) { return tape_of(x).constant(x.value()); }  // (stop-gradient)

}  // namespace autodiff
