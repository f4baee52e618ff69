/* What is shown between frames: an even pace, steps that stay steps, and a bound that is measured,
 * mended and reported. */
#include "runtime/asset/asset.h"
#include "tests/support/rig_measure.h"
#include "tools/verify/verify.h"

#include <marrow/blend.h>

#define TOLERANCE 1e-4

static quatd turn_about(vec3d axis, double degrees) {
    double half = degrees * PI / 360;
    axis = vec3d_scale(vec3d_normalize(axis), sin(half));
    return (quatd){{axis.x, axis.y, axis.z, cos(half)}};
}

static quatd steady_turn(double degrees_a_frame, double frame) {
    return turn_about(vec3d_make(1, 2, -2), degrees_a_frame * frame);
}

static rig *draft_turning(double degrees_a_frame, uint32_t frame_count) {
    rig *made = rig_draft(&(rig_options){
        .joint_count = 2, .frame_count = frame_count, .bake.tolerance_meters = TOLERANCE});
    scene_track *track = &made->source.clips[0].tracks[0];
    for (uint32_t frame = 0; frame < frame_count; frame++)
        track->samples[frame].rotation = steady_turn(degrees_a_frame, frame);
    return made;
}

static quatd root_rotation(mw_pose *pose, double frame) {
    mw_transform local;
    assert_ok(mw_pose_sample(pose, 0, frame / 30, NULL));
    assert_ok(mw_pose_get_local(pose, 0, &local, NULL));
    const float *at = local.rotation;
    return quatd_normalize((quatd){{at[0], at[1], at[2], at[3]}});
}

/* Short clips store a turn in three channels, and long ones spin, which takes four. */
static void a_joint_turns_at_an_even_pace_however_fast(void **state) {
    (void)state;
    static const double speeds[] = {3, 20, 60, 119, 179};
    for (size_t i = 0; i < 2 * COUNT_OF(speeds); i++) {
        uint32_t frame_count = i % 2 ? 70 : 4;
        rig *made = draft_turning(speeds[i / 2], frame_count);
        rig_bake(made);
        assert_int_equal(mw_asset_get_clip(made->asset, 0)->frame_count, frame_count);
        FOR_EACH_ISA(isa) {
            mw_asset *asset = rig_open(made, isa);
            mw_pose *pose = rig_pose(made, asset);
            for (uint32_t step = 0; step <= 8 * (frame_count - 1); step++) {
                quatd exact = steady_turn(speeds[i / 2], step / 8.0);
                assert_near(quatd_radians_between(root_rotation(pose, step / 8.0), exact), 0, 4e-4);
            }
            mw_asset_close(asset);
        }
        rig_destroy(made);
    }
}

/* Between its own two frames, whatever their rounding, the sampler is nearly as exact as floats. */
static void the_sampler_agrees_with_trigonometry_up_to_half_a_turn(void **state) {
    (void)state;
    for (uint32_t degrees = 19; degrees < 180; degrees += 20) {
        rig *made = draft_turning(degrees, 3);
        rig_bake(made);
        FOR_EACH_ISA(isa) {
            mw_asset *asset = rig_open(made, isa);
            mw_pose *pose = rig_pose(made, asset);
            quatd from = root_rotation(pose, 0);
            quatd to = root_rotation(pose, 1);
            for (uint32_t step = 1; step < 20; step++)
                assert_near(quatd_radians_between(root_rotation(pose, step / 20.0),
                                                  quatd_slerp(from, to, step / 20.0)),
                            0, degrees < 120 ? 1e-6 : 1e-5);
            mw_asset_close(asset);
        }
        rig_destroy(made);
    }
}

static void a_held_turn_stays_a_step_among_others_that_glide(void **state) {
    (void)state;
    rig *made = draft_turning(40, 9);
    scene_track *track = &made->source.clips[0].tracks[0];
    track->holds = ARENA_NEW(&made->source.memory, uint8_t, track->sample_count);
    for (uint32_t frame = 1; frame < track->sample_count; frame += 2)
        track->holds[frame] = SCENE_HOLD_ROTATION;
    rig_bake(made);
    FOR_EACH_ISA(isa) {
        mw_asset *asset = rig_open(made, isa);
        mw_pose *pose = rig_pose(made, asset);
        for (uint32_t frame = 0; frame < 8; frame++)
            assert_near(quatd_radians_between(root_rotation(pose, frame + 0.8),
                                              steady_turn(40, frame + (frame % 2 ? 0 : 0.8))),
                        0, 4e-4);
        mw_asset_close(asset);
    }
    rig_destroy(made);
}

