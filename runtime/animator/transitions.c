/* Beginning a transition on an animator. Velocities are measured by playing a copy a little way on.
 */
#include "runtime/animator/playback.h"
#include "runtime/animator/saved.h"
#include "runtime/transition/transition.h"

#include <marrow/curve.h>

/* Well within a frame of a clip, and long enough for rounding not to show. */
#define STEP_SECONDS (1.0 / 1440)
#define MOMENT_COUNT 4

/* An animator now, and after each of three steps. */
typedef struct outlook {
    mw_playback moments[MOMENT_COUNT];
    mw_root_delta motion; /* over the first step */
} outlook;

static void look_ahead(const mw_playback *state, outlook *ahead) {
    ahead->motion = (mw_root_delta){{0, 0, 0}, 0};
    mw_playback_copy(&ahead->moments[0], state);
    for (int i = 1; i < MOMENT_COUNT; i++) {
        mw_playback_copy(&ahead->moments[i], &ahead->moments[i - 1]);
        mw_playback_advance(&ahead->moments[i], STEP_SECONDS, i == 1 ? &ahead->motion : NULL);
    }
}

/* A stepped key or a loop's seam within a step would pass for a huge velocity. It lies in only one
 * of three steps, so their median leaves it out. */
static float median(float first, float second, float third) {
    return fmaxf(fminf(first, second), fminf(fmaxf(first, second), third));
}

static void capture(const outlook *ahead, const mw_transition *transition, mw_moving_slots to,
                    mw_pose *const poses[3]) {
    float *const moments[MOMENT_COUNT] = {to.values, to.rates, transition->spare, poses[0]->slots};
    for (int i = 0; i < MOMENT_COUNT; i++) {
        mw_playback_compose(&ahead->moments[i], poses[0], poses + 1);
        memmove(moments[i], poses[0]->slots, transition->slot_count * sizeof(float));
        if (i > 0)
            mw_transition_find_rates(transition, to.values, moments[i], STEP_SECONDS);
    }
    for (uint32_t slot = 0; slot < transition->slot_count; slot++)
        to.rates[slot] = median(moments[1][slot], moments[2][slot] - moments[1][slot],
                                moments[3][slot] - moments[2][slot]);
    mw_pose_set_rest(poses[0], NULL);
}

typedef struct curve_list {
    uint32_t count;
    mw_curve_gap gaps[MW_MAX_TRANSITION_CURVES];
} curve_list;

static mw_curve_gap measure_curve(const outlook *ahead, const char *name) {
    double values[MOMENT_COUNT];
    for (int i = 0; i < MOMENT_COUNT; i++)
        values[i] = mw_playback_get_curve(&ahead->moments[i], name);
    float step = median((float)(values[1] - values[0]), (float)(values[2] - values[1]),
                        (float)(values[3] - values[2]));
    return (mw_curve_gap){mw_hash_name(name), (float)values[0], (float)(step / STEP_SECONDS)};
}

static bool wants_curve(const curve_list *list, uint32_t name_hash) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->gaps[i].name_hash == name_hash)
            return false;
    return list->count < MW_MAX_TRANSITION_CURVES;
}

/* Adds the curves of the clips that `state` plays. */
static void add_curves(const mw_playback *state, const outlook *old, const outlook *new,
                       curve_list *list) {
    for (const mw_play *play = state->plays; play < state->plays + state->play_count; play++)
        for (uint32_t k = 0; k < play->clip_count; k++) {
            const char *name;
            for (uint32_t i = 0;
                 (name = mw_clip_get_curve_name(state->asset, play->clips[k].clip, i)); i++) {
                if (!wants_curve(list, mw_hash_name(name)))
                    continue;
                mw_curve_gap from = measure_curve(old, name);
                mw_curve_gap to = measure_curve(new, name);
                list->gaps[list->count++] =
                    (mw_curve_gap){from.name_hash, from.value - to.value, from.rate - to.rate};
            }
        }
}

