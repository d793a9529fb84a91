// What section 5.2.1 writes on the faces.
#pragma once

#include "support/drawing/font.hpp"

namespace photos {

// Eighty common ones.
std::vector<std::string> surnames();
// The same at 12 pixels, with hard edges.
images::Pictures surname_stencils(const Font& font);

}  // namespace photos
