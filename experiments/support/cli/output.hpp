// The folder that a run writes to.
#pragma once

#include <set>
#include <vector>

#include "support/cli/earlier_fit.hpp"
#include "support/io/saving.hpp"

namespace cli {

class OutputFolder {
 public:
  static constexpr const char* lock_name = ".blindfold-lock";

  // Makes the folder and claims it until this goes. Shards may share one; other runs may not.
  OutputFolder(io::Path folder, bool shared);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  const io::Path& path() const { return path_; }
  io::Path subfolder(const std::string& name) const;  // Made if need be.
  // From now on, writing over this file is an error.
  void protect(const io::Path& input);
  void write(const std::string& name, std::string_view bytes,
             io::Access access = io::Access::everyone) const;

  // Moves the `earlier` files to a new folder beside this one, and writes `files` in their order.
  // A full disk changes nothing. A kill leaves the earlier files whole, here or there.
  void write_together(const std::vector<std::pair<std::string, std::string>>& files,
                      const FileNames& earlier) const;

 private:
  io::Path writable(const std::string& name) const;
  void move_aside(const FileNames& names, const std::string& replaced_first) const;

  io::Path path_;
  int lock_ = -1;
  bool shared_ = false, alone_ = false;
  std::set<io::Path> inputs_;
};

}  // namespace cli
