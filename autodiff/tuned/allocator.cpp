#include "autodiff/tuned/allocator.hpp"

#include <array>
#include <cstdint>
#include <new>
#include <utility>

namespace autodiff::tuned {
namespace {

constexpr std::size_t line_bytes = 64, most_lines_in_block = 1024, most_lines_kept = 65'536;

// A sanitizer must see every block at its true size, and see it freed.
#ifdef BLINDFOLD_SANITIZED
constexpr bool is_sanitized = true;
#else
constexpr bool is_sanitized = false;
#endif

// The C library's own aligning leaves crumbs between blocks, which slow every later malloc. So this
// asks for a line more, and notes in the byte before the block how much of that it skipped.
void* new_block(std::size_t bytes) {
  auto* start = static_cast<unsigned char*>(::operator new(bytes + line_bytes));
  const std::size_t skipped = line_bytes - reinterpret_cast<std::uintptr_t>(start) % line_bytes;
  start[skipped - 1] = skipped;
  return start + skipped;
}

void delete_block(void* block) {
  auto* bytes = static_cast<unsigned char*>(block);
  ::operator delete(bytes - bytes[-1]);
}

struct FreeBlock {
  FreeBlock* next;
};

// It has no destructor, since a static Tensor may be freed after its thread's objects are.
struct Kept {
  std::array<FreeBlock*, most_lines_in_block + 1> by_lines;
  std::size_t lines;
  bool thread_is_over;
};
thread_local Kept kept;

void free_all_kept() {
  for (FreeBlock*& first : kept.by_lines) {
    while (first) delete_block(std::exchange(first, first->next));
  }
  kept.lines = 0;
}

struct AtEndOfThread {
  ~AtEndOfThread() {
    free_all_kept();
    kept.thread_is_over = true;
  }
};

std::size_t lines_for(std::size_t bytes) { return (bytes + line_bytes - 1) / line_bytes; }

bool is_kept(std::size_t lines) { return lines > 0 && lines <= most_lines_in_block; }

}  // namespace

void* take_block(std::size_t count, std::size_t element_size) {
  if (count > PTRDIFF_MAX / element_size) throw std::bad_array_new_length();
  const std::size_t bytes = count * element_size;
  if (is_sanitized) return ::operator new(bytes, std::align_val_t{line_bytes});
  const std::size_t lines = lines_for(bytes);
  if (!is_kept(lines) || !kept.by_lines[lines]) return new_block(lines * line_bytes);
  FreeBlock*& first = kept.by_lines[lines];
  kept.lines -= lines;
  return std::exchange(first, first->next);
}

void return_block(void* block, std::size_t bytes) noexcept {
  if (is_sanitized) return ::operator delete(block, std::align_val_t{line_bytes});
  if (!block) return;
  const std::size_t lines = lines_for(bytes);
  if (!is_kept(lines) || kept.thread_is_over) return delete_block(block);
  thread_local const AtEndOfThread at_end;
  if (kept.lines > most_lines_kept) free_all_kept();  // These are sizes that nobody asks for now.
  kept.by_lines[lines] = new (block) FreeBlock{kept.by_lines[lines]};
  kept.lines += lines;
}

}  // namespace autodiff::tuned
