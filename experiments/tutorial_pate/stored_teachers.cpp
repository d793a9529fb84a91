#include "tutorial_pate/stored_teachers.hpp"

#include <fmt/ranges.h>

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

// A folder for each ensemble, so that trying another recipe or seed needs no other --out.
static std::string place_for(const Digits& digits, size_t teachers, size_t epochs, size_t seed) {
  const size_t rows = digits.train.labels.size();
  if (teachers > rows) {
    io::fail<io::UsageError>("--teachers is {}, but there are only {} images", teachers, rows);
  }
  return fmt::format("teachers/{}-{}x{}-seed{}", digits.name, teachers, epochs, seed);
}

static std::string name_of(size_t teacher) { return fmt::format("teacher-{}", teacher + 1); }

StoredTeachers::StoredTeachers(cli::Run& run, const Digits& digits, const PublicImages& images,
                               size_t teachers, size_t epochs)
    : place_(place_for(digits, teachers, epochs, run.seed)),
      folder_(run, place_,
              {{"dataset", digits.name},
               {"data_checksum", data_checksum(digits, images)},
               {"seed", run.seed},
               {"teachers", teachers},
               {"epochs", epochs}},
              io::Access::owner_only),
      images_(images.pixels.shape(0)) {}

void StoredTeachers::add(std::function<Indices()> job) {
  folder_.add(name_of(added_), [job = std::move(job)] {
    const Indices classes = job();
    return cli::Json{{"private_predictions", fmt::format("{}", fmt::join(classes, ""))}};
  });
  ++added_;
}

std::optional<std::vector<Indices>> StoredTeachers::complete() {
  const std::optional<std::vector<cli::Json>> records = folder_.complete();
  if (!records) return std::nullopt;
  std::vector<Indices> predictions;
  for (size_t t = 0; t < records->size(); ++t) {
    predictions.push_back(from_record((*records)[t], place_ + "/" + name_of(t), images_));
  }
  return predictions;
}

}  // namespace pate
