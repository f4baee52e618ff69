/* Blends and layers as functions, on every instruction set. */
#include "tests/unit/playback/fixture.h"

static void for_each_isa(stage *base, void (*check)(stage *at)) {
    FOR_EACH_ISA(isa) {
        rig *made = base->made;
        mw_asset *asset = rig_open(made, isa);
        check(&(stage){.made = made,
                       .asset = asset,
                       .pose = rig_pose(made, asset),
                       .scratch = {rig_pose(made, asset), rig_pose(made, asset)}});
        mw_asset_close(asset);
    }
}

static void set_turn_about_z(mw_pose *pose, double degrees, float sign, float x, float scale) {
    double half = degrees * PI / 360;
    mw_transform local = {
        {x, 0, 0}, {0, 0, sign * (float)sin(half), sign * (float)cos(half)}, {scale, 1, 1}};
    assert_ok(mw_pose_set_local(pose, JOINTS - 1, &local, NULL));
}

static void assert_turn_about_z(const mw_pose *pose, double degrees, double x, double scale) {
    transform local = local_of(pose, JOINTS - 1);
    vec3d turned = quatd_rotate(local.rotation, vec3d_make(1, 0, 0));
    assert_near(turned.x, cos(degrees * PI / 180), 1e-5);
    assert_near(turned.y, sin(degrees * PI / 180), 1e-5);
    assert_near(local.translation.x, x, 1e-6);
    assert_near(local.scale.x, scale, 1e-6);
}

static void check_halfway(stage *at) {
    const mw_pose *sources[] = {at->scratch[0], at->scratch[1]};
    for (int sign = -1; sign <= 1; sign += 2) {
        set_turn_about_z(at->scratch[0], 150, 1, 1, 2);
        set_turn_about_z(at->scratch[1], -130, (float)sign, 4, 3);
        assert_ok(mw_pose_blend(at->pose, sources, (float[]){7, 7}, 2, NULL));
        assert_turn_about_z(at->pose, 190, 2.5, 2.5);
        assert_ok(mw_pose_layer(at->scratch[0], at->scratch[1], 0.5f, NULL, NULL));
        assert_turn_about_z(at->scratch[0], 190, 2.5, 2.5);
    }
}

static void halfway_is_the_short_way_round_whatever_the_signs(void **state) {
    for_each_isa(*state, check_halfway);
}

static void check_many_clips(stage *at) {
    enum {
        COUNT = 20
    };
    mw_clip_moment moments[COUNT];
    figure figures[COUNT];
    double shares[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        moments[i] = (mw_clip_moment){i % CLIPS, (float)i, i * 0.037};
        figures[i] = figure_sample(at, i % CLIPS, i * 0.037);
        shares[i] = i / 190.0;
    }
    assert_ok(mw_pose_blend_clips(at->pose, moments, COUNT, at->scratch[0], NULL));
    assert_figure(figure_of(at->pose), figure_blend(figures, shares, COUNT));
}

static void any_number_of_clips_blend_by_the_ratios_of_their_weights(void **state) {
    for_each_isa(*state, check_many_clips);
}

static void a_blend_with_one_weight_is_that_clip_exactly(void **state) {
    stage *at = *state;
    mw_clip_moment moments[] = {{WALK, 0, 0.1}, {JOG, 1e-30f, 0.2}, {TURN, 0, 0.3}};
    assert_ok(mw_pose_blend_clips(at->pose, moments, 3, at->scratch[0], NULL));
    assert_near(figure_distance(figure_of(at->pose), figure_sample(at, JOG, 0.2)), 0, 0);
}

static void the_result_may_be_among_the_sources(void **state) {
    stage *at = *state;
    figure figures[] = {figure_sample(at, WALK, 0.3), figure_sample(at, JOG, 0.1)};
    assert_ok(mw_pose_sample(at->pose, WALK, 0.3, NULL));
    const mw_pose *sources[] = {at->scratch[1], at->pose, at->pose};
    assert_ok(mw_pose_blend(at->pose, sources, (float[]){1e38f, 3e38f, 1e38f}, 3, NULL));
    assert_figure(figure_of(at->pose), figure_blend(figures, (double[]){0.8, 0.2}, 2));
}

