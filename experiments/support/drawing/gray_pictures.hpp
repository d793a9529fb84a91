// Gray pictures from an IDX file, and at other sizes.
#pragma once

#include "methods/images/gray.hpp"
#include "support/io/idx.hpp"

namespace photos {

images::Pictures as_pictures(const io::Idx& idx);  // Its sizes are the count, height and width.

images::Gray resized(const images::Gray& picture, int height, int width);

}  // namespace photos
