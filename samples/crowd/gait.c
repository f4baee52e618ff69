#include "gait.h"

#include "fail.h"

#define FADE_SECONDS 0.25f

/* As parts of the walk's own speed. The gap between them stops a shuffle from flickering. */
#define START_PACE 0.35f
#define STOP_PACE 0.2f

mw_play_options gait_describe_idle(const character *model, float phase, float fade_seconds) {
    const mw_clip_info *idle = mw_asset_get_clip(model->asset, model->idle_clip);
    double duration = idle ? idle->duration_seconds : 0;
    /* A character with no idle of its own holds the first frame of its walk. */
    bool is_stride = model->idle_clip == model->walk.clip || model->idle_clip == model->jog.clip;
    return (mw_play_options){.struct_size = sizeof(mw_play_options),
                             .clip = model->idle_clip,
                             .time_seconds = is_stride ? 0 : phase * duration,
                             .fade_seconds = fade_seconds,
                             .flags = is_stride ? MW_PLAY_PAUSED : 0};
}

static void play_idle(const character *model, mw_animator *animator, float phase, float fade) {
    mw_play_options play = gait_describe_idle(model, phase, fade);
    if (play.clip != MW_NONE)
        CHECK(mw_animator_play(animator, &play, &error));
}

void gait_start(const character *model, mw_animator *animator, float phase) {
    play_idle(model, animator, phase, 0);
}

/* The walk and the jog play in step, so that the feet of one land with those of the other. The idle
 * has no steps to match, and so it is faded to. */
void gait_steer(const character *model, mw_animator *animator, float speed, bool *is_moving) {
    const stride *walk = &model->walk;
    const stride *jog = &model->jog;
    if (walk->clip == MW_NONE)
        return;
    bool was_moving = *is_moving;
    *is_moving = speed > walk->speed * (was_moving ? STOP_PACE : START_PACE);
    if (!*is_moving) {
        if (was_moving)
            play_idle(model, animator, 0, FADE_SECONDS);
        return;
    }
    float haste = 0;
    if (jog->speed > walk->speed)
        haste = glm_clamp_zo(glm_percent(walk->speed, jog->speed, speed));
    const mw_clip_weight clips[] = {{walk->clip, 1 - haste}, {jog->clip, haste}};
    if (was_moving) {
        CHECK(mw_animator_set_blend(animator, 0, clips, 2, &error));
    } else {
        mw_play_options play = {.struct_size = sizeof play, .fade_seconds = FADE_SECONDS};
        CHECK(mw_animator_play_blend(animator, &play, clips, 2, &error));
    }
    /* Playing faster or slower makes up the rest of the speed, and the feet keep their grip. */
    float meters = glm_lerp(walk->speed * walk->seconds, jog->speed * jog->seconds, haste);
    float seconds = glm_lerp(walk->seconds, jog->seconds, haste);
    CHECK(mw_animator_set_speed(animator, 0, speed * seconds / meters, &error));
}

void gait_take_step(const character *model, const mw_motion *motion, float seconds, walker *one) {
    vec3s step = {{0, 0, one->speed * seconds}};
    float turn = 0;
    if (motion && model->has_root_motion) {
        const float *moved = motion->translation;
        step = glms_mat4_mulv3(model->to_stage, (vec3s){{moved[0], moved[1], moved[2]}}, 0);
        turn =
            model->info->flags & MW_ASSET_LEFT_HANDED ? -motion->yaw_radians : motion->yaw_radians;
    }
    one->step = glms_vec2_rotate((vec2s){{step.x, step.z}}, -one->heading);
    one->heading += turn;
}

pace gait_choose_pace(const character *model, float speed, pace now) {
    float least = model->walk.speed * (now == PACE_IDLE ? START_PACE : STOP_PACE);
    if (model->walk.clip == MW_NONE || speed <= least)
        return PACE_IDLE;
    float border = glm_lerp(model->walk.speed, model->jog.speed, now == PACE_JOG ? 0.4f : 0.6f);
    return model->jog.speed > model->walk.speed && speed > border ? PACE_JOG : PACE_WALK;
}

mw_play_options gait_describe_pace(const character *model, pace now, pace wanted) {
    if (wanted == PACE_IDLE)
        return gait_describe_idle(model, 0, FADE_SECONDS);
    return (mw_play_options){.struct_size = sizeof(mw_play_options),
                             .clip = wanted == PACE_JOG ? model->jog.clip : model->walk.clip,
                             .fade_seconds = FADE_SECONDS,
                             .flags = now == PACE_IDLE ? 0 : MW_PLAY_MATCH_PHASE};
}

float gait_get_tempo(const character *model, pace now, float speed) {
    return speed / (now == PACE_JOG ? model->jog.speed : model->walk.speed);
}

void gait_resume(const character *model, mw_animator *animator) {
    mw_play_options play = gait_describe_pace(model, PACE_BLENDED, PACE_WALK);
    CHECK(mw_animator_play(animator, &play, &error));
}
