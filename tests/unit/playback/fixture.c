#include "tests/unit/playback/fixture.h"

#define INTERVALS 16

scene_root_sample turn_at(double seconds, bool z_up) {
    double yaw = TURN_RADIANS_PER_SECOND * seconds;
    double ahead = TURN_RADIUS * sin(yaw);
    double aside = TURN_RADIUS * (1 - cos(yaw));
    double rise = TURN_RISE_PER_SECOND * seconds;
    return (scene_root_sample){
        z_up ? vec3d_make(ahead, aside, rise) : vec3d_make(aside, rise, ahead), yaw};
}

static void set_events(scene *source, uint32_t clip, const scene_event *events, uint32_t count) {
    source->clips[clip].event_count = count;
    source->clips[clip].events = arena_copy(&source->memory, events, count, sizeof *events);
}

rig *stage_draft(scene_space space) {
    static const double durations[CLIPS] = {1, 0.5, 2, 1};
    rig *made = rig_draft(&(rig_options){.seed = 5,
                                         .joint_count = JOINTS,
                                         .morph_count = MORPHS,
                                         .clip_count = CLIPS,
                                         .frame_count = INTERVALS + 1,
                                         .scale = RIG_NON_UNIFORM,
                                         .loops = true,
                                         .extras = true});
    scene *source = &made->source;
    source->space = space;
    for (uint32_t i = 0; i < CLIPS; i++) {
        scene_clip *clip = &source->clips[i];
        clip->duration_seconds = durations[i];
        clip->frames_per_second = INTERVALS / durations[i];
        for (uint32_t frame = 0; frame <= INTERVALS; frame++) {
            double seconds = scene_frame_seconds(clip, frame);
            scene_root_sample straight = {vec3d_make(0, 0, (i == JOG ? 3 : 1) * seconds), 0};
            clip->root_samples[frame] = i == TURN ? turn_at(seconds, space.z_up) : straight;
        }
    }
    source->clips[NOD].root_samples = NULL;
    source->clips[TURN].event_count = 0;
    set_events(source, WALK,
               (scene_event[]){{"a", .time_seconds = 0},
                               {"b", .time_seconds = 0.25},
                               {"c", .time_seconds = 0.75},
                               {"d", .time_seconds = 1}},
               4);
    set_events(source, JOG,
               (scene_event[]){{"x", .time_seconds = 0.125}, {"y", .time_seconds = 0.375}}, 2);
    set_events(source, NOD, (scene_event[]){{"n", .time_seconds = 0.5}}, 1);
    return made;
}

stage *stage_create(rig *made) {
    rig_bake(made);
    stage *at = ARENA_NEW(&made->source.memory, stage, 1);
    at->made = made;
    at->asset = made->asset;
    at->pose = rig_pose(made, made->asset);
    at->scratch[0] = rig_pose(made, made->asset);
    at->scratch[1] = rig_pose(made, made->asset);
    /* Nothing may depend on what the memory held. */
    memset(&at->animator, 0xA5, sizeof at->animator);
    assert_ok(mw_animator_init(&at->animator, at->asset, NULL));
    return at;
}

void stage_destroy(stage *at) {
    rig_destroy(at->made);
}

int stage_set_up(void **state) {
    stage *at = stage_create(stage_draft((scene_space){0}));
    *state = at;
    return mw_asset_get_info(at->asset)->joint_count != JOINTS;
}

int stage_tear_down(void **state) {
    stage_destroy(*state);
    return 0;
}

void stage_play(stage *at, mw_play_options options) {
    options.struct_size = sizeof options;
    assert_ok(mw_animator_play(&at->animator, &options, NULL));
}

mw_motion stage_advance(stage *at, double seconds) {
    mw_motion motion;
    assert_ok(mw_animator_advance(&at->animator, seconds, NULL, NULL, &motion, NULL));
    return motion;
}

mw_layer_state stage_read_layer(const stage *at, uint32_t layer) {
    mw_layer_state state = {.struct_size = sizeof state};
    assert_ok(mw_animator_read_layer(&at->animator, layer, &state, NULL));
    return state;
}

transform local_of(const mw_pose *pose, uint32_t joint) {
    mw_transform local;
    assert_ok(mw_pose_get_local(pose, joint, &local, NULL));
    const float *q = local.rotation;
    return (transform){vec3d_from_floats(local.translation),
                       {{q[0], q[1], q[2], q[3]}},
                       vec3d_from_floats(local.scale)};
}

