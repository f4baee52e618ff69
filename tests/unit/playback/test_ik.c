/* Sockets and IK. Results are measured by multiplying the joints out in doubles. */
#include "tests/unit/playback/fixture.h"

#include <marrow/ik.h>

/* A rig's first six joints are a chain. These leave a rigid joint in the upper bone. */
typedef struct arm {
    stage *at;
    uint32_t chain[6];
    mw_reach_options two_bone;
    mw_matrix root;
} arm;

static const mw_matrix IDENTITY = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
static const mw_matrix TURNED = {{{0, 0, 2, 5}, {0, 2, 0, -1}, {-2, 0, 0, 3}}};
static const mw_matrix SKEWED = {{{-1, 0.3f, 0, 1}, {0, 2, 0, 2}, {0.2f, 0, 0.5f, 3}}};

static arm arm_of(stage *at, const mw_matrix *root) {
    arm made = {.at = at, .root = *root};
    for (uint32_t i = 0; i < COUNT_OF(made.chain); i++)
        made.chain[i] = mw_asset_find_joint(at->asset, at->made->source.nodes[i].name);
    made.two_bone = (mw_reach_options){.struct_size = sizeof made.two_bone,
                                       .start_joint = made.chain[1],
                                       .middle_joint = made.chain[3],
                                       .end_joint = made.chain[4]};
    return made;
}

static affine affine_of(const mw_matrix *matrix) {
    affine result;
    for (int i = 0; i < 12; i++)
        result.rows[i / 4][i % 4] = matrix->rows[i / 4][i % 4];
    return result;
}

static affine world_of(const arm *limb, uint32_t joint) {
    if (joint == MW_NONE)
        return affine_of(&limb->root);
    affine above = world_of(limb, mw_asset_get_joint(limb->at->asset, joint)->parent);
    transform local = local_of(limb->at->pose, joint);
    affine matrix = affine_from_transform(&local);
    return affine_multiply(&above, &matrix);
}

static vec3d place_of(const arm *limb, uint32_t joint) {
    affine world = world_of(limb, joint);
    return affine_column(&world, 3);
}

static void store(vec3d from, float to[3]) {
    for (int i = 0; i < 3; i++)
        to[i] = (float)from.at[i];
}

static vec3d random_direction(uint64_t *seed) {
    vec3d direction;
    for (int i = 0; i < 3; i++)
        direction.at[i] = test_random(seed) - 0.5;
    return vec3d_normalize(direction);
}

/* The unit part of `v` at right angles to `axis`. */
static vec3d across(vec3d axis, vec3d v) {
    axis = vec3d_normalize(axis);
    return vec3d_normalize(vec3d_add_scaled(v, axis, -vec3d_dot(v, axis)));
}

#define assert_at(actual, expected) assert_near(vec3d_distance(actual, expected), 0, 5e-5)

static void assert_same_matrix(affine actual, affine expected, int column_count) {
    for (int column = 0; column < column_count; column++)
        assert_at(affine_column(&actual, column), affine_column(&expected, column));
}

/* Straight up the y axis from the origin, with bones of 3 and 4. */
static arm straight_arm(stage *at) {
    static const float lengths[] = {0, 0, 1, 2, 4, 1};
    arm limb = arm_of(at, &IDENTITY);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        mw_transform local = {{0, lengths[i], 0}, {0, 0, 0, 1}, {1, 1, 1}};
        assert_ok(mw_pose_set_local(at->pose, limb.chain[i], &local, NULL));
    }
    return limb;
}

static float solve_two_bone(arm *limb, vec3d target, float weight) {
    float miss;
    store(target, limb->two_bone.target);
    assert_ok(mw_pose_reach(limb->at->pose, &limb->two_bone, &limb->root, weight, &miss, NULL));
    assert_near(miss, vec3d_distance(place_of(limb, limb->two_bone.end_joint), target), 1e-4);
    return miss;
}

static void bones_of_three_and_four_meet_a_target_at_five_square_on(void **state) {
    for (int side = -1; side <= 1; side += 2) {
        arm limb = straight_arm(*state);
        limb.two_bone.flags = MW_REACH_USE_POLE;
        store(vec3d_make(1, 0, side), limb.two_bone.pole);
        assert_near(solve_two_bone(&limb, vec3d_make(5, 0, 0), 1), 0, 1e-5);
        assert_at(place_of(&limb, limb.two_bone.middle_joint), vec3d_make(1.8, 0, 2.4 * side));
    }
}

