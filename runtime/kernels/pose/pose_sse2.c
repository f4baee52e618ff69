#include "runtime/kernels/lanes/sse2.h"

#include "runtime/kernels/pose/decode_portable.h"
#include "runtime/kernels/pose/pose_kernel.h"

const mw_pose_kernels mw_pose_sse2 = POSE_KERNELS;