static bool uses_lines(const rig *made) {
    return made->asset->clips[0].record->flags & MWF_CLIP_LINES;
}

static void only_a_slow_clip_is_played_on_lines(void **state) {
    (void)state;
    for (int is_slow = 0; is_slow < 2; is_slow++) {
        rig *made = draft_turning(is_slow ? 0.2 : 20, 10);
        scene_track *other = &made->source.clips[0].tracks[1];
        for (uint32_t frame = 1; frame < other->sample_count; frame++)
            other->samples[frame] = other->samples[0];
        rig_bake(made);
        assert_int_equal(uses_lines(made), is_slow);
        assert_near(rig_measure_between(made, made->asset, 0, 1), 0, 2 * TOLERANCE);
        rig_destroy(made);
    }
}

/* The child undoes its parent's scale, which the runtime does by dividing it out of the child's. */
static rig *draft_compensated(bool is_held) {
    rig *made = rig_draft(&(rig_options){.joint_count = 2,
                                         .frame_count = 6,
                                         .last_interval = 0.6,
                                         .morph_count = 1,
                                         .extras = true,
                                         .bake.tolerance_meters = TOLERANCE});
    made->source.nodes[1].inheritance = SCENE_INHERIT_WITHOUT_PARENT;
    scene_track *parent = &made->source.clips[0].tracks[0];
    parent->holds = ARENA_NEW(&made->source.memory, uint8_t, parent->sample_count);
    for (uint32_t frame = 0; frame < parent->sample_count; frame++) {
        parent->samples[frame].scale = vec3d_scale(vec3d_make(1, 1, 1), frame % 2 ? 1.2 : 1);
        parent->holds[frame] = is_held ? SCENE_HOLD_SCALE : 0;
    }
    return made;
}

static void a_clip_gets_more_frames_where_keys_alone_cannot_follow_it(void **state) {
    (void)state;
    rig *made = draft_compensated(false);
    rig_bake(made);
    const mw_clip_info *clip = mw_asset_get_clip(made->asset, 0);
    assert_true(clip->frames_per_second > 30);
    assert_near(clip->duration_seconds, 4.6 / 30, 1e-9);
    assert_null(report_find(&made->log, REPORT_WARNING, "between frames"));
    assert_near(rig_measure_clip(made, made->asset, 0), 0, TOLERANCE);
    assert_near(rig_measure_between(made, made->asset, 0, 1), 0, 2 * TOLERANCE);
    /* This compares the root motion too. */
    verify_worst worst[2];
    assert_true(verify_asset(made->asset, &made->source, worst, &made->log));
    rig_destroy(made);
}

static void a_rate_that_was_asked_for_is_kept_with_a_warning(void **state) {
    (void)state;
    rig *made = draft_compensated(false);
    made->bake.keeps_rates = true;
    rig_bake(made);
    assert_int_equal(mw_asset_get_clip(made->asset, 0)->frame_count, 6);
    assert_non_null(report_find(&made->log, REPORT_WARNING, "between frames"));
    rig_destroy(made);
}

static void a_scale_that_undoes_a_step_steps_with_it(void **state) {
    (void)state;
    rig *made = draft_compensated(true);
    rig_bake(made);
    assert_int_equal(mw_asset_get_clip(made->asset, 0)->frame_count, 6);
    assert_near(rig_measure_between(made, made->asset, 0, 1), 0, 2 * TOLERANCE);
    rig_destroy(made);
}

static void what_cannot_be_mended_is_warned_of_with_its_figure(void **state) {
    (void)state;
    rig *made = draft_compensated(true);
    scene_track *child = &made->source.clips[0].tracks[1];
    for (uint32_t frame = 0; frame < child->sample_count; frame++)
        child->samples[frame].scale = vec3d_scale(vec3d_make(1, 1, 1), 1 + 0.1 * frame);
    rig_bake(made);
    double recorded = mw_asset_get_clip(made->asset, 0)->between_error_meters;
    double error = rig_measure_between(made, made->asset, 0, 1);
    assert_true(error > 2 * TOLERANCE && error <= recorded);
    assert_non_null(
        report_find(&made->log, REPORT_WARNING,
                    arena_format(&made->source.memory, "is up to %.3g mm off, past twice the",
                                 recorded * 1000)));
    rig_destroy(made);
}

