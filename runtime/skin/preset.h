#ifndef MW_SKIN_PRESET_H
#define MW_SKIN_PRESET_H

#include <marrow/preset.h>

/* MW_OK if the asset has every morph, and every weight is finite. */
mw_status mw_check_preset(const mw_asset *asset, const mw_morph_weight *weights, uint32_t count,
                          mw_error *error);

#endif
