#include "runtime/base/error.h"
#include "runtime/kernels/kernels.h"
#include "runtime/platform/cpu.h"

/* Slowest first, as measured: AVX-512 has not beaten AVX2. The build defines which sets it
 * compiled: always at least one. */
static const mw_kernels built[] = {
#ifdef MW_KERNELS_SCALAR
    {MW_ISA_SCALAR, &mw_pose_scalar, mw_skin_blocks_scalar},
#endif
#ifdef MW_KERNELS_SSE2
    {MW_ISA_SSE2, &mw_pose_sse2, mw_skin_blocks_sse2},
#endif
#ifdef MW_KERNELS_AVX512
    {MW_ISA_AVX512, &mw_pose_avx2, mw_skin_blocks_avx512},
#endif
#ifdef MW_KERNELS_AVX2
    {MW_ISA_AVX2, &mw_pose_avx2, mw_skin_blocks_avx2},
#endif
#ifdef MW_KERNELS_NEON
    {MW_ISA_NEON, &mw_pose_neon, mw_skin_blocks_neon},
#endif
};

static bool processor_runs(mw_isa isa) {
    if (isa == MW_ISA_AVX512)
        return mw_cpu_has_avx512();
    return isa != MW_ISA_AVX2 || mw_cpu_has_avx2();
}

mw_status mw_kernels_choose(mw_isa isa, const mw_kernels **kernels, mw_error *error) {
    const mw_kernels *unusable = NULL;
    for (size_t i = sizeof built / sizeof *built; i-- > 0;) {
        if (isa != MW_ISA_AUTO && isa != built[i].isa)
            continue;
        if (processor_runs(built[i].isa)) {
            *kernels = &built[i];
            return MW_OK;
        }
        unusable = &built[i];
    }
    if (unusable)
        return mw_fail(error, MW_ERROR_UNSUPPORTED, "this processor cannot run %s%s",
                       mw_isa_name(unusable->isa),
                       isa == MW_ISA_AUTO ? ", and marrow was built with no set that it can; build "
                                            "it with -Dinstruction_sets=auto"
                                          : "; ask for auto");
    const char *name = mw_isa_name(isa);
    return mw_fail(error, MW_ERROR_UNSUPPORTED,
                   "this build of marrow cannot run %s; ask for auto, or see the build option "
                   "instruction_sets",
                   name ? name : "that instruction set");
}

bool mw_isa_is_supported(mw_isa isa) {
    const mw_kernels *kernels;
    return mw_kernels_choose(isa, &kernels, NULL) == MW_OK;
}

const char *mw_isa_name(mw_isa isa) {
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "neon", "avx512"};
    return (size_t)isa < sizeof names / sizeof *names ? names[isa] : NULL;
}
