/* Takes the place of unzstd.c in a build without zstd. */
#include "runtime/asset/unzstd.h"

#include "runtime/base/error.h"

mw_status mw_unzstd_section(const mwf_section *section, const uint8_t *from, uint8_t *to,
                            uint8_t *scratch, mw_error *error) {
    (void)section;
    (void)from;
    (void)to;
    (void)scratch;
    return mw_fail(error, MW_ERROR_UNSUPPORTED,
                   "it is compressed, and this marrow was built without zstd; bake it without "
                   "--zstd, or build with -Dzstd=enabled");
}
