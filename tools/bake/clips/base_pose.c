/* Chooses the base pose, which every channel is relative to. A number that keeps its base value
 * costs nothing, so each takes the value that most clips hold still at: if every clip makes a
 * fist, the base pose has a fist. */
#include "tools/bake/clips/clips.h"

#include <string.h>

#define SAME_VALUE 1e-6

typedef struct clip_summary {
    double *first;   /* per slot, on frame 0 */
    bool *does_move; /* per slot */
} clip_summary;

static bool same_value(double a, double b) {
    return fabs(a - b) <= SAME_VALUE * fmax(1, fabs(a));
}

/* Rotations come in two signs; this picks the one nearer to `side`. */
static void align_rotations(uint32_t joint_count, const double *side, double *slots) {
    for (uint32_t joint = 0; joint < joint_count; joint++) {
        double dot = 0;
        for (uint32_t row = MWF_ROTATION; row < MWF_SCALE; row++)
            dot += side[mwf_joint_slot(joint, row)] * slots[mwf_joint_slot(joint, row)];
        for (uint32_t row = MWF_ROTATION; dot < 0 && row < MWF_SCALE; row++)
            slots[mwf_joint_slot(joint, row)] *= -1;
    }
}

/* Also adds every frame to `sums`, whose rotations then point at their means. */
static clip_summary summarise(const rig *skeleton, const scene_clip *clip, scene_pose *pose,
                              double *sums, arena *scratch) {
    uint32_t slot_count = rig_slot_count(skeleton);
    clip_summary summary = {ARENA_NEW(scratch, double, slot_count),
                            ARENA_NEW(scratch, bool, slot_count)};
    double *slots = ARENA_NEW(scratch, double, slot_count);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        scene_pose_set_frame(pose, clip, frame);
        rig_read_pose(skeleton, pose, slots);
        align_rotations(skeleton->joint_count, sums, slots);
        if (frame == 0)
            memcpy(summary.first, slots, slot_count * sizeof *slots);
        for (uint32_t slot = 0; slot < slot_count; slot++) {
            sums[slot] += slots[slot];
            summary.does_move[slot] |= !same_value(slots[slot], summary.first[slot]);
        }
    }
    return summary;
}

static bool stays_at(const clip_summary *summary, const double *pose, uint32_t slot,
                     uint32_t count) {
    for (uint32_t i = 0; i < count; i++, slot += MWF_LANES)
        if (summary->does_move[slot] || !same_value(summary->first[slot], pose[slot]))
            return false;
    return true;
}

/* Of the rest pose and the clips' first frames, the one whose `count` rows from `slot` most clips
 * stay at. NULL if too few stay at any. */
static const double *find_most_common(const clip_summary *summaries, uint32_t clip_count,
                                      const double *rest, uint32_t slot, uint32_t count) {
    const double *common = NULL;
    uint32_t most = clip_count / 8;
    for (uint32_t i = 0; i <= clip_count && most <= clip_count / 2; i++) {
        const double *candidate = i ? summaries[i - 1].first : rest;
        if (i && summaries[i - 1].does_move[slot])
            continue;
        uint32_t votes = 0;
        for (uint32_t k = 0; k < clip_count; k++)
            votes += stays_at(&summaries[k], candidate, slot, count);
        if (votes > most) {
            common = candidate;
            most = votes;
        }
    }
    return common;
}

float *clips_choose_base_pose(const rig *skeleton, arena *memory) {
    const scene *source = skeleton->source;
    arena scratch = arena_beside(memory);
    uint32_t slot_count = rig_slot_count(skeleton);
    scene_pose pose = scene_pose_create(source, &scratch);
    double *rest = ARENA_NEW(&scratch, double, slot_count);
    rig_read_pose(skeleton, &pose, rest);
    double *sums = ARENA_NEW(&scratch, double, slot_count);
    for (uint32_t slot = 0; slot < slot_count; slot++)
        sums[slot] = rest[slot] * 1e-9;
    clip_summary *summaries = ARENA_NEW(&scratch, clip_summary, source->clip_count);
    for (uint32_t i = 0; i < source->clip_count; i++)
        summaries[i] = summarise(skeleton, &source->clips[i], &pose, sums, &scratch);

    float *base = ARENA_NEW(memory, float, slot_count);
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        const double *common = find_most_common(summaries, source->clip_count, rest, slot, 1);
        base[slot] = (float)(common ? common : rest)[slot];
    }
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        uint32_t slot = mwf_joint_slot(joint, MWF_ROTATION);
        const double *common = find_most_common(summaries, source->clip_count, rest, slot, 4);
        quatd rotation;
        for (uint32_t i = 0; i < 4; i++)
            rotation.at[i] = (common ? common : sums)[slot + i * MWF_LANES];
        rotation = quatd_normalize(rotation);
        for (uint32_t i = 0; i < 4; i++)
            base[slot + i * MWF_LANES] = (float)rotation.at[i];
    }
    arena_free(&scratch);
    return base;
}
