// The stored form of an Anonymizer.
#pragma once

#include "data/model_file.hpp"
#include "images/anonymizer.hpp"

namespace io {

ModelFile to_file(images::Anonymizer model);
images::Anonymizer picture_model(const ModelFile& file);

}  // namespace io
