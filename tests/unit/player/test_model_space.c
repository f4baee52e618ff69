/* Layers in model space, masks of one's own, and poses from matrices. Each is held to the matrices
 * that mw_pose_compute_model gives. */
#include "tests/unit/playback/fixture.h"

static const mw_matrix ROOT = {{{0, -2, 0, 1}, {-1, 0, 0, 2}, {0, 0, 0.5f, 3}}};

static stage *create_scaled(rig_scale scale) {
    return stage_create(rig_draft(&(rig_options){.seed = 5,
                                                 .joint_count = JOINTS,
                                                 .morph_count = MORPHS,
                                                 .clip_count = CLIPS,
                                                 .frame_count = 5,
                                                 .scale = scale}));
}

/* Under a mirror, the matrix with its y turned round. */
static quatd facing_of(mw_pose *pose, uint32_t joint) {
    assert_ok(mw_pose_compute_model(pose, 0, NULL, NULL));
    affine world;
    for (int i = 0; i < 12; i++)
        world.rows[i / 4][i % 4] = mw_pose_get_model(pose)[joint].rows[i / 4][i % 4];
    bool is_mirrored = affine_determinant(&world) < 0;
    for (int row = 0; is_mirrored && row < 3; row++)
        world.rows[row][1] *= -1;
    return affine_to_transform(&world).rotation;
}

static void assert_mixes_facings(stage *at, bool adds) {
    float weights[JOINTS];
    for (uint32_t i = 0; i < JOINTS; i++)
        weights[i] = (float)(i % 3) / 2;
    mw_mask mask = {weights, NULL, JOINTS, 0};
    assert_ok(mw_pose_sample(at->pose, WALK, 0.05, NULL));
    assert_ok(mw_pose_sample(at->scratch[0], JOG, 0.1, NULL));
    assert_ok(mw_pose_sample(at->scratch[1], TURN, 0, NULL));
    figure reference = figure_of(at->scratch[1]);
    figure local = figure_layer(figure_of(at->pose), figure_of(at->scratch[0]),
                                adds ? &reference : NULL, 1, &mask);
    quatd expected[JOINTS];
    for (uint32_t i = 0; i < JOINTS; i++) {
        quatd under = facing_of(at->pose, i);
        quatd over = facing_of(at->scratch[0], i);
        if (adds)
            over = quatd_multiply(
                quatd_multiply(over, quatd_conjugate(facing_of(at->scratch[1], i))), under);
        expected[i] = quatd_slerp(under, over, weights[i]);
    }
    assert_ok(
        adds ? mw_pose_add_in_model_space(at->pose, at->scratch[0], at->scratch[1], 1, &mask, NULL)
             : mw_pose_layer_in_model_space(at->pose, at->scratch[0], 1, &mask, NULL));
    assert_null(mw_pose_get_model(at->pose));
    for (uint32_t i = 0; i < JOINTS; i++) {
        assert_near(quatd_radians_between(facing_of(at->pose, i), expected[i]), 0, 1e-3);
        local.joints[i].rotation = local_of(at->pose, i).rotation;
    }
    assert_figure(figure_of(at->pose), local);
}

static void each_joint_faces_as_its_weight_says_under_a_mirror_too(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        stage *at = create_scaled(i ? RIG_MIRRORED : RIG_UNSCALED);
        assert_mixes_facings(at, false);
        assert_mixes_facings(at, true);
        stage_destroy(at);
    }
}

static void an_animators_layer_takes_a_space_and_a_mask_of_ones_own(void **state) {
    stage *at = *state;
    uint32_t branch = mw_asset_get_joint(at->asset, JOINTS - 1)->parent;
    float weights[JOINTS] = {0};
    assert_ok(mw_mask_set_branch(at->asset, weights, JOINTS, branch, 1, NULL));
    for (uint32_t i = 0; i < JOINTS; i++) {
        uint32_t above = i;
        while (above != MW_NONE && above != branch)
            above = mw_asset_get_joint(at->asset, above)->parent;
        assert_near(weights[i], above == branch, 0);
    }
    mw_mask mask = {weights, NULL, JOINTS, 0};
    stage_play(at, (mw_play_options){.clip = WALK});
    stage_play(at, (mw_play_options){.clip = TURN, .layer = 2});
    assert_ok(mw_animator_set_layer_mask(&at->animator, 2, &mask, 0.5f, NULL));
    figure local =
        figure_layer(figure_sample(at, WALK, 0.3), figure_sample(at, TURN, 0.3), NULL, 0.5, &mask);
    assert_figure(figure_evaluate(at, 0.3), local);

    assert_ok(mw_animator_set_layer_space(&at->animator, 2, MW_LAYER_MODEL, NULL));
    assert_ok(mw_animator_set_layer_mask(&at->animator, 2, &mask, 0.75f, NULL));
    figure shown = figure_evaluate(at, 0.3);
    assert_ok(mw_pose_sample(at->pose, WALK, 0.3, NULL));
    assert_ok(mw_pose_sample(at->scratch[0], TURN, 0.3, NULL));
    assert_ok(mw_pose_layer_in_model_space(at->pose, at->scratch[0], 0.75f, &mask, NULL));
    assert_figure(shown, figure_of(at->pose));

    stage *other = stage_create(rig_draft(&(rig_options){.joint_count = 3, .clip_count = CLIPS}));
    assert_int_equal(mw_animator_set_asset(&at->animator, other->asset, NULL), MW_ERROR_MISMATCH);
    assert_ok(mw_animator_set_layer(&at->animator, 2, MW_NONE, 1, NULL));
    assert_ok(mw_animator_set_asset(&at->animator, other->asset, NULL));
    stage_destroy(other);
}

