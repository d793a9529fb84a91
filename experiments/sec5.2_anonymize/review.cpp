#include "sec5.2_anonymize/review.hpp"

#include <fmt/format.h>

#include "photos/conversion.hpp"
#include "photos/folders.hpp"
#include "sec5.2_anonymize/sheet.hpp"
#include "support/io/text.hpp"

namespace anonymize {

using images::Box;
using std::size_t;

std::string check_list(const std::vector<Cleaned>& pictures, const io::Path& out) {
  std::string list;
  for (const auto& [name, cleaning] : pictures) {
    if (!cleaning.doubtful()) continue;
    const bool found = !cleaning.left.text.empty();
    const Box& box = found ? cleaning.left.text[0] : cleaning.left.doubts[0];
    list += fmt::format("{}: text is {} found, around x = {}, y = {}\n",
                        io::printable((out / name).string()), found ? "still" : "nearly",
                        box.left + box.width / 2, box.top + box.height / 2);
  }
  return list;
}

static std::string mask_png(const io::Picture& picture, const std::vector<Box>& boxes) {
  return io::to_png(images::as_tensor({images::mask_of(boxes, picture.height, picture.width)}));
}

static Tile tile_of(const io::Picture& picture, const Cleaned& cleaned) {
  constexpr images::Ink red{255, 0, 0}, yellow{255, 230, 0};
  const auto& [name, cleaning] = cleaned;
  Tile tile(photos::as_colour(picture), (cleaning.doubtful() ? "CHECK  " : "") + name.string());
  tile.outline(cleaning.erased, red);
  tile.outline(cleaning.left.text, yellow);
  tile.outline(cleaning.left.doubts, yellow);
  return tile;
}

// The saved files are read again, so that the sheets show just what would be published.
std::set<io::Path> write_review(cli::Run& run, const cli::OutputFolder& review,
                                std::vector<Cleaned> pictures, const std::string& not_cleaned) {
  constexpr size_t columns = 4, on_a_sheet = 20;
  std::set<io::Path> written;
  const auto write = [&](const io::Path& name, std::string_view bytes) {
    review.write(name, bytes);
    written.insert(name);
  };
  write("check.txt", check_list(pictures, run.out().path()) + not_cleaned);
  std::ranges::stable_partition(pictures, [](const Cleaned& p) { return p.cleaning.doubtful(); });
  cli::Progress progress = run.progress("review", pictures.size());
  std::vector<Tile> tiles;
  for (size_t i = 0; i < pictures.size(); ++i, progress.advance()) {
    const io::Picture picture = photos::read_stretched(run.out().path() / pictures[i].name);
    const io::Path mask = "masks" / pictures[i].name;
    create_directories(review.path() / mask.parent_path());
    write(mask, mask_png(picture, pictures[i].cleaning.erased));
    tiles.push_back(tile_of(picture, pictures[i]));
    if (tiles.size() < on_a_sheet && i + 1 < pictures.size()) continue;
    write(fmt::format("sheet-{}.png", i / on_a_sheet + 1),
          sheet_of(tiles, std::min(columns, tiles.size())));
    tiles.clear();
  }
  return written;
}

}  // namespace anonymize
