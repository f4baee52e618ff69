/* Planting, springs and hit tests on a crowd's instances, against the plain functions. */
#include "tests/unit/body/doll.h"
#include "tests/unit/runtime/refusal.h"

#include <marrow/crowd.h>
#include <marrow/plant.h>
#include <marrow/raycast.h>
#include <marrow/spring.h>

#define COUNT 4u
#define SLOPE 0.25

static bool find_ground(void *context, const float point[3], float *height) {
    (void)context;
    *height = (float)SLOPE * point[2];
    return true;
}

static mw_leg find_leg(const mw_asset *asset, const char *hip, const char *knee,
                       const char *ankle) {
    return (mw_leg){mw_asset_find_joint(asset, hip), mw_asset_find_joint(asset, knee),
                    mw_asset_find_joint(asset, ankle), MW_NONE};
}

static size_t state_bytes(const mw_asset *asset) {
    return sizeof(mw_plant_state) + mw_spring_state_size_bytes(asset);
}

/* The root climbs the slope at the walk's speed. */
static void adjust(const mw_edit *edit) {
    const mw_asset *asset = edit->asset;
    double z = 1.2 * edit->time_seconds;
    mw_matrix root = root_at(AT(0, SLOPE * z, z));
    mw_plant_options feet = {.struct_size = sizeof feet,
                             .pelvis_joint = mw_asset_find_joint(asset, "hips"),
                             .legs = {find_leg(asset, "thigh_l", "shin_l", "foot_l"),
                                      find_leg(asset, "thigh_r", "shin_r", "foot_r")},
                             .find_ground = find_ground,
                             .state = edit->state,
                             .seconds = edit->elapsed_seconds};
    mw_spring_options hair = {.struct_size = sizeof hair,
                              .seconds = edit->elapsed_seconds,
                              .state = feet.state + 1,
                              .state_bytes = edit->state_bytes - sizeof *feet.state};
    if (mw_pose_plant_feet(edit->pose, &feet, &root, 1, edit->error) == MW_OK)
        mw_pose_update_springs(edit->pose, &hair, &root, 1, edit->error);
}

static mw_crowd *create_crowd(const mw_asset *asset, mw_pool *pool, mw_layout layout,
                              uint32_t flags, mw_instance instances[COUNT]) {
    mw_crowd_options options = {.struct_size = sizeof options,
                                .capacity = COUNT,
                                .assets = &asset,
                                .asset_count = 1,
                                .layout = layout,
                                .pool = pool,
                                .max_edit_state_bytes = state_bytes(asset)};
    mw_crowd *crowd;
    assert_ok(mw_crowd_create(&options, &crowd, NULL));
    for (uint32_t i = 0; i < COUNT; i++) {
        mw_instance_options member = {.struct_size = sizeof member,
                                      .flags = flags,
                                      .asset = asset,
                                      .play =
                                          &(mw_play_options){.struct_size = sizeof *member.play},
                                      .detail.interval = 1 + 2 * i};
        assert_ok(mw_crowd_add(crowd, &member, &instances[i], NULL));
    }
    return crowd;
}

/* `twin` is the same edit, made by hand on each published result. Gives how far the springs have
 * moved the ponytail. */
static double check_result(rig *ranger, const mw_result *result, mw_edit *twin) {
    mw_pose *pose = twin->pose;
    assert_ok(mw_pose_sample(pose, 0, result->clip_time_seconds, NULL));
    double ankle_height = joint_place(ranger, pose, "foot_l", NULL).y;
    vec3d hair = vec3d_subtract(joint_place(ranger, pose, "ponytail_2", NULL),
                                joint_place(ranger, pose, "head", NULL));
    twin->elapsed_seconds = twin->time_seconds < 0 ? 0 : result->time_seconds - twin->time_seconds;
    twin->time_seconds = result->time_seconds;
    adjust(twin);
    assert_memory_equal(result->edit_state, twin->state, twin->state_bytes);
    affine foot = root_affine(mw_result_get_socket(result, joint_named(ranger, "foot_l")));
    assert_near(vec3d_dot(affine_column(&foot, 3), vec3d_normalize(AT(0, 1, -SLOPE))), ankle_height,
                1e-4);
    affine tail = root_affine(mw_result_get_socket(result, joint_named(ranger, "ponytail_2")));
    assert_at(affine_column(&tail, 3), joint_place(ranger, pose, "ponytail_2", NULL), 1e-5);
    return vec3d_distance(affine_column(&tail, 3),
                          vec3d_add(joint_place(ranger, pose, "head", NULL), hair));
}

