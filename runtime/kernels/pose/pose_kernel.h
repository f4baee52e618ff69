/* The pose kernels, eight joints to a block. The including file supplies the `lanes` vocabulary
 * and `decode_run`. */
#ifndef MW_KERNELS_POSE_POSE_KERNEL_H
#define MW_KERNELS_POSE_POSE_KERNEL_H

#include "runtime/kernels/pose/bounds_kernel.h"
#include "runtime/kernels/pose/hierarchy_kernel.h"
#include "runtime/kernels/pose/mix_kernel.h"
#include "runtime/kernels/pose/sample_kernel.h"

#define POSE_KERNELS                                                                               \
    { sample, compute_model, compute_palette, bound, accumulate, layer, add }

#endif
