/* The body's clips and masks, on a skeleton that may have grown. Tracks are not copied. */
#include "runtime/base/error.h"
#include "runtime/parts/plan.h"
#include "runtime/skin/skin.h"

#include <math.h>

/* Less motion than this, in tolerances or in morph weight, may be only the rounding of a clip. */
#define STILL_TOLERANCES 10
#define STILL_WEIGHT 0.01f

/* ---- Motion that would be lost ---- */

static bool follows_body(const mw_outfit_plan *plan, const mw_part_joint *joint) {
    return joint->is_matched && joint->joint < plan->body->info.joint_count;
}

/* Leaves `played` as the part's clip has it, and `shown` as the outfit would. */
static void pose_both_ways(const mw_outfit_plan *plan, const mw_outfit_source *source,
                           mw_pose *played, mw_pose *shown) {
    const mw_asset *part = source->asset;
    mw_pose_copy(shown, played, NULL);
    for (uint32_t i = 0; i < part->info.joint_count; i++) {
        const mw_part_joint *joint = &source->joints[i];
        if (follows_body(plan, joint) || !(joint->is_in_skin || joint->is_bound))
            continue;
        for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++)
            shown->slots[mwf_joint_slot(i, row)] = part->rest_pose[mwf_joint_slot(i, row)];
    }
    mw_pose_compute(played, 0, NULL, NULL);
    mw_pose_compute(shown, 0, NULL, NULL);
}

static mw_status check_frame(const mw_outfit_plan *plan, const mw_outfit_source *source,
                             const char *clip, mw_pose *const poses[2]) {
    const mw_asset *part = source->asset;
    for (uint32_t i = 0; i < part->info.morph_count; i++)
        if (source->morphs[i] >= plan->body->info.morph_count &&
            fabsf(mw_pose_get_morph_weights(poses[0])[i] - part->morphs[i].rest_weight) >
                STILL_WEIGHT)
            return mw_fail(
                plan->error, MW_ERROR_MISMATCH,
                "its clip \"%.40s\" moves morph \"%.40s\", which the body lacks; bake the "
                "part with \"clips\": {}, and link a library to the outfit to move it",
                clip, part->morphs[i].name);
    pose_both_ways(plan, source, poses[0], poses[1]);
    float still = STILL_TOLERANCES / part->info.meters_per_unit *
                  fmaxf(part->info.tolerance_meters, plan->body->info.tolerance_meters);
    for (uint32_t i = 0; i < part->info.palette_count; i++) {
        const mwf_binding *binding = &part->bindings[i];
        if (mw_box_squared_travel(binding->center, binding->extent, &poses[0]->palette[i],
                                  &poses[1]->palette[i]) > still * still)
            return mw_fail(
                plan->error, MW_ERROR_MISMATCH,
                "its clip \"%.40s\" moves joint \"%.40s\", which the body lacks; keep that "
                "in the body with --socket, or bake the part with \"clips\": {}",
                clip, part->joints[binding->joint].name);
    }
    return MW_OK;
}

mw_status mw_outfit_check_clips(const mw_outfit_plan *plan, const mw_outfit_source *source) {
    const mw_asset *part = source->asset;
    if (source->part->joint || part->info.clip_count == 0)
        return MW_OK;
    size_t pose_bytes = mw_pose_size_bytes(part);
    char *memory = mw_allocate(&plan->body->storage.allocator, 2 * pose_bytes, plan->error);
    if (!memory)
        return MW_ERROR_MEMORY;
    mw_pose *poses[2];
    mw_pose_init(part, memory, pose_bytes, &poses[0], NULL);
    mw_pose_init(part, memory + pose_bytes, pose_bytes, &poses[1], NULL);
    mw_status status = MW_OK;
    for (uint32_t i = 0; i < part->info.clip_count; i++) {
        const mw_clip_info *clip = &part->clips[i].info;
        bool is_played = mw_asset_find_clip(plan->body, clip->name) != MW_NONE;
        for (uint32_t frame = 0; is_played && status == MW_OK && frame < clip->frame_count;
             frame++) {
            mw_pose_sample(poses[0], i, frame / clip->frames_per_second, NULL);
            status = check_frame(plan, source, clip->name, poses);
        }
    }
    mw_release(&plan->body->storage.allocator, memory, 2 * pose_bytes);
    return status;
}

/* ---- A longer pose ---- */

static uint32_t count_slots(const mw_outfit_plan *plan) {
    return mwf_pose_slots(plan->draft.info.joint_count, plan->draft.info.morph_count);
}

