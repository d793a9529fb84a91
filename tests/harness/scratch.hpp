// A folder for one test's files.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace testing {

struct Scratch {
  Scratch() { std::filesystem::create_directories(folder); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  std::filesystem::path file(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
  }

  std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("blindfold-test-" + std::to_string(getpid()));
};

}  // namespace testing
