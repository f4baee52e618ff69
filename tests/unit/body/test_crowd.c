/* Planting, springs and hit tests on a crowd's instances, against the plain functions. */
#include "tests/unit/body/doll.h"

#include <marrow/crowd.h>
#include <marrow/plant.h>
#include <marrow/raycast.h>
#include <marrow/spring.h>

#define COUNT 4u
#define SLOPE 0.25

/* What one instance's edits keep. */
typedef struct person {
    mw_plant_options feet;
    mw_plant_state feet_state;
    mw_spring_options hair;
    double time_seconds;
    mw_status status;
} person;

typedef struct edit_input {
    person *who;
    mw_matrix root;
} edit_input;

static bool find_ground(void *context, const float point[3], float *height) {
    (void)context;
    *height = (float)SLOPE * point[2];
    return true;
}

static person *create_person(rig *ranger) {
    person *who = ARENA_NEW(&ranger->source.memory, person, 1);
    who->feet =
        (mw_plant_options){.struct_size = sizeof who->feet,
                           .pelvis_joint = joint_named(ranger, "hips"),
                           .legs = {{joint_named(ranger, "thigh_l"), joint_named(ranger, "shin_l"),
                                     joint_named(ranger, "foot_l"), MW_NONE},
                                    {joint_named(ranger, "thigh_r"), joint_named(ranger, "shin_r"),
                                     joint_named(ranger, "foot_r"), MW_NONE}},
                           .find_ground = find_ground,
                           .state = &who->feet_state};
    who->hair.struct_size = sizeof who->hair;
    who->hair.state_bytes = mw_spring_state_size_bytes(ranger->asset);
    who->hair.state = arena_allocate(&ranger->source.memory, 1, who->hair.state_bytes);
    return who;
}

static void adjust(const mw_edit *edit) {
    const edit_input *input = edit->input;
    person *who = input->who;
    who->feet.seconds = who->hair.seconds = edit->time_seconds - who->time_seconds;
    who->time_seconds = edit->time_seconds;
    if (who->status == MW_OK)
        who->status = mw_pose_plant_feet(edit->pose, &who->feet, &input->root, 1, NULL);
    if (who->status == MW_OK)
        who->status = mw_pose_update_springs(edit->pose, &who->hair, &input->root, 1, NULL);
}

static mw_crowd *create_crowd(const mw_asset *asset, mw_pool *pool, mw_layout layout,
                              mw_instance instances[COUNT]) {
    mw_crowd_options options = {.struct_size = sizeof options,
                                .capacity = COUNT,
                                .assets = &asset,
                                .asset_count = 1,
                                .layout = layout,
                                .pool = pool};
    mw_crowd *crowd;
    assert_ok(mw_crowd_create(&options, &crowd, NULL));
    for (uint32_t i = 0; i < COUNT; i++) {
        mw_instance_options member = {.struct_size = sizeof member,
                                      .flags = MW_INSTANCE_SINGLE_BUFFERED,
                                      .asset = asset,
                                      .play =
                                          &(mw_play_options){.struct_size = sizeof *member.play},
                                      .detail.interval = 1 + 2 * i};
        assert_ok(mw_crowd_add(crowd, &member, &instances[i], NULL));
    }
    return crowd;
}

/* Gives how far the springs have moved the ponytail. */
static double check_result(rig *ranger, const mw_result *result, mw_pose *pose, edit_input twin) {
    assert_ok(mw_pose_sample(pose, 0, result->clip_time_seconds, NULL));
    double ankle_height = joint_place(ranger, pose, "foot_l", NULL).y;
    vec3d hair = vec3d_subtract(joint_place(ranger, pose, "ponytail_2", NULL),
                                joint_place(ranger, pose, "head", NULL));
    adjust(&(mw_edit){.pose = pose, .input = &twin, .time_seconds = result->time_seconds});
    assert_ok(twin.who->status);
    affine foot = root_affine(mw_result_get_socket(result, joint_named(ranger, "foot_l")));
    assert_near(vec3d_dot(affine_column(&foot, 3), vec3d_normalize(AT(0, 1, -SLOPE))), ankle_height,
                1e-4);
    affine tail = root_affine(mw_result_get_socket(result, joint_named(ranger, "ponytail_2")));
    assert_at(affine_column(&tail, 3), joint_place(ranger, pose, "ponytail_2", NULL), 1e-5);
    return vec3d_distance(affine_column(&tail, 3),
                          vec3d_add(joint_place(ranger, pose, "head", NULL), hair));
}

