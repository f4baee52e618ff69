/* The demo without its window. Speeds and sizes are those of samples/models/README.md. */
#include "tests/demo/fixture.h"
#include "tests/support/rig.h"

static character rangers[RANGER_COUNT];

/* One ranger at the origin, facing +Z and already under way, seen from far enough to stay in view.
 */
static world *create_player(int ranger, int interval, controls player) {
    options chosen = options_for((settings){METHOD_CPU, 0, 1, interval});
    chosen.selected = 0;
    chosen.is_full_detail = true;
    world *stage = world_create(&rangers[ranger], &chosen);
    stage->view = camera_above(30);
    stage->walkers.player = player;
    run_frames(stage, 120);
    return stage;
}

static void every_bake_walks_and_jogs_forwards_at_the_speed_of_its_clips(void **state) {
    (void)state;
    for (int ranger = 0; ranger < RANGER_COUNT; ranger++)
        for (int jogs = 0; jogs < 2; jogs++) {
            world *stage = create_player(ranger, 1, (controls){.walks = true, .jogs = jogs});
            vec2s start = stage->walkers.all[0].position;
            run_frames(stage, 120);
            vec2s travel = glms_vec2_sub(stage->walkers.all[0].position, start);
            float scale = stage->model->scale * (ranger == RANGER_OTHER_AXES ? 100.0f : 1.0f);
            assert_near(scale, 1, 0.06);
            assert_near(travel.x, 0, 0.01);
            assert_near(travel.y / scale, 2 * (jogs ? 2.7 : 1.2), 0.01);
            world_destroy(stage);
        }
}

static uint32_t find_lowest_vertex(const figure *one) {
    uint32_t lowest = 0;
    for (uint32_t vertex = 0; vertex < one->result->vertex_count; vertex++)
        if (staged(one, vertex, 0).y < staged(one, lowest, 0).y)
            lowest = vertex;
    return lowest;
}

/* How far whatever touches the floor skids in two seconds, as a part of how far the body goes. */
static float measure_skid(world *stage) {
    vec2s start = stage->walkers.all[0].position;
    float skid = 0;
    for (int frame = 0; frame < 120; frame++) {
        uint32_t sole = find_lowest_vertex(stage->figures);
        vec3s before = staged(stage->figures, sole, 0);
        assert_near(before.y, 0, 0.02);
        run_frames(stage, 1);
        vec3s after = staged(stage->figures, sole, 0);
        skid += hypotf(after.x - before.x, after.z - before.z);
    }
    return skid / glms_vec2_distance(start, stage->walkers.all[0].position);
}

static void feet_do_not_slide_in_any_bake(void **state) {
    (void)state;
    for (int ranger = 0; ranger < RANGER_COUNT; ranger++) {
        world *stage = create_player(ranger, 1, (controls){.walks = true});
        assert_near(measure_skid(stage), 0, 0.1);
        world_destroy(stage);
    }
}

static void feet_do_not_slide_between_the_poses_of_an_interval(void **state) {
    (void)state;
    world *stage = create_player(RANGER, 3, (controls){.walks = true});
    walker *one = &stage->walkers.all[0];
    one->goal = (vec2s){{0, 1000}};
    one->plan_seconds = 1000;
    one->cruise_speed = stage->walkers.walk_speed;
    stage->walkers.selected = MW_NONE;
    run_frames(stage, 10);
    uint64_t updates = stage->update_count;
    assert_near(measure_skid(stage), 0, 0.15);
    assert_int_equal(stage->update_count - updates, 120 / 3);
    world_destroy(stage);
}

static void a_walk_makes_two_footsteps_a_loop(void **state) {
    (void)state;
    world *stage = create_player(RANGER, 1, (controls){.walks = true});
    float before = stage->footstep_count;
    run_frames(stage, 3 * 64);
    assert_near(stage->footstep_count - before, 6, 0.01);
    world_destroy(stage);
}

