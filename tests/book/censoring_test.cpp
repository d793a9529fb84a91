// The numbers that lessons 4 to 8 work out.
#include <numbers>

#include "beyond/certificate/certificate.hpp"
#include "beyond/criteria/equal_rates.hpp"
#include "beyond/text_detector/lines.hpp"
#include "book/lesson.hpp"
#include "methods/fairness/h_divergence.hpp"
#include "methods/fairness/lfr.hpp"
#include "methods/images/adversary.hpp"
#include "nn/losses.hpp"
#include "nn/optim.hpp"

using namespace testing;

// Groups of 1,000 with these base rates, and one rule with the same two error rates in all.
static fairness::Assessment with_error_rates(const std::vector<double>& base_rates,
                                             double true_positive, double false_positive) {
  Tensor s = zeros({1000 * base_rates.size(), 1}), y = s, decisions = s;
  for (std::size_t row = 0; row < s.size(); ++row) {
    const std::size_t group = row / 1000;
    const double place = row % 1000 + 0.5, positives = 1000 * base_rates[group];
    s.flat(row) = group;
    y.flat(row) = place < positives;
    decisions.flat(row) = place < positives
                              ? place < true_positive * positives
                              : place - positives < false_positive * (1000 - positives);
  }
  return assess(decisions, fairness::make_examples(s, y, s));
}

TEST_CASE("lesson 4's test of several groups", "[chi-squared]") {
  const double p = fairness::equal_rates_p_value({{0.4, 100}, {0.5, 100}, {0.6, 100}});
  const double chi_squared = 2 * 100 * 0.1 * 0.1 / 0.25;
  CHECK(gap(p, std::exp(-chi_squared / 2), 0) < 1e-9);  // The tail, at two degrees.
  Lesson("04-fairness").says(R"(and $\chi^2 = @$. The p-value is @,)", {chi_squared, p});
}

TEST_CASE("lesson 4's small counts, many tests and weights", "[fisher]") {
  const Lesson lesson("04-fairness");
  const double r = 11 / 5030.0;
  const double chi_squared =
      (5000 * std::pow(10 / 5000.0 - r, 2) + 30 * std::pow(1 / 30.0 - r, 2)) / (r * (1 - r));
  lesson.says("gives a p-value of @, and yet", {stats::chi_squared_tail(chi_squared, 1)});
  lesson.says("from 1 up, and the sum is @.",
              {fairness::equal_rates_p_value({{10 / 5000.0, 5000}, {1 / 30.0, 30}})});
  lesson.says("at least one false alarm is @.", {1 - std::pow(0.95, 30)});

  stats::WeightedTally survey;
  for (int i = 0; i < 100; ++i) survey.add(i % 2 == 0, {.each = i < 10 ? 9.0 : 1.0});
  lesson.says("are worth only @ rows", {survey.effective().rows});
}

TEST_CASE("lesson 4's numbers") {
  const Lesson lesson("04-fairness");
  const Tensor s = column({0, 0, 0, 0, 1, 1, 1}), y = column({1, 1, 0, 0, 1, 0, 0});
  const auto seven = fairness::assess(column({1, 0, 0, 0, 1, 1, 0}), {y, y, s, full({7, 1}, 1)});
  lesson.says("so the discrimination is @.", {seven.discrimination});
  lesson.says("The accuracy is @, and at $t = 1$ the delta is @.", {seven.accuracy, seven.delta()});

  Tensor groups = zeros({200, 1}), coin = groups;
  for (std::size_t i = 0; i < 200; ++i) {
    groups.flat(i) = i < 40;
    coin.flat(i) = i % 2;
  }
  const double chance =
      fairness::assess(coin, {coin, coin, groups, full({200, 1}, 1)}).chance_discrimination;
  lesson.says("the standard deviation is @, and the discrimination is @ on average",
              {chance / std::sqrt(2 / std::numbers::pi), chance});
  const auto by_base_rate = with_error_rates({0.5, 0.3}, 0.8, 0.1);
  lesson.says("$F = 0.1$, the discrimination is @.", {by_base_rate.discrimination});
  const fairness::Scores accurate{0.85, 0.18}, fair{0.83, 0.02};
  const double accuracy_lost = accurate.delta(0) - fair.delta(0);
  const double gap_saved = accuracy_lost - (accurate.delta(1) - fair.delta(1));
  lesson.says("gives up @ of accuracy and saves @ of discrimination, so it wins above $t = @$",
              {accuracy_lost, gap_saved, accuracy_lost / gap_saved});
  lesson.says("which gives $N = @$", {2 / std::numbers::pi * 0.5 / (0.01 * 0.01)});
}

