// Chapter 1's program. With --dot it prints the tape for Graphviz instead.
#include <iostream>

#include "autodiff/gradcheck.hpp"
#include "autodiff/ops.hpp"
#include "autodiff/print.hpp"

using namespace autodiff;

// [first-op]
// y = x³, so dL/dx = dL/dy × 3x².
static Var cube(Var x) {
  auto to_x = [=](const Tensor& g) -> Tensor { return g * 3.0 * x.value() * x.value(); };
  return record("cube", x.value() * x.value() * x.value(), {{x, to_x}});
}
// [/first-op]

int main(int argc, char** argv) {
  // [first-tape]
  Parameter a{2.0, "a"}, b{3.0, "b"};
  Tape tape;
  const Var va = tape.read(a), vb = tape.read(b);
  const Var c = va + vb;
  const Var d = va * vb;
  const Var e = c * d;
  const Var y = c + d + e;
  const Gradients dy = gradient(y, {&a, &b});
  // [/first-tape]
  if (argc == 2 && std::string_view(argv[1]) == "--dot") {
    std::cout << to_dot(tape);
    return 0;
  }
  std::cout << to_text(tape) << "dy/da = " << dy[0]() << ", dy/db = " << dy[1]() << '\n';

  // [first-check]
  Parameter x{{-1.5, 0.2, 3.0}};
  const double error = gradient_error([&](Tape& t) { return sum(cube(t.read(x))); }, {&x});
  std::cout << (error < 1e-7 ? "cube's rule is right\n" : "cube's rule is WRONG\n");
  // [/first-check]
  return error < 1e-7 ? 0 : 1;
}
