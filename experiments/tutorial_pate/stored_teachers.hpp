// Teachers as jobs that resume and shard. Only their predictions are kept.
#pragma once

#include "datasets/digits/digits.hpp"
#include "methods/privacy/tutorial.hpp"
#include "support/cli/jobs.hpp"

namespace pate {

class StoredTeachers {
 public:
  StoredTeachers(cli::Run& run, const Digits& digits, const privacy::PublicImages& images,
                 std::size_t teachers, std::size_t epochs);

  // `job` trains the next teacher, and returns its class for each public image.
  void add(std::function<autodiff::Indices()> job);

  // Does each job that has no file yet. Returns what all of them returned, or nothing if this call
  // is one shard among several.
  std::optional<std::vector<autodiff::Indices>> complete();

 private:
  std::string place_;
  cli::JobFolder folder_;
  std::size_t images_, added_ = 0;
};

}  // namespace pate
