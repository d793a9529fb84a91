#include "datasets/faces/faces.hpp"

#include <algorithm>

#include "datasets/generated/faces.hpp"
#include "support/drawing/folders.hpp"
#include "support/drawing/gray_pictures.hpp"
#include "support/io/errors.hpp"
#include "support/io/idx.hpp"

namespace photos {

using images::face_height;
using images::face_width;
using images::Gray;

images::Pictures read_faces(const io::Path& data_folder) {
  const io::Path file = io::plain_or_gzipped(data_folder / "faces" / "faces-images-idx3-ubyte",
                                             "no faces can be handed out; use --dataset generated, "
                                             "or give anonymize your own with --images DIR");
  const io::Idx idx = io::read_idx(file, 3);
  if (idx.sizes[1] != face_height || idx.sizes[2] != face_width) {
    io::fail("{} holds pictures of {} × {}, not 100 × 80; use --dataset generated", file.string(),
             idx.sizes[1], idx.sizes[2]);
  }
  return as_pictures(idx);
}

Gray as_face(const io::Picture& picture) {
  const int height = std::clamp(picture.width * 5 / 4, 1, picture.height);
  const int width = std::clamp(picture.height * 4 / 5, 1, picture.width);
  const Gray middle =
      images::as_gray(picture.brightness())
          .crop({(picture.height - height) / 2, (picture.width - width) / 2, height, width});
  return resized(middle, face_height, face_width);
}

static constexpr std::size_t least_faces = 20;

Faces load_faces(cli::Run& run, const std::string& dataset, const std::string& folder) {
  if (!folder.empty()) {
    run.flags.refuse({"--dataset"}, "with --images");
    const auto keep = [](const io::Picture& picture, auto...) { return as_face(picture); };
    const Folder read = read_folder<Gray>(run, folder, least_faces, keep);
    Faces faces{folder, {}, false, read.bad_files};
    // Shuffled, so that the held-out pictures are not simply the last by name.
    for (const std::size_t i : run.rng().stream("order").permutation(read.pictures.size())) {
      faces.pictures.push_back(read.pictures[i]);
    }
    return faces;
  }
  const bool real =
      dataset.empty() ? exists(io::Path(run.data_folder) / "faces") : dataset == "faces";
  if (!real) return {"generated", images::generated_faces(3249, nn::Rng{0}), true};
  Faces faces{"faces", read_faces(run.data_folder)};
  if (faces.pictures.size() < least_faces) {
    io::fail("the faces file holds fewer than {} pictures", least_faces);
  }
  return faces;
}

}  // namespace photos
