#include "runtime/transition/transition.h"

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/pose/frame.h"

#include <float.h>
#include <string.h>

#define ARRAY_COUNT 5u
/* Poses closer in time than this differ by little but rounding. */
#define LEAST_SECONDS 1e-6
/* A rate times the duration must stay finite. */
#define MOST_SECONDS 1e6f

size_t mw_transition_size_bytes(const mw_asset *asset) {
    if (!asset)
        return 0;
    return mw_align_size(sizeof(mw_transition)) + ARRAY_COUNT * sizeof(float) * asset->pose_slots +
           MW_ALIGNMENT - 1;
}

mw_status mw_transition_init(const mw_asset *asset, void *memory, size_t size_bytes,
                             mw_transition **transition, mw_error *error) {
    if (transition)
        *transition = NULL;
    if (!asset || !memory || !transition)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset, the memory or the result is NULL");
    size_t needed_bytes = mw_transition_size_bytes(asset);
    if (size_bytes < needed_bytes)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "a transition of this asset needs %zu bytes, not %zu; ask "
                       "mw_transition_size_bytes",
                       needed_bytes, size_bytes);
    char *start = (char *)memory + (0 - (uintptr_t)memory) % MW_ALIGNMENT;
    float *arrays = (float *)(start + mw_align_size(sizeof(mw_transition)));
    size_t count = asset->pose_slots;
    *transition = (mw_transition *)start;
    **transition = (mw_transition){.skeleton_hash = asset->info.skeleton_hash,
                                   .joint_count = asset->info.joint_count,
                                   .morph_count = asset->info.morph_count,
                                   .meters_per_unit = asset->info.meters_per_unit,
                                   .axes = mw_axes_of(asset),
                                   .slot_count = asset->pose_slots,
                                   .gap = {arrays, arrays + count},
                                   .old = {arrays + 2 * count, arrays + 3 * count},
                                   .spare = arrays + 4 * count};
    memset(arrays, 0, ARRAY_COUNT * count * sizeof *arrays);
    return MW_OK;
}

mw_status mw_check_transition(const mw_transition *transition, const mw_asset *asset,
                              mw_error *error) {
    if (!transition)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the transition is NULL");
    if (!mw_transition_fits(transition, asset))
        return mw_fail(
            error, MW_ERROR_MISMATCH,
            "the transition was made for another skeleton, or other morphs, units or axes");
    return MW_OK;
}

static mw_status check_pose(const mw_transition *transition, const mw_pose *pose, mw_error *error) {
    if (!pose)
        return mw_fail(error, MW_ERROR_ARGUMENT, "a pose is NULL");
    return mw_check_transition(transition, pose->asset, error);
}

mw_status mw_check_moving_pose(const mw_transition *transition, const mw_moving_pose *moving,
                               mw_error *error) {
    mw_status status = check_pose(transition, moving ? moving->pose : NULL, error);
    if (status != MW_OK || !moving || !moving->other)
        return status;
    if (!(fabs(moving->other_seconds) >= LEAST_SECONDS && isfinite(moving->other_seconds)))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "`other_seconds` is %g; give the time from the pose to the other, such as "
                       "-1.0 / 60",
                       moving->other_seconds);
    return check_pose(transition, moving->other, error);
}

mw_status mw_check_transition_seconds(float duration_seconds, mw_error *error) {
    if (!(duration_seconds >= 0 && duration_seconds <= MOST_SECONDS))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the transition lasts %g seconds; it must be from 0 to %g", duration_seconds,
                       MOST_SECONDS);
    return MW_OK;
}

