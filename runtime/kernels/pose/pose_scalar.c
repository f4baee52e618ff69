#include "runtime/kernels/lanes/scalar.h"

#include "runtime/kernels/pose/decode_portable.h"
#include "runtime/kernels/pose/pose_kernel.h"

const mw_pose_kernels mw_pose_scalar = POSE_KERNELS;
