#include "distant.h"

#include "fail.h"

/* How much nearer an actor must come to return, so that one on the border does not flicker. */
#define RETURN_PART 0.9f

void distant_start(const world *stage, actor *one, float phase) {
    mw_play_options play = gait_describe_idle(stage->model, phase, 0);
    *one = (actor){.stature = 1, .pace = PACE_IDLE, .is_distant = true};
    if (play.clip != MW_NONE)
        CHECK(mw_gpu_instance_play(&one->on_gpu, stage->model->gpu, &play, stage->time_seconds,
                                   &error));
}

static bool is_far(const world *stage, uint32_t index) {
    if (!world_uses_clips(stage) || index == stage->walkers.selected)
        return false;
    vec3s chest = ground_point(stage->extras.hill_meters, stage->walkers.all[index].position, 1);
    float border = stage->clip_meters * (stage->actors[index].is_distant ? RETURN_PART : 1);
    return glms_vec3_distance(chest, stage->view.eye) > border;
}

static bool is_fading(const world *stage, const actor *one) {
    mw_layer_state state = {.struct_size = sizeof state};
    CHECK(
        mw_gpu_instance_read(&one->on_gpu, stage->model->gpu, stage->time_seconds, &state, &error));
    return state.share < 1;
}

void distant_recall(world *stage, uint32_t index) {
    actor *one = &stage->actors[index];
    world_join_crowd(stage, index);
    mw_animator *animator = mw_crowd_get_animator(stage->crowd, one->instance);
    if (is_fading(stage, one)) {
        gait_start(stage->model, animator, 0);
        one->pace = PACE_IDLE;
    } else {
        CHECK(mw_gpu_instance_to_animator(&one->on_gpu, stage->model->gpu, animator,
                                          stage->time_seconds, &error));
    }
}

static void steer_on_gpu(const world *stage, actor *one, float speed) {
    const character *model = stage->model;
    pace wanted = gait_choose_pace(model, speed, one->pace);
    if (wanted != one->pace && !is_fading(stage, one)) {
        mw_play_options play = gait_describe_pace(model, one->pace, wanted);
        CHECK(mw_gpu_instance_play(&one->on_gpu, model->gpu, &play, stage->time_seconds, &error));
        one->pace = wanted;
    }
    if (one->pace != PACE_IDLE)
        CHECK(mw_gpu_instance_set_speed(&one->on_gpu, model->gpu,
                                        gait_get_tempo(model, one->pace, speed),
                                        stage->time_seconds, &error));
}

/* Keeps the animator to one clip, and leaves the crowd once that is all that shows. */
static void steer_to_leave(world *stage, actor *one, float speed) {
    const character *model = stage->model;
    mw_animator *animator = mw_crowd_get_animator(stage->crowd, one->instance);
    if (one->pace == PACE_BLENDED && !one->is_moving)
        one->pace = PACE_IDLE;
    pace wanted = gait_choose_pace(model, speed, one->pace);
    if (wanted != one->pace) {
        mw_play_options play = gait_describe_pace(model, one->pace, wanted);
        CHECK(mw_animator_play(animator, &play, &error));
        one->pace = wanted;
    }
    if (one->pace != PACE_IDLE)
        CHECK(mw_animator_set_speed(animator, 0, gait_get_tempo(model, one->pace, speed), &error));
    mw_error reason;
    mw_status status = mw_gpu_instance_from_animator(&one->on_gpu, model->gpu, animator,
                                                     stage->time_seconds, &reason);
    if (status == MW_OK)
        world_leave_crowd(stage, one);
    else if (status != MW_ERROR_STATE)
        fail("%s", reason.message);
}

bool distant_steer(world *stage, uint32_t index) {
    actor *one = &stage->actors[index];
    float speed = stage->walkers.all[index].speed;
    bool belongs_on_gpu = is_far(stage, index);
    if (one->is_distant && !belongs_on_gpu && stage->posed_count < MAX_MODELS &&
        !is_fading(stage, one))
        distant_recall(stage, index);
    if (one->is_distant) {
        steer_on_gpu(stage, one, speed);
        return true;
    }
    if (belongs_on_gpu) {
        steer_to_leave(stage, one, speed);
    } else if (one->pace != PACE_BLENDED) {
        one->is_moving = one->pace != PACE_IDLE;
        one->pace = PACE_BLENDED;
        if (one->is_moving)
            gait_resume(stage->model, mw_crowd_get_animator(stage->crowd, one->instance));
    }
    return belongs_on_gpu;
}
