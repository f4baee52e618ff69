/* The functions that exist once for each instruction set.
 *
 * Their bodies are written once, in pose/pose_kernel.h and skin/skin_kernel.h, over the vocabulary
 * that each header in lanes/ defines. lanes/scalar.h says what every word means, and the scalar
 * kernels define the answer. AVX-512 has only skinning's fast path, and takes the rest from AVX2.
 * A kernel sees only its job, never an asset or a pose. It checks nothing: opening the asset has
 * bounded the data. */
#ifndef MW_KERNELS_KERNELS_H
#define MW_KERNELS_KERNELS_H

#include "runtime/kernels/pose/job.h"
#include "runtime/kernels/skin/job.h"

typedef struct mw_kernels {
    mw_isa isa;
    const mw_pose_kernels *pose;
    /* Skins blocks [first, end). There is no tail: the baker fills a block that has room by
     * repeating a vertex. */
    void (*skin)(const mw_skin_job *job, uint32_t first, uint32_t end);
} mw_kernels;

/* MW_ERROR_UNSUPPORTED if the build left `isa` out, or this processor lacks it. */
mw_status mw_kernels_choose(mw_isa isa, const mw_kernels **kernels, mw_error *error);

#endif