void mw_transition_find_rates(const mw_transition *transition, const float *from, float *slots,
                              double seconds) {
    for (uint32_t joint = 0; joint < transition->joint_count; joint++) {
        mw_frame start = mw_frame_read(from, joint);
        mw_frame end = mw_frame_read(slots, joint);
        /* Along the arc, as its tangent at the start, rather than along the chord. */
        float cosine = glm_quat_dot(start.rotation, end.rotation);
        versor tangent;
        glm_vec4_scale(start.rotation, -cosine, tangent);
        glm_vec4_add(tangent, end.rotation, tangent);
        float sine = glm_vec4_norm(tangent);
        float stretch = isnormal(sine) ? atan2f(sine, fabsf(cosine)) / sine : 0;
        glm_vec4_muladds(tangent, copysignf(stretch, cosine), start.rotation);
        mw_slots_write(slots, joint, MWF_ROTATION, 4, start.rotation);
    }
    for (uint32_t slot = 0; slot < transition->slot_count; slot++)
        slots[slot] = (float)((slots[slot] - from[slot]) / seconds);
}

void mw_transition_capture(const mw_transition *transition, const mw_moving_pose *moving,
                           mw_moving_slots to) {
    size_t size_bytes = transition->slot_count * sizeof(float);
    memcpy(to.values, moving->pose->slots, size_bytes);
    if (!moving->other) {
        memset(to.rates, 0, size_bytes);
        return;
    }
    memcpy(to.rates, moving->other->slots, size_bytes);
    mw_transition_find_rates(transition, to.values, to.rates, moving->other_seconds);
}

/* The turn is old * conjugate(new), and its rate follows by the product rule. */
static void subtract_joint(mw_transition *transition, uint32_t joint) {
    mw_frame old = mw_frame_read(transition->old.values, joint);
    mw_frame old_rate = mw_frame_read(transition->old.rates, joint);
    mw_frame gap = mw_frame_read(transition->gap.values, joint);
    mw_frame rate = mw_frame_read(transition->gap.rates, joint);
    glm_vec3_sub(old.position, gap.position, gap.position);
    glm_vec3_sub(old.scale, gap.scale, gap.scale);
    glm_vec3_sub(old_rate.position, rate.position, rate.position);
    glm_vec3_sub(old_rate.scale, rate.scale, rate.scale);

    bool agree =
        glm_vec4_eqv(old.rotation, gap.rotation) && glm_vec4_eqv(old_rate.rotation, rate.rotation);
    glm_quat_conjugate(gap.rotation, gap.rotation);
    glm_quat_conjugate(rate.rotation, rate.rotation);
    mw_rotation_multiply(old_rate.rotation, gap.rotation, old_rate.rotation);
    mw_rotation_multiply(old.rotation, rate.rotation, rate.rotation);
    glm_vec4_add(old_rate.rotation, rate.rotation, rate.rotation);
    mw_rotation_multiply(old.rotation, gap.rotation, gap.rotation);
    /* The short way round. Exact zeroes leave a joint alone, and take no room in a saved state. */
    float side = agree ? 0 : copysignf(1, gap.rotation[3]);
    glm_vec4_scale(gap.rotation, side, gap.rotation);
    glm_vec4_scale(rate.rotation, side, rate.rotation);
    gap.rotation[3] -= fabsf(side);
    mw_frame_write(transition->gap.values, joint, &gap);
    mw_frame_write(transition->gap.rates, joint, &rate);
}

void mw_transition_subtract(mw_transition *transition, float duration_seconds) {
    for (uint32_t joint = 0; joint < transition->joint_count; joint++)
        subtract_joint(transition, joint);
    for (uint32_t morph = 0; morph < transition->morph_count; morph++) {
        uint32_t slot = mwf_morph_slot(transition->joint_count, morph);
        transition->gap.values[slot] = transition->old.values[slot] - transition->gap.values[slot];
        transition->gap.rates[slot] = transition->old.rates[slot] - transition->gap.rates[slot];
    }
    /* The lanes that no joint has. */
    for (uint32_t joint = transition->joint_count; joint % MWF_LANES; joint++) {
        mw_frame_write(transition->gap.values, joint, &(mw_frame){0});
        mw_frame_write(transition->gap.rates, joint, &(mw_frame){0});
    }
    transition->duration_seconds = duration_seconds;
    transition->curve_count = 0;
}