/* Adds those that no clip has any longer, but an interrupted transition still does. */
static void add_dying_curves(const mw_transition_play *old, curve_list *list) {
    mw_decay now = mw_decay_at(old->seconds, old->duration_seconds);
    mw_decay next = mw_decay_at(old->seconds + STEP_SECONDS, old->duration_seconds);
    for (uint32_t i = 0; i < old->gap->curve_count; i++) {
        mw_curve_gap gap = old->gap->curves[i];
        float value = now.of_value * gap.value + now.of_rate * gap.rate;
        float later = next.of_value * gap.value + next.of_rate * gap.rate;
        if (wants_curve(list, gap.name_hash))
            list->gaps[list->count++] =
                (mw_curve_gap){gap.name_hash, value, (float)((later - value) / STEP_SECONDS)};
    }
}

static mw_status check_arguments(const mw_animator *animator, float duration_seconds,
                                 const mw_transition *transition, mw_pose *const scratch[3],
                                 mw_error *error) {
    const mw_playback *state = mw_playback_of(animator);
    mw_status status = mw_check_animator(animator, error);
    if (status == MW_OK)
        status = mw_playback_check_poses(state, scratch ? scratch[0] : NULL,
                                         scratch ? scratch + 1 : NULL, error);
    if (status == MW_OK)
        status = mw_check_transition(transition, state->asset, error);
    if (status == MW_OK)
        status = mw_playback_check_step(state, STEP_SECONDS, false, true, error);
    return status == MW_OK ? mw_check_transition_seconds(duration_seconds, error) : status;
}

/* What the animator shows without a transition. */
static void look_past_transition(mw_playback *state, outlook *ahead) {
    state->has_transition = false;
    mw_playback_settle(state);
    look_ahead(state, ahead);
}

/* The old pose has been captured. */
static void begin(mw_playback *state, const outlook *new, float duration_seconds,
                  mw_transition *transition, mw_pose *const scratch[3]) {
    capture(new, transition, transition->gap, scratch);
    mw_transition_subtract(transition, duration_seconds);
    state->transition = (mw_transition_play){
        .gap = transition, .apply = mw_transition_apply, .duration_seconds = duration_seconds};
    state->has_transition = duration_seconds > 0;
    mw_playback_settle(state);
}

mw_status mw_animator_transition_from(mw_animator *animator, const mw_animator *before,
                                      float duration_seconds, mw_transition *transition,
                                      mw_pose *const scratch[3], mw_error *error) {
    mw_status status = check_arguments(animator, duration_seconds, transition, scratch, error);
    if (status == MW_OK)
        status = check_arguments(before, duration_seconds, transition, scratch, error);
    if (status != MW_OK)
        return status;
    mw_playback *state = mw_playback_of(animator);
    outlook old;
    outlook new;
    look_ahead(mw_playback_of(before), &old);
    look_past_transition(state, &new);
    curve_list curves = {0};
    add_curves(old.moments, &old, &new, &curves);
    add_curves(new.moments, &old, &new, &curves);
    if (old.moments->has_transition)
        add_dying_curves(&old.moments->transition, &curves);
    capture(&old, transition, transition->old, scratch);

    begin(state, &new, duration_seconds, transition, scratch);
    transition->curve_count = curves.count;
    memcpy(transition->curves, curves.gaps, sizeof curves.gaps);
    mw_root_delta gap = mw_root_delta_add(old.motion, new.motion, -1);
    gap = mw_root_delta_add((mw_root_delta){{0, 0, 0}, 0}, gap, 1 / STEP_SECONDS);
    state->transition.velocity = mw_root_delta_to_motion(&gap);
    return MW_OK;
}

mw_status mw_animator_transition_from_pose(mw_animator *animator, const mw_moving_pose *from,
                                           float duration_seconds, mw_transition *transition,
                                           mw_pose *const scratch[3], mw_error *error) {
    mw_status status = check_arguments(animator, duration_seconds, transition, scratch, error);
    if (status == MW_OK)
        status = mw_check_moving_pose(transition, from, error);
    if (status != MW_OK)
        return status;
    mw_transition_capture(transition, from, transition->old);
    outlook new;
    look_past_transition(mw_playback_of(animator), &new);
    begin(mw_playback_of(animator), &new, duration_seconds, transition, scratch);
    return MW_OK;
}

const mw_transition *mw_animator_get_transition(const mw_animator *animator) {
    const mw_playback *state = mw_playback_of(animator);
    return state && state->has_transition ? state->transition.gap : NULL;
}
