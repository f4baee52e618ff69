/* Links a library to a taller or shorter character of its rig. Whatever the library moves, such as
 * the hips, moves from the character's own rest pose, by a distance that is scaled. */
#include "runtime/asset/carver.h"
#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/link/link.h"

#include <cglm/quat.h>
#include <math.h>
#include <string.h>

#define LEAST_SCALE 1e-3f
#define MOST_SCALE 1e3f

typedef struct scaling {
    const mw_asset *character;
    const mw_asset *library;
    const uint16_t *slot_map;
} scaling;

static float rest_value(const mw_asset *asset, uint32_t joint, uint32_t row) {
    return asset->rest_pose[mwf_joint_slot(joint, row)];
}

static float rest_height(const mw_asset *asset, uint32_t joint) {
    vec3 place = {0, 0, 0};
    for (; joint != MW_NONE; joint = asset->joints[joint].parent) {
        versor rotation;
        for (uint32_t i = 0; i < 4; i++)
            rotation[i] = rest_value(asset, joint, MWF_ROTATION + i);
        for (uint32_t i = 0; i < 3; i++)
            place[i] *= rest_value(asset, joint, MWF_SCALE + i);
        glm_quat_rotatev(rotation, place, place);
        for (uint32_t i = 0; i < 3; i++)
            place[i] += rest_value(asset, joint, MWF_TRANSLATION + i);
    }
    return place[asset->info.flags & MW_ASSET_Z_UP ? 2 : 1];
}

/* The length at rest of one unit of a joint's translation. */
static float rest_unit(const mw_asset *asset, uint32_t joint) {
    float unit = 1;
    while ((joint = asset->joints[joint].parent) != MW_NONE)
        unit *= fabsf(rest_value(asset, joint, MWF_SCALE));
    return unit;
}

/* The character's joint whose row the library's sets; MW_NONE if there is none. */
static uint32_t own_joint(const scaling *work, uint32_t joint, uint32_t row) {
    uint32_t slot = work->slot_map[mwf_joint_slot(joint, row)];
    return slot < work->character->pose_slots
               ? slot / MWF_POSE_BLOCK_SLOTS * MWF_LANES + slot % MWF_LANES
               : MW_NONE;
}

/* The hips are the first joint that the library moves and that is well off the ground. */
static float compare_hips(const scaling *work) {
    const mw_asset *library = work->library;
    float highest = 0;
    for (uint32_t joint = 0; joint < library->info.joint_count; joint++)
        highest = fmaxf(highest, rest_height(library, joint));
    for (uint32_t joint = 0; joint < library->info.joint_count; joint++) {
        uint32_t own = own_joint(work, joint, MWF_TRANSLATION);
        if (own != MW_NONE && rest_height(library, joint) > 0.1f * highest)
            return rest_height(work->character, own) / rest_height(library, joint);
    }
    return 0;
}

/* Gives their number. `changes` may be NULL. */
static uint32_t list_changes(const scaling *work, float scale, mw_slot_change *changes) {
    uint32_t count = 0;
    for (uint32_t joint = 0; joint < work->library->info.joint_count; joint++)
        for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++) {
            uint32_t own = own_joint(work, joint, row);
            if (own == MW_NONE || (row >= MWF_ROTATION && row < MWF_SCALE))
                continue;
            float from = rest_value(work->library, joint, row);
            float to = rest_value(work->character, own, row);
            float factor = row >= MWF_SCALE ? to / from
                                            : scale * rest_unit(work->library, joint) /
                                                  rest_unit(work->character, own);
            if (!isfinite(factor) || (factor == 1 && to == from))
                continue;
            if (changes)
                changes[count] =
                    (mw_slot_change){mwf_joint_slot(own, row), factor, to - factor * from};
            count++;
        }
    return count;
}

static void scale_travel(mw_clip *clip, float scale, mwf_root_sample *samples) {
    for (uint32_t frame = 0; frame < clip->info.frame_count; frame++) {
        samples[frame] = clip->root_samples[frame];
        glm_vec3_scale(samples[frame].translation, scale, samples[frame].translation);
    }
    clip->root_samples = samples;
    glm_vec3_scale(clip->info.travel.translation, scale, clip->info.travel.translation);
    clip->info.travel_per_second *= scale;
}

static void scale_points(const mwf_blend_space *space, float scale, mwf_blend_point *points) {
    for (uint32_t i = 0; i < space->point_count; i++) {
        mwf_blend_point *point = &points[space->first_point + i];
        glm_vec3_scale(point->velocity.translation, scale, point->velocity.translation);
        glm_vec3_scale(point->travel.translation, scale, point->travel.translation);
        for (int axis = 0; space->flags & MWF_BLEND_SPACE_BY_VELOCITY && axis < 2; axis++)
            point->position[axis] *= scale;
    }
}

static void scale_foot(const scaling *work, float scale, mwf_foot *foot) {
    uint32_t own = own_joint(work, foot->ankle, MWF_ROTATION);
    if (own == MW_NONE)
        return;
    float factor = scale * rest_unit(work->library, foot->ankle) / rest_unit(work->character, own) *
                   fabsf(rest_value(work->library, foot->ankle, MWF_SCALE) /
                         rest_value(work->character, own, MWF_SCALE));
    if (isfinite(factor))
        glm_vec3_scale(foot->pivot, factor, foot->pivot);
}

