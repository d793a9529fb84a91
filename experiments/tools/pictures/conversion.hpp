// Between a file's picture, with its depth and transparency, and what the networks look at.
#pragma once

#include "beyond/text_detector/colour.hpp"
#include "support/drawing/gray_pictures.hpp"
#include "support/picture/picture.hpp"

namespace photos {

// What shows through transparent pixels. With `none`, every pixel counts as opaque.
enum class Paper { white, black, none };
images::Colour as_colour(const io::Picture& picture, Paper paper = Paper::white);
io::Picture as_picture(const images::Colour& colour);
// Copies the masked pixels of `paint`, and makes them opaque.
void repaint(io::Picture& picture, const images::Colour& paint, const images::Gray& mask);

}  // namespace photos