/* Refreshes throw work in flight away. */
static void climb(rig *ranger, mw_pool *pool, uint32_t flags) {
    mw_instance instances[COUNT];
    mw_crowd *crowd = create_crowd(ranger->asset, pool, MW_LAYOUT_POSITION, flags, instances);
    mw_edit twins[COUNT];
    double swings[COUNT] = {0};
    size_t size_bytes = state_bytes(ranger->asset);
    for (uint32_t i = 0; i < COUNT; i++) {
        twins[i] = (mw_edit){.pose = rig_pose(ranger, ranger->asset),
                             .asset = ranger->asset,
                             .time_seconds = -1,
                             .state = arena_allocate(&ranger->source.memory, 1, size_bytes),
                             .state_bytes = size_bytes};
        assert_ok(mw_crowd_set_edit(crowd, instances[i], MW_EDIT_LOCAL, adjust, NULL, 0, NULL));
        assert_ok(mw_crowd_set_edit_state(crowd, instances[i], NULL, size_bytes, NULL));
    }
    for (uint32_t frame = 1; frame <= 90; frame++) {
        if (frame % 11 == 0)
            assert_ok(mw_crowd_refresh(crowd, instances[frame % COUNT], NULL));
        assert_ok(mw_crowd_update(crowd, 1.0 / 64, NULL));
        for (uint32_t i = 0; i < COUNT; i++) {
            const mw_result *result = mw_crowd_get_result(crowd, instances[i]);
            if (result && result->time_seconds != twins[i].time_seconds)
                swings[i] = fmax(swings[i], check_result(ranger, result, &twins[i]));
        }
    }
    for (uint32_t i = 0; i < COUNT; i++)
        assert_true(swings[i] > 0.02);
    mw_crowd_destroy(crowd);
}

static void edits_plant_feet_and_swing_hair_at_any_interval_on_any_threads(void **state) {
    for (uint32_t workers = 0; workers < 4; workers++) {
        mw_pool *pool;
        mw_pool_options threads = {.struct_size = sizeof threads,
                                   .worker_count = MW_POOL_WORKERS(workers)};
        assert_ok(mw_pool_create(&threads, &pool, NULL));
        climb(*state, pool, 0);
        climb(*state, pool, MW_INSTANCE_SINGLE_BUFFERED);
        mw_pool_destroy(pool);
    }
}

static void the_failure_of_an_edit_is_the_updates(void **state) {
    rig *ranger = *state;
    mw_instance instances[COUNT];
    mw_crowd *crowd = create_crowd(ranger->asset, NULL, MW_LAYOUT_POSITION, 0, instances);
    assert_ok(mw_crowd_set_edit(crowd, instances[0], MW_EDIT_LOCAL, adjust, NULL, 0, NULL));
    assert_ok(mw_crowd_set_edit_state(crowd, instances[0], NULL, sizeof(mw_plant_state), NULL));
    assert_ok(mw_crowd_update(crowd, 0.1, NULL));
    assert_refused(mw_crowd_update(crowd, 0.1, &error), "mw_spring_state_size_bytes");
    assert_null(mw_crowd_get_result(crowd, instances[0]));
    assert_non_null(mw_crowd_get_result(crowd, instances[1]));
    assert_ok(mw_crowd_set_edit_state(crowd, instances[0], NULL, state_bytes(ranger->asset), NULL));
    assert_refused(mw_crowd_update(crowd, 0.1, &error), "mw_spring_state_size_bytes");
    assert_ok(mw_crowd_update(crowd, 0.1, NULL));
    assert_non_null(mw_crowd_get_result(crowd, instances[0]));
    mw_crowd_destroy(crowd);
}