static void a_target_out_of_reach_is_pointed_at(void **state) {
    const double cases[][2] = {{10, 7}, {7, 7}, {0.5, 1}, {-20, -7}}; /* asked for, and reached */
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (int axis = 0; axis < 3; axis++) {
            arm limb = straight_arm(*state);
            vec3d along = vec3d_make(axis == 0, axis == 1, axis == 2);
            solve_two_bone(&limb, vec3d_scale(along, cases[i][0]), 1);
            assert_at(place_of(&limb, limb.two_bone.end_joint), vec3d_scale(along, cases[i][1]));
        }
    arm limb = straight_arm(*state);
    assert_near(solve_two_bone(&limb, vec3d_make(0, 0, 0), 1), 1, 1e-5);
}

static void a_weight_takes_part_of_the_turn(void **state) {
    arm limb = straight_arm(*state);
    figure before = figure_of(limb.at->pose);
    solve_two_bone(&limb, vec3d_make(9, 0, 0), 0);
    assert_near(figure_distance(figure_of(limb.at->pose), before), 0, 0);
    solve_two_bone(&limb, vec3d_make(9, 0, 0), 1.0f / 3);
    assert_at(place_of(&limb, limb.two_bone.end_joint), vec3d_make(3.5, 3.5 * sqrt(3), 0));
}

/* Turns the start and the middle anyhow, so where the end was before is still within reach. */
static void scramble(arm *limb, uint64_t *seed) {
    mw_pose *pose = limb->at->pose;
    for (int i = 1; i <= 3; i += 2) {
        mw_transform local;
        assert_ok(mw_pose_get_local(pose, limb->chain[i], &local, NULL));
        store(random_direction(seed), local.rotation);
        assert_ok(mw_pose_set_local(pose, limb->chain[i], &local, NULL));
    }
}

/* A bake rounds each axis of a scale on its own, which leaves it slightly uneven. */
static void even_out_scale(mw_pose *pose, uint32_t joint, bool mirrors) {
    mw_transform local;
    assert_ok(mw_pose_get_local(pose, joint, &local, NULL));
    local.scale[1] = local.scale[2] = local.scale[0];
    local.scale[0] *= mirrors ? -1 : 1;
    assert_ok(mw_pose_set_local(pose, joint, &local, NULL));
}

static void check_random_targets(arm limb, uint64_t seed) {
    limb.two_bone.flags = MW_REACH_USE_POLE | MW_REACH_KEEP_END_ROTATION;
    for (int i = 0; i < 200; i++) {
        assert_ok(mw_pose_sample(limb.at->pose, 0, test_random(&seed) / 2, NULL));
        for (int k = 1; k <= 3; k++)
            even_out_scale(limb.at->pose, limb.chain[k], i % 4 == k);
        vec3d target = place_of(&limb, limb.two_bone.end_joint);
        scramble(&limb, &seed);
        vec3d start = place_of(&limb, limb.two_bone.start_joint);
        vec3d pole = random_direction(&seed);
        store(vec3d_add(start, pole), limb.two_bone.pole);
        affine end = world_of(&limb, limb.two_bone.end_joint);
        assert_near(solve_two_bone(&limb, target, 1), 0, 2e-5);
        assert_same_matrix(world_of(&limb, limb.two_bone.end_joint), end, 3);
        vec3d line = vec3d_subtract(target, start);
        vec3d elbow = vec3d_subtract(place_of(&limb, limb.two_bone.middle_joint), start);
        assert_near(vec3d_dot(across(line, elbow), across(line, pole)), 1, 1e-3);
    }
}

static void a_limb_reaches_bends_to_its_pole_and_keeps_its_end_under_any_root(void **state) {
    (void)state;
    const rig_scale scales[] = {RIG_UNSCALED, RIG_UNIFORM, RIG_MIRRORED};
    for (uint32_t i = 0; i < COUNT_OF(scales); i++) {
        stage *at = stage_create(rig_draft(&(rig_options){.seed = i, .scale = scales[i]}));
        check_random_targets(arm_of(at, &IDENTITY), i);
        check_random_targets(arm_of(at, &TURNED), i);
        check_random_targets(arm_of(at, &SKEWED), i);
        stage_destroy(at);
    }
}