TEST_CASE("lesson 5's numbers") {
  const Lesson lesson("05-adversary");
  const auto D = [](double answer, double share) {
    Tape tape;
    return -nn::log_loss(tape.constant(column({std::log(answer / (1 - answer))})), column({share}))
                .item();
  };
  lesson.says(
      "| 0.8, the truth | @ | | 0.5, which ignores $R$ | @ | | 0.2, which reads $R$ backwards | @ "
      "|",
      {D(0.8, 0.8), D(0.5, 0.8), D(0.2, 0.8)});
  CHECK(D(0.8, 0.8) > std::max(D(0.79, 0.8), D(0.81, 0.8)));
  // The mutual information by its usual definition, over the four pairs of S and R.
  lesson.says("the first two rows, @.",
              {2 * 0.4 * std::log(0.4 / 0.25) + 2 * 0.1 * std::log(0.1 / 0.25)});
  lesson.says("guessing scores @.", {D(0.675, 0.675)});
  lesson.says("would score @,", {D(0.5, 0.5)});

  Parameter theta{full({}, 1)}, phi{full({}, 0)};
  optim::Sgd sgd(0.5);
  for (const char* phrase : {R"(After three rounds $\theta = @$ and $\phi = @$)",
                             R"(After six, $\theta = @$ and $\phi = @$)"}) {
    for (int round = 0; round < 3; ++round) {
      Tape first, second;
      sgd.ascend({&phi}, gradient(first.read(theta) * first.read(phi), {&phi}));
      sgd.descend({&theta}, gradient(second.read(theta) * second.read(phi), {&theta}));
    }
    lesson.says(phrase, {theta.value(), phi.value()});
  }
}