static void verify_finds_an_error_that_no_frame_shows(void **state) {
    (void)state;
    rig *made = draft_turning(20, 9);
    rig_bake(made);
    scene_track *track = &made->source.clips[0].tracks[0];
    track->holds = ARENA_NEW(&made->source.memory, uint8_t, track->sample_count);
    track->holds[5] = SCENE_HOLD_ROTATION;
    verify_worst worst[2];
    assert_true(verify_asset(made->asset, &made->source, worst, &made->log));
    assert_near(worst[1].error_meters, 0, TOLERANCE);
    assert_true(verify_between(made->asset, &made->source, worst, &made->log));
    assert_true(worst[1].error_meters > 0.01);
    assert_int_equal(worst[1].frame, 5);
    assert_near(worst[1].seconds * 30, 6, 0.01);
    rig_destroy(made);
}

/* The worst vertex of one clip below `top` and another elsewhere, against the source mixed so. */
static double measure_mask(rig *made, uint32_t top, uint32_t frame) {
    arena *memory = &made->source.memory;
    uint32_t joint_count = mw_asset_get_info(made->asset)->joint_count;
    float *weights = ARENA_NEW(memory, float, joint_count);
    mw_pose *played[2];
    scene_pose exact[2];
    for (uint32_t clip = 0; clip < 2; clip++) {
        played[clip] = rig_pose(made, made->asset);
        assert_ok(mw_pose_sample(played[clip], clip, (frame + 0.5) / 30, NULL));
        exact[clip] = scene_pose_create(&made->source, memory);
        scene_pose_set_moment(&exact[clip], &made->source.clips[clip], (scene_moment){frame, 0.5});
    }
    for (uint32_t node = 0; node < made->source.node_count; node++) {
        uint32_t above = node;
        while (above != top && above != SCENE_NONE)
            above = made->source.nodes[above].parent;
        uint32_t joint = mw_asset_find_joint(made->asset, made->source.nodes[node].name);
        if (above == top && joint != MW_NONE) {
            weights[joint] = 1;
            exact[0].locals[node] = exact[1].locals[node];
        }
    }
    assert_ok(
        mw_pose_layer(played[0], played[1], 1, &(mw_mask){weights, NULL, joint_count, 0}, NULL));
    scene_pose_update(&exact[0]);
    vec3d *points = ARENA_NEW(memory, vec3d, made->source.meshes[0].point_count);
    scene_skin_points(&exact[0], &made->source.meshes[0], points);
    const rig_skinned *skinned = rig_skin(made, played[0], NULL, 0);
    const rig_vertex *vertices = rig_vertices(made, 0);
    double largest = 0;
    for (uint32_t i = 0; i < rig_vertex_count(made); i++)
        rig_note_distance(&largest, skinned[i].position, points[vertices[i].point]);
    return largest;
}

static void a_mask_that_joins_two_noisy_clips_is_within_three_tolerances(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 4; seed++) {
        rig *made = rig_create(&(rig_options){.seed = seed,
                                              .depth = 12,
                                              .clip_count = 2,
                                              .motion = RIG_NOISY,
                                              .bake.tolerance_meters = TOLERANCE});
        for (uint32_t top = 1; top < 16; top++)
            for (uint32_t frame = 0; frame < 19; frame += 3)
                assert_near(measure_mask(made, top, frame), 0, 3 * TOLERANCE);
        rig_destroy(made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joint_turns_at_an_even_pace_however_fast),
        cmocka_unit_test(the_sampler_agrees_with_trigonometry_up_to_half_a_turn),
        cmocka_unit_test(a_held_turn_stays_a_step_among_others_that_glide),
        cmocka_unit_test(only_a_slow_clip_is_played_on_lines),
        cmocka_unit_test(a_clip_gets_more_frames_where_keys_alone_cannot_follow_it),
        cmocka_unit_test(a_rate_that_was_asked_for_is_kept_with_a_warning),
        cmocka_unit_test(a_scale_that_undoes_a_step_steps_with_it),
        cmocka_unit_test(what_cannot_be_mended_is_warned_of_with_its_figure),
        cmocka_unit_test(verify_finds_an_error_that_no_frame_shows),
        cmocka_unit_test(a_mask_that_joins_two_noisy_clips_is_within_three_tolerances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
