#include "picture_commands/face_source.hpp"

#include "data/errors.hpp"
#include "image_data/faces.hpp"
#include "image_data/stand_ins.hpp"
#include "picture_commands/folders.hpp"

namespace commands {

static constexpr std::size_t least_faces = 20;

Faces load_faces(cli::Run& run, const std::string& dataset, const std::string& folder) {
  if (!folder.empty()) {
    run.flags.refuse({"--dataset"}, "with --images");
    const auto keep = [](const io::Picture& picture, auto...) {
      return images::Album{as_face(picture)};
    };
    const Folder read = read_folder(run, folder, least_faces, keep);
    Faces faces{folder, {}, false, read.bad_files};
    // Shuffled, so that the held-out pictures are not simply the last by name.
    for (const std::size_t i : run.rng().stream("order").permutation(read.pictures.size())) {
      faces.pictures.push_back(read.pictures[i][0]);
    }
    return faces;
  }
  const bool real =
      dataset.empty() ? exists(io::Path(run.data_folder) / "faces") : dataset == "faces";
  if (!real) return {"generated", io::generated_faces(3249, nn::Rng{0}), true};
  Faces faces{"faces", io::read_faces(run.data_folder)};
  if (faces.pictures.size() < least_faces) {
    io::fail("the faces file holds fewer than {} pictures", least_faces);
  }
  return faces;
}

}  // namespace commands
