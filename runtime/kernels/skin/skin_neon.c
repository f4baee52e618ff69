#include "runtime/kernels/lanes/neon.h"

#define FAST_LAYOUTS MW_TUNED_LAYOUTS
#include "runtime/kernels/skin/skin_kernel.h"

void mw_skin_blocks_neon(const mw_skin_job *job, uint32_t first, uint32_t end) {
    skin(job, first, end);
}