static void a_poses_own_matrices_give_it_back(void **state) {
    (void)state;
    for (rig_scale scale = 0; scale < RIG_SCALE_COUNT; scale++) {
        stage *at = create_scaled(scale);
        assert_ok(mw_pose_sample(at->scratch[0], JOG, 0.1, NULL));
        assert_ok(mw_pose_compute_model(at->scratch[0], 0, &ROOT, NULL));
        assert_ok(mw_pose_compute_model(at->pose, 0, NULL, NULL));
        mw_matrix *own = mw_pose_edit_model(at->pose);
        memcpy(own, mw_pose_get_model(at->scratch[0]), JOINTS * sizeof *own);
        figure expected = figure_of(at->scratch[0]);
        memcpy(expected.morphs, figure_of(at->pose).morphs, sizeof expected.morphs);
        assert_ok(mw_pose_set_from_model(at->pose, NULL, own, JOINTS, &ROOT, NULL));
        assert_near(figure_distance(figure_of(at->pose), expected), 0, 1e-5);
        stage_destroy(at);
    }
}

static void a_ragdolls_few_joints_land_on_their_matrices_and_carry_the_rest(void **state) {
    (void)state;
    stage *at = create_scaled(RIG_UNSCALED);
    const uint32_t joints[] = {JOINTS - 1, 1};
    const mw_matrix matrices[] = {{{{0, 0, 1, 4}, {0, 1, 0, 5}, {-1, 0, 0, 6}}},
                                  {{{-1, 0, 0, 1}, {0, 1, 0, 2}, {0, 0, 1, 3}}}};
    figure before = figure_of(at->pose);
    assert_ok(mw_pose_set_from_model(at->pose, joints, matrices, 2, NULL, NULL));
    assert_ok(mw_pose_compute_model(at->pose, 0, NULL, NULL));
    for (int i = 0; i < 2; i++) {
        const mw_matrix *found = &mw_pose_get_model(at->pose)[joints[i]];
        for (int k = 0; k < 12; k++)
            assert_near(found->rows[k / 4][k % 4], matrices[i].rows[k / 4][k % 4], 1e-5);
        before.joints[joints[i]] = local_of(at->pose, joints[i]);
    }
    assert_near(figure_distance(figure_of(at->pose), before), 0, 0);

    /* A hidden part has no rotation to find. */
    mw_matrix flat[JOINTS] = {0};
    assert_ok(mw_pose_set_from_model(at->pose, NULL, flat, JOINTS, NULL, NULL));
    before.joints[0].translation = before.joints[0].scale = vec3d_make(0, 0, 0);
    assert_near(figure_distance(figure_of(at->pose), before), 0, 0);
    stage_destroy(at);
}

static void bad_arguments_are_refused_and_change_nothing(void **state) {
    stage *at = *state;
    figure before = figure_of(at->pose);
    mw_matrix matrices[] = {ROOT, ROOT};
    assert_refused(mw_pose_set_from_model(at->pose, (uint32_t[]){1, 1}, matrices, 2, NULL, NULL));
    assert_refused(mw_pose_set_from_model(at->pose, (uint32_t[]){JOINTS}, matrices, 1, NULL, NULL));
    assert_refused(mw_pose_set_from_model(at->pose, NULL, matrices, 1, &(mw_matrix){0}, NULL));
    matrices[1].rows[2][3] = NAN;
    assert_refused(mw_pose_set_from_model(at->pose, NULL, matrices, 2, NULL, NULL));
    assert_refused(mw_pose_layer_in_model_space(at->pose, at->scratch[0], NAN, NULL, NULL));
    assert_refused(mw_pose_add_in_model_space(at->pose, at->scratch[0], NULL, 1, NULL, NULL));
    assert_near(figure_distance(figure_of(at->pose), before), 0, 0);

    float weights[JOINTS] = {NAN};
    assert_refused(mw_mask_set_branch(at->asset, weights, JOINTS, 0, 2, NULL));
    assert_refused(mw_mask_set_branch(at->asset, weights, JOINTS, JOINTS, 1, NULL));
    assert_int_equal(mw_mask_set_branch(at->asset, weights, 3, 0, 1, NULL), MW_ERROR_MISMATCH);
    assert_refused(mw_animator_set_layer_mask(&at->animator, 1,
                                              &(mw_mask){weights, NULL, JOINTS, 0}, 1, NULL));
    assert_refused(mw_animator_set_layer_space(&at->animator, 0, MW_LAYER_MODEL, NULL));
    assert_refused(mw_animator_set_layer_space(&at->animator, 1, (mw_layer_space)2, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_joint_faces_as_its_weight_says_under_a_mirror_too),
        stage_test(an_animators_layer_takes_a_space_and_a_mask_of_ones_own),
        cmocka_unit_test(a_poses_own_matrices_give_it_back),
        cmocka_unit_test(a_ragdolls_few_joints_land_on_their_matrices_and_carry_the_rest),
        stage_test(bad_arguments_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
