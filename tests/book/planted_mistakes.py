"""Mistakes that students make: a task, an edit to its solution, and words of the right hint."""

NO_G = "ignores g"
LOST = "= in place of +="
DETACHED = "left the tape"

MISTAKES = {
    1: [
        (1, "tape.size() - 1", "tape.size()", "count from 0"),
        (2, "return -g;", "return g;", "sign is wrong"),
        (3, "return g * b.value();", "return b.value();", NO_G),
        (3, "return g * b.value();", "return g * a.value();", "the other factor"),
        (4, "1 - y * y", "1 - x.value() * x.value()", "not the input"),
        (4, "to_x = [=]", "to_x = [&]", "capture with [=]"),
        (5, "g[input.index] +=", "g[input.index] =", "+= rather than ="),
        (5, "i = output.index + 1; i-- > 0;", "i = 0; i <= output.index; ++i", "back to the start"),
        (5, "g[output.index] = 1;", "g.back() = 1;", "need not be the last"),
        (6, "/ (2 * h)", "/ 2 * h", "multiplies by h"),
        (7, "1.0 / points.size()", "1 / points.size()", "0 in integers"),
        (8, "line.w -=", "line.w +=", "uphill"),
    ],
    2: [
        (1, "return g * b.value();", "return b.value();", NO_G),
        (4, "to_v = [=]", "to_v = [&]", "capture with [=]"),
        (2, "full(x.shape(), g())", "full(x.shape(), 1.0)", NO_G),
        (3, "share(i, j) = g(i)", "share(i, j) = g(j)", "total of row i"),
        (4, "share(j) += g(i, j)", "share(j) = g(i, j)", LOST),
        (
            4,
            '"repeat_rows", y, {{v, to_v}}',
            '"r", y, {{v, [](const Tensor& g) { return g; }}}',
            "a broadcast is a sum",
        ),
        (5, "z(i, j) +=", "z(i, j) =", "use +="),
        (6, "flipped(b.value())", "b.value()", "transpose missing"),
        (7, "times(y, y)", "times(y, tape_of(y).constant(y.value()))", DETACHED),
    ],
    3: [
        (1, "std::sqrt(2.0 / inputs)", "2.0 / inputs", "square root"),
        (2, "return x;", "return relu(x);", "no ReLU after the last"),
        (
            3,
            "std::max(z, 0.0) - t * z + std::log1p(std::exp(-std::abs(z)))",
            "std::log(1 + std::exp(z)) - t * z",
            "overflowed",
        ),
        (4, "targets(i, 0)) / n", "targets(i, 0))", "divide by n"),
        (
            5,
            "m[p].flat(i) / weight1, v_hat = v[p].flat(i) / weight2",
            "m[p].flat(i), v_hat = v[p].flat(i)",
            "correct that bias",
        ),
        (
            5,
            "std::sqrt(v_hat) + epsilon",
            "std::sqrt(v_hat + epsilon)",
            "after taking the square root",
        ),
        (6, "adam.step(", "Adam(parameters, rate).step(", "one Adam"),
    ],
    4: [
        (1, "+= w(i, j) * x", "+= w(height(w) - 1 - i, width(w) - 1 - j) * x", "flipped"),
        (2, "return slide(x, g);", "return slide(x, autodiff::full(g.shape(), 1));", NO_G),
        (3, "share(r + i, c + j) +=", "share(r + i, c + j) =", LOST),
        (4, "x(i, j) > x(", "x(i, j) >= x(", "tie goes to the first"),
        (5, "share(best.row, best.column) =", "share(2 * r, 2 * c) =", "Only the winner"),
        (6, "mean(square", "sum(square", "not their sum"),
    ],
    5: [
        (1, "return g * b;", "return g * leaf(*b.tape, b.value());", DETACHED),
        (2, "y = tanh(x);", "y = leaf(*x.tape, std::tanh(x.value()));", DETACHED),
        (3, "g[input.index] + input.rule", "input.rule", "adds up its shares"),
        (
            4,
            "slope.value() / derivative(slope, at).value()",
            "f(at).value() / slope.value()",
            "towards a root",
        ),
        (5, "derivative(f(x), x);", "leaf(*x.tape, derivative(f(x), x).value());", DETACHED),
        (5, "excess = steepness", "excess = signed_slope", "absolute value"),
        (5, "? -signed_slope", "? leaf(*x.tape, -signed_slope.value())", DETACHED),
        (
            3,
            "for (const Input& input : tape[i].inputs)",
            "if (g[i].value() != 0) for (const Input& input : tape[i].inputs)",
            "Skip no node",
        ),
        (6, "w -= rate", "w += rate", "against the gradient"),
    ],
    6: [
        (1, "std::abs(accepted", "(accepted", "absolute value"),
        (2, "return mean(s *", "return -mean(s *", "no minus sign"),
        (
            3,
            "mean(sum(square(x - rebuilt), 1))",
            "mean(square(x - rebuilt))",
            "Sum over the features",
        ),
        (4, "-mean(y * log", "mean(-y * log", "brackets"),
        (5, "+ model.beta * D", "- model.beta * D", "All three terms are added"),
        (6, "adam.ascend", "adam.descend", "signs are swapped"),
        (7, "actor(actor_rate)", "actor(adversary_rate)", "its own rate"),
    ],
    7: [
        (1, "one == zero ? 0.5", "one == zero ? 0.0", "half a win"),
        (2, "std::sort(zeros.begin(), zeros.end());", "", "in no order"),
        (3, "1 / std::sqrt(variance)", "1 / variance", "square root"),
        (4, "take_rows(s, rows)", "take_rows(s, rng.sample(64, s.size()))", "same rows"),
        (
            5,
            "const nn::Mlp auditor = train_auditor(standardised(train.r, train.r), train.s",
            "const nn::Mlp auditor = train_auditor(standardised(test.r, train.r), test.s",
            "rows that it learned from",
        ),
        (
            4,
            "log_loss(auditor(tape.constant(take_rows(r, rows)))",
            "log_loss(sigmoid(auditor(tape.constant(take_rows(r, rows))))",
            "no sigmoid",
        ),
        (5, "standardised(test.r, train.r)", "standardised(test.r, test.r)", "training rows' mean"),
        (5, "push_back(logits(i, 0))", "push_back(logits(i, 0) > 0)", "logits themselves"),
        (6, "/ std::sqrt((ones", "/ ((ones", "not the variance"),
    ],
    8: [
        (1, "uniform() < 0.5 ? size : -size", "size", "random sign"),
        (
            2,
            "std::vector<double> noisy(votes.begin(), votes.end()); for (double& count",
            "std::vector<int> noisy = votes; for (int& count",
            "integers cut",
        ),
        (2, "laplace(1 / gamma", "laplace(gamma", "scale 1 / gamma"),
        (3, "std::log(moment) / (lambda - 1)", "std::log(moment)", "Divide the log"),
        (4, "2 * gamma * gamma * lambda", "gamma * gamma * lambda / 2", "two counts"),
        (5, "std::log(1 / delta)", "std::log(delta)", "smaller delta"),
        (6, "to_epsilon(queries * query_cost", "queries * to_epsilon(query_cost", "Costs add"),
    ],
    9: [
        (1, "a.tangent * b.value + a.value * b.tangent", "a.tangent * b.tangent", "epsilon^2"),
        (1, "a.tangent - quotient", "a.tangent + quotient", "is subtracted"),
        (2, "{y, y * x.tangent}", "{y, y}", "input's tangent"),
        (2, "1 - y * y", "1 - x.value * x.value", "not the input"),
        (3, "{x[i], v[i]}", "{x[i], 1}", "not all 1"),
        (3, "output.tangent", "output.value", "not their values"),
        (4, "std::abs(by_forward - by_reverse)", "by_forward - by_reverse", "absolute value"),
        (4, "o < g.size()", "o < x.size()", "more outputs than inputs"),
        (5, "std::ceil(std::sqrt(n))", "1", "101 states at once"),
        (5, "std::min(k, n - c * k)", "k", "last segment"),
        (5, "back(segment[i], gradient)", "back(segment[i], g)", "Hand the result"),
        (5, "back(segment[i],", "back(chain.step(segment[i]),", "went into the step"),
        (
            5,
            "gradient = chain.back(segment[i], gradient);",
            "{ x = first; for (size_t t = 0; t < c * k + i; ++t) x = chain.step(x);"
            " gradient = chain.back(x, gradient); }",
            "Recompute each segment once",
        ),
        (6, "std::max_element(worst.begin(), worst.end()) - worst.begin()", "1", "you chose op 1"),
        (6, "g = draw(op.outputs)", "g(op.outputs, 1)", "all ones"),
        (6, "trial < 50", "trial < 1", "many points"),
        (6, "number = normal()", "number = std::abs(normal())", "both signs"),
    ],
    10: [
        (1, "uniform() < q", "uniform() > q", "left out"),
        (1, "uniform() < q", "i < q * rows", "size should vary"),
        (1, "taken.push_back(i)", "taken.push_back(uniform() * rows)", "twice"),
        (
            1,
            "return taken;",
            "return taken.empty() ? poisson_sample(rows, q, uniform) : taken;",
            "Keep an empty batch",
        ),
        (2, "length > C ? C / length : 1", "C / length", "Leave a gradient alone"),
        (2, "factor * g[j]", "std::clamp(g[j], -C, C)", "Do not cut each element"),
        (2, "std::sqrt(squared_length(g))", "squared_length(g)", "square root"),
        (
            2,
            "return sum;",
            "if (batch.size() < 2) return sum; sum.assign(weights, 0);"
            " for (auto& g : batch) for (size_t j = 0; j < weights; ++j) sum[j] += g[j];"
            " return clipped_sum({sum}, weights, C);",
            "You clipped the sum",
        ),
        (3, "squared_length(layer.x) + 1", "squared_length(layer.x)", "bias"),
        (3, "std::sqrt(squared);", "squared;", "squared length"),
        (4, "settings.sigma * settings.C *", "settings.sigma *", "grow with C"),
        (4, "/= settings.expected_batch", "/= batch.size()", "may be empty"),
        (4, "/= settings.expected_batch", "/= settings.q * table.size()", "size is a secret"),
        (4, "/= settings.expected_batch", "/= std::max<size_t>(batch.size(), 1)", "real batch"),
        (
            4,
            "Vector gradient =",
            "if (batch.empty()) return Vector(settings.weights); Vector gradient =",
            "no noise in",
        ),
        (4, "* normal();", "* std::clamp(normal(), -3.5, 3.5);", "tails uncut"),
        (
            4,
            "for (double& element : gradient) { element += settings.sigma * settings.C * normal();",
            "const double z = normal();"
            " for (double& element : gradient) { element += settings.sigma * settings.C * z;",
            "its own draw",
        ),
        (5, "k <= a", "k < a", "k = a is missing"),
        (5, "*std::max_element(logs.begin(), logs.end())", "0", "overflowed"),
        (5, "if (q == 1) return a / (2 * sigma * sigma);", "", "q = 1 by itself"),
        (6, "1.0 / a", "1 / a", "In integers"),
        (6, "steps * step_cost", "step_cost", "number of steps"),
        (
            7,
            "std::max_element(caught.begin(), caught.end()) - caught.begin()",
            "1",
            "chose trainer 1",
        ),
        (7, "1000 * claimed.C", "claimed.C / 2", "far longer than C"),
        (7, "gradient[0] - gradient[1]", "gradient[0]", "One weight alone"),
    ],
}