static void a_ray_passes_through_hidden_meshes_and_is_refused_what_a_result_lacks(void **state) {
    rig *ranger = *state;
    uint32_t lantern = mw_asset_find_mesh(ranger->asset, "lantern");
    for (uint32_t flags = 0; flags < 2; flags++) {
        mw_instance instances[COUNT];
        mw_crowd *crowd = create_crowd(ranger->asset, NULL, MW_LAYOUT_POSITION_NORMAL_UV,
                                       MW_INSTANCE_SHOW_AT_ONCE | MW_INSTANCE_NO_BOUNDS |
                                           (flags ? MW_INSTANCE_PALETTE | MW_INSTANCE_JOINTS : 0),
                                       instances);
        assert_ok(mw_crowd_set_mesh_visible(crowd, instances[1], lantern, false, NULL));
        assert_ok(mw_crowd_update(crowd, 0, NULL));
        mw_pose *pose = rig_pose(ranger, ranger->asset);
        assert_ok(mw_pose_sample(pose, 0, 0, NULL));
        vec3d grip = joint_place(ranger, pose, "hand_grip_l", NULL);
        mw_ray ray = {sizeof ray, 0, {(float)grip.x, (float)grip.y - 0.15f, 3}, {0, 0, -1}, 0,
                      0,          0};
        mw_raycast_hit hit = {.struct_size = sizeof hit};
        for (uint32_t i = 0; i < 2; i++) {
            const mw_result *result = mw_crowd_get_result(crowd, instances[i]);
            assert_ok((flags ? mw_result_raycast_capsules
                             : mw_result_raycast_triangles)(result, &ray, &hit, NULL));
            assert_int_equal(hit.mesh, i ? MW_NONE : lantern);
            assert_fails((flags ? mw_result_raycast_triangles
                                : mw_result_raycast_capsules)(result, &ray, &hit, &error),
                         MW_ERROR_STATE, flags ? "palette" : "MW_INSTANCE_JOINTS");
        }
        assert_refused(mw_result_raycast_capsules(NULL, &ray, &hit, &error), "NULL");
        ray.hidden_word_count = 1;
        assert_refused(mw_result_raycast_triangles(mw_crowd_get_result(crowd, instances[0]), &ray,
                                                   &hit, &error),
                       "its own");
        mw_crowd_destroy(crowd);
    }
}

static void a_click_hits_a_packed_result_where_the_capsules_mostly_do(void **state) {
    rig *ranger = *state;
    mw_instance instances[COUNT];
    mw_crowd *crowd = create_crowd(ranger->asset, NULL, MW_LAYOUT_PACKED,
                                   MW_INSTANCE_SINGLE_BUFFERED | MW_INSTANCE_JOINTS, instances);
    assert_ok(mw_crowd_update(crowd, 0.2, NULL));
    const mw_result *result = mw_crowd_get_result(crowd, instances[0]);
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
        assert_ok(mw_result_raycast_triangles(result, &ray, &exact, NULL));
        assert_ok(mw_result_raycast_capsules(result, &ray, &rough, NULL));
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
        cmocka_unit_test(edits_plant_feet_and_swing_hair_at_any_interval_on_any_threads),
        cmocka_unit_test(the_failure_of_an_edit_is_the_updates),
        cmocka_unit_test(a_ray_passes_through_hidden_meshes_and_is_refused_what_a_result_lacks),
        cmocka_unit_test(a_click_hits_a_packed_result_where_the_capsules_mostly_do),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