/* `from` is a pose of the body. What the body lacks is at rest. */
static const float *carve_pose(const mw_outfit_plan *plan, const float *from, carver *memory) {
    float *pose = carve_aligned(memory, count_slots(plan), sizeof *pose);
    if (!pose)
        return NULL;
    const mw_asset_info *body = &plan->body->info;
    const mw_asset_info *info = &plan->draft.info;
    for (uint32_t joint = 0; joint < mwf_block_count(info->joint_count) * MWF_LANES; joint++) {
        float rows[MWF_JOINT_ROWS] = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
        if (joint < info->joint_count)
            memcpy(rows, &plan->joints[joint].rest, sizeof rows);
        for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++) {
            uint32_t slot = mwf_joint_slot(joint, row);
            pose[slot] = joint < body->joint_count ? from[slot] : rows[row];
        }
    }
    float *weights = pose + mwf_morph_slot(info->joint_count, 0);
    for (uint32_t i = 0; i < mwf_block_count(info->morph_count) * MWF_LANES; i++)
        weights[i] = i < info->morph_count ? plan->draft.morphs[i].rest_weight : 0;
    memcpy(weights, from + mwf_morph_slot(body->joint_count, 0), body->morph_count * sizeof *from);
    return pose;
}

/* Morphs follow the joints, so another block of joints moves their slots. */
static const uint16_t *carve_slot_map(const mw_outfit_plan *plan, const mw_clip *clip,
                                      carver *memory) {
    const mw_asset *body = plan->body;
    uint32_t first_morph = mwf_morph_slot(body->info.joint_count, 0);
    uint32_t shift = mwf_morph_slot(plan->draft.info.joint_count, 0) - first_morph;
    if (!clip->slot_map && (shift == 0 || body->info.morph_count == 0))
        return NULL;
    uint16_t *map = carve(memory, clip->file_slot_count, sizeof *map);
    for (uint32_t i = 0; map && i < clip->file_slot_count; i++) {
        uint32_t slot = clip->slot_map ? clip->slot_map[i] : i;
        if (slot == body->pose_slots)
            slot = count_slots(plan);
        else if (slot >= first_morph)
            slot += shift;
        map[i] = (uint16_t)slot;
    }
    return map;
}

/* Neighbouring clips mostly have one base pose and one map, and then keep sharing them. */
static void carve_clips(const mw_outfit_plan *plan, carver *memory, mw_clip *clips) {
    const mw_asset *body = plan->body;
    bool is_longer = plan->draft.info.joint_count > body->info.joint_count ||
                     plan->draft.info.morph_count > body->info.morph_count;
    float added_error = plan->file_info.rest_error_meters - body->file_info->rest_error_meters;
    const float *base_pose = NULL;
    const uint16_t *slot_map = NULL;
    for (uint32_t i = 0; i < body->info.clip_count; i++) {
        mw_clip clip = body->clips[i];
        if (is_longer) {
            if (i == 0 || clip.base_pose != body->clips[i - 1].base_pose)
                base_pose = carve_pose(plan, clip.base_pose, memory);
            if (i == 0 || clip.slot_map != body->clips[i - 1].slot_map)
                slot_map = carve_slot_map(plan, &clip, memory);
            if (clip.reference_pose)
                clip.reference_pose = carve_pose(plan, clip.reference_pose, memory);
            clip.base_pose = base_pose;
            clip.slot_map = slot_map;
        }
        clip.info.max_error_meters += added_error;
        clip.info.between_error_meters += clip.info.between_error_meters > 0 ? added_error : 0;
        if (clips)
            clips[i] = clip;
    }
}

/* A new joint has its parent's weight, and a new morph none. */
static void write_mask(const mw_outfit_plan *plan, float *weights, mw_mask_info *mask) {
    const mw_asset_info *body = &plan->body->info;
    const mw_asset_info *info = &plan->draft.info;
    float *morph_weights = weights + mwf_mask_slots(info->joint_count, 0);
    memset(weights, 0, mwf_mask_slots(info->joint_count, info->morph_count) * sizeof *weights);
    memcpy(weights, mask->joint_weights, body->joint_count * sizeof *weights);
    memcpy(morph_weights, mask->morph_weights, body->morph_count * sizeof *weights);
    for (uint32_t i = body->joint_count; i < info->joint_count; i++)
        if (plan->draft.joints[i].parent != MW_NONE)
            weights[i] = weights[plan->draft.joints[i].parent];
    mask->joint_weights = weights;
    mask->morph_weights = morph_weights;
}

void mw_outfit_carve_poses(const mw_outfit_plan *plan, carver *memory, mw_asset *outfit) {
    const mw_asset_info *info = &plan->draft.info;
    outfit->pose_slots = count_slots(plan);
    outfit->pose_count = 1;
    outfit->rest_pose = carve_pose(plan, plan->body->rest_pose, memory);
    outfit->clips = carve(memory, info->clip_count, sizeof *outfit->clips);
    carve_clips(plan, memory, outfit->clips);
    outfit->masks = carve(memory, info->mask_count, sizeof *outfit->masks);
    for (uint32_t i = 0; i < info->mask_count; i++) {
        float *weights = carve_aligned(memory, mwf_mask_slots(info->joint_count, info->morph_count),
                                       sizeof *weights);
        if (!weights)
            continue;
        outfit->masks[i] = plan->body->masks[i];
        write_mask(plan, weights, &outfit->masks[i]);
    }
}
