/* Lays out an asset's texels, and has its meshes and clips written there. */
#include "runtime/gpu/asset.h"

#include "runtime/base/error.h"
#include "runtime/base/options.h"

#include <inttypes.h>
#include <math.h>

typedef struct asset_plan {
    mw_gpu_asset_options options;
    mw_texel_lod lods[MWF_MAX_LODS];
    uint64_t first_frame;
    uint64_t texel_count;
    size_t texel_bytes; /* of whole rows */
    size_t size_bytes;
} asset_plan;

static mw_status check_clips(const mw_asset *asset, const mw_gpu_asset_options *options,
                             mw_error *error) {
    if (options->clip_count > MW_GPU_MAX_CLIPS || (options->clip_count && !options->clips))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the clips are NULL, or more than %u",
                       MW_GPU_MAX_CLIPS);
    for (uint32_t i = 0; i < options->clip_count; i++) {
        const mw_clip_info *clip = mw_asset_get_clip(asset, options->clips[i]);
        if (!clip)
            return mw_fail(error, MW_ERROR_ARGUMENT, "no clip %" PRIu32 ": the asset has %" PRIu32,
                           options->clips[i], asset->info.clip_count);
        if (clip->flags & MW_CLIP_ADDITIVE)
            return mw_fail(error, MW_ERROR_ARGUMENT,
                           "clip \"%s\" is additive, so it needs an animator's layer", clip->name);
    }
    return MW_OK;
}

static mw_status check_options(const mw_asset *asset, const mw_gpu_asset_options *options,
                               mw_error *error) {
    if (!mw_asset_get_lod(asset, 0))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the asset is NULL, or a clip library; link that to a character");
    if (options->skin_flags & ~(uint32_t)MW_SKIN_EXACT_NORMALS)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the only skin flag is MW_SKIN_EXACT_NORMALS");
    if (options->uv_set && options->uv_set >= asset->info.uv_set_count)
        return mw_fail(error, MW_ERROR_ARGUMENT, "no UV set %" PRIu32 ": the asset has %" PRIu32,
                       options->uv_set, asset->info.uv_set_count);
    if (options->edit_stage > MW_EDIT_MODEL)
        return mw_fail(error, MW_ERROR_ARGUMENT, "there is no mw_edit_stage %" PRIu32,
                       options->edit_stage);
    if (!isfinite(options->frames_per_second) || options->frames_per_second < 0)
        return mw_fail(error, MW_ERROR_ARGUMENT, "frames_per_second is negative or not finite");
    return check_clips(asset, options, error);
}

/* Lays slot `index` out from texel `*end` on, and moves that past it. */
static mw_texel_slot place_slot(const mw_asset *asset, const mw_gpu_asset_options *options,
                                uint32_t index, uint64_t *end) {
    mw_texel_slot slot = {.first_frame = (uint32_t)*end, .clip = MW_NONE};
    if (index) {
        slot.clip = options->clips[index - 1];
        slot.interval_count = mw_count_clip_intervals(asset, slot.clip, options->frames_per_second);
    }
    *end += (uint64_t)(slot.interval_count + 1) * mw_count_pose_texels(asset, 0);
    return slot;
}

static mw_status make_plan(const mw_asset *asset, const mw_gpu_asset_options *options,
                           asset_plan *plan, mw_error *error) {
    mw_status status = mw_options_read(&plan->options, sizeof plan->options, options,
                                       "mw_gpu_asset_options", error);
    if (status == MW_OK)
        status = check_options(asset, &plan->options, error);
    if (status != MW_OK)
        return status;
    uint64_t end = MW_FIRST_SLOT_TEXEL + 1 + plan->options.clip_count;
    for (uint32_t lod = 0; lod < asset->info.lod_count; lod++)
        plan->lods[lod] = mw_place_mesh_texels(asset, lod, &end);
    plan->first_frame = end;
    for (uint32_t i = 0; i <= plan->options.clip_count; i++)
        place_slot(asset, &plan->options, i, &end);
    if (end > MW_MOST_TEXELS)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the meshes and clips need %" PRIu64 " texels, and the most is %u; choose "
                       "fewer clips or a lower frames_per_second",
                       end, MW_MOST_TEXELS);
    plan->texel_count = end;
    plan->texel_bytes = (size_t)mw_count_rows(end) * MW_GPU_ROW_TEXELS * sizeof(mw_texel);
    plan->size_bytes = MW_TEXEL_SLACK_BYTES + plan->texel_bytes + sizeof(mw_packed_asset) +
                       MW_GPU_POSES * mw_pose_size_bytes(asset);
    return MW_OK;
}