TEST_CASE("lesson 6's numbers") {
  const Lesson lesson("06-study");
  fairness::Lfr lfr(column({0, 2}), 2, Rng{0});
  lfr.prototypes.value = column({0, 2});
  lfr.log_weights.value.fill(0);
  Tape tape;
  const Tensor M = lfr.memberships(tape.constant(column({0.5}))).value();
  lesson.says("the distances are @ and @, so the memberships are @ and @.",
              {0.5 * 0.5, 1.5 * 1.5, M(0, 0), M(0, 1)});
  lesson.says(R"($\hat x = @$ and $\hat y = @$)", {2 * M(0, 1), 0.1 * M(0, 0) + 0.9 * M(0, 1)});

  const std::vector<double> differences{0.010, -0.004, 0.006, 0.002, 0.011};
  const stats::Interval interval = stats::mean_interval(differences);
  const double k = stats::student_t_95(4), error = (interval.high - interval.low) / 2 / k;
  lesson.says("differences are @, @, @, @ and @.", differences);
  lesson.says("Their mean is @.", {stats::mean(differences)});
  lesson.says("is $u = @$", {error * std::sqrt(5)});
  lesson.says(R"($u / \sqrt n = @$)", {error});
  lesson.says("normal distribution's @.", {stats::student_t_95(100'000)});
  lesson.says("$f = @$. The interval runs from @ to @.", {k, interval.low, interval.high});
  lesson.says("Student's factor is @.", {stats::student_t_95(1)});

  double largest = -5;  // A mean is the integral of the chance of being above each value.
  for (int i = 0; i < 1000; ++i)
    largest += 0.01 * (1 - std::pow(std::erfc((4.995 - 0.01 * i) / std::sqrt(2)) / 2, 100));
  lesson.says("is @ on average, so by @.", {largest, 0.005 * largest});
}

TEST_CASE("lesson 7's numbers") {
  const Lesson lesson("07-audit");
  const Tensor R0 = column({1, 2, 3, 6}), R1 = column({4, 5, 7});
  fairness::HypothesisClass H;
  for (int c = 0; c < 8; ++c) H.emplace_back([c](auto row) { return row[0] > c + 0.5; });
  H = fairness::symmetrical(H);
  const double most = fairness::most_discrimination(H, R0, R1);
  lesson.says("so the gap is @ and the divergence is @.",
              {most, fairness::empirical_h_divergence(H, R0, R1)});
  lesson.says("discriminate by more than @,", {most});
  H = fairness::symmetrical({[](auto row) { return row[0] > 3 && row[0] != 6; }});
  lesson.says("and its discrimination is @.", {fairness::most_discrimination(H, R0, R1)});
  lesson.says("the margin is @.", {fairness::lemma1_margin(103, 1650, 0.05, 1)});
  lesson.says("that margin is @,", {fairness::lemma1_margin(103, 1650, 0.05, 4)});
  const double auc = stats::auc(column({1, 2, 3, 6, 4, 5, 7}), column({0, 0, 0, 0, 1, 1, 1}));
  lesson.says("the AUC is @ / @, or @.", {12 * auc, 4 * 3, auc});
  lesson.says("So $u - v = @$, and the divergence is at least @ for", {2 * 0.85 - 1, 4 * 0.85 - 2});
}

TEST_CASE("lesson 8's numbers") {
  const Lesson lesson("08-images");
  lesson.says("5 × 5 pixels, @ in all",
              {1.0 * images::face_height * images::face_width / images::patch_area});
  lesson.says(R"({14 + 15} = @)", {(14 / 15.0) / (14 / 15.0 + 1)});
  lesson.says("(42 + 15) = @$", {(3 * 14 / 15.0) / (3 * 14 / 15.0 + 1)});
  const images::Adversary adversary(Rng{0});
  Tape tape;
  const Var once = max_pool2d(adversary.conv1(tape.constant(zeros({1, 1, 100, 80}))), 4);
  const Var twice = max_pool2d(adversary.conv2(once), 4);
  const Indices sizes{once.shape()[2],  once.shape()[3],  twice.shape()[2],
                      twice.shape()[3], twice.shape()[1], twice.value().size()};
  lesson.says("becomes @ × @, and then @ × @. With @ channels, that leaves @ numbers",
              {sizes.begin(), sizes.end()});
  lesson.says("and the reader @%.", {100 / 80.0});
  lesson.says("which is @ of a unit", {200 / 8000.0 / 255 / 255 / 1e-4});
}

TEST_CASE("the text detector's numbers") {
  const Lesson lesson("08-images");
  // With all weights positive, a pixel reaches a logit if raising it far raises the logit.
  images::TextDetector detector(Rng{0});
  double weights = 0;
  for (Parameter* p : detector.parameters()) p->value.fill(0.01), weights += p->value.size();
  const auto field = [&] {
    Tensor x = zeros({96, 3, 4, 96});
    for (std::size_t i = 1; i < 96; ++i) x(i, 0, 0, i) = 1000;
    const Tensor logits = nn::evaluate(detector, x);
    double width = 0;
    for (std::size_t i = 1; i < 96; ++i) width += logits(i, 0, 0, 12) > logits(0, 0, 0, 12) + 1e-9;
    return width;
  };
  lesson.says("16 + 32 = @", {field()});
  lesson.says("only @ weights", {weights});
  for (std::size_t i : {1, 2}) detector.words.layers[i].spacing = {.padding = 1};
  lesson.says("it would be @ pixels wide", {field()});

  const Tensor chances = tensor({2, 13}, {0, 9, 9, 9, 2, 9, 9, 9, 5, 0, 1, 0, 0,  //
                                          1, 9, 9, 9, 1, 9, 9, 9, 6, 0, 0, 0, 9}) /
                         10;
  const std::vector<images::CellGroup> lines = images::group_cells(chances, 0.35);
  REQUIRE(lines.size() == 2);
  lesson.says("box has @ cells", {images::smallest_box(lines[0]).area()});
  lesson.says("add up to @, so its score is @ and", {5 * lines[0].score(5), lines[0].score(5)});
  lesson.says("its score is @, and it stays", {lines[1].score(4)});
}

TEST_CASE("the certificate's numbers") {
  const Lesson lesson("07-audit");
  Rng rng{0};
  const double distance = fairness::total_variation(column({0}), column({1}), 1, 1'000'000, rng);
  lesson.says(R"(accepts @% of one group and @% of the other, so $\hat V = @$)",
              {50 * (1 + distance), 50 * (1 - distance), distance});
  // Between codes that are all alike, the bound is its two margins and nothing else.
  const auto margins = [&](std::size_t draws) {
    return fairness::total_variation_bound(zeros({1650, 1}), zeros({3450, 1}), 1, 0.05, draws, rng);
  };
  const double second =
      (margins(200) - margins(800)) * 2 / 10;  // It falls as the root of the draws.
  lesson.says("the first margin is @, and with 20,000 draws the second is @.",
              {margins(200) - 10 * second, second});
  lesson.says("about @,000 rows in each", {std::log(1 / 0.045) / 1e-4 / 1000});
}

TEST_CASE("lesson 15's numbers") {
  const Lesson lesson("15-criteria");
  const auto groups = with_error_rates({0.3, 0.1}, 0.8, 0.1).groups;
  const auto precision = [&](std::size_t g) {
    return 1.0 * groups[g].true_positive.hits / groups[g].accepted.hits;
  };
  lesson.says("at rates of @ and @,", {groups[0].accepted.rate(), groups[1].accepted.rate()});
  lesson.says("precisions of @ and @.", {precision(0), precision(1)});
  lesson.says("a gap of about @ in true positives",
              {stats::gap_by_chance({{0.6, 180}, {0.6, 1000}}, 0.6)});
  lesson.says("the accuracy is at most @.", {1 - (0.5 - 0.2) / 2});
  const fairness::Assessment rare = with_error_rates({0.02}, 0.75, 0.1);
  lesson.says("Its accuracy is @,", {rare.accuracy});
  lesson.says("Its balanced accuracy is @.", {rare.balanced_accuracy()});
}
