/* pool.h and crowd.h. */
#include "program.h"

#if MW_VERSION_NUMBER >= 1001000
#include <marrow/parts.h>
#include <marrow/raycast.h>
#endif

#define FRAME_SECONDS 0.1

static void square(void *squares, uint32_t first, uint32_t end, uint32_t thread_index) {
    (void)thread_index;
    for (uint32_t i = first; i < end; i++)
        ((uint32_t *)squares)[i] += i * i;
}

static void a_pool_runs_each_task_once(void **state) {
    (void)state;
    mw_pool_options options = {.struct_size = sizeof options, .worker_count = MW_POOL_WORKERS(2)};
    mw_pool *pool;
    OK(mw_pool_create(&options, &pool, &error));
    assert_int_equal(mw_pool_worker_count(pool), 2);
    assert_int_equal(mw_pool_thread_count(pool), 3);

    uint32_t squares[100] = {0};
    mw_task_group group;
    OK(mw_task_group_init(&group, pool, MW_PRIORITY_LOW, &error));
    OK(mw_task_group_submit(&group, square, squares, 100, 10, &error));
    mw_task_group_hurry(&group);
    OK(mw_task_group_wait(&group, &error));
    assert_true(mw_task_group_is_done(&group));
    for (uint32_t i = 0; i < 100; i++)
        assert_int_equal(squares[i], i * i);

    uint64_t task_count = 0;
    for (uint32_t thread = 0; thread < 3; thread++) {
        mw_thread_statistics statistics = {.struct_size = sizeof statistics};
        OK(mw_pool_read_statistics(pool, thread, &statistics, &error));
        task_count += statistics.tasks_run;
    }
    assert_int_equal(task_count, 10);
    mw_pool_destroy(pool);
}

static mw_crowd *make_crowd(mw_crowd_options options, mw_instance *walker) {
    const mw_asset *assets[] = {ranger.asset};
    options.struct_size = sizeof options;
    options.capacity = 2;
    options.assets = assets;
    options.asset_count = 1;
    options.layout = MW_LAYOUT_POSITION;
    mw_crowd *crowd;
    OK(mw_crowd_create(&options, &crowd, &error));
    mw_play_options play = {.struct_size = sizeof play, .clip = ranger.walk};
    mw_instance_options person = {
        .struct_size = sizeof person, .asset = ranger.asset, .play = &play};
    OK(mw_crowd_add(crowd, &person, walker, &error));
    return crowd;
}

static const mw_result *show_now(mw_crowd *crowd, mw_instance instance) {
    OK(mw_crowd_refresh(crowd, instance, &error));
    OK(mw_crowd_update(crowd, FRAME_SECONDS, &error));
    return mw_crowd_get_result(crowd, instance);
}

static void count_event(void *count, mw_instance instance, const mw_event *event) {
    (void)instance;
    *(int *)count += strcmp(event->name, "footstep") == 0;
}

static void assert_crowd_walks(mw_crowd_options options) {
    int footsteps = 0;
    options.on_event = count_event;
    options.event_context = &footsteps;
    mw_instance walker;
    mw_crowd *crowd = make_crowd(options, &walker);
    for (int frame = 0; frame < 7; frame++)
        OK(mw_crowd_update(crowd, FRAME_SECONDS, &error));
    OK(mw_crowd_finish(crowd, &error));
    assert_int_equal(footsteps, 2);
    mw_motion motion;
    OK(mw_crowd_get_motion(crowd, walker, &motion, &error));
    NEAR(motion.translation[2], 1.2 * FRAME_SECONDS, 1e-4);

    const mw_result *result = mw_crowd_get_result(crowd, walker);
    assert_int_equal(result->vertex_count, ranger.vertex_count);
    NEAR(result->clip_time_seconds, 7 * FRAME_SECONDS, 1e-6);
    OK(mw_pose_sample(ranger.pose, ranger.walk, 7 * FRAME_SECONDS, &error));
    assert_floats_near(result->vertices, skin_positions(ranger.asset, ranger.pose, 0),
                       3 * (size_t)ranger.vertex_count, 1e-5);
    NEAR(mw_result_get_socket(result, ranger.foot)->rows[2][3],
         mw_pose_get_model(ranger.pose)[ranger.foot].rows[2][3], 1e-5);

    mw_crowd_statistics statistics = {.struct_size = sizeof statistics};
    OK(mw_crowd_read_statistics(crowd, &statistics, &error));
    assert_int_equal(statistics.frame_count, 7);
    assert_int_equal(statistics.vertices_launched, ranger.vertex_count);
    mw_crowd_destroy(crowd);
}

