#include "tools/pictures/review.hpp"

#include <fmt/format.h>

#include "support/csv/parser.hpp"
#include "support/drawing/folders.hpp"
#include "support/io/text.hpp"
#include "tools/pictures/conversion.hpp"
#include "tools/pictures/sheet.hpp"

namespace anonymize {

using std::size_t;

void write_names(const cli::OutputFolder& review, const std::vector<Destination>& pictures) {
  std::string table = "output,original\n";
  for (const auto& [input, name] : pictures) {
    table += io::csv_cell(name.string()) + ',' + io::csv_cell(input.string()) + '\n';
  }
  review.write("names.csv", table, io::Access::owner_only);
}

std::string check_list(const std::vector<Cleaned>& pictures) {
  std::string list;
  for (const auto& [picture, saved, cleaning] : pictures) {
    if (!cleaning.doubtful()) continue;
    list += fmt::format("{}: {}\n", io::printable(saved.string()), cleaning.doubt);
  }
  return list;
}

static std::string mask_png(const io::Picture& picture, const images::TurnedBoxes& boxes) {
  return io::to_png(images::as_tensor({mask_of(boxes, {0, 0, picture.height, picture.width})}));
}

static Tile tile_of(const io::Picture& picture, const Cleaned& cleaned) {
  constexpr images::Ink red{255, 0, 0}, yellow{255, 230, 0};
  const Cleaning& cleaning = cleaned.cleaning;
  Tile tile(photos::as_colour(picture),
            (cleaning.doubtful() ? "CHECK  " : "") + cleaned.picture.name.string());
  tile.outline(cleaning.erased, red);
  tile.outline(cleaning.left.text, yellow);
  tile.outline(cleaning.left.doubts, yellow);
  return tile;
}

// The saved files are read again, so that the sheets show just what would be published.
void write_review(cli::Run& run, const cli::OutputFolder& review, std::vector<Cleaned> pictures,
                  const std::vector<std::string>& faults) {
  constexpr size_t columns = 4, on_a_sheet = 20;
  std::string list = check_list(pictures);
  for (const std::string& fault : faults) list += io::printable(fault) + '\n';
  review.write("check.txt", list);
  std::ranges::stable_partition(pictures, [](const Cleaned& p) { return p.cleaning.doubtful(); });
  cli::Progress progress = run.progress("review", pictures.size());
  std::vector<Tile> tiles;
  for (size_t i = 0; i < pictures.size(); ++i) {
    progress.advance();
    const io::Picture picture = photos::read_stretched(pictures[i].saved);
    const io::Path mask = "masks" / pictures[i].picture.name;
    create_directories(review.path() / mask.parent_path());
    review.write(mask, mask_png(picture, pictures[i].cleaning.erased));
    tiles.push_back(tile_of(picture, pictures[i]));
    if (tiles.size() < on_a_sheet && i + 1 < pictures.size()) continue;
    review.write(fmt::format("sheet-{}.png", i / on_a_sheet + 1),
                 sheet_of(tiles, std::min(columns, tiles.size())));
    tiles.clear();
  }
}

}  // namespace anonymize