static void clips_in_phase_are_equally_far_through(void **state) {
    stage *at = *state;
    mw_clip_weight clips[] = {{JOG, 3}, {TURN, 1}};
    figure figures[] = {figure_sample(at, JOG, 0.15), figure_sample(at, TURN, 0.6)};
    assert_ok(mw_pose_blend_in_phase(at->pose, clips, 2, 0.3, at->scratch[0], NULL));
    assert_figure(figure_of(at->pose), figure_blend(figures, (double[]){0.75, 0.25}, 2));
    double duration;
    assert_ok(mw_blend_get_duration(at->asset, clips, 2, &duration, NULL));
    assert_near(duration, 0.875, 1e-12);
}

static void a_baked_mask_has_the_weights_of_its_source(void **state) {
    stage *at = *state;
    mw_mask mask;
    assert_ok(mw_mask_from_asset(at->asset, 0, &mask, NULL));
    for (uint32_t i = 0; i < JOINTS; i++) {
        uint32_t joint = mw_asset_find_joint(at->asset, at->made->source.nodes[i].name);
        assert_near(mask.joint_weights[joint], i % 3 * 0.5, 0);
    }
    assert_near(mask.morph_weights[mw_asset_find_morph(at->asset, "morph1")], 0.25, 0);
}

/* The caller's masks are exactly as long as they say, so a sanitizer sees any read past them. */
static void check_layers(stage *at) {
    float joint_weights[JOINTS] = {0, 1, 0.5f, 0.1f, 0, 1, 0.9f, 0.3f, 1, 0, 0.7f};
    float morph_weights[MORPHS] = {1, 0, 0.5f};
    mw_mask masks[] = {
        {0}, {joint_weights, morph_weights, JOINTS, MORPHS}, {joint_weights, NULL, JOINTS, 0}};
    assert_ok(mw_mask_from_asset(at->asset, 0, &masks[0], NULL));
    figure under = figure_sample(at, TURN, 0.7);
    figure reference = figure_sample(at, WALK, 0);
    figure over = figure_sample(at, NOD, 0.4);
    for (size_t i = 0; i <= COUNT_OF(masks); i++) {
        const mw_mask *mask = i < COUNT_OF(masks) ? &masks[i] : NULL;
        assert_ok(mw_pose_sample(at->pose, TURN, 0.7, NULL));
        assert_ok(mw_pose_layer(at->pose, at->scratch[1], 0.75f, mask, NULL));
        assert_figure(figure_of(at->pose), figure_layer(under, over, NULL, 0.75, mask));

        assert_ok(mw_pose_sample(at->pose, TURN, 0.7, NULL));
        assert_ok(mw_pose_sample(at->scratch[0], WALK, 0, NULL));
        assert_ok(mw_pose_add(at->pose, at->scratch[1], at->scratch[0], -0.5f, mask, NULL));
        assert_figure(figure_of(at->pose), figure_layer(under, over, &reference, -0.5, mask));
        if (i == 1)
            assert_memory_equal(&under.joints[9], (transform[]){local_of(at->pose, 9)},
                                sizeof(transform));
    }
}

static void layers_reach_each_joint_and_morph_by_its_mask(void **state) {
    for_each_isa(*state, check_layers);
}

static void check_addition(stage *at) {
    set_turn_about_z(at->pose, 10, 1, 1, 2);
    set_turn_about_z(at->scratch[0], 100, -1, 5, 6);
    set_turn_about_z(at->scratch[1], 40, 1, 3, 3);
    assert_ok(mw_pose_add(at->pose, at->scratch[0], at->scratch[1], 0.5f, NULL, NULL));
    assert_turn_about_z(at->pose, 40, 2, 3);
    set_turn_about_z(at->scratch[1], 40, 1, 3, 0);
    assert_ok(mw_pose_add(at->pose, at->scratch[0], at->scratch[1], 1, NULL, NULL));
    assert_turn_about_z(at->pose, 100, 4, 3);
}

static void adding_sums_turns_and_moves_and_multiplies_scales(void **state) {
    for_each_isa(*state, check_addition);
}

/* The two sides are compressed separately, so they agree only as well as the bake does. */
static void an_additive_clip_over_its_reference_is_the_clip(void **state) {
    stage *at = *state;
    assert_ok(mw_pose_sample(at->pose, WALK, 0, NULL));
    assert_ok(
        mw_pose_add_clip(at->pose, &(mw_clip_moment){NOD, 1, 0.4}, NULL, at->scratch[0], NULL));
    figure clip = figure_sample(at, NOD, 0.4);
    assert_near(figure_distance(figure_of(at->pose), clip), 0, 2e-3);
    assert_true(figure_distance(figure_sample(at, WALK, 0), clip) > 0.1);
}

