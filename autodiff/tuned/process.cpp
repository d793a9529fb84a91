// Settings of the process and the processor that training runs faster under.
#include <cblas.h>

#include <mutex>

#include "autodiff/kernels.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace autodiff {

void tune_for_training() {
  static std::once_flag once;
  std::call_once(once, [] {
    // These products are too small to share out; whole models run side by side instead.
    openblas_set_num_threads(1);
    // OpenBLAS takes its work space at the first call, and hangs if by then there is no room.
    float unused = 0;
    cblas_ssyrk(CblasRowMajor, CblasUpper, CblasNoTrans, 1, 1, 1, &unused, 1, 0, &unused, 1);
#ifdef __GLIBC__
    // Each step frees its tensors and asks for the same again. Memory that went back to the
    // system would cost a page fault for every 4 KB.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_TOP_PAD, 64 << 20);
#endif
  });
#ifdef __SSE2__
  // Adam's averages for a dead unit decay into denormal numbers, which are slow to multiply.
  constexpr unsigned flush_to_zero = 0x8000;
  constexpr unsigned denormals_are_zero = 0x0040;
  _mm_setcsr(_mm_getcsr() | flush_to_zero | denormals_are_zero);
#endif
}

}  // namespace autodiff