figure figure_of(const mw_pose *pose) {
    figure result;
    for (uint32_t i = 0; i < JOINTS; i++)
        result.joints[i] = local_of(pose, i);
    for (uint32_t i = 0; i < MORPHS; i++)
        result.morphs[i] = mw_pose_get_morph_weights(pose)[i];
    return result;
}

figure figure_sample(stage *at, uint32_t clip, double seconds) {
    mw_pose *pose = at->scratch[1];
    assert_ok(clip == MW_NONE ? mw_pose_set_rest(pose, NULL)
                              : mw_pose_sample(pose, clip, seconds, NULL));
    return figure_of(pose);
}

figure figure_evaluate(stage *at, double ahead_seconds) {
    assert_ok(mw_animator_evaluate(&at->animator, ahead_seconds, at->pose, at->scratch, NULL));
    return figure_of(at->pose);
}

static transform mean_of(const transform *terms, const double *weights, uint32_t count) {
    transform sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        double side = quatd_dot(terms[0].rotation, terms[i].rotation) < 0 ? -1 : 1;
        sum.translation = vec3d_add_scaled(sum.translation, terms[i].translation, weights[i]);
        sum.rotation = quatd_add_scaled(sum.rotation, terms[i].rotation, side * weights[i]);
        sum.scale = vec3d_add_scaled(sum.scale, terms[i].scale, weights[i]);
    }
    sum.rotation = quatd_normalize(sum.rotation);
    return sum;
}

figure figure_blend(const figure *figures, const double *weights, uint32_t count) {
    figure result = {0};
    transform terms[32] = {0};
    require(count <= COUNT_OF(terms), "too many figures");
    for (uint32_t joint = 0; joint < JOINTS; joint++) {
        for (uint32_t i = 0; i < count; i++)
            terms[i] = figures[i].joints[joint];
        result.joints[joint] = mean_of(terms, weights, count);
    }
    for (uint32_t morph = 0; morph < MORPHS; morph++)
        for (uint32_t i = 0; i < count; i++)
            result.morphs[morph] += weights[i] * figures[i].morphs[morph];
    return result;
}

static transform with_difference(transform base, transform source, transform reference) {
    base.rotation = quatd_multiply(
        quatd_multiply(base.rotation, quatd_conjugate(reference.rotation)), source.rotation);
    for (int axis = 0; axis < 3; axis++) {
        base.translation.at[axis] += source.translation.at[axis] - reference.translation.at[axis];
        base.scale.at[axis] *= source.scale.at[axis] / reference.scale.at[axis];
    }
    return base;
}

/* An additive layer is taken as an ordinary one, towards the pose with the whole difference. */
figure figure_layer(figure under, figure over, const figure *reference, double weight,
                    const mw_mask *mask) {
    for (uint32_t i = 0; i < JOINTS; i++) {
        double share = weight * (mask ? mask->joint_weights[i] : 1);
        transform ends[] = {under.joints[i], over.joints[i]};
        if (reference)
            ends[1] = with_difference(ends[0], ends[1], reference->joints[i]);
        under.joints[i] = mean_of(ends, (double[]){1 - share, share}, 2);
    }
    for (uint32_t i = 0; i < MORPHS && (!mask || mask->morph_weights); i++) {
        double share = weight * (mask ? mask->morph_weights[i] : 1);
        under.morphs[i] += share * (over.morphs[i] - (reference ? reference : &under)->morphs[i]);
    }
    return under;
}

/* Unlike fmax, this keeps a NaN. */
static double worse(double worst, double difference) {
    return isnan(worst) || fabs(difference) <= worst ? worst : fabs(difference);
}

double figure_distance(figure a, figure b) {
    double worst = 0;
    for (uint32_t i = 0; i < JOINTS; i++) {
        const transform *left = &a.joints[i];
        const transform *right = &b.joints[i];
        double side = quatd_dot(left->rotation, right->rotation) < 0 ? -1 : 1;
        for (int k = 0; k < 4; k++)
            worst = worse(worst, left->rotation.at[k] - side * right->rotation.at[k]);
        for (int k = 0; k < 3; k++) {
            worst = worse(worst, left->translation.at[k] - right->translation.at[k]);
            worst = worse(worst, left->scale.at[k] - right->scale.at[k]);
        }
    }
    for (uint32_t i = 0; i < MORPHS; i++)
        worst = worse(worst, a.morphs[i] - b.morphs[i]);
    return worst;
}
