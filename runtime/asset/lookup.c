/* An asset's records, by index and by name. */
#include "runtime/asset/asset.h"

#include <string.h>

const mw_asset_info *mw_asset_get_info(const mw_asset *asset) {
    return asset ? &asset->info : NULL;
}

const mw_joint_info *mw_asset_get_joint(const mw_asset *asset, uint32_t joint) {
    return asset && joint < asset->info.joint_count ? &asset->joints[joint] : NULL;
}

const mw_binding_info *mw_asset_get_binding(const mw_asset *asset, uint32_t binding) {
    return asset && binding < asset->info.palette_count ? &asset->binding_infos[binding] : NULL;
}

const mw_lod_info *mw_asset_get_lod(const mw_asset *asset, uint32_t lod) {
    return asset && lod < asset->info.lod_count ? &asset->lods[lod].info : NULL;
}

const mw_material_info *mw_asset_get_material(const mw_asset *asset, uint32_t material) {
    return asset && material < asset->info.material_count ? &asset->materials[material] : NULL;
}

const mw_texture_info *mw_asset_get_texture(const mw_asset *asset, uint32_t texture) {
    return asset && texture < asset->info.texture_count ? &asset->textures[texture] : NULL;
}

const mw_morph_info *mw_asset_get_morph(const mw_asset *asset, uint32_t morph) {
    return asset && morph < asset->info.morph_count ? &asset->morphs[morph] : NULL;
}

const mw_mask_info *mw_asset_get_mask(const mw_asset *asset, uint32_t mask) {
    return asset && mask < asset->info.mask_count ? &asset->masks[mask] : NULL;
}

const mw_clip_info *mw_asset_get_clip(const mw_asset *asset, uint32_t clip) {
    return asset && clip < asset->info.clip_count ? &asset->clips[clip].info : NULL;
}

const mw_mesh_info *mw_asset_get_mesh(const mw_asset *asset, uint32_t lod, uint32_t mesh) {
    bool exists = mw_asset_get_lod(asset, lod) && mesh < asset->info.mesh_count;
    return exists ? &asset->lods[lod].meshes[mesh] : NULL;
}

const mw_submesh_info *mw_asset_get_submesh(const mw_asset *asset, uint32_t lod, uint32_t submesh) {
    const mw_lod_info *info = mw_asset_get_lod(asset, lod);
    return info && submesh < info->submesh_count ? &asset->lods[lod].submeshes[submesh] : NULL;
}

const mw_event_info *mw_asset_get_event(const mw_asset *asset, uint32_t clip, uint32_t event) {
    const mw_clip_info *info = mw_asset_get_clip(asset, clip);
    return info && event < info->event_count ? &asset->clips[clip].events[event] : NULL;
}

/* Every named record starts with its name. */
static const char *name_at(const void *records, size_t record_bytes, uint32_t index) {
    return *(const char *const *)((const char *)records + index * record_bytes);
}

static uint32_t find(const void *records, size_t record_bytes, uint32_t count, const char *name) {
    for (uint32_t i = 0; name && i < count; i++)
        if (strcmp(name_at(records, record_bytes, i), name) == 0)
            return i;
    return MW_NONE;
}

uint32_t mw_match_name(const void *from, uint32_t index, const void *to, uint32_t to_count,
                       size_t record_bytes) {
    const char *name = name_at(from, record_bytes, index);
    uint32_t earlier = 0;
    for (uint32_t i = 0; i < index; i++)
        earlier += strcmp(name_at(from, record_bytes, i), name) == 0;
    for (uint32_t i = 0; i < to_count; i++)
        if (strcmp(name_at(to, record_bytes, i), name) == 0 && earlier-- == 0)
            return i;
    return MW_NONE;
}

uint32_t mw_asset_find_mesh(const mw_asset *asset, const char *name) {
    if (!mw_asset_get_lod(asset, 0))
        return MW_NONE;
    return find(asset->lods[0].meshes, sizeof(mw_mesh_info), asset->info.mesh_count, name);
}

uint32_t mw_asset_find_joint(const mw_asset *asset, const char *name) {
    return asset ? find(asset->joints, sizeof *asset->joints, asset->info.joint_count, name)
                 : MW_NONE;
}

uint32_t mw_asset_find_morph(const mw_asset *asset, const char *name) {
    return asset ? find(asset->morphs, sizeof *asset->morphs, asset->info.morph_count, name)
                 : MW_NONE;
}

uint32_t mw_asset_find_mask(const mw_asset *asset, const char *name) {
    return asset ? find(asset->masks, sizeof *asset->masks, asset->info.mask_count, name) : MW_NONE;
}

uint32_t mw_asset_find_clip(const mw_asset *asset, const char *name) {
    return asset ? find(asset->clips, sizeof *asset->clips, asset->info.clip_count, name) : MW_NONE;
}
