#include "core/process_setup.h"

#include <malloc.h>

#include <cstdlib>

namespace refpaint {

void set_up_process() {
  // Pictures come and go by the thousand. Handing each back to the system would take a fifth of the time.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  // Debian's LibTorch brings UCX, for clusters. As it loads, it would patch the C library and move the heap's end under
  // the other threads, and take over the signals for a crash and a closed terminal.
  setenv("UCX_MEM_MMAP_HOOK_MODE", "none", 1);
  setenv("UCX_ERROR_SIGNALS", "", 1);
  setenv("UCX_DEBUG_SIGNO", "0", 1);
  // Or else babl spends a fifth of a second and 300 MB to learn whether tables would pay.
  setenv("BABL_LUT", "0", 1);
}

}  // namespace refpaint