/* The library's blend spaces, with strides as long as the clips' now are. */
static const mw_blend_tables *scale_spaces(const scaling *work, float scale, carver *memory) {
    const mw_blend_tables *from = work->library->clips[0].blend_tables;
    size_t point_count = 0;
    size_t foot_count = 0;
    size_t contact_count = 0;
    for (uint32_t i = 0; i < from->space_count; i++) {
        const mwf_blend_space *space = &from->spaces[i];
        for (uint32_t k = 0; k < space->point_count; k++)
            contact_count += (size_t)from->points[point_count++].cycle_count * space->foot_count;
        foot_count += space->foot_count;
    }
    mw_blend_tables *tables = carve(memory, 1, sizeof *tables);
    mwf_blend_point *points = carve(memory, point_count, sizeof *points);
    mwf_foot *feet = carve(memory, foot_count, sizeof *feet);
    mwf_contact *contacts = carve(memory, contact_count, sizeof *contacts);
    if (!tables)
        return NULL;
    *tables = *from;
    tables->points = points;
    tables->feet = feet;
    tables->contacts = contacts;
    for (size_t i = 0; i < point_count; i++)
        points[i] = from->points[i];
    for (uint32_t i = 0; i < from->space_count; i++)
        scale_points(&from->spaces[i], scale, points);
    for (size_t i = 0; i < foot_count; i++) {
        feet[i] = from->feet[i];
        scale_foot(work, scale, &feet[i]);
    }
    for (size_t i = 0; i < contact_count; i++) {
        contacts[i] = from->contacts[i];
        for (uint32_t k = 0; k < 2 * MWF_SKID_SAMPLES; k++)
            contacts[i].skid[k / 2][k % 2] *= scale;
    }
    return tables;
}

/* What the new clips need is kept where an opened file keeps its copy. */
static mw_status scale_clips(const scaling *work, float scale, mw_asset *linked, mw_error *error) {
    mw_clip *first = linked->clips + work->character->info.clip_count;
    mw_clip *end = linked->clips + linked->info.clip_count;
    uint32_t change_count = list_changes(work, scale, NULL);
    carver spaces = {0};
    scale_spaces(work, scale, &spaces);
    uint64_t size_bytes = spaces.used_bytes + change_count * sizeof(mw_slot_change);
    for (const mw_clip *clip = first; clip < end; clip++)
        size_bytes +=
            (clip->root_samples ? clip->info.frame_count * (uint64_t)sizeof(mwf_root_sample) : 0) +
            (clip->reference_pose ? linked->pose_slots * sizeof(float) + MW_ALIGNMENT : 0);
    size_bytes = size_bytes < SIZE_MAX ? size_bytes : SIZE_MAX;
    char *memory = mw_allocate(&linked->storage.allocator, (size_t)size_bytes, error);
    if (!memory)
        return MW_ERROR_MEMORY;
    linked->storage.copied = (mw_file_bytes){(const uint8_t *)memory, (size_t)size_bytes};
    mw_slot_change *changes = (mw_slot_change *)(memory + spaces.used_bytes);
    const mw_blend_tables *tables = scale_spaces(work, scale, &(carver){.start = memory});
    list_changes(work, scale, changes);
    size_t used = carved_bytes(&spaces) + change_count * sizeof *changes;
    for (mw_clip *clip = first; clip < end; clip++) {
        clip->blend_tables = tables;
        clip->changes = changes;
        clip->change_count = change_count;
        clip->info.max_error_meters *= fmaxf(scale, 1);
        clip->info.between_error_meters *= fmaxf(scale, 1);
        if (clip->root_samples) {
            scale_travel(clip, scale, (mwf_root_sample *)(memory + used));
            used += clip->info.frame_count * sizeof(mwf_root_sample);
        }
        if (clip->reference_pose) {
            float *pose = (float *)(memory + mw_align_size(used));
            memcpy(pose, clip->reference_pose, linked->pose_slots * sizeof *pose);
            mw_clip_change_slots(clip, pose);
            clip->reference_pose = pose;
            used = mw_align_size(used) + linked->pose_slots * sizeof *pose;
        }
    }
    return MW_OK;
}

static mw_status scale_linked(const mw_asset *character, const mw_asset *library, float scale,
                              mw_asset *linked, mw_error *error) {
    if (!library->info.clip_count)
        return MW_OK;
    scaling work = {character, library, linked->clips[character->info.clip_count].slot_map};
    scale = scale != 0 ? scale : compare_hips(&work);
    if (!(scale >= LEAST_SCALE && scale <= MOST_SCALE))
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "the hips of the character and the library do not both stand above the "
                       "origin at rest, so they give no scale; pass one");
    return scale_clips(&work, scale, linked, error);
}

mw_status mw_asset_link_scaled(const mw_asset *character, const mw_asset *library, float scale,
                               mw_asset **linked, mw_error *error) {
    if (scale != 0 && !(scale >= LEAST_SCALE && scale <= MOST_SCALE)) {
        if (linked)
            *linked = NULL;
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the scale is %g; give 0.001 to 1000, or 0 to have it measured", scale);
    }
    mw_status status = mw_link_join(character, library, linked, error);
    if (status == MW_OK)
        status = scale_linked(character, library, scale, *linked, error);
    return mw_link_finish(status, character, linked, error);
}
