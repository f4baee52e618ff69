#include "runtime/kernels/lanes/sse2.h"

#define FAST_LAYOUTS MW_TUNED_LAYOUTS
#include "runtime/kernels/skin/skin_kernel.h"

void mw_skin_blocks_sse2(const mw_skin_job *job, uint32_t first, uint32_t end) {
    skin(job, first, end);
}
