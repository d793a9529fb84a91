// The two kinds of model for pictures, and their stored forms.
#pragma once

#include "beyond/inpainting/anonymizer.hpp"
#include "beyond/text_detector/eraser.hpp"
#include "support/io/safetensors.hpp"

namespace anonymize {

using PictureModel = std::variant<images::Anonymizer, images::TextEraser>;

io::ModelFile to_file(images::Anonymizer model);  // The paper's recipe, in format 1.
io::ModelFile to_file(images::TextEraser model);  // In format 2.
PictureModel picture_model(const io::ModelFile& file);

}  // namespace anonymize
