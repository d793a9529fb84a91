// Memory for tensors. A training step frees its tensors, and the next asks for the same sizes
// again, so small blocks are kept for reuse. Each starts on a cache line, as a vector load likes.
#pragma once

#include <cstddef>

namespace autodiff::tuned {

void* take_block(std::size_t count, std::size_t element_size);
void return_block(void* block, std::size_t bytes) noexcept;

template <class T>
struct Allocator {
  using value_type = T;

  Allocator() = default;
  template <class Other>
  Allocator(const Allocator<Other>&) {}

  T* allocate(std::size_t count) { return static_cast<T*>(take_block(count, sizeof(T))); }
  void deallocate(T* block, std::size_t count) noexcept { return_block(block, count * sizeof(T)); }
  bool operator==(const Allocator&) const = default;
};

}  // namespace autodiff::tuned
