/* Materials, and the textures that they name. */
#include "format/check.h"
#include "format/materials.h"

static bool check_map_uses(const mwf_span *asset, mwf_fault *fault) {
    const mwf_info *info = asset[MWF_INFO].records;
    const mwf_map_use *uses = asset[MWF_MAP_USES].records;
    uint64_t first_free = 0;
    for (uint32_t i = 0; i < asset[MWF_MAP_USES].count; i++) {
        const mwf_map_use *use = &uses[i];
        uint64_t place = (uint64_t)use->material * MWF_MAP_COUNT + use->map;
        if (use->material >= asset[MWF_MATERIALS].count || use->map >= MWF_MAP_COUNT)
            return mwf_damaged(fault, MWF_MAP_USES, i, "its material or map does not exist");
        if (place < first_free)
            return mwf_damaged(fault, MWF_MAP_USES, i, "it does not follow the one before");
        if (use->uv_set && use->uv_set >= info->uv_set_count)
            return mwf_damaged(fault, MWF_MAP_USES, i, "its UV set does not exist");
        if (use->wraps[0] > MWF_WRAP_MIRROR || use->wraps[1] > MWF_WRAP_MIRROR)
            return mwf_too_new(fault, MWF_MAP_USES, "wrap mode");
        first_free = place + 1;
    }
    return true;
}
bool mwf_check_materials(const mwf_span *asset, mwf_fault *fault) {
    const mwf_material *materials = asset[MWF_MATERIALS].records;
    for (uint32_t i = 0; i < asset[MWF_MATERIALS].count; i++) {
        if (materials[i].alpha_mode > MWF_ALPHA_BLEND)
            return mwf_too_new(fault, MWF_MATERIALS, "alpha mode");
        for (uint32_t map = 0; map < MWF_MAP_COUNT; map++)
            if (materials[i].textures[map] != MWF_NONE &&
                materials[i].textures[map] >= asset[MWF_TEXTURES].count)
                return mwf_damaged(fault, MWF_MATERIALS, i, "its texture does not exist");
    }
    const mwf_texture *textures = asset[MWF_TEXTURES].records;
    for (uint32_t i = 0; i < asset[MWF_TEXTURES].count; i++)
        if (!mwf_range_fits(textures[i].image_offset, textures[i].image_bytes,
                            asset[MWF_IMAGES].count))
            return mwf_damaged(fault, MWF_TEXTURES, i, "its image lies outside the images");
    if (asset[MWF_SHADING].count && asset[MWF_SHADING].count != asset[MWF_MATERIALS].count)
        return mwf_damaged(fault, MWF_SHADING, MWF_NONE, "its size does not fit the materials");
    return check_map_uses(asset, fault);
}