static void a_crowd_walks_on_a_pool(void **state) {
    (void)state;
    mw_pool *pool;
    OK(mw_pool_create(NULL, &pool, &error));
    assert_crowd_walks((mw_crowd_options){.pool = pool});
    mw_pool_destroy(pool);
}

static void run_at_once(void *submissions, uint32_t group, mw_priority priority,
                        mw_task_function *function, void *task_context, uint32_t count) {
    assert_true(group < MW_SCHEDULER_GROUPS && priority <= MW_PRIORITY_LOW);
    ++*(int *)submissions;
    function(task_context, 0, count, 0);
}

static void wait_for_nothing(void *submissions, uint32_t group) {
    (void)submissions;
    assert_true(group < MW_SCHEDULER_GROUPS);
}

static void a_crowd_walks_on_the_engines_scheduler(void **state) {
    (void)state;
    int submissions = 0;
    mw_scheduler scheduler = {.struct_size = sizeof scheduler,
                              .thread_count = 1,
                              .submit = run_at_once,
                              .wait = wait_for_nothing,
                              .context = &submissions};
    assert_crowd_walks((mw_crowd_options){.scheduler = &scheduler});
    assert_true(submissions >= 7);
}

static void raise_hand(const mw_edit *edit) {
    mw_pose_edit_model(edit->pose)[ranger.hand].rows[1][3] = *(const float *)edit->input;
}

