// Gray 100 × 80 faces: from a file or from any photograph.
#pragma once

#include "image_data/picture.hpp"

namespace io {

// From faces/faces-images-idx3-ubyte(.gz) in the data folder.
images::Album read_faces(const Path& data_folder);

// The largest 5:4 part in the middle of the picture, scaled.
images::Gray as_face(const Picture& picture);

}  // namespace io
