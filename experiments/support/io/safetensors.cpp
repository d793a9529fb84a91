#include "support/io/safetensors.hpp"

#include <bit>
#include <cstring>

#include "autodiff/kernels.hpp"
#include "support/io/errors.hpp"
#include "support/io/limits.hpp"
#include "support/io/sha256.hpp"
#include "support/io/text.hpp"

namespace io {
namespace {

using autodiff::Tensor;
using std::size_t;

static_assert(std::endian::native == std::endian::little && sizeof(autodiff::Real) == 4,
              "tensors are copied to and from little-endian F32 as they are");

std::string tensor_name(const std::string& network, size_t parameter) {
  return fmt::format("{}.{}.{}", network, parameter / 2, parameter % 2 == 0 ? "weight" : "bias");
}

Json object_in(std::string_view text, const ModelFile& model) {
  Json json = parse_json(text);
  if (!json.is_object()) model.damaged("its header cannot be read");
  return json;
}

size_t count_in(const Json& value, const ModelFile& model) {
  if (!value.is_number_unsigned() || value > limits::model_bytes) {
    model.damaged("a size is impossible");
  }
  return value;
}

Tensor tensor_from(const Json& entry, std::string_view bytes, size_t& used,
                   const ModelFile& model) {
  if (entry.at("dtype") != "F32" || entry.at("shape").size() > 4) {
    model.damaged("a tensor is not F32");
  }
  autodiff::Shape shape;
  size_t size = sizeof(float);
  for (const Json& length : entry.at("shape")) {
    shape.push_back(count_in(length, model));
    size = std::min(size * shape.back(), limits::model_bytes + 1);
  }
  const size_t begin = count_in(entry.at("data_offsets").at(0), model);
  const size_t end = count_in(entry.at("data_offsets").at(1), model);
  if (size == 0 || end != begin + size) model.damaged("a tensor's shape and size disagree");
  if (end > bytes.size()) {
    fail("{} is cut off: its weights need {} bytes and it has {}; copy it again", model.source, end,
         bytes.size());
  }
  used += size;
  if (used > bytes.size()) model.damaged("its tensors overlap");
  Tensor tensor = Tensor::from_shape(shape);
  std::memcpy(tensor.data(), bytes.data() + begin, size);
  if (!autodiff::all_finite(tensor)) model.damaged("a weight is not a number");
  return tensor;
}

std::string_view bytes_of(const Tensor& tensor) {
  return {reinterpret_cast<const char*>(tensor.data()), tensor.size() * sizeof(float)};
}

// It does not depend on how the file is laid out, so other safetensors writers keep it valid.
std::string checksum_of(const Json& metadata, const ModelFile& model) {
  Sha256 hash;
  for (const char* key : {"kind", "architecture", "preprocessing"})
    hash.add(metadata.at(key).get<std::string>());
  for (const auto& [name, tensor] : model.tensors) hash.add(name).add(bytes_of(tensor));
  return hash.hex();
}

void read_metadata(const Json& header, ModelFile& model) {
  const Json metadata = header.value("__metadata__", Json::object());
  if (metadata.value("format", "") != "blindfold") {
    fail("{} is a safetensors file, but not a Blindfold model; make one with 'fit'", model.source);
  }
  const std::string version = metadata.at("format_version");
  model.format_version = version.size() == 1 ? version[0] - '0' : 0;
  if (model.format_version < 1 || model.format_version > ModelFile::newest_version) {
    fail("{} has format version {}, newer than the {} that this program reads; update Blindfold",
         model.source, io::quoted(version), ModelFile::newest_version);
  }
  model.kind = metadata.at("kind");
  model.architecture = object_in(metadata.at("architecture").get<std::string>(), model);
  model.preprocessing = object_in(metadata.at("preprocessing").get<std::string>(), model);
}

}  // namespace

void ModelFile::put(const std::string& network, const nn::Parameters& parameters) {
  for (size_t p = 0; p < parameters.size(); ++p) {
    tensors[tensor_name(network, p)] = parameters[p]->value;
  }
}

void ModelFile::get(const std::string& network, const nn::Parameters& parameters) const {
  for (size_t p = 0; p < parameters.size(); ++p) {
    const auto found = tensors.find(tensor_name(network, p));
    if (found == tensors.end() || found->second.shape() != parameters[p]->value.shape()) {
      damaged(tensor_name(network, p) + " is missing or of the wrong shape");
    }
    parameters[p]->value = found->second;
  }
}

nn::Mlp ModelFile::get_mlp(const std::string& network, size_t inputs) const {
  nn::Mlp mlp;
  for (size_t p = 0; tensors.contains(tensor_name(network, p)); p += 2) {
    const Tensor& weight = tensors.at(tensor_name(network, p));
    if (weight.dimension() != 2 || weight.shape(0) != inputs) {
      damaged(tensor_name(network, p) + " is of the wrong shape");
    }
    inputs = weight.shape(1);
    mlp.layers.emplace_back(weight, autodiff::zeros({inputs}));
  }
  get(network, mlp.parameters());
  return mlp;
}

void ModelFile::damaged(const std::string& what) const {
  fail("{} is damaged: {}; copy it again, or fit again", source, what);
}

std::string to_bytes(const ModelFile& model) {
  const auto text = [](const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  Json header = {{"__metadata__",
                  {{"format", "blindfold"},
                   {"format_version", std::to_string(model.format_version)},
                   {"kind", model.kind},
                   {"architecture", text(model.architecture)},
                   {"preprocessing", text(model.preprocessing)}}}};
  header["__metadata__"]["checksum"] = checksum_of(header["__metadata__"], model);
  std::string weights;
  for (const auto& [name, tensor] : model.tensors) {
    const size_t begin = weights.size();
    weights += bytes_of(tensor);
    header[name] = {{"dtype", "F32"},
                    {"shape", std::vector(tensor.shape().begin(), tensor.shape().end())},
                    {"data_offsets", {begin, weights.size()}}};
  }
  std::string json = text(header);
  json.resize((json.size() + 7) / 8 * 8, ' ');
  const std::uint64_t length = json.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + json + weights;
}

ModelFile parse_model(std::string_view bytes, const std::string& source) {
  ModelFile model{"", {}, {}, {}, source};
  std::uint64_t length = 0;
  if (bytes.size() > sizeof length) std::memcpy(&length, bytes.data(), sizeof length);
  if (length == 0 || length > limits::model_bytes || bytes[sizeof length] != '{') {
    fail("{} is not a model file; name the model.safetensors that 'fit' wrote", source);
  }
  bytes.remove_prefix(sizeof length);
  if (length > bytes.size()) {
    fail("{} is cut off: its header needs {} bytes and it has {}; copy it again", source, length,
         bytes.size());
  }
  try {
    const Json header = object_in(bytes.substr(0, length), model);
    read_metadata(header, model);
    size_t used = 0;
    for (const auto& entry : header.items()) {
      if (entry.key() == "__metadata__") continue;
      model.tensors[entry.key()] = tensor_from(entry.value(), bytes.substr(length), used, model);
    }
    const Json& metadata = header.at("__metadata__");
    model.checked = metadata.contains("checksum");
    if (model.checked && metadata["checksum"] != checksum_of(metadata, model)) {
      model.damaged("its contents do not match its checksum");
    }
  } catch (const Json::exception&) {
    model.damaged("its header cannot be read");
  }
  return model;
}

}  // namespace io