static void one_who_stands_in_the_way_blocks_and_is_not_pushed(void **state) {
    (void)state;
    options chosen = options_for((settings){METHOD_GPU, 0, 2, 1});
    world *stage = world_create(&rangers[RANGER], &chosen);
    walker *all = stage->walkers.all;
    all[1].position = (vec2s){{0, 3}};
    all[1].step = glms_vec2_zero();
    for (int frame = 0; frame < 100; frame++) {
        all[0].step = (vec2s){{0, 0.1f}};
        walkers_move(&stage->walkers, stage->pool);
    }
    assert_near(all[0].position.y, 3 - 2 * stage->walkers.radius, 1e-3);
    assert_near(all[1].position.y, 3, 0);
    world_destroy(stage);
}

static void walkers_who_all_rush_to_one_spot_never_overlap(void **state) {
    (void)state;
    options chosen = options_for((settings){METHOD_GPU, 2, 80, 1});
    world *stage = world_create(&rangers[RANGER], &chosen);
    const walkers *group = &stage->walkers;
    float closest = INFINITY;
    for (int frame = 0; frame < 200; frame++) {
        for (walker *one = group->all; one < group->all + group->count; one++)
            one->step = glms_vec2_scale(one->position, -0.2f);
        walkers_move(&stage->walkers, stage->pool);
        for (uint32_t i = 0; i < group->count; i++)
            for (uint32_t k = 0; k < i; k++)
                closest = fminf(closest,
                                glms_vec2_distance(group->all[i].position, group->all[k].position));
    }
    assert_near(closest, 2 * group->radius, 1e-3);
    world_destroy(stage);
}

static void no_setting_or_change_of_it_alters_where_anyone_goes(void **state) {
    (void)state;
    options chosen = options_for((settings){METHOD_GPU, 0, 70, 4});
    world *steady = world_create(&rangers[RANGER], &chosen);
    world *changed = world_create(&rangers[RANGER], &chosen);
    run_frames(steady, 150);
    run_frames(changed, 50);
    world_configure(changed, &(settings){METHOD_CPU, 3, 70, 8});
    run_frames(changed, 50);
    world_configure(changed, &(settings){METHOD_GPU, 1, 70, 2});
    run_frames(changed, 50);
    assert_true(steady->footstep_count > 70);
    assert_memory_equal(steady->walkers.all, changed->walkers.all, 70 * sizeof(walker));
    world_destroy(steady);
    world_destroy(changed);
}

static void only_the_selected_one_is_posed_on_every_frame(void **state) {
    (void)state;
    options chosen = options_for((settings){METHOD_GPU, 1, 10, 4});
    chosen.selected = 3;
    world *stage = world_create(&rangers[RANGER], &chosen);
    stage->view = camera_above(30);
    run_frames(stage, 20);
    uint64_t updates = stage->update_count;
    for (int frame = 0; frame < 20; frame++) {
        uint64_t shown = stage->actors[3].change_counter;
        run_frames(stage, 1);
        assert_int_not_equal(stage->actors[3].change_counter, shown);
    }
    assert_int_equal(stage->update_count - updates, 20 + 9 * 20 / 4);
    world_destroy(stage);
}

static void those_out_of_view_walk_on_but_are_not_posed(void **state) {
    (void)state;
    options chosen = options_for((settings){METHOD_CPU, 0, 10, 1});
    world *stage = world_create(&rangers[RANGER], &chosen);
    stage->view = camera_beside(1);
    stage->view.target.z = -30;
    run_frames(stage, 120);
    assert_int_equal(stage->update_count, 0);
    assert_true(stage->footstep_count > 10);
    stage->view = camera_above(30);
    run_frames(stage, 1);
    assert_int_equal(stage->figure_count, 10);
    world_destroy(stage);
}

static void a_character_without_a_walk_plays_what_it_has_on_the_spot(void **state) {
    (void)state;
    rig *made = rig_create(&(rig_options){.seed = 3});
    character model;
    character_init(&model, made->asset);
    options chosen = options_for((settings){METHOD_CPU, 0, 1, 1});
    world *stage = world_create(&model, &chosen);
    run_frames(stage, 60);
    assert_int_equal(stage->figure_count, 1);
    assert_int_equal(stage->figures[0].result->clip, 0);
    assert_near(glms_vec2_norm(stage->walkers.all[0].position), 0, 0);
    world_destroy(stage);
    rig_destroy(made);
}

static world *create_distant_world(int models, int clip_meters) {
    options chosen = options_for((settings){METHOD_GPU, 1, models, 1});
    chosen.clip_meters = clip_meters;
    chosen.is_full_detail = models < 100;
    return world_create(&rangers[RANGER], &chosen);
}

