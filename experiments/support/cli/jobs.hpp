// Work that survives a kill and can be shared between machines: each finished job is one file.
#pragma once

#include "support/cli/run.hpp"

namespace cli {

class JobFolder {
 public:
  static constexpr int format_version = 1;

  // A folder inside the run's --out. One that was filled under other `settings` is refused.
  JobFolder(Run& run, const std::string& name, const Json& settings,
            io::Access access = io::Access::everyone);

  void add(std::string name, std::function<Json()> job);

  // Does those of this shard's jobs that have no file yet, on all threads. Returns every job's
  // result, in order, or nothing if this call is one shard among several.
  std::optional<std::vector<Json>> complete();

 private:
  std::optional<Json> load(const std::string& name) const;

  Run& run_;
  io::Path folder_;
  std::string label_;
  io::Access access_;
  std::vector<std::string> names_;
  std::vector<std::function<Json()>> jobs_;
};

}  // namespace cli