size_t mw_gpu_asset_size_bytes(const mw_asset *asset, const mw_gpu_asset_options *options) {
    asset_plan plan = {0};
    return make_plan(asset, options, &plan, NULL) == MW_OK ? plan.size_bytes : 0;
}

static mw_status write_texels(mw_packed_asset *packed, const asset_plan *plan, mw_texel *texels,
                              mw_error *error) {
    const mw_asset *asset = packed->info.asset;
    mw_texel_header header = {0, mw_count_morph_texels(asset), mw_count_pose_texels(asset, 0),
                              packed->slot_count};
    if (asset->info.flags & MW_ASSET_HAS_DUAL_QUATERNIONS)
        header.flags |= MW_TEXELS_DUALS;
    if (asset->info.flags & MW_ASSET_NEEDS_EXACT_NORMALS || plan->options.skin_flags)
        header.flags |= MW_TEXELS_EXACT_NORMALS;
    memset(texels, 0, plan->texel_bytes);
    memcpy(texels, &header, sizeof header);
    memcpy(texels + MW_FIRST_LOD_TEXEL, plan->lods, sizeof plan->lods);
    mw_status status = MW_OK;
    for (uint32_t lod = 0; status == MW_OK && lod < asset->info.lod_count; lod++)
        status = mw_write_mesh_texels(packed, lod, &plan->lods[lod], texels, error);
    uint64_t end = plan->first_frame;
    for (uint32_t i = 0; status == MW_OK && i < packed->slot_count; i++) {
        mw_texel_slot slot = place_slot(asset, &plan->options, i, &end);
        memcpy(texels + MW_FIRST_SLOT_TEXEL + i, &slot, sizeof slot);
        status = mw_write_clip_texels(packed, &slot, texels, error);
    }
    return status;
}

mw_status mw_gpu_asset_init(const mw_asset *asset, const mw_gpu_asset_options *options,
                            void *memory, size_t size_bytes, mw_gpu_asset **gpu, mw_error *error) {
    if (!gpu)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the place for the result is NULL");
    *gpu = NULL;
    asset_plan plan = {0};
    mw_status status = make_plan(asset, options, &plan, error);
    if (status != MW_OK)
        return status;
    if (!memory || size_bytes < plan.size_bytes)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the memory is NULL, or less than the %zu bytes of mw_gpu_asset_size_bytes",
                       plan.size_bytes);
    char *start = mw_align_for_texels(memory);
    mw_packed_asset *packed = (void *)(start + plan.texel_bytes);
    *packed = (mw_packed_asset){
        .info = {.asset = asset,
                 .texels = (void *)start,
                 .row_count = (uint32_t)mw_count_rows(plan.texel_count),
                 .mesh_bytes = plan.first_frame * sizeof(mw_texel),
                 .clip_bytes = (plan.texel_count - plan.first_frame) * sizeof(mw_texel)},
        .options = plan.options,
        .slot_count = 1 + plan.options.clip_count};
    packed->options.clips = NULL;
    size_t pose_bytes = mw_pose_size_bytes(asset);
    for (size_t i = 0; status == MW_OK && i < MW_GPU_POSES; i++)
        status = mw_pose_init(asset, (char *)(packed + 1) + i * pose_bytes, pose_bytes,
                              &packed->poses[i], error);
    if (status == MW_OK)
        status = write_texels(packed, &plan, (void *)start, error);
    if (status == MW_OK)
        *gpu = &packed->info;
    return status;
}