static void a_limb_that_is_already_there_stays_as_it_is(void **state) {
    (void)state;
    stage *at = stage_create(rig_draft(&(rig_options){.seed = 9}));
    arm limb = arm_of(at, &IDENTITY);
    affine middle = world_of(&limb, limb.two_bone.middle_joint);
    solve_two_bone(&limb, place_of(&limb, limb.two_bone.end_joint), 1);
    assert_same_matrix(world_of(&limb, limb.two_bone.middle_joint), middle, 4);
    stage_destroy(at);
}

static void an_aimed_axis_points_at_its_target_and_rolls_to_its_pole(void **state) {
    arm limb = arm_of(*state, &SKEWED);
    uint64_t seed = 6;
    for (int i = 0; i < 200; i++) {
        mw_aim_options aim = {.struct_size = sizeof aim, .joint = limb.chain[i % 6]};
        vec3d forward = random_direction(&seed);
        vec3d up = across(forward, random_direction(&seed));
        vec3d line = random_direction(&seed);
        vec3d pole = random_direction(&seed);
        store(forward, aim.forward);
        store(up, aim.up);
        store(pole, aim.pole);
        if (i % 5 == 0) {
            arm model = arm_of(*state, &IDENTITY);
            assert_ok(mw_pose_set_rest(limb.at->pose, NULL));
            affine rest = world_of(&model, aim.joint);
            aim.flags = MW_AIM_REST_AXES;
            store(affine_direction(&rest, forward), aim.forward);
            store(affine_direction(&rest, up), aim.up);
        }
        assert_ok(mw_pose_sample(limb.at->pose, WALK, test_random(&seed), NULL));
        store(vec3d_add_scaled(place_of(&limb, aim.joint), line, 3), aim.target);
        assert_ok(mw_pose_aim(limb.at->pose, &aim, &limb.root, 1, NULL));
        affine world = world_of(&limb, aim.joint);
        assert_at(vec3d_normalize(affine_direction(&world, forward)), line);
        assert_at(across(line, affine_direction(&world, up)), across(line, pole));
    }
}

static void an_aim_is_limited_and_then_weighted(void **state) {
    const struct {
        float target[3], max_radians, weight;
        double degrees;
    } cases[] = {
        {{5, 0, 0}, 0, 1, 90},   {{5, 0, 0}, 0, 0.5f, 45}, {{5, 0, 0}, (float)(PI / 3), 0.5f, 30},
        {{0, -5, 0}, 0, 1, 180}, {{0, 0, 0}, 0, 1, 0},     {{0.001f, 5, 0}, 0, 1, 0.036 / PI}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        arm limb = straight_arm(*state);
        mw_aim_options aim = {.struct_size = sizeof aim,
                              .joint = limb.chain[1],
                              .forward = {0, 1, 0},
                              .max_radians = cases[i].max_radians};
        memcpy(aim.target, cases[i].target, sizeof aim.target);
        assert_ok(mw_pose_aim(limb.at->pose, &aim, NULL, cases[i].weight, NULL));
        double radians = cases[i].degrees * PI / 180;
        assert_at(place_of(&limb, limb.chain[2]), vec3d_make(sin(radians), cos(radians), 0));
    }
}

static void a_socket_is_where_the_source_has_it(void **state) {
    (void)state;
    rig *made = rig_draft(&(rig_options){.seed = 4, .scale = RIG_UNIFORM});
    made->source.nodes[5].is_socket = true;
    stage *at = stage_create(made);
    uint32_t joint = mw_asset_find_joint(at->asset, "joint5");
    scene_pose source = scene_pose_create(&made->source, &made->source.memory);
    scene_pose_set_frame(&source, &made->source.clips[0], 6);
    affine root = affine_of(&TURNED);
    affine offset = affine_of(&SKEWED);
    affine socket = affine_multiply(&root, &source.worlds[5]);

    mw_matrix matrix;
    assert_ok(mw_pose_sample(at->pose, 0, 0.2, NULL));
    assert_int_equal(mw_pose_get_socket(at->pose, joint, NULL, &matrix, NULL), MW_ERROR_STATE);
    assert_ok(mw_pose_locate_joint(at->pose, joint, &TURNED, &matrix, NULL));
    affine located = affine_of(&matrix);
    for (int i = 0; i < 12; i++) /* as near as the bake is */
        assert_near(located.rows[i / 4][i % 4], socket.rows[i / 4][i % 4], 1e-3);
    assert_ok(mw_pose_compute_model(at->pose, 0, &TURNED, NULL));
    assert_ok(mw_pose_get_socket(at->pose, joint, &SKEWED, &matrix, NULL));
    assert_same_matrix(affine_of(&matrix), affine_multiply(&located, &offset), 4);
    assert_refused(mw_pose_get_socket(at->pose, MW_NONE, NULL, &matrix, NULL));
    stage_destroy(at);
}

