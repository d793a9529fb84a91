#include "autodiff/print.hpp"

#include <iomanip>
#include <sstream>

namespace autodiff {

static std::string number_or_shape(const Tensor& value) {
  if (value.dimension() > 0) return describe(value.shape());
  std::ostringstream number;
  number << value.flat(0);
  return number.str();
}

std::string to_text(const Tape& tape) {
  std::ostringstream text;
  for (std::size_t i = 0; i < tape.nodes().size(); ++i) {
    const Node& node = tape.nodes()[i];
    text << 'v' << i << " = " << node.op;
    for (std::size_t k = 0; k < node.inputs.size(); ++k) {
      text << (k == 0 ? "(v" : ", v") << node.inputs[k].var.index;
    }
    text << (node.inputs.empty() ? " = " : ") = ") << number_or_shape(node.value) << '\n';
  }
  return text.str();
}

std::string to_dot(const Tape& tape) {
  std::ostringstream dot;
  dot << "digraph tape {\n  rankdir=LR;\n  node [fontname=Helvetica];\n";
  for (std::size_t i = 0; i < tape.nodes().size(); ++i) {
    const Node& node = tape.nodes()[i];
    dot << "  v" << i << " [label=" << std::quoted(node.op + " = " + number_or_shape(node.value))
        << (node.inputs.empty() ? "];\n" : ", shape=box];\n");
    for (const Input& input : node.inputs) dot << "  v" << input.var.index << " -> v" << i << ";\n";
  }
  dot << "}\n";
  return dot.str();
}

}  // namespace autodiff