static void a_hundred_thousand_play_on_the_gpu_and_none_is_posed(void **state) {
    (void)state;
    world *stage = create_distant_world(100000, 1);
    run_frames(stage, 1);
    mw_crowd_statistics crowd = {.struct_size = sizeof crowd};
    assert_int_equal(mw_crowd_read_statistics(stage->crowd, &crowd, NULL), MW_OK);
    assert_int_equal(crowd.instance_count, 0);
    assert_int_equal(stage->update_count, 0);
    assert_true(stage->figure_count > 10000);
    world_destroy(stage);
}

/* Of an actor's latest play, wherever that is. */
static double phase_of(const world *stage, const actor *one, uint32_t *clip) {
    mw_layer_state play = {.struct_size = sizeof play};
    mw_status status =
        one->is_distant ? mw_gpu_instance_read(&one->on_gpu, stage->model->gpu, stage->time_seconds,
                                               &play, NULL)
                        : mw_animator_read_layer(mw_crowd_get_animator(stage->crowd, one->instance),
                                                 0, &play, NULL);
    assert_int_equal(status, MW_OK);
    *clip = play.clip;
    return play.time_seconds / play.duration_seconds;
}

static void wanderers_cross_the_clip_distance_in_stride_and_never_vanish(void **state) {
    (void)state;
    enum {
        COUNT = 30
    };
    world *stage = create_distant_world(COUNT, 21);
    stage->view = camera_above(stage->walkers.floor_radius);
    run_frames(stage, 60);
    uint32_t crossings[2] = {0, 0};
    for (int frame = 0; frame < 900; frame++) {
        actor before[COUNT];
        double phases[COUNT];
        uint32_t clips[COUNT];
        for (uint32_t i = 0; i < COUNT; i++) {
            before[i] = stage->actors[i];
            phases[i] = phase_of(stage, &before[i], &clips[i]);
        }
        run_frames(stage, 1);
        uint32_t visible_count = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            const actor *one = &stage->actors[i];
            visible_count += one->is_visible;
            uint32_t clip;
            double phase = phase_of(stage, one, &clip);
            bool both_move = clip != stage->model->idle_clip && clips[i] != stage->model->idle_clip;
            if (one->is_distant == before[i].is_distant || !both_move)
                continue;
            crossings[one->is_distant]++;
            assert_near(remainder(phase - phases[i], 1), 0.02, 0.02);
        }
        assert_int_equal(stage->figure_count, visible_count);
    }
    assert_true(crossings[0] > 3 && crossings[1] > 3);
    world_configure(stage, &(settings){METHOD_CPU, 1, COUNT, 1});
    assert_int_equal(stage->posed_count, COUNT);
    world_destroy(stage);
}

int main(int argument_count, char **arguments) {
    if (argument_count != 1 + RANGER_COUNT)
        return EXIT_FAILURE;
    for (int i = 0; i < RANGER_COUNT; i++)
        rangers[i] = open_character(arguments[1 + i]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bake_walks_and_jogs_forwards_at_the_speed_of_its_clips),
        cmocka_unit_test(feet_do_not_slide_in_any_bake),
        cmocka_unit_test(feet_do_not_slide_between_the_poses_of_an_interval),
        cmocka_unit_test(a_walk_makes_two_footsteps_a_loop),
        cmocka_unit_test(one_who_stands_in_the_way_blocks_and_is_not_pushed),
        cmocka_unit_test(walkers_who_all_rush_to_one_spot_never_overlap),
        cmocka_unit_test(no_setting_or_change_of_it_alters_where_anyone_goes),
        cmocka_unit_test(only_the_selected_one_is_posed_on_every_frame),
        cmocka_unit_test(those_out_of_view_walk_on_but_are_not_posed),
        cmocka_unit_test(a_character_without_a_walk_plays_what_it_has_on_the_spot),
        cmocka_unit_test(a_hundred_thousand_play_on_the_gpu_and_none_is_posed),
        cmocka_unit_test(wanderers_cross_the_clip_distance_in_stride_and_never_vanish),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    for (int i = 0; i < RANGER_COUNT; i++)
        character_free(&rangers[i]);
    return failures;
}