mw_status mw_transition_begin(mw_transition *transition, const mw_moving_pose *from,
                              const mw_moving_pose *to, float duration_seconds, mw_error *error) {
    mw_status status = mw_check_moving_pose(transition, from, error);
    if (status == MW_OK)
        status = mw_check_moving_pose(transition, to, error);
    if (status == MW_OK)
        status = mw_check_transition_seconds(duration_seconds, error);
    if (status != MW_OK)
        return status;
    mw_transition_capture(transition, from, transition->old);
    mw_transition_capture(transition, to, transition->gap);
    mw_transition_subtract(transition, duration_seconds);
    return MW_OK;
}

/* `gap` is a block of joints, less the identity in its rotations. Plain loops over the lanes, which
 * compilers vectorise. */
static void add_block(const float *restrict gap, float *restrict slots) {
    for (size_t i = 0; i < 3 * MWF_LANES; i++) {
        slots[MWF_TRANSLATION * MWF_LANES + i] += gap[MWF_TRANSLATION * MWF_LANES + i];
        slots[MWF_SCALE * MWF_LANES + i] += gap[MWF_SCALE * MWF_LANES + i];
    }
    const float(*turn)[MWF_LANES] = (const float(*)[MWF_LANES])gap + MWF_ROTATION;
    float(*q)[MWF_LANES] = (float(*)[MWF_LANES])slots + MWF_ROTATION;
    float sum[4][MWF_LANES];
    float squares[MWF_LANES];
    for (size_t i = 0; i < MWF_LANES; i++) {
        float x = turn[0][i];
        float y = turn[1][i];
        float z = turn[2][i];
        float w = turn[3][i] + 1;
        sum[0][i] = w * q[0][i] + x * q[3][i] + y * q[2][i] - z * q[1][i];
        sum[1][i] = w * q[1][i] - x * q[2][i] + y * q[3][i] + z * q[0][i];
        sum[2][i] = w * q[2][i] + x * q[1][i] - y * q[0][i] + z * q[3][i];
        sum[3][i] = w * q[3][i] - x * q[0][i] - y * q[1][i] - z * q[2][i];
        squares[i] = x * x + y * y + z * z + w * w;
    }
    /* A turn can shrink to nothing on its way, if it is very fast. The joint then stays as it is.
     */
    float scales[MWF_LANES];
    float keeps[MWF_LANES];
    for (size_t i = 0; i < MWF_LANES; i++) {
        bool is_turn = squares[i] >= FLT_MIN && squares[i] <= FLT_MAX;
        scales[i] = is_turn ? 1 / sqrtf(squares[i]) : 0;
        keeps[i] = is_turn ? 0 : 1;
    }
    for (size_t k = 0; k < 4; k++)
        for (size_t i = 0; i < MWF_LANES; i++)
            q[k][i] = sum[k][i] * scales[i] + q[k][i] * keeps[i];
}

void mw_transition_apply(const mw_transition *transition, double seconds, mw_pose *pose) {
    pose->stage = MW_STAGE_LOCAL;
    if (seconds >= transition->duration_seconds)
        return;
    mw_decay left = mw_decay_at(seconds, transition->duration_seconds);
    const float *values = transition->gap.values;
    const float *rates = transition->gap.rates;
    uint32_t first_morph = mwf_morph_slot(transition->joint_count, 0);
    for (size_t first = 0; first < first_morph; first += MWF_POSE_BLOCK_SLOTS) {
        float gap[MWF_POSE_BLOCK_SLOTS];
        for (size_t i = 0; i < MWF_POSE_BLOCK_SLOTS; i++)
            gap[i] = left.of_value * values[first + i] + left.of_rate * rates[first + i];
        add_block(gap, pose->slots + first);
    }
    for (uint32_t slot = first_morph; slot < first_morph + transition->morph_count; slot++)
        pose->slots[slot] += left.of_value * values[slot] + left.of_rate * rates[slot];
}

mw_status mw_pose_apply_transition(mw_pose *pose, const mw_transition *transition, double seconds,
                                   mw_error *error) {
    mw_status status = check_pose(transition, pose, error);
    if (status != MW_OK)
        return status;
    if (!(seconds >= 0))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the time is %g seconds; it counts up from the transition's beginning",
                       seconds);
    mw_transition_apply(transition, seconds, pose);
    return MW_OK;
}
