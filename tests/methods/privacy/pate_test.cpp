#include "beyond/cluster_votes/cluster_votes.hpp"
#include "beyond/label_spreading/few_answers.hpp"
#include "beyond/table_teachers/table_teachers.hpp"
#include "datasets/generated/digits.hpp"
#include "harness/testing.hpp"
#include "methods/privacy/warp.hpp"
#include "methods/stats/scores.hpp"

using namespace testing;
using namespace privacy;

// Answers from one teacher, through noise too faint to matter.
static NoisyAnswers answers_from(const Indices& teacher, const Indices& rows) {
  Accountant accountant(LnMax{100}, moment_orders(1), 1e-5);
  Rng noise{0};
  return ask(count_votes({teacher}, image_classes), rows, HUGE_VAL, accountant, noise);
}

template <class Images>
concept HasLabels = requires(Images images) { images.labels; };
static_assert(HasLabels<LabelledImages> && !HasLabels<PublicImages>);
static_assert(!std::is_default_constructible_v<NoisyAnswers> &&
              !std::is_constructible_v<NoisyAnswers, Indices, Indices>);

TEST_CASE("no private row belongs to two teachers", "[step1]") {
  Indices all;
  for (std::size_t t = 0; t < 7; ++t) {
    std::ranges::copy(teacher_rows(100, 7, t), std::back_inserter(all));
  }
  CHECK(all == autodiff::range(0, 98));
}

TEST_CASE("the last tenth of the images tests the student", "[step2]") {
  const LabelledImages images = privacy::generated_digits(20, Rng{1});
  const StudentData split = split_for_student(images);
  CHECK(gap(split.unlabelled.pixels, images.take(autodiff::range(0, 18)).pixels) == 0);
  CHECK(gap(split.test.pixels, images.take({18, 19}).pixels) == 0);
}

TEST_CASE("the network has the tutorial's size and gives log-probabilities", "[step3]") {
  Cnn model(Rng{2});
  std::size_t count = 0;
  for (const Parameter* p : model.parameters()) count += p->value.size();
  CHECK(count == 260 + 5020 + 16050 + 510);
  Tape tape;
  const Var x = tape.constant(privacy::generated_digits(3, Rng{2}).pixels);
  CHECK(gap(sum(exp(model(x)), 1).value(), full({3}, 1)) < 1e-5);
  Rng dropout{2};
  CHECK(gap(model(x, &dropout).value(), model(x).value()) > 0);
}

TEST_CASE("a teacher learns from its shard", "[step4][.slow]") {
  const Cnn teacher = train_teacher(privacy::generated_digits(320, Rng{3}), 20, Rng{3});
  CHECK(grade(teacher, privacy::generated_digits(200, Rng{4})).accuracy > 0.8);
}

TEST_CASE("votes add up the teachers' predictions", "[step5]") {
  CHECK(count_votes({{0, 2}, {0, 1}, {1, 2}}, 3) == Votes{{2, 1, 0}, {0, 1, 2}});
}

TEST_CASE("a student learns the answers that it is given, not the truth", "[step8][step9][.slow]") {
  const auto shifted = [](LabelledImages images) {
    for (std::size_t& label : images.labels) label = (label + 1) % 10;
    return images;
  };
  const LabelledImages images = shifted(privacy::generated_digits(650, Rng{5}));
  const Cnn student = train_student(
      {images.pixels}, answers_from(images.labels, autodiff::range(0, 650)), 15, Rng{5});
  CHECK(grade(student, shifted(privacy::generated_digits(200, Rng{6}))).accuracy > 0.8);
}

TEST_CASE("forty answers label most of a thousand digits", "[.slow]") {
  const LabelledImages images = privacy::generated_digits(1000, Rng{7});
  const Tensor points =
      embedding_for_distances({images.pixels}, Features::gradients)(images.pixels);
  const Indices rows = representatives(points, 40, Rng{7});
  CHECK(rows.size() == 40);
  CHECK(stats::agreement(spread_answers(neighbour_graph(points), answers_from(images.labels, rows)),
                         images.labels) > 0.85);
}

TEST_CASE("one noisy vote each labels most digits, and its counts carry all the noise",
          "[clusters][.slow]") {
  const LabelledImages secret = generated_digits(2000, Rng{8}),
                       images = generated_digits(600, Rng{9});
  const auto vote = [&](double sigma) {
    return vote_in_clusters(secret, {images.pixels}, Features::gradients, sigma, Rng{8});
  };
  const ClusterVote faint = vote(1e-6), noisy = vote(5);
  CHECK(stats::agreement(noisy.labels, images.labels) > 0.85);
  REQUIRE(noisy.counts.shape() == faint.counts.shape());
  CHECK(noisy.counts.size() <= noise_on_counts({images.pixels}).numbers);
  CHECK(gap(std::sqrt(xt::mean(xt::square(noisy.counts - faint.counts))()), 5) < 0.1);
}

TEST_CASE("a private image's features depend on no other private image") {
  const Embedding embed =
      embedding_for_classifying({generated_digits(30, Rng{10}).pixels}, Features::gradients);
  Tensor pixels = generated_digits(3, Rng{11}).pixels;
  const Tensor before = embed(pixels);
  std::fill_n(pixels.data(), image_side * image_side, -1);
  CHECK(gap(autodiff::take_rows(embed(pixels), {1, 2}), autodiff::take_rows(before, {1, 2})) == 0);
  CHECK(gap(xt::sum(before * before)(), 3) < 1e-4);
}

TEST_CASE("a label spreads through its own part of a graph", "[spread]") {
  const Graph two_chains{{1}, {0, 2}, {1}, {4}, {3}};
  CHECK(spread_answers(two_chains, answers_from({7, 0, 0, 0, 3}, {0, 4})) ==
        Indices{7, 7, 7, 3, 3});
}

TEST_CASE("deskewing stands a slanted stroke upright") {
  Tensor slanted = full({1, 1, 28, 28}, -1);
  for (std::size_t y = 6; y < 22; ++y) slanted(0, 0, y, y - 2) = 1;
  const Tensor upright = deskewed(slanted);
  for (std::size_t y = 6; y < 22; ++y) {
    CHECK(gap(upright(0, 0, y, 13) + upright(0, 0, y, 14), 0) < 0.01);
  }
}

TEST_CASE("a plan for tables spends its budget and no more") {
  for (const std::size_t rows : {30, 1000, 32'561, 1'000'000}) {
    for (const double epsilon : {0.1, 2.0, 50.0}) {
      const GaussianNoise noise = plan_for(rows, 800, epsilon, 1e-5).value_or(TablePlan{}).noise;
      const double spent =
          Accountant(GnMax{noise.sigma}, gaussian_orders(), 1e-5).spent_after(noise.releases);
      CHECK(spent <= epsilon);
      CHECK(spent > 0.99 * epsilon);
      CHECK(noise.releases <= 800);
    }
  }
  CHECK(!plan_for(1000, 800, 1, 1e-20));
}

TEST_CASE("people are dealt to teachers by their numbers", "[partition]") {
  CHECK(partition(one_row_each(5).of_row, 2) == std::vector<Indices>{{0, 2, 4}, {1, 3}});
  CHECK(partition({7, 4, nobody, 7}, 2) == std::vector<Indices>{{1}, {0, 3}});
}
