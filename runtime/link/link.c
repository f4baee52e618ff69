/* A linked asset: the character's own, with a longer list of clips. No bulk data is copied. */
#include "runtime/link/link.h"
#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/link/dual_bounds.h"
#include "runtime/skin/skin.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define BOUNDS_STEPS 2u /* poses for each frame interval */

/* Offsets in the one allocation, which starts with the asset. */
typedef struct link_layout {
    uint64_t info, clips, poses, slot_map, end;
} link_layout;

/* Each pose has room for the extra slot, and starts on a vector. */
static size_t pose_stride(const mw_asset *character) {
    return character->pose_slots + MWF_LANES;
}

static link_layout lay_out(const mw_asset *character, const mw_asset *library) {
    link_layout at = {.info = mw_align_size(sizeof(mw_asset))};
    at.poses = at.info + mw_align_size(sizeof(mwf_info));
    at.clips = at.poses + (uint64_t)library->pose_count * pose_stride(character) * sizeof(float);
    at.slot_map = at.clips + ((uint64_t)character->info.clip_count + library->info.clip_count) *
                                 sizeof(mw_clip);
    at.end = at.slot_map + library->pose_slots * sizeof(uint16_t);
    return at;
}

static void add_clips(const mw_asset *character, const mw_asset *library, const uint16_t *slot_map,
                      float *poses, mw_clip *clips) {
    size_t stride = pose_stride(character);
    for (size_t i = 0; i < library->pose_count; i++)
        mw_link_pose(character, library, slot_map, library->rest_pose + i * library->pose_slots,
                     poses + i * stride);
    memcpy(clips, character->clips, character->info.clip_count * sizeof *clips);
    for (uint32_t i = 0; i < library->info.clip_count; i++) {
        mw_clip *clip = &clips[character->info.clip_count + i];
        *clip = library->clips[i];
        clip->slot_map = slot_map;
        clip->base_pose = poses + clip->record->base_pose * stride;
        if (clip->reference_pose)
            clip->reference_pose = poses + clip->record->reference_pose * stride;
        clip->info.max_error_meters += character->file_info->rest_error_meters;
        if (clip->info.between_error_meters > 0)
            clip->info.between_error_meters += character->file_info->rest_error_meters;
    }
}

/* The stored bounds know only the characters that the library was baked for, so play the clip on
 * this one. An arc of up to half a circle bulges by no more than half its chord. */
static mw_bounds measure_bounds(mw_pose *const poses[2], const mw_dual_bounds *duals,
                                uint32_t index) {
    const mw_asset *asset = poses[0]->asset;
    const mw_clip_info *clip = &asset->clips[index].info;
    mw_bounds bounds = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    float travel = 0;
    for (uint64_t step = 0; step <= (uint64_t)(clip->frame_count - 1) * BOUNDS_STEPS; step++) {
        mw_pose *pose = poses[step % 2];
        mw_bounds posed = bounds;
        mw_pose_sample(pose, index, (double)step / BOUNDS_STEPS / clip->frames_per_second, NULL);
        mw_pose_compute(pose, 0, NULL, NULL);
        if (duals->boxes)
            posed = mw_dual_bounds_compute(duals, pose);
        else
            mw_pose_compute_bounds(pose, &posed, NULL);
        for (int axis = 0; axis < 3; axis++) {
            bounds.min[axis] = fminf(bounds.min[axis], posed.min[axis]);
            bounds.max[axis] = fmaxf(bounds.max[axis], posed.max[axis]);
        }
        for (uint32_t i = 0; step && i < asset->lods[0].info.palette_count; i++) {
            float squared =
                mw_box_squared_travel(asset->bindings[i].center, asset->bindings[i].extent,
                                      &poses[0]->palette[i], &poses[1]->palette[i]);
            travel = squared > travel ? squared : travel;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        bounds.min[axis] -= sqrtf(travel) / 2;
        bounds.max[axis] += sqrtf(travel) / 2;
    }
    return bounds;
}

mw_status mw_link_bound_clips(mw_asset *asset, uint32_t first_clip, mw_error *error) {
    size_t pose_bytes = mw_pose_size_bytes(asset);
    char *memory = mw_allocate(&asset->storage.allocator, 2 * pose_bytes, error);
    if (!memory)
        return MW_ERROR_MEMORY;
    mw_pose *poses[2];
    for (size_t i = 0; i < 2; i++)
        mw_pose_init(asset, memory + i * pose_bytes, pose_bytes, &poses[i], NULL);
    mw_dual_bounds duals = {0};
    mw_status status = poses[0]->duals ? mw_dual_bounds_create(asset, &duals, error) : MW_OK;
    for (uint32_t i = first_clip; status == MW_OK && i < asset->info.clip_count; i++)
        asset->clips[i].info.bounds = measure_bounds(poses, &duals, i);
    mw_dual_bounds_release(asset, &duals);
    mw_release(&asset->storage.allocator, memory, 2 * pose_bytes);
    return status;
}

static mw_status fill(const mw_asset *character, const mw_asset *library, link_layout at,
                      mw_asset *asset, mw_error *error) {
    char *start = (char *)asset;
    uint16_t *slot_map = (uint16_t *)(start + at.slot_map);
    mw_status status = mw_link_map(character, library, slot_map, error);
    if (status != MW_OK)
        return status;
    mwf_info *file_info = (mwf_info *)(start + at.info);
    *file_info = *character->file_info;
    file_info->flags |= library->file_info->flags & MWF_INFO_EXACT_NORMALS;
    asset->file_info = file_info;
    asset->info.flags |= library->info.flags & MW_ASSET_NEEDS_EXACT_NORMALS;
    asset->info.tolerance_meters =
        fmaxf(character->info.tolerance_meters, library->info.tolerance_meters);
    asset->info.clip_count += library->info.clip_count;
    asset->clips = (mw_clip *)(start + at.clips);
    add_clips(character, library, slot_map, (float *)(start + at.poses), asset->clips);
    return MW_OK;
}

mw_status mw_link_join(const mw_asset *character, const mw_asset *library, mw_asset **linked,
                       mw_error *error) {
    if (linked)
        *linked = NULL;
    if (!character || !library || !linked)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the character, the library or the result is NULL");
    link_layout at = lay_out(character, library);
    size_t size_bytes = at.end < SIZE_MAX ? (size_t)at.end : SIZE_MAX;
    mw_asset *asset = mw_allocate(&character->storage.allocator, size_bytes, error);
    if (!asset)
        return MW_ERROR_MEMORY;
    *asset = *character;
    asset->storage = (mw_asset_storage){.allocator = character->storage.allocator};
    asset->size_bytes = size_bytes;
    *linked = asset;
    return fill(character, library, at, asset, error);
}

mw_status mw_link_finish(mw_status status, const mw_asset *character, mw_asset **linked,
                         mw_error *error) {
    if (status == MW_OK)
        status = mw_link_bound_clips(*linked, character->info.clip_count, error);
    if (status != MW_OK && linked) {
        mw_asset_close(*linked);
        *linked = NULL;
    }
    return status;
}

mw_status mw_asset_link(const mw_asset *character, const mw_asset *library, mw_asset **linked,
                        mw_error *error) {
    return mw_link_finish(mw_link_join(character, library, linked, error), character, linked,
                          error);
}
