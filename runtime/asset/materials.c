/* Materials and textures, with defaults for what a file leaves out. */
#include "format/materials.h"
#include "runtime/asset/asset.h"

#include <string.h>

#define SAME(public, stored) ((int)(public) == (int)(stored))
_Static_assert(SAME(MW_MAP_COUNT, MWF_MAP_COUNT) && SAME(MW_ALPHA_MASK, MWF_ALPHA_MASK) &&
                   SAME(MW_ALPHA_BLEND, MWF_ALPHA_BLEND) &&
                   SAME(MW_MAP_WRAP_CLAMP, MWF_WRAP_CLAMP) &&
                   SAME(MW_MAP_WRAP_MIRROR, MWF_WRAP_MIRROR) &&
                   SAME(MW_MAP_USE_GLOSSINESS, MWF_USE_GLOSSINESS) &&
                   SAME(MW_MAP_USE_HEIGHT, MWF_USE_HEIGHT) &&
                   SAME(MW_MAP_USE_ALPHA, MWF_USE_ALPHA) &&
                   SAME(MW_MAP_USE_NEAREST, MWF_USE_NEAREST),
               "materials are copied as they are");

static void describe_shading(const mwf_shading *shading, bool has_colors,
                             mw_material_info *material) {
    uint32_t flags = shading->flags;
    material->metalness = shading->metalness;
    material->roughness = shading->roughness;
    memcpy(material->emissive, shading->emissive, sizeof material->emissive);
    material->normal_scale = shading->normal_scale;
    material->occlusion_strength = shading->occlusion_strength;
    material->shading = flags & MWF_SHADING_UNLIT ? MW_SHADING_UNLIT : 0;
    material->shading |=
        has_colors && flags & MWF_SHADING_VERTEX_COLOR ? MW_SHADING_VERTEX_COLOR : 0;
    material->shading |=
        has_colors && flags & MWF_SHADING_VERTEX_ALPHA ? MW_SHADING_VERTEX_ALPHA : 0;
}

static void describe_material(const mwf_span *spans, uint32_t index, mw_material_info *material) {
    const mwf_info *info = spans[MWF_INFO].records;
    const mwf_material *record = (const mwf_material *)spans[MWF_MATERIALS].records + index;
    const mwf_shading *shadings = spans[MWF_SHADING].records;
    *material = (mw_material_info){
        .name = (const char *)spans[MWF_STRINGS].records + record->name,
        .flags = record->flags & MWF_MATERIAL_DOUBLE_SIDED ? MW_MATERIAL_DOUBLE_SIDED : 0,
        .alpha_mode = record->alpha_mode,
        .alpha_cutoff = record->alpha_cutoff};
    memcpy(material->base_color, record->base_color, sizeof material->base_color);
    memcpy(material->textures, record->textures, sizeof material->textures);
    mwf_shading shading =
        spans[MWF_SHADING].count ? shadings[index] : mwf_default_shading(info, record);
    describe_shading(&shading, info->color_set_count > 0, material);
    for (uint32_t map = 0; map < MW_MAP_COUNT; map++)
        material->uses[map].transform[0][0] = material->uses[map].transform[1][1] = 1;
}

void mw_asset_describe_materials(const mwf_span *spans, mw_asset *asset) {
    for (uint32_t i = 0; i < asset->info.material_count; i++)
        describe_material(spans, i, &asset->materials[i]);
    for (uint32_t i = 0; i < spans[MWF_MAP_USES].count; i++) {
        const mwf_map_use *record = (const mwf_map_use *)spans[MWF_MAP_USES].records + i;
        mw_map_use *use = &asset->materials[record->material].uses[record->map];
        *use = (mw_map_use){.uv_set = record->uv_set,
                            .wraps = {record->wraps[0], record->wraps[1]},
                            .flags = record->flags & MWF_USE_ALL_FLAGS};
        memcpy(use->transform, record->transform, sizeof use->transform);
    }
    const mwf_texture *textures = spans[MWF_TEXTURES].records;
    const uint8_t *images = spans[MWF_IMAGES].records;
    for (uint32_t i = 0; i < asset->info.texture_count; i++)
        asset->textures[i] =
            (mw_texture_info){(const char *)spans[MWF_STRINGS].records + textures[i].path,
                              textures[i].image_bytes ? images + textures[i].image_offset : NULL,
                              textures[i].image_bytes};
}
