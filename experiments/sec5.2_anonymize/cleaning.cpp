#include "sec5.2_anonymize/cleaning.hpp"

#include "methods/images/tint.hpp"
#include "photos/conversion.hpp"
#include "support/io/errors.hpp"

namespace anonymize {
namespace {

using namespace images;
using photos::as_colour;
using photos::Paper;

Sighting look(const io::Picture& picture, const Anonymizer& model) {
  return {model.plan(picture.brightness()).boxes, {}};
}

// White text on a transparent ground shows only on dark paper, and an editor shows any colour.
Sighting look(const io::Picture& picture, const Eraser& model) {
  Sighting all = model.look(as_colour(picture));
  if (picture.opaque()) return all;
  for (const Paper paper : {Paper::black, Paper::none}) {
    const Sighting more = find_text(model.detector, as_colour(picture, paper), model.threshold);
    std::ranges::copy(more.text, std::back_inserter(all.text));
    std::ranges::copy(more.doubts, std::back_inserter(all.doubts));
  }
  return all;
}

void repair(io::Picture& picture, const Anonymizer& model, const std::vector<Box>& /*boxes*/,
            const Gray& mask) {
  const Tensor brightness = picture.brightness();
  const Tensor repaired = model.repair(brightness, model.plan(brightness));
  if (!io::all_finite(repaired)) io::fail("the model is damaged: its weights overflow; fit again");
  for (int colour = 0; colour < picture.colours(); ++colour) {
    const Tensor tint = bled_inwards(picture.channel(colour) - brightness, mask);
    picture.set_channel(colour, repaired + tint, mask.pixels);
  }
  picture.make_opaque(mask.pixels);
}

void repair(io::Picture& picture, const Eraser& model, const std::vector<Box>& boxes,
            const Gray& mask) {
  photos::repaint(picture, filled(model.filler, as_colour(picture), boxes), mask);
}

template <class Kind>
Cleaning clean_with(io::Picture& picture, const Kind& model, Fill fill) {
  const Sighting before = look(picture, model);
  if (before.text.empty()) return {{}, 0, before};
  const Gray mask = mask_of(before.text, picture.height, picture.width);
  if (fill == Fill::solid) {
    photos::repaint(picture, Colour(Gray(picture.height, picture.width, 128)), mask);
  } else {
    repair(picture, model, before.text, mask);
  }
  const Sighting after = look(picture, model);
  // A patch model may leave text in the very places that it repaints.
  return {before.text, share_masked(mask.frame(), mask),
          std::is_same_v<Kind, Eraser> ? still_in_doubt(before, after) : after};
}

}  // namespace

Cleaning clean(io::Picture& picture, const Model& model, Fill fill) {
  picture.clear_unseen_colours();
  return std::visit([&](const auto& kind) { return clean_with(picture, kind, fill); }, model);
}

double share_replaced(const io::Picture& picture, const Model& model) {
  const Sighting found = std::visit([&](const auto& kind) { return look(picture, kind); }, model);
  const Gray mask = mask_of(found.text, picture.height, picture.width);
  return share_masked(mask.frame(), mask);
}

}  // namespace anonymize
