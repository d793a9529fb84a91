// What section 5.2.1 writes on the faces.
#pragma once

#include "image_data/font.hpp"

namespace io {

// Eighty common surnames at 12 pixels, with hard edges.
images::Album surname_stencils(const Font& font);

}  // namespace io
