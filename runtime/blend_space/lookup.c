/* An asset's blend spaces, by index and by name. They are reached through its clips, one file at a
 * time, so those of a linked library are among them. */
#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/blend_space/space.h"

#include <inttypes.h>
#include <string.h>

mw_space mw_space_find(const mw_asset *asset, uint32_t index) {
    for (uint32_t clip = 0; asset && clip < asset->info.clip_count;) {
        const mw_blend_tables *tables = asset->clips[clip].blend_tables;
        if (index < tables->space_count)
            return (mw_space){asset, tables, &tables->spaces[index], clip};
        index -= tables->space_count;
        clip += tables->clip_count;
    }
    return (mw_space){0};
}

uint32_t mw_asset_count_blend_spaces(const mw_asset *asset) {
    uint32_t count = 0;
    for (uint32_t clip = 0; asset && clip < asset->info.clip_count;
         clip += asset->clips[clip].blend_tables->clip_count)
        count += asset->clips[clip].blend_tables->space_count;
    return count;
}

mw_status mw_space_require(const mw_asset *asset, uint32_t index, mw_space *space,
                           mw_error *error) {
    if (!asset)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset is NULL");
    *space = mw_space_find(asset, index);
    if (!space->record)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "no blend space %" PRIu32 ": the asset has %" PRIu32
                       "; a recipe lists them under \"blend_spaces\"",
                       index, mw_asset_count_blend_spaces(asset));
    return MW_OK;
}

uint32_t mw_asset_find_blend_space(const mw_asset *asset, const char *name) {
    for (uint32_t index = 0;; index++) {
        mw_space space = mw_space_find(asset, index);
        if (!name || !space.record)
            return MW_NONE;
        if (strcmp(mw_space_get_name(&space), name) == 0)
            return index;
    }
}

mw_status mw_asset_read_blend_space(const mw_asset *asset, uint32_t index,
                                    mw_blend_space_info *info, mw_error *error) {
    mw_space space;
    mw_status status = mw_space_require(asset, index, &space, error);
    if (status != MW_OK)
        return status;
    bool is_by_velocity = space.record->flags & MWF_BLEND_SPACE_BY_VELOCITY;
    mw_blend_space_info found = {.flags = is_by_velocity ? MW_BLEND_SPACE_BY_VELOCITY : 0,
                                 .name = mw_space_get_name(&space),
                                 .dimension_count = space.record->dimension_count,
                                 .point_count = space.record->point_count,
                                 .foot_count = space.record->foot_count};
    return mw_result_write(info, &found, sizeof found, "mw_blend_space_info", error);
}

mw_status mw_asset_read_blend_point(const mw_asset *asset, uint32_t index, uint32_t point,
                                    mw_blend_point *result, mw_error *error) {
    mw_space space;
    mw_status status = mw_space_require(asset, index, &space, error);
    if (status != MW_OK)
        return status;
    if (point >= space.record->point_count)
        return mw_fail(error, MW_ERROR_ARGUMENT, "no point %" PRIu32 ": the space has %" PRIu32,
                       point, space.record->point_count);
    const mwf_blend_point *record = &space.tables->points[space.record->first_point + point];
    const float *way = record->velocity.translation;
    mw_blend_point found = {.clip = space.first_clip + record->clip,
                            .position = {record->position[0], record->position[1]},
                            .velocity = {{way[0], way[1], way[2]}, record->velocity.yaw_radians},
                            .cycle_count = record->cycle_count};
    return mw_result_write(result, &found, sizeof found, "mw_blend_point", error);
}

/* A library's joint is known by the slots that its clips drive. */
static uint32_t map_joint(const mw_space *space, uint32_t joint) {
    const uint16_t *slot_map = space->asset->clips[space->first_clip].slot_map;
    if (!slot_map || joint == MWF_NONE)
        return joint;
    for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++) {
        uint32_t slot = slot_map[mwf_joint_slot(joint, row)];
        if (slot < mwf_morph_slot(space->asset->info.joint_count, 0))
            return slot / MWF_POSE_BLOCK_SLOTS * MWF_LANES + slot % MWF_LANES;
    }
    return MW_NONE;
}

mwf_foot mw_space_get_foot(const mw_space *space, uint32_t index) {
    mwf_foot foot = space->tables->feet[space->record->first_foot + index];
    foot.ankle = map_joint(space, foot.ankle);
    foot.knee = map_joint(space, foot.knee);
    foot.hip = map_joint(space, foot.hip);
    if (foot.ankle == MW_NONE || foot.knee == MW_NONE || foot.hip == MW_NONE)
        foot.knee = foot.hip = MW_NONE;
    return foot;
}
