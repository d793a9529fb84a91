#include "nn/checkpoint.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>

#if __has_include(<xtensor/io/xnpy.hpp>)
#include <xtensor/io/xnpy.hpp>
#else
#include <xtensor/xnpy.hpp>
#endif

#include "nn/optim_guards.hpp"
#include "nn/zip.hpp"

namespace nn {
namespace {

using autodiff::Real;
using autodiff::Tensor;
using optim::Adam;
using optim::Sgd;
using Path = std::filesystem::path;

// All that an optimizer is: visit(name, field) is called for each number and each list of arrays.
void for_each_field(Sgd& sgd, auto visit) {
  visit("rate", sgd.rate);
  visit("momentum", sgd.momentum);
  visit("steps", sgd.steps);
  visit("velocity", sgd.velocity);
}

void for_each_field(Adam& adam, auto visit) {
  visit("rate", adam.rate);
  visit("beta1", adam.beta1);
  visit("beta2", adam.beta2);
  visit("epsilon", adam.epsilon);
  visit("weight_decay", adam.weight_decay);
  visit("steps", adam.steps);
  visit("mean", adam.mean);
  visit("mean_square", adam.mean_square);
}

std::string key(const std::string& field) { return "optimizer." + field + ".npy"; }
std::string key(const std::string& field, std::size_t p) {
  return key(field + '.' + std::to_string(p));
}

using Members = std::vector<zip::Member>;

Members members_of(const Parameters& parameters) {
  Members members;
  for (const auto* parameter : parameters) {
    const std::string name = std::to_string(members.size()) + '.' + parameter->name + ".npy";
    members.push_back({name, xt::dump_npy(parameter->value)});
  }
  return members;
}

template <class Number>
void add_field(Members& members, const std::string& name, const Parameters&, Number number) {
  members.push_back({key(name), xt::dump_npy(xt::xarray<Number>(number))});
}

template <class Array>
void add_field(Members& members, const std::string& name, const Parameters& parameters,
               std::vector<Array> arrays) {
  optim::start_at_zero(parameters, arrays);
  for (std::size_t p = 0; p < arrays.size(); ++p) {
    members.push_back({key(name, p), xt::dump_npy(arrays[p])});
  }
}

void write(const Members& members, const Path& path) {
  const std::string bytes = zip::pack(members);
  const std::string draft = path.string() + ".draft";
  std::ofstream file(draft, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) throw std::runtime_error("cannot write " + draft + "; check the folder and its room");
  std::filesystem::rename(draft, path);
}

// A file's arrays, still in NumPy's .npy form.
struct Contents {
  std::stringstream parameters;  // One after another.
  std::map<std::string, std::stringstream> optimizer;
};

Contents read(const Path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open it; check the path");
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  Contents contents;
  if (!zip::is_archive(bytes)) {  // Version 0.1 stored the parameters with nothing round them.
    contents.parameters << bytes;
    return contents;
  }
  Members members = zip::unpack(bytes);
  const auto place = [](const zip::Member& m) { return std::strtoul(m.name.c_str(), nullptr, 10); };
  // NumPy may have saved them again in another order.
  std::ranges::stable_sort(members, {}, place);
  for (const auto& [name, array] : members) {
    if (name.starts_with("optimizer.")) {
      contents.optimizer[name] << array;
    } else {
      contents.parameters << array;
    }
  }
  return contents;
}

template <class Element>
xt::xarray<Element> next_array(std::istream& arrays) {
  xt::xarray<Element> array = xt::load_npy<Element>(arrays);
  if (!arrays) throw std::runtime_error("the file is cut off");
  return array;
}

std::vector<Tensor> values_for(const Parameters& parameters, std::istream& arrays) {
  std::vector<Tensor> values;
  for (const auto* parameter : parameters) {
    if (arrays.peek() == EOF) throw std::runtime_error("it was saved from a smaller model");
    values.push_back(next_array<Real>(arrays));
    const std::string where = "it is of another model, at " + label(*parameter);
    autodiff::require_shapes(values.back().shape() == parameter->value.shape(), where.c_str(),
                             values.back().shape(), parameter->value.shape());
  }
  if (arrays.peek() != EOF) throw std::runtime_error("it was saved from a larger model");
  return values;
}

// `and_then` reads what else it needs. The parameters change only once it has succeeded.
void load(const Parameters& parameters, const Path& path, auto and_then) {
  try {
    Contents contents = read(path);
    std::vector<Tensor> values = values_for(parameters, contents.parameters);
    and_then(contents);
    for (std::size_t p = 0; p < values.size(); ++p) parameters[p]->value = std::move(values[p]);
  } catch (const std::exception& error) {
    throw std::runtime_error("cannot load " + path.string() + ": " + error.what());
  }
}

std::istream& stored(Contents& contents, const std::string& name) {
  if (contents.optimizer.contains(name)) return contents.optimizer[name];
  throw std::runtime_error("it holds no optimizer of this kind; use load_parameters");
}

template <class Number>
void read_field(Contents& contents, const std::string& name, const Parameters&, Number& number) {
  number = next_array<Number>(stored(contents, key(name))).storage().at(0);
}

template <class Array>
void read_field(Contents& contents, const std::string& name, const Parameters& parameters,
                std::vector<Array>& arrays) {
  arrays.resize(parameters.size());
  for (std::size_t p = 0; p < arrays.size(); ++p) {
    arrays[p] = next_array<typename Array::value_type>(stored(contents, key(name, p)));
  }
  optim::require_one_each(parameters, arrays);
}

}  // namespace

void save_parameters(const Parameters& parameters, const Path& path) {
  write(members_of(parameters), path);
}

void load_parameters(const Parameters& parameters, const Path& path) {
  load(parameters, path, [](const Contents&) {});
}

template <class Optimizer>
void save_checkpoint(const Parameters& parameters, const Optimizer& optimizer, const Path& path) {
  Members members = members_of(parameters);
  Optimizer saved = optimizer;
  for_each_field(saved, [&](const char* name, auto& field) {
    add_field(members, name, parameters, std::move(field));
  });
  write(members, path);
}

template <class Optimizer>
void load_checkpoint(const Parameters& parameters, Optimizer& optimizer, const Path& path) {
  load(parameters, path, [&](Contents& contents) {
    Optimizer loaded = optimizer;
    for_each_field(loaded, [&](const char* name, auto& field) {
      read_field(contents, name, parameters, field);
    });
    optimizer = std::move(loaded);
  });
}

template void save_checkpoint(const Parameters&, const Sgd&, const Path&);
template void save_checkpoint(const Parameters&, const Adam&, const Path&);
template void load_checkpoint(const Parameters&, Sgd&, const Path&);
template void load_checkpoint(const Parameters&, Adam&, const Path&);

}  // namespace nn
