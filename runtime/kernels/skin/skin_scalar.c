#include "runtime/kernels/lanes/scalar.h"

#define FAST_LAYOUTS 0u
#include "runtime/kernels/skin/skin_kernel.h"

void mw_skin_blocks_scalar(const mw_skin_job *job, uint32_t first, uint32_t end) {
    skin(job, first, end);
}