static void an_instance_shows_its_settings(void **state) {
    (void)state;
    mw_instance walker;
    mw_crowd *crowd = make_crowd((mw_crowd_options){0}, &walker);
    mw_detail_policy policy = {.struct_size = sizeof policy, .max_interval = 4};
    mw_detail detail = {0};
    OK(mw_detail_choose(ranger.asset, &policy, 1, &detail, &error));
    assert_int_equal(detail.interval, 4);

    const mw_matrix root = {{{1, 0, 0, 100}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    const float height = 7;
    uint32_t lantern = mw_asset_find_mesh(ranger.asset, "lantern");
    mw_play_options jog = {.struct_size = sizeof jog, .clip = ranger.jog};
    OK(mw_crowd_set_detail(crowd, walker, &detail, &error));
    OK(mw_crowd_set_root(crowd, walker, &root, &error));
    OK(mw_crowd_set_mesh_visible(crowd, walker, lantern, false, &error));
    OK(mw_crowd_set_edit(crowd, walker, MW_EDIT_MODEL, raise_hand, &height, sizeof height, &error));
    OK(mw_animator_play(mw_crowd_get_animator(crowd, walker), &jog, &error));
    const mw_result *result = show_now(crowd, walker);
    assert_int_equal(result->lod, ranger.info->lod_count - 1);
    assert_int_equal(result->hidden_meshes, UINT64_C(1) << lantern);
    assert_int_equal(result->clip, ranger.jog);
    NEAR(mw_result_get_socket(result, ranger.hand)->rows[0][3], 100, 1);
    NEAR(mw_result_get_socket(result, ranger.hand)->rows[1][3], height, 0);

    OK(mw_crowd_set_visible(crowd, walker, false, &error));
    assert_null(show_now(crowd, walker));
    mw_crowd_destroy(crowd);
}

static void a_budget_slows_an_instance(void **state) {
    (void)state;
    mw_instance walker;
    mw_crowd *crowd = make_crowd((mw_crowd_options){0}, &walker);
    OK(mw_crowd_set_budget(crowd, ranger.vertex_count / 4, &error));
    for (int frame = 0; frame < 4; frame++)
        OK(mw_crowd_update(crowd, FRAME_SECONDS, &error));
    mw_crowd_statistics statistics = {.struct_size = sizeof statistics};
    OK(mw_crowd_read_statistics(crowd, &statistics, &error));
    assert_int_equal(statistics.slowed_count, 1);
    mw_crowd_destroy(crowd);
}

static void a_crowd_lets_go_of_an_asset(void **state) {
    (void)state;
    mw_asset *reloaded;
    OK(mw_asset_open_file("character-zstd.marrow", NULL, &reloaded, &error));
    mw_instance walker;
    mw_crowd *crowd = make_crowd((mw_crowd_options){0}, &walker);
    OK(mw_crowd_set_asset(crowd, walker, reloaded, &error));
    assert_ptr_equal(show_now(crowd, walker)->asset, reloaded);
    assert_true(mw_crowd_uses_asset(crowd, reloaded));

    OK(mw_crowd_remove(crowd, walker, &error));
    assert_int_equal(mw_crowd_remove(crowd, walker, NULL), MW_ERROR_STATE);
    for (uint32_t frame = 0; frame <= MW_CROWD_MAX_INTERVAL; frame++)
        OK(mw_crowd_update(crowd, FRAME_SECONDS, &error));
    assert_false(mw_crowd_uses_asset(crowd, reloaded));
    mw_asset_close(reloaded);
    mw_crowd_destroy(crowd);
}

#if MW_VERSION_NUMBER >= 1001000
static void add_up_time(const mw_edit *edit) {
    *(double *)edit->state += edit->elapsed_seconds;
}

static void an_instance_shows_its_outfit_face_joints_and_state(void **state) {
    (void)state;
    mw_asset *outfit;
    OK(mw_asset_attach(ranger.asset, &(mw_part){.asset = ranger.asset}, 1, &outfit, &error));
    mw_instance walker;
    mw_crowd *crowd = make_crowd(
        (mw_crowd_options){.max_preset_morphs = 1, .max_edit_state_bytes = sizeof(double)},
        &walker);
    OK(mw_crowd_remove(crowd, walker, &error));
    mw_instance_options person = {
        .struct_size = sizeof person, .flags = MW_INSTANCE_JOINTS, .asset = outfit};
    const mw_morph_weight face = {ranger.smile, 1};
    OK(mw_crowd_add(crowd, &person, &walker, &error));
    OK(mw_crowd_set_preset(crowd, walker, &face, 1, &error));
    OK(mw_crowd_set_mesh_visible(crowd, walker, 0, false, &error));
    OK(mw_crowd_set_edit(crowd, walker, MW_EDIT_LOCAL, add_up_time, NULL, 0, &error));
    OK(mw_crowd_stop_edit(crowd, walker, MW_EDIT_MODEL, &error));
    OK(mw_crowd_set_edit_state(crowd, walker, &(double){5}, sizeof(double), &error));
    show_now(crowd, walker);
    const mw_result *result = show_now(crowd, walker);
    NEAR(*(const double *)result->edit_state, 5 + FRAME_SECONDS, 1e-9);
    assert_true(mw_result_is_mesh_hidden(result, 0));

    OK(mw_pose_set_rest(ranger.pose, &error));
    OK(mw_pose_apply_preset(ranger.pose, &face, 1, &error));
    size_t count = 3 * (size_t)ranger.vertex_count;
    assert_floats_near((const float *)result->vertices + count,
                       skin_positions(ranger.asset, ranger.pose, 0), count, 1e-5);
    uint32_t joint = mw_asset_get_binding(outfit, 0)->joint;
    NEAR(result->joints[joint].rows[1][3], mw_pose_get_model(ranger.pose)[joint].rows[1][3], 1e-5);

    /* At the forearm of the part, since the body is hidden. */
    mw_ray ray = {.struct_size = sizeof ray, .origin = {0, 0, 1}, .direction = {0, 0, -1}};
    const mw_matrix *elbow = &result->joints[mw_asset_find_joint(outfit, "forearm_r")];
    for (int axis = 0; axis < 3; axis++)
        ray.origin[axis] += (elbow->rows[axis][3] + result->joints[ranger.hand].rows[axis][3]) / 2;
    mw_raycast_hit hit = {.struct_size = sizeof hit};
    OK(mw_result_raycast_triangles(result, &ray, &hit, &error));
    assert_int_equal(hit.mesh, ranger.info->mesh_count);
    assert_int_equal(mw_result_raycast_capsules(result, &ray, &hit, &error),
                     mw_asset_count_capsules(outfit) ? MW_OK : MW_ERROR_UNSUPPORTED);
    mw_crowd_destroy(crowd);
    mw_asset_close(outfit);
}
#endif

int test_crowds(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_runs_each_task_once),
        cmocka_unit_test(a_crowd_walks_on_a_pool),
        cmocka_unit_test(a_crowd_walks_on_the_engines_scheduler),
        cmocka_unit_test(an_instance_shows_its_settings),
        cmocka_unit_test(a_budget_slows_an_instance),
        cmocka_unit_test(a_crowd_lets_go_of_an_asset),
#if MW_VERSION_NUMBER >= 1001000
        cmocka_unit_test(an_instance_shows_its_outfit_face_joints_and_state),
#endif
    };
    return cmocka_run_group_tests(tests, open_ranger, close_ranger);
}
