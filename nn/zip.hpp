// An uncompressed ZIP archive, which is what NumPy's .npz is. It is written by hand so that nn
// needs no library but xtensor and OpenBLAS.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nn::zip {

struct Member {
  std::string name, bytes;
};

bool is_archive(std::string_view bytes);
std::string pack(const std::vector<Member>& members);
std::vector<Member> unpack(std::string_view archive);  // Throws if it is cut off or damaged.

}  // namespace nn::zip
