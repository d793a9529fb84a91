#include "sec6_open_problems/attribute/attribute.hpp"

#include "beyond/audit/audit.hpp"
#include "beyond/text_detector/colour.hpp"
#include "book/lesson.hpp"
#include "datasets/generated/faces.hpp"

using namespace testing;
using namespace attribute;

namespace {

images::Gray two_pixels(int first, int second) {
  images::Gray picture(1, 2, first);
  picture.at(0, 1) = second;
  return picture;
}

}  // namespace

TEST_CASE("LEACE gives the lesson's rows", "[leace]") {
  const Tensor x = tensor({4, 2}, {-4, 0, 0, -2, 4, 0, 0, 2});
  Rng unused{0};
  const Tensor erased = linear_eraser(examples(x, {0, 0, 1, 1}))(x, unused);
  CHECK(gap(erased, tensor({4, 2}, {-2, 1, 2, -1, 2, -1, -2, 1})) < 1e-5);
  Lesson("13-open-problems")
      .says("They become $(@, @)$, $(@, @)$, $(@, @)$ and $(@, @)$", elements(erased));
}

TEST_CASE("LEACE makes any two groups' means equal, and keeps the mean of all") {
  Rng rng{1};
  for (int trial = 0; trial < 10; ++trial) {
    Indices groups{0, 1};
    while (groups.size() < 60) groups.push_back(rng.below(3) == 0);
    Examples rows = examples(rng.normal({60, 5}), groups);
    rows.x += rng.normal({5}) * rows.s + rng.normal({60, 1}) + Real{3};
    Tape tape;
    const Var erased = tape.constant(linear_eraser(rows)(rows.x, rng));
    CHECK(gap(group_gap(erased, rows.s).value(), zeros({1, 5})) < 1e-4);
    CHECK(gap(mean(erased, 0).value(), mean(tape.constant(rows.x), 0).value()) < 1e-4);
  }
}

TEST_CASE("the variance kept and the matches are the lesson's", "[variance-kept]") {
  const Pictures originals{two_pixels(10, 30), two_pixels(50, 70)};
  const Pictures outputs{two_pixels(20, 40), two_pixels(40, 60)};
  Lesson("13-open-problems").says("1600 = @$", {variance_kept(outputs, originals)});
  CHECK(gap(variance_kept(outputs, originals), 0.75) < 1e-5);
  CHECK(gap(variance_kept(Pictures(2, two_pixels(30, 50)), originals), 0) < 1e-5);
  CHECK(match_accuracy(outputs, originals) == 1);
  CHECK(match_accuracy({outputs[1], outputs[1]}, originals) == 0.5);
}

TEST_CASE("pictures that the components span are drawn again as they were") {
  const Pictures pictures{two_pixels(10, 30), two_pixels(50, 70), two_pixels(255, 0)};
  const Components components(pictures);
  const Tensor rows = components.of(pictures);
  CHECK(gap(std::hypot(rows(0, 0), rows(1, 0), rows(2, 0)) / std::sqrt(3), 3) < 1e-5);
  for (std::size_t i = 0; i < 3; ++i) CHECK(components.drawn(rows)[i].pixels == pictures[i].pixels);
}

TEST_CASE("the strong recipe takes the attribute off generated faces",
          "[.thorough][attribute-recipes]") {
  const auto faces = [](std::size_t each, std::size_t seed) {
    std::pair<Pictures, Indices> part;
    for (const std::size_t group : {0, 1}) {
      for (const images::Gray& face : images::generated_faces(each, Rng{seed + group}, group)) {
        part.first.push_back(halved(halved(face)));
        part.second.push_back(group);
      }
    }
    return part;
  };
  const std::array parts{faces(1500, 0), faces(200, 2), faces(400, 4)};
  const Components components(parts[0].first);
  const auto rows = [&](int i) { return examples(components.of(parts[i].first), parts[i].second); };
  Split split{rows(0), rows(1), rows(2)};
  const Tensor originals = split.test.x;
  CHECK(strongest_auc(audit(split, Rng{0})) > 0.95);

  const NoisyCodeEraser strong = noisy_code_eraser({split.train, split.train, Rng{0}}, 1000);
  Rng noise{1};
  const auto gap_when_told = [&](Real s) {  // Along the line between the groups' means.
    Tape tape;
    const Var d = group_gap(tape.constant(originals), split.test.s);
    return (sum(mean(tape.constant(strong(originals, noise, s)), 0) * d) / sum(d * d)).item();
  };
  CHECK(gap_when_told(1) - gap_when_told(0) > 0.5);
  for (Examples* part : split.parts()) {
    part->x = components.of(components.drawn(strong(part->x, noise)));
  }
  CHECK(strongest_auc(audit(split, Rng{0})) < 0.75);
  CHECK(variance_kept(components.drawn(split.test.x), parts[2].first) > 0.8);
}
