/* What a transition holds. The idea is David Bollo's inertialization (GDC 2018); the curve here is
 * a quartic that serves every number alike. */
#ifndef MW_TRANSITION_TRANSITION_H
#define MW_TRANSITION_TRANSITION_H

#include "runtime/pose/pose.h"

#include <marrow/transition.h>

/* Two arrays of slots. */
typedef struct mw_moving_slots {
    float *values;
    float *rates; /* a second */
} mw_moving_slots;

typedef struct mw_curve_gap {
    uint32_t name_hash;
    float value;
    float rate;
} mw_curve_gap;

struct mw_transition {
    uint64_t skeleton_hash;
    uint32_t joint_count;
    uint32_t morph_count;
    float meters_per_unit;
    uint32_t axes;
    uint32_t slot_count;
    float duration_seconds;
    /* Old less new. For a rotation, the turn from new to old, less the identity. */
    mw_moving_slots gap;
    mw_moving_slots old; /* only while one is being begun, when the last gap may still be in use */
    float *spare;        /* likewise */
    uint32_t curve_count;
    mw_curve_gap curves[MW_MAX_TRANSITION_CURVES];
};

/* How much of a gap's value, and of its rate, is left. Both end with no velocity or acceleration.
 */
typedef struct mw_decay {
    float of_value;
    float of_rate;
} mw_decay;

static inline mw_decay mw_decay_at(double seconds, double duration_seconds) {
    if (seconds >= duration_seconds)
        return (mw_decay){0, 0};
    double done = seconds / duration_seconds;
    double fall = (1 - done) * (1 - done) * (1 - done);
    return (mw_decay){(float)(fall * (1 + 3 * done)), (float)(fall * seconds)};
}

/* The integral of `of_value`, from the beginning. */
static inline double mw_decay_sum(double seconds, double duration_seconds) {
    double done = seconds < duration_seconds ? seconds / duration_seconds : 1;
    return duration_seconds * done * (1 + done * done * (-2 + done * (2 - 0.6 * done)));
}

/* Saved animators hold a hash of this, so its bits stay where they are. */
static inline uint32_t mw_axes_of(const mw_asset *asset) {
    return (asset->info.flags & (MW_ASSET_Z_UP | MW_ASSET_LEFT_HANDED)) |
           (asset->file_info->flags & 3 * MWF_INFO_QUARTER_TURN);
}

static inline bool mw_transition_fits(const mw_transition *transition, const mw_asset *asset) {
    return transition->skeleton_hash == asset->info.skeleton_hash &&
           transition->joint_count == asset->info.joint_count &&
           transition->morph_count == asset->info.morph_count &&
           transition->meters_per_unit == asset->info.meters_per_unit &&
           transition->axes == mw_axes_of(asset);
}

/* Each is MW_OK or says what is wrong. */
mw_status mw_check_transition(const mw_transition *transition, const mw_asset *asset,
                              mw_error *error);
mw_status mw_check_moving_pose(const mw_transition *transition, const mw_moving_pose *moving,
                               mw_error *error);
mw_status mw_check_transition_seconds(float duration_seconds, mw_error *error);

/* Copies a checked pose, and works out its rates. */
void mw_transition_capture(const mw_transition *transition, const mw_moving_pose *moving,
                           mw_moving_slots to);

/* Overwrites `slots` with how fast each goes to there from `from`. */
void mw_transition_find_rates(const mw_transition *transition, const float *from, float *slots,
                              double seconds);

/* With the old pose in `old` and the new one in `gap`, leaves the gap there, and no curves. */
void mw_transition_subtract(mw_transition *transition, float duration_seconds);

void mw_transition_apply(const mw_transition *transition, double seconds, mw_pose *pose);

#endif