static void edits_plant_feet_and_swing_hair_at_any_interval(void **state) {
    rig *ranger = *state;
    mw_pool *pool;
    mw_pool_options threads = {.struct_size = sizeof threads, .worker_count = MW_POOL_WORKERS(2)};
    assert_ok(mw_pool_create(&threads, &pool, NULL));
    mw_instance instances[COUNT];
    mw_crowd *crowd = create_crowd(ranger->asset, pool, MW_LAYOUT_POSITION, instances);
    mw_pose *pose = rig_pose(ranger, ranger->asset);
    person *people[COUNT][2];
    double swings[COUNT] = {0};
    for (uint32_t i = 0; i < 2 * COUNT; i++)
        people[i / 2][i % 2] = create_person(ranger);
    for (int frame = 1; frame <= 90; frame++) {
        double z = 1.2 * frame / 60;
        edit_input input = {.root = root_at(AT(0, SLOPE * z, z))};
        for (uint32_t i = 0; i < COUNT; i++) {
            input.who = people[i][0];
            assert_ok(mw_crowd_set_edit(crowd, instances[i], MW_EDIT_LOCAL, adjust, &input,
                                        sizeof input, NULL));
        }
        assert_ok(mw_crowd_update(crowd, 1.0 / 60, NULL));
        for (uint32_t i = 0; i < COUNT; i++) {
            const mw_result *result = mw_crowd_get_result(crowd, instances[i]);
            input.who = people[i][1];
            assert_ok(people[i][0]->status);
            if (result->time_seconds != input.who->time_seconds)
                swings[i] = fmax(swings[i], check_result(ranger, result, pose, input));
        }
    }
    for (uint32_t i = 0; i < COUNT; i++)
        assert_true(swings[i] > 0.02);
    mw_crowd_destroy(crowd);
    mw_pool_destroy(pool);
}

static void a_click_hits_a_packed_result_where_the_capsules_mostly_do(void **state) {
    rig *ranger = *state;
    mw_instance instances[COUNT];
    mw_crowd *crowd = create_crowd(ranger->asset, NULL, MW_LAYOUT_PACKED, instances);
    assert_ok(mw_crowd_update(crowd, 0.2, NULL));
    const mw_result *result = mw_crowd_get_result(crowd, instances[0]);
    mw_skinned_positions positions = {.struct_size = sizeof positions,
                                      .data = result->vertices,
                                      .size_bytes = result->size_bytes,
                                      .stride_bytes = mw_layout_size_bytes(MW_LAYOUT_PACKED),
                                      .format = MW_FORMAT_SNORM16X4,
                                      .packing = result->packing,
                                      .bounds = &result->bounds};
    mw_pose *pose = rig_pose(ranger, ranger->asset);
    assert_ok(mw_pose_sample(pose, 0, result->clip_time_seconds, NULL));
    assert_ok(mw_pose_compute_model(pose, 0, NULL, NULL));
    mw_matrix root = root_matrix(AT(40, 2, -7), AT(0, 1, 0), 0.6, 1);
    uint64_t seed = 6;
    int counts[2][2] = {0};
    for (int i = 0; i < 400; i++) {
        mw_ray ray = {.struct_size = sizeof ray,
                      .origin = {39.75f + 0.5f * (float)test_random(&seed), 2 + (float)i / 225, 0},
                      .direction = {0, 0, -1},
                      .root = &root};
        mw_raycast_hit exact = {.struct_size = sizeof exact};
        mw_raycast_hit rough = exact;
        assert_ok(mw_raycast_triangles(result->asset, &positions, &ray, &exact, NULL));
        assert_ok(mw_pose_raycast_capsules(pose, &ray, &rough, NULL));
        counts[exact.joint != MW_NONE][rough.joint != MW_NONE]++;
        if (exact.joint != MW_NONE && exact.point[1] > 2 + 1.68)
            assert_int_equal(exact.joint, joint_named(ranger, "head"));
    }
    assert_true(counts[1][1] > 150);
    assert_true(counts[1][0] < counts[1][1] / 7 && counts[0][1] < counts[1][1] / 7);
    mw_crowd_destroy(crowd);
}

static int set_up(void **state) {
    *state = ranger_create();
    return 0;
}

static int tear_down(void **state) {
    rig_destroy(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_plant_feet_and_swing_hair_at_any_interval),
        cmocka_unit_test(a_click_hits_a_packed_result_where_the_capsules_mostly_do),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
