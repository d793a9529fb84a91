#include "datasets/faces/two_groups.hpp"

#include <fmt/format.h>

#include <map>

#include "datasets/generated/faces.hpp"
#include "support/drawing/folders.hpp"
#include "support/drawing/gray_pictures.hpp"
#include "support/io/idx.hpp"

namespace photos {
namespace {

using namespace images;
using std::size_t;

void add(Grouped& part, const Gray& picture, size_t group) {
  part.pictures.push_back(picture);
  part.groups.push_back(group);
}

Grouped& part_for(TwoGroups& data, size_t place, size_t train, size_t auditors) {
  if (place < train) return data.train;
  return place < train + auditors ? data.auditors : data.test;
}

// Six in ten train, three are for the auditors, and one tests. The groups take turns.
void split_into_parts(TwoGroups& data, const std::array<Pictures, 2>& groups) {
  data.pictures = groups[0].size() + groups[1].size();
  for (size_t i = 0; i < std::max(groups[0].size(), groups[1].size()); ++i) {
    Grouped& part = part_for(data, i % 10, 6, 3);
    for (const size_t group : {0, 1}) {
      if (i < groups[group].size()) add(part, groups[group][i], group);
    }
  }
}

TwoGroups generated() {
  std::array<Pictures, 2> groups;
  for (const size_t group : {0, 1}) {
    for (const Gray& face : generated_faces(4000, Rng{group}, group)) {
      groups[group].push_back(
          resized(face.crop({12, 0, face_width, face_width}), aligned_side, aligned_side));
    }
  }
  TwoGroups data{.name = "generated", .generated = true};
  split_into_parts(data, groups);
  return data;
}

// The file is in three parts, and nobody is in two of them.
TwoGroups real_faces(const io::Path& folder) {
  constexpr size_t train = 5534, auditors = 2887, test = 934;
  const std::string remedy = "no faces can be handed out, so pass --with DIR --without DIR";
  const io::Path file = io::plain_or_gzipped(folder / "attribute-images-idx3-ubyte", remedy);
  const io::Idx idx = io::read_idx(file, 3);
  if (idx.sizes != Indices{train + auditors + test, aligned_side, aligned_side}) {
    io::fail(
        "{} does not hold the 9,355 faces of 48 × 48; for others, pass --with DIR --without DIR",
        file.string());
  }
  const Indices groups = io::read_idx_labels(
      io::plain_or_gzipped(folder / "attribute-labels-idx1-ubyte", remedy), idx.sizes[0], 2);
  TwoGroups data{.name = "faces", .pictures = groups.size()};
  const Pictures faces = as_pictures(idx);
  for (size_t i = 0; i < groups.size(); ++i) {
    add(part_for(data, i, train, auditors), faces[i], groups[i]);
  }
  return data;
}

}  // namespace

TwoGroups load_two_groups(const cli::Run& run, const std::string& dataset) {
  const io::Path folder = io::Path(run.data_folder) / "faces",
                 file = folder / "attribute-images-idx3-ubyte";
  const bool there = exists(file) || exists(io::Path(file.string() + ".gz"));
  return (dataset.empty() ? there : dataset == "faces") ? real_faces(folder) : generated();
}

TwoGroups read_two_groups(cli::Run& run, const std::string& with, const std::string& without) {
  constexpr size_t least = 50, most = 10'000;
  TwoGroups data{with + " and " + without};
  const auto shrink = [](const io::Picture& picture, auto...) {
    return resized(as_gray(picture.brightness()), aligned_side, aligned_side);
  };
  std::array<Pictures, 2> groups;
  std::map<std::vector<std::uint8_t>, std::pair<size_t, io::Path>> seen;
  for (const size_t group : {1, 0}) {
    const std::string& path = group == 1 ? with : without;
    const Folder folder = read_folder<Gray>(run, path, least, shrink);
    data.bad_files += folder.bad_files;
    // A copy among the test pictures would let an auditor answer from memory.
    for (const size_t i : run.rng().stream("order", group).permutation(folder.files.size())) {
      const auto [first, is_new] =
          seen.try_emplace(folder.pictures[i].pixels, group, folder.files[i]);
      if (first->second.first != group) {
        io::fail("{} and {} are the same picture; keep it in one folder",
                 first->second.second.string(), folder.files[i].string());
      }
      if (is_new && groups[group].size() < most) groups[group].push_back(folder.pictures[i]);
    }
    if (groups[group].size() < least) {
      io::fail("{} has {} different pictures; give at least {}", path, groups[group].size(), least);
    }
    if (groups[group].size() < folder.files.size()) {
      run.doubts.warn(
          fmt::format("{} of the {} pictures in {} were used: no copies, and at most {}",
                      groups[group].size(), folder.files.size(), path, most));
    }
  }
  split_into_parts(data, groups);
  return data;
}

}  // namespace photos