static void a_socket_outlasts_the_joints_that_a_lod_leaves_out(void **state) {
    (void)state;
    rig *made = rig_draft(&(rig_options){.joint_count = 80, .point_count = 400, .frame_count = 2});
    made->bake.lod_count = 4;
    made->source.nodes[79].is_socket = true;
    stage *at = stage_create(made);
    const mw_asset_info *info = mw_asset_get_info(at->asset);
    uint32_t lod = info->lod_count - 1;
    assert_true(mw_asset_get_lod(at->asset, lod)->joint_count < info->joint_count);
    assert_ok(mw_pose_compute_model(at->pose, lod, NULL, NULL));
    mw_matrix matrix;
    uint32_t socket = mw_asset_find_joint(at->asset, "joint79");
    assert_ok(mw_pose_get_socket(at->pose, socket, NULL, &matrix, NULL));
    arm limb = arm_of(at, &IDENTITY);
    assert_same_matrix(affine_of(&matrix), world_of(&limb, socket), 4);
    assert_refused(mw_pose_get_socket(at->pose, info->joint_count - 1, NULL, &matrix, NULL));
    stage_destroy(at);
}

static void bad_ik_is_refused_and_changes_nothing(void **state) {
    arm limb = arm_of(*state, &IDENTITY);
    mw_pose *pose = limb.at->pose;
    figure before = figure_of(pose);
    mw_reach_options options[] = {limb.two_bone, limb.two_bone, limb.two_bone, limb.two_bone,
                                  limb.two_bone};
    options[0].end_joint = MW_NONE;
    options[1].middle_joint = limb.two_bone.start_joint;
    options[2].end_joint = limb.chain[2];
    options[3].target[1] = NAN;
    options[4].target[1] = 1e30f;
    for (size_t i = 0; i < COUNT_OF(options); i++)
        assert_refused(mw_pose_reach(pose, &options[i], NULL, 1, NULL, NULL));
    assert_refused(mw_pose_reach(pose, NULL, NULL, 1, NULL, NULL));
    assert_refused(mw_pose_reach(pose, &limb.two_bone, NULL, NAN, NULL, NULL));
    assert_refused(mw_pose_reach(pose, &limb.two_bone, &(mw_matrix){0}, 1, NULL, NULL));
    mw_aim_options aims[] = {{.joint = JOINTS, .forward = {1}},
                             {.target = {1}},
                             {.forward = {NAN}},
                             {.forward = {1}, .target = {INFINITY}},
                             {.forward = {1}, .max_radians = -1}};
    for (size_t i = 0; i < COUNT_OF(aims); i++) {
        aims[i].struct_size = sizeof aims[i];
        assert_refused(mw_pose_aim(pose, &aims[i], NULL, 1, NULL));
    }
    assert_near(figure_distance(figure_of(pose), before), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(bones_of_three_and_four_meet_a_target_at_five_square_on),
        stage_test(a_target_out_of_reach_is_pointed_at),
        stage_test(a_weight_takes_part_of_the_turn),
        cmocka_unit_test(a_limb_reaches_bends_to_its_pole_and_keeps_its_end_under_any_root),
        cmocka_unit_test(a_limb_that_is_already_there_stays_as_it_is),
        stage_test(an_aimed_axis_points_at_its_target_and_rolls_to_its_pole),
        stage_test(an_aim_is_limited_and_then_weighted),
        cmocka_unit_test(a_socket_is_where_the_source_has_it),
        cmocka_unit_test(a_socket_outlasts_the_joints_that_a_lod_leaves_out),
        stage_test(bad_ik_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
