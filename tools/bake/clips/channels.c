/* Reads a segment's frames from the scene, and makes a channel of each number that leaves the
 * base pose. */
#include "tools/bake/clips/channels.h"

#include <float.h>

/* A turn is stored as (x, y, z) / w, and normalised when read, while it stays this far from a half
 * turn. Hinges then need one channel. */
#define SMALLEST_DIVISOR 0.4

static double *slot_values(const channel_set *set, uint32_t slot) {
    return set->values + (size_t)slot * (set->interval_count + 1);
}

quatd channels_turn(const channel_set *set, uint32_t slot, uint32_t frame, double nudge) {
    uint32_t part = slot % MWF_POSE_BLOCK_SLOTS / MWF_LANES - MWF_ROTATION;
    quatd turn;
    for (uint32_t i = 0; i < 4; i++)
        turn.at[i] =
            slot_values(set, slot + (i - part) * MWF_LANES)[frame] + (i == part ? nudge : 0);
    return quatd_normalize(turn);
}

static bool fits_three_channels(const quatd *turns, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (turns[i].w < SMALLEST_DIVISOR)
            return false;
    return true;
}

/* Replaces a joint's rotations by turns from the base pose, each the short way from the last. */
static void store_as_turns(channel_set *set, uint32_t joint, const float *base_pose, quatd *turns) {
    uint32_t frame_count = set->interval_count + 1;
    double *rows[4];
    quatd base;
    for (uint32_t i = 0; i < 4; i++) {
        rows[i] = slot_values(set, mwf_joint_slot(joint, MWF_ROTATION + i));
        base.at[i] = base_pose[mwf_joint_slot(joint, MWF_ROTATION + i)];
    }
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        quatd rotation = {{rows[0][frame], rows[1][frame], rows[2][frame], rows[3][frame]}};
        quatd turn = quatd_normalize(quatd_multiply(quatd_conjugate(base), rotation));
        bool opposite = quatd_dot(turn, frame ? turns[frame - 1] : QUATD_IDENTITY) < 0;
        turns[frame] = quatd_scale(turn, opposite ? -1 : 1);
    }
    bool three = fits_three_channels(turns, frame_count);
    for (uint32_t frame = 0; frame < frame_count; frame++)
        for (uint32_t i = 0; i < 4; i++)
            rows[i][frame] = turns[frame].at[i] / (three ? turns[frame].w : 1);
}

/* `size` is what the slot's rounding noise is relative to. */
static void add_channel(channel_set *set, channel candidate, double size, const bool *holds) {
    const double *values = slot_values(set, candidate.slot);
    holds += (size_t)candidate.slot * (set->interval_count + 1);
    bool leaves_base = false;
    for (uint32_t frame = 0; frame <= set->interval_count; frame++) {
        leaves_base |= fabs(values[frame] - candidate.fallback) > size * FLT_EPSILON / 2;
        if (frame && holds[frame - 1] && fabs(values[frame] - values[frame - 1]) > size * 1e-6)
            candidate.holds = holds;
    }
    candidate.values = values;
    if (leaves_base)
        *ARENA_PUSH(set->memory, set->channels, set->count) = candidate;
}

static void add_joint_channels(channel_set *set, uint32_t joint, const float *base_pose,
                               const bool *holds) {
    double length = 0;
    for (uint32_t i = 0; i < 3; i++)
        length = fmax(length, fabsf(base_pose[mwf_joint_slot(joint, MWF_TRANSLATION + i)]));
    for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++) {
        channel candidate = {.slot = mwf_joint_slot(joint, row),
                             .is_rotation = row >= MWF_ROTATION && row < MWF_SCALE};
        candidate.fallback = candidate.is_rotation ? (row == MWF_ROTATION + 3 ? 1.0f : 0.0f)
                                                   : base_pose[candidate.slot];
        double size = row < MWF_ROTATION ? length : row < MWF_SCALE ? 1 : fabs(candidate.fallback);
        for (uint32_t frame = 0; row >= MWF_SCALE && frame <= set->interval_count; frame++)
            candidate.largest_scale =
                fmax(candidate.largest_scale, fabs(slot_values(set, candidate.slot)[frame]));
        add_channel(set, candidate, size, holds);
    }
}

/* Extent codes span 32 octaves. The top is left clear, since a spline's keys overshoot its values.
 */
static uint8_t choose_exponent(const channel_set *set) {
    double largest = DBL_MIN;
    for (uint32_t i = 0; i < set->count; i++)
        for (uint32_t frame = 0; frame <= set->interval_count; frame++)
            largest = fmax(largest, fabs(set->channels[i].values[frame]));
    return (uint8_t)fmin(fmax(ilogb(largest) + 127 - 27, MWF_MIN_EXPONENT), MWF_MAX_EXPONENT);
}

channel_set channels_read(const rig *skeleton, const scene_clip *clip, uint32_t first_frame,
                          uint32_t interval_count, const float *base_pose, arena *memory) {
    size_t frame_count = interval_count + 1;
    uint32_t slot_count = rig_slot_count(skeleton);
    channel_set set = {.memory = memory,
                       .interval_count = interval_count,
                       .values = ARENA_NEW(memory, double, frame_count *slot_count)};
    bool *holds = ARENA_NEW(memory, bool, frame_count *slot_count);
    double *frame_values = ARENA_NEW(memory, double, slot_count);
    bool *frame_holds = ARENA_NEW(memory, bool, slot_count);
    scene_pose pose = scene_pose_create(skeleton->source, memory);
    for (uint32_t i = 0; i < frame_count; i++) {
        uint32_t frame = clip->frame_count > 1 ? first_frame + i : 0;
        scene_pose_set_frame(&pose, clip, frame);
        rig_read_pose(skeleton, &pose, frame_values);
        rig_read_holds(skeleton, clip, frame, frame_holds, memory);
        for (uint32_t slot = 0; slot < slot_count; slot++) {
            slot_values(&set, slot)[i] = frame_values[slot];
            holds[slot * frame_count + i] = frame_holds[slot];
        }
    }
    quatd *turns = ARENA_NEW(memory, quatd, frame_count);
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        store_as_turns(&set, joint, base_pose, turns);
        add_joint_channels(&set, joint, base_pose, holds);
    }
    for (uint32_t morph = 0; morph < skeleton->morph_count; morph++) {
        uint32_t slot = mwf_morph_slot(skeleton->joint_count, morph);
        add_channel(&set, (channel){.slot = slot, .fallback = base_pose[slot]}, 1, holds);
    }
    set.order = ARENA_NEW(memory, uint32_t, set.count);
    set.exponent = choose_exponent(&set);
    return set;
}