# Right answers that differ from the solution. Each list of edits must still pass every task.
OTHER_ANSWERS = {
    9: [
        (
            "(a.tangent - quotient * b.tangent) / b.value",
            "(a.tangent * b.value - a.value * b.tangent) / (b.value * b.value)",
        ),
        ("std::ceil(std::sqrt(n))", "std::sqrt(n)"),
        ("segment.size() < length", "segment.size() <= length"),
        ("number = normal()", "number = 3 * std::tanh(normal())"),
    ],
    10: [
        (
            "if (uniform() < q) taken.push_back(i);",
            "if (uniform() > 1 - q) taken.push_back(rows - 1 - i);",
        ),
        ("length > C ? C / length : 1", "1 / std::max(1.0, length / C)"),
        (
            "element += settings.sigma * settings.C * normal();",
            "element -= settings.sigma * settings.C * (normal() + normal()) / std::sqrt(2);",
        ),
        (
            "std::log(1 - 1.0 / a) - std::log(delta * a) / (a - 1)",
            "(std::log(1 / delta) - std::log(a)) / (a - 1) + std::log((a - 1.0) / a)",
        ),
        # Another attack: the canary's effect on the mean, in standard deviations, among other rows.
        (
            "const int runs = 300;",
            """Vector effects;
            for (const Trainer& trainer : trainers) {
              Rows without(19, Vector(claimed.weights)), with = without;
              with.push_back(canary);
              double moved = 0, squares = 0;
              for (int run = 0; run < 500; ++run) {
                moved += score(trainer(with)) - score(trainer(without));
                squares += std::pow(score(trainer(without)) - score(trainer(without)), 2);
              }
              effects.push_back(moved / std::sqrt(squares + 1e-12));
            }
            return std::max_element(effects.begin(), effects.end()) - effects.begin();
            const int runs = 0;""",
        ),
    ],
}
