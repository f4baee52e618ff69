/* Unpacking the sections that are under zstd. */
#ifndef MW_ASSET_UNZSTD_H
#define MW_ASSET_UNZSTD_H

#include "format/format.h"

#include <marrow/base.h>

/* Unpacks one section into `to`, which has its `size_bytes`. A filtered section needs as much
 * `scratch`. */
mw_status mw_unzstd_section(const mwf_section *section, const uint8_t *from, uint8_t *to,
                            uint8_t *scratch, mw_error *error);

#endif