static void mixing_outdates_the_palette(void **state) {
    stage *at = *state;
    assert_ok(mw_pose_compute(at->pose, 0, NULL, NULL));
    assert_ok(mw_pose_layer(at->pose, at->scratch[0], 0.5f, NULL, NULL));
    assert_null(mw_pose_get_palette(at->pose));
    assert_ok(mw_pose_compute(at->pose, 0, NULL, NULL));
    assert_ok(mw_pose_blend(at->pose, (const mw_pose *[]){at->scratch[0]}, (float[]){1}, 1, NULL));
    assert_null(mw_pose_get_palette(at->pose));
}

static void a_bad_blend_is_refused_and_changes_nothing(void **state) {
    stage *at = *state;
    mw_pose *pose = at->pose;
    mw_pose *scratch = at->scratch[0];
    figure before = figure_of(pose);
    const mw_clip_moment bad[] = {
        {JOG, -1, 0}, {JOG, NAN, 0}, {JOG, INFINITY, 0}, {JOG, 1, NAN}, {CLIPS, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_refused(
            mw_pose_blend_clips(pose, (mw_clip_moment[]){{WALK, 2, 0}, bad[i]}, 2, scratch, NULL));
    mw_error error;
    mw_clip_moment weightless[] = {{WALK, 0, 0}, {JOG, 0, 0}};
    assert_refused(mw_pose_blend_clips(pose, weightless, 2, scratch, &error));
    assert_contains(error.message, "sum to zero");
    mw_clip_moment walk = {WALK, 1, 0};
    assert_refused(mw_pose_blend_clips(pose, &walk, 0, scratch, NULL));
    assert_refused(mw_pose_blend_clips(pose, &walk, 1, pose, NULL));
    assert_refused(mw_pose_blend_clips(pose, &walk, 1, NULL, NULL));
    assert_refused(mw_pose_blend_in_phase(pose, &(mw_clip_weight){WALK, 1}, 1, NAN, scratch, NULL));
    assert_refused(mw_pose_add_clip(pose, &walk, NULL, scratch, &error));
    assert_contains(error.message, "not additive");
    assert_refused(mw_pose_layer(pose, scratch, 1.5f, NULL, NULL));
    assert_refused(mw_pose_add(pose, scratch, scratch, NAN, NULL, NULL));
    assert_refused(mw_mask_from_asset(at->asset, 1, &(mw_mask){0}, NULL));
    float weights[JOINTS] = {[JOINTS - 1] = NAN};
    assert_refused(mw_pose_layer(pose, scratch, 1, &(mw_mask){weights, NULL, JOINTS, 0}, NULL));
    assert_int_equal(mw_pose_layer(pose, scratch, 1, &(mw_mask){weights, NULL, 3, 0}, NULL),
                     MW_ERROR_MISMATCH);

    mw_asset *other = rig_open(at->made, MW_ISA_SCALAR);
    mw_pose *stranger = rig_pose(at->made, other);
    const mw_pose *sources[] = {scratch, stranger};
    assert_int_equal(mw_pose_blend(pose, sources, (float[]){1, 1}, 2, NULL), MW_ERROR_MISMATCH);
    assert_int_equal(mw_pose_layer(pose, stranger, 1, NULL, NULL), MW_ERROR_MISMATCH);
    assert_int_equal(mw_pose_add(pose, scratch, stranger, 1, NULL, NULL), MW_ERROR_MISMATCH);
    assert_int_equal(mw_pose_blend_clips(pose, &walk, 1, stranger, NULL), MW_ERROR_MISMATCH);
    mw_asset_close(other);
    assert_near(figure_distance(figure_of(pose), before), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(halfway_is_the_short_way_round_whatever_the_signs),
        stage_test(any_number_of_clips_blend_by_the_ratios_of_their_weights),
        stage_test(a_blend_with_one_weight_is_that_clip_exactly),
        stage_test(the_result_may_be_among_the_sources),
        stage_test(clips_in_phase_are_equally_far_through),
        stage_test(a_baked_mask_has_the_weights_of_its_source),
        stage_test(layers_reach_each_joint_and_morph_by_its_mask),
        stage_test(adding_sums_turns_and_moves_and_multiplies_scales),
        stage_test(an_additive_clip_over_its_reference_is_the_clip),
        stage_test(mixing_outdates_the_palette),
        stage_test(a_bad_blend_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
