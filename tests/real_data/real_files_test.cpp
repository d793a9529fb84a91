// Tests on public files that are not part of the project. Without those, CTest reports a skip.
#include "beyond/audit/audit.hpp"
#include "datasets/digits/digits.hpp"
#include "datasets/faces/faces.hpp"
#include "datasets/tables/named_tables.hpp"
#include "harness/testing.hpp"
#include "support/csv/reader.hpp"
#include "support/encoding/dataset.hpp"
#include "support/picture/listing.hpp"
#include "tools/tables/role_columns.hpp"

using namespace testing;
using photos::as_face;
using tables::binary_column;

static io::Path folder_in(const char* variable) {
  const char* path = std::getenv(variable);
  return path ? path : "";
}

TEST_CASE("Adult has its known size and bias, and the auditors have teeth on it", "[.data]") {
  const tables::Dataset adult = tables::load_adult(folder_in("BLINDFOLD_DATA"));
  const fairness::Examples all =
      role_tensors(adult.y, adult.s, autodiff::range(0, adult.table.rows()));
  CHECK(all.size() == 45'222);
  CHECK(gap(assess(all.y, all).discrimination, 0.1989) < 5e-5);
  CHECK(assess(all.y, all).equalized_odds_gap == 0);

  fairness::Split split = encode(adult, random_split(adult, Rng{0}), false);
  CHECK(split.train.x.shape() == Shape{35'000, 102});
  CHECK(strongest_auc(audit(split, Rng{0})) >= 0.90);
  Rng rng{0};
  for (fairness::Examples* part : {&split.train, &split.validation, &split.test}) {
    part->s = autodiff::take_rows(part->s, rng.permutation(part->size()));
  }
  const double shuffled = strongest_auc(audit(split, Rng{0}));
  CHECK(shuffled >= 0.47);
  CHECK(shuffled <= 0.53);
}

TEST_CASE("Diabetes and MNIST have their known sizes", "[.data]") {
  const tables::Dataset diabetes = tables::load_diabetes(folder_in("BLINDFOLD_DATA"));
  CHECK(diabetes.table.rows() == 101'766);
  CHECK(plain_width(diabetes) == 235);
  CHECK(refuses(
      [&] {
        binary_column(diabetes.table, {"--label", "--positive", "readmitted"});
      },
      {"NO 54,864, >30 35,545, <30 11,357"}));
  const pate::Digits mnist = pate::load_digits("mnist", folder_in("BLINDFOLD_DATA"));
  CHECK(mnist.train.pixels.shape() == Shape{60'000, 1, 28, 28});
  CHECK(mnist.test.take({0, 1, 2}).labels == Indices{7, 2, 1});
}

TEST_CASE("every csv-spectrum file parses to its JSON", "[.samples]") {
  const io::Path folder = folder_in("BLINDFOLD_SAMPLES") / "csv-spectrum";
  for (const io::Path& file : io::list_files(folder / "csvs").files) {
    INFO(file);
    std::vector<std::string> skipped;
    const io::Table table = io::read_table(file, {}, skipped);
    nlohmann::json rows;
    for (std::size_t row = 0; row < table.rows(); ++row) {
      for (std::size_t c = 0; c < table.columns.size(); ++c) {
        rows[row][table.form.names[c]] = table.columns[c][row];
      }
    }
    CHECK(rows == nlohmann::json::parse(
                      std::ifstream(folder / "json" / file.filename().replace_extension("json"))));
  }
}

TEST_CASE("every PngSuite form loads, and interlaced ones match their twins", "[.samples]") {
  std::size_t loaded = 0;
  for (const io::Path& file : io::list_files(folder_in("BLINDFOLD_SAMPLES") / "pngsuite").files) {
    if (file.extension() != ".png") continue;
    INFO(file);
    const io::Picture picture = io::read_picture(file);
    CHECK(io::decode_picture(to_png(picture), "copy").samples == picture.samples);
    std::string twin = file.filename();
    if (twin.starts_with("basi")) {
      CHECK(io::read_picture(file.parent_path() / twin.replace(3, 1, "n")).samples ==
            picture.samples);
    }
    ++loaded;
  }
  CHECK(loaded == 161);
}

TEST_CASE("turned photographs all come out upright", "[.samples]") {
  const io::Path folder = folder_in("BLINDFOLD_SAMPLES") / "exif";
  const Tensor upright = images::as_tensor({as_face(io::read_picture(folder / "Portrait_1.jpg"))});
  for (const char* name : {"Portrait_3.jpg", "Portrait_6.jpg"}) {
    const io::Picture picture = io::read_picture(folder / name);
    CHECK(std::pair(picture.width, picture.height) == std::pair(1200, 1800));
    Tape tape;
    CHECK(mean(square(tape.constant(images::as_tensor({as_face(picture)}) - upright))).item() <
          0.01);
  }
}
