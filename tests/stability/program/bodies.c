/* plant.h, spring.h and raycast.h. */
#include "program.h"

#if MW_VERSION_NUMBER >= 1001000
#include <marrow/plant.h>
#include <marrow/raycast.h>
#include <marrow/spring.h>

static uint32_t joint(const char *name) {
    return mw_asset_find_joint(ranger.asset, name);
}

static bool find_ground(void *context, const float point[3], float *height) {
    (void)point;
    *height = *(const float *)context;
    return true;
}

/* This ranger has lost its right leg, so the arm stands in for it. */
static void a_foot_rises_with_the_ground(void **state) {
    (void)state;
    float ground = 0.125f;
    mw_plant_options options = {
        .struct_size = sizeof options,
        .pelvis_joint = joint("hips"),
        .legs = {{joint("thigh_l"), joint("shin_l"), ranger.foot, MW_NONE},
                 {joint("upper_arm_r"), joint("forearm_r"), ranger.hand, MW_NONE}},
        .find_ground = find_ground,
        .context = &ground};
    mw_matrix before;
    mw_matrix after;
    OK(mw_pose_sample(ranger.pose, ranger.walk, 0.2, &error));
    OK(mw_pose_locate_joint(ranger.pose, ranger.foot, NULL, &before, &error));
    OK(mw_pose_plant_feet(ranger.pose, &options, NULL, 1, &error));
    OK(mw_pose_locate_joint(ranger.pose, ranger.foot, NULL, &after, &error));
    NEAR(after.rows[1][3], before.rows[1][3] + ground, 1e-4);
}

/* Files from 1.0.0 have no springs. In later ones the lantern hangs from one. */
static void the_wind_blows_a_spring_aside(void **state) {
    (void)state;
    mw_spring_options options = {.struct_size = sizeof options, .seconds = 9, .wind = {0, 0, 9}};
    options.state_bytes = mw_spring_state_size_bytes(ranger.asset);
    options.state = allocate(options.state_bytes, 1);
    bool has_springs = mw_asset_count_capsules(ranger.asset) > 0;
    assert_int_equal(mw_asset_get_spring_joint(ranger.asset, 0),
                     has_springs ? joint("lantern") : MW_NONE);
    mw_matrix before;
    mw_matrix after;
    OK(mw_pose_set_rest(ranger.pose, &error));
    OK(mw_pose_locate_joint(ranger.pose, joint("lantern"), NULL, &before, &error));
    OK(mw_pose_update_springs(ranger.pose, &options, NULL, 1, &error));
    OK(mw_pose_locate_joint(ranger.pose, joint("lantern"), NULL, &after, &error));
    float turn = 0;
    for (int axis = 0; axis < 3; axis++)
        turn += fabsf(after.rows[2][axis] - before.rows[2][axis]);
    assert_int_equal(turn > 0.1f, has_springs);
}

static void a_ray_hits_the_middle_of_the_forearm(void **state) {
    (void)state;
    OK(mw_pose_set_rest(ranger.pose, &error));
    mw_skinned_positions positions = {.struct_size = sizeof positions,
                                      .data = skin_positions(ranger.asset, ranger.pose, 0),
                                      .size_bytes = ranger.vertex_count * sizeof(float[3])};
    const mw_matrix *model = mw_pose_get_model(ranger.pose);
    uint32_t forearm = joint("forearm_r");
    mw_ray ray = {.struct_size = sizeof ray, .direction = {0, 0, -1}};
    for (int axis = 0; axis < 3; axis++)
        ray.origin[axis] = (model[forearm].rows[axis][3] + model[ranger.hand].rows[axis][3]) / 2;
    ray.origin[2] += 1;
    mw_raycast_hit hits[4];
    for (size_t i = 0; i < COUNT_OF(hits); i++)
        hits[i].struct_size = sizeof *hits;
    OK(mw_raycast_triangles(ranger.asset, &positions, &ray, &hits[0], &error));
    OK(mw_pose_raycast_triangles(ranger.pose, allocate(positions.size_bytes, 1),
                                 positions.size_bytes, &ray, &hits[1], &error));
    size_t hit_count = mw_asset_count_capsules(ranger.asset) ? 4 : 2;
    if (hit_count == 4) {
        OK(mw_pose_raycast_capsules(ranger.pose, &ray, &hits[2], &error));
        OK(mw_raycast_capsules(ranger.asset, model, ranger.info->joint_count, &ray, &hits[3],
                               &error));
        mw_capsule_info capsule = {.struct_size = sizeof capsule};
        OK(mw_asset_read_capsule(ranger.asset, hits[3].capsule, &capsule, &error));
        NEAR(capsule.radius, 0.035, 0.015);
    }
    for (size_t i = 0; i < hit_count; i++) {
        assert_int_equal(hits[i].joint, forearm);
        NEAR(hits[i].distance, 1 - 0.035, 0.015);
    }
}

int test_bodies(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foot_rises_with_the_ground),
        cmocka_unit_test(the_wind_blows_a_spring_aside),
        cmocka_unit_test(a_ray_hits_the_middle_of_the_forearm),
    };
    return cmocka_run_group_tests(tests, open_ranger, close_ranger);
}
#else
int test_bodies(void) {
    return 0;
}
#endif
