#include "tutorial_pate/teachers.hpp"

#include <fmt/ranges.h>

#include "support/cli/jobs.hpp"
#include "support/io/bytes.hpp"
#include "support/io/errors.hpp"

namespace pate {

using namespace privacy;
using std::size_t;

static std::uint32_t data_checksum(const Digits& digits, const PublicImages& images) {
  std::uint32_t sum =
      io::checksum(digits.train.labels.data(), digits.train.labels.size() * sizeof(size_t));
  // Generated pixels depend on how a machine rounds, and are fixed by their labels anyway.
  if (digits.generated) return sum;
  for (const Tensor* pixels : {&digits.train.pixels, &images.pixels}) {
    std::vector<std::uint8_t> levels(pixels->size());
    std::ranges::transform(pixels->storage(), levels.begin(),
                           [](Real x) { return x * 127.5 + 128; });
    sum = io::checksum(levels.data(), levels.size(), sum);
  }
  return sum;
}

static Indices from_record(const cli::Json& record, const std::string& name, size_t images) {
  const cli::Json text = record.value("private_predictions", cli::Json());
  Indices classes;
  for (const char digit : text.is_string() ? text.get<std::string>() : "") {
    classes.push_back(digit - '0');
  }
  if (classes.size() != images || std::ranges::max(classes) >= image_classes) {
    io::fail("{}.json is damaged; remove it and run again", name);
  }
  return classes;
}

std::optional<std::vector<Indices>> teachers_predictions(cli::Run& run, const Digits& digits,
                                                         const PublicImages& images,
                                                         size_t teachers, size_t epochs) {
  const size_t rows = digits.train.labels.size();
  if (teachers > rows) {
    io::fail<io::UsageError>("--teachers is {}, but there are only {} images", teachers, rows);
  }
  // A folder for each ensemble, so that trying another recipe or seed needs no other --out.
  const std::string place =
      fmt::format("teachers/{}-{}x{}-seed{}", digits.name, teachers, epochs, run.seed);
  cli::JobFolder folder(run, place,
                        {{"dataset", digits.name},
                         {"data_checksum", data_checksum(digits, images)},
                         {"seed", run.seed},
                         {"teachers", teachers},
                         {"epochs", epochs}},
                        io::Access::owner_only);
  std::vector<std::string> names;
  for (size_t t = 1; t <= teachers; ++t) names.push_back(fmt::format("teacher-{}", t));

  const auto records = folder.complete(names, [&](size_t t) {
    // [step5]
    const Cnn teacher = train_teacher(digits.train.take(teacher_rows(rows, teachers, t)), epochs,
                                      run.rng().stream("teacher", t));
    const Indices classes = predict(teacher, images.pixels);
    // [/step5]
    return cli::Json{{"private_predictions", fmt::format("{}", fmt::join(classes, ""))}};
  });
  if (!records) return std::nullopt;
  std::vector<Indices> predictions;
  for (size_t t = 0; t < teachers; ++t) {
    predictions.push_back(
        from_record((*records)[t], place + "/" + names[t], images.pixels.shape(0)));
  }
  return predictions;
}

}  // namespace pate
