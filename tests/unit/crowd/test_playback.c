/* Events, root motion and blends reach the engine unchanged by intervals and visibility. */
#include "tests/unit/crowd/fixture.h"

#define METERS_A_SECOND 2.0

static rig *walker;

/* Clip 0 walks along z, with a footstep at 0.1 s and another at 0.3 s. */
static int make_walker(void **state) {
    (void)state;
    static scene_event events[] = {{"left", .time_seconds = 0.1}, {"right", .time_seconds = 0.3}};
    static scene_root_sample path[16];
    walker = rig_draft(&(rig_options){.seed = 8, .clip_count = 2, .frame_count = 16});
    for (int frame = 0; frame < 16; frame++)
        path[frame].translation.z = METERS_A_SECOND * frame / 30;
    scene_clip *clip = &walker->source.clips[0];
    clip->event_count = 2;
    clip->events = events;
    clip->root_samples = path;
    rig_bake(walker);
    return 0;
}

static int free_walker(void **state) {
    (void)state;
    rig_destroy(walker);
    return 0;
}

typedef struct listener {
    mw_crowd *crowd;
    uint32_t heard_count;
    uint32_t heard[16]; /* instance index * 2 + event index */
    mw_instance added;
} listener;

static void listen_to(listener *ears, mw_crowd_event_function *on_event) {
    *ears = (listener){0};
    ears->crowd = make_crowd((mw_crowd_options){.assets = (const mw_asset *[]){walker->asset},
                                                .on_event = on_event,
                                                .event_context = ears});
}

static mw_instance add_walker(mw_crowd *crowd, mw_detail detail) {
    return add_playing(crowd, (mw_instance_options){.asset = walker->asset, .detail = detail}, 0,
                       0);
}

static void record(void *context, mw_instance instance, const mw_event *event) {
    listener *ears = context;
    require(ears->heard_count < 16, "too many events");
    assert_string_equal(event->name, event->index ? "right" : "left");
    ears->heard[ears->heard_count++] = instance.index * 2 + event->index;
}

static void events_and_motion_are_exact_whatever_the_interval_or_visibility(void **state) {
    (void)state;
    listener ears;
    listen_to(&ears, record);
    mw_instance instances[] = {add_walker(ears.crowd, (mw_detail){.interval = 32}),
                               add_walker(ears.crowd, (mw_detail){.interval = 1}),
                               add_walker(ears.crowd, (mw_detail){.interval = 5, .is_shared = 1}),
                               add_walker(ears.crowd, (mw_detail){0})};
    assert_ok(mw_crowd_set_visible(ears.crowd, instances[3], false, &error));
    for (uint32_t frame = 1; frame < 200; frame++) {
        ears.heard_count = 0;
        run_frames(ears.crowd, 1);
        /* A loop is 32 steps; 0.1 s is in the 7th, and 0.3 s in the 20th. */
        bool is_right = frame % 32 == 20;
        assert_int_equal(ears.heard_count, frame % 32 == 7 || is_right ? 4 : 0);
        for (uint32_t i = 0; i < ears.heard_count; i++)
            assert_int_equal(ears.heard[i], i * 2 + is_right);
        for (int i = 0; i < 4; i++) {
            mw_motion motion;
            assert_ok(mw_crowd_get_motion(ears.crowd, instances[i], &motion, &error));
            assert_near(motion.translation[2], METERS_A_SECOND * STEP, 1e-6);
        }
    }
    mw_crowd_destroy(ears.crowd);
}

static void replace_the_walker(void *context, mw_instance instance, const mw_event *event) {
    listener *ears = context;
    record(context, instance, event);
    assert_int_equal(mw_crowd_update(ears->crowd, STEP, NULL), MW_ERROR_STATE);
    assert_int_equal(mw_crowd_finish(ears->crowd, NULL), MW_ERROR_STATE);
    assert_int_equal(mw_crowd_set_asset(ears->crowd, instance, walker->asset, NULL),
                     MW_ERROR_STATE);
    assert_ok(mw_crowd_remove(ears->crowd, instance, &error));
    ears->added = add_playing(ears->crowd, (mw_instance_options){.asset = walker->asset}, 1, 0);
}

/* The one step passes both footsteps, but the walker is gone after the first. */
static void an_event_may_remove_its_instance_and_add_another(void **state) {
    (void)state;
    listener ears;
    listen_to(&ears, replace_the_walker);
    mw_instance first = add_walker(ears.crowd, (mw_detail){0});
    assert_ok(mw_crowd_update(ears.crowd, 0.375, &error));
    assert_int_equal(ears.heard_count, 1);
    assert_null(mw_crowd_get_animator(ears.crowd, first));
    run_frames(ears.crowd, 8);
    assert_shows(result_of(ears.crowd, ears.added), 1, 8 * STEP);
    mw_crowd_destroy(ears.crowd);
}

static void a_cross_fade_is_published_as_the_animator_gives_it_and_is_not_shared(void **state) {
    (void)state;
    listener ears;
    listen_to(&ears, NULL);
    mw_crowd *crowd = ears.crowd;
    mw_instance instance = add_walker(crowd, (mw_detail){.is_shared = 1});
    mw_animator *animator = mw_crowd_get_animator(crowd, instance);
    mw_play_options play = {.struct_size = sizeof play, .clip = 1, .fade_seconds = 0.25f};
    assert_ok(mw_animator_play(animator, &play, &error));
    run_frames(crowd, 8);
    mw_pose *pose = rig_pose(walker, walker->asset);
    mw_pose *scratch[] = {rig_pose(walker, walker->asset), rig_pose(walker, walker->asset)};
    assert_ok(mw_animator_evaluate(animator, 0, pose, scratch, &error));
    assert_ok(mw_pose_compute(pose, 0, NULL, &error));
    assert_matches_pose(result_of(crowd, instance), pose, MW_LAYOUT_POSITION_NORMAL);
    assert_int_equal(result_of(crowd, instance)->clip, MW_NONE);
    run_frames(crowd, 10);
    assert_shows(result_of(crowd, instance), 1, 8.0 / 30);
    mw_crowd_destroy(crowd);
}

/* One is added ahead of the advance, where an earlier instance had been hidden and removed. */
static void an_instance_that_an_event_adds_to_an_old_index_waits_for_the_next_step(void **state) {
    (void)state;
    listener ears;
    listen_to(&ears, replace_the_walker);
    mw_instance first = add_walker(ears.crowd, (mw_detail){0});
    mw_instance old = add_playing(ears.crowd, (mw_instance_options){.asset = walker->asset}, 1, 0);
    assert_ok(mw_crowd_set_visible(ears.crowd, old, false, &error));
    run_frames(ears.crowd, 2);
    assert_ok(mw_crowd_remove(ears.crowd, old, &error));
    assert_int_equal(run_frames(ears.crowd, 2).instance_count, 1);
    assert_ok(mw_crowd_set_visible(ears.crowd, first, false, &error));
    assert_ok(mw_crowd_update(ears.crowd, 0.125, &error));
    assert_int_equal(ears.added.index, old.index);
    mw_crowd_statistics statistics = run_frames(ears.crowd, 4);
    assert_int_equal(statistics.instance_count, 1);
    assert_int_equal(statistics.hidden_count, 0);
    assert_shows(result_of(ears.crowd, ears.added), 1, 4 * STEP);
    mw_crowd_destroy(ears.crowd);
}

static void motion_stops_when_a_hidden_walker_takes_a_clip_without_any(void **state) {
    (void)state;
    listener ears;
    listen_to(&ears, NULL);
    mw_instance instance = add_walker(ears.crowd, (mw_detail){0});
    assert_ok(mw_crowd_set_visible(ears.crowd, instance, false, &error));
    run_frames(ears.crowd, 3);
    mw_motion motion;
    assert_ok(mw_crowd_get_motion(ears.crowd, instance, &motion, &error));
    assert_near(motion.translation[2], METERS_A_SECOND * STEP, 1e-5);
    mw_play_options play = {.struct_size = sizeof play, .clip = 1};
    assert_ok(mw_animator_play(mw_crowd_get_animator(ears.crowd, instance), &play, &error));
    run_frames(ears.crowd, 1);
    assert_ok(mw_crowd_get_motion(ears.crowd, instance, &motion, &error));
    assert_near(motion.translation[2], 0, 0);
    mw_crowd_destroy(ears.crowd);
}

/* Both clips last half a second, and only the walk moves. */
static void a_hidden_blend_keeps_its_time_events_and_motion(void **state) {
    (void)state;
    listener ears;
    listen_to(&ears, record);
    mw_instance instance = add_walker(ears.crowd, (mw_detail){0});
    mw_animator *animator = mw_crowd_get_animator(ears.crowd, instance);
    mw_play_options play = {.struct_size = sizeof play, .wrap = MW_WRAP_LOOP};
    mw_clip_weight clips[] = {{0, 0.75f}, {1, 0.25f}};
    assert_ok(mw_animator_play_blend(animator, &play, clips, 2, &error));
    assert_ok(mw_crowd_set_visible(ears.crowd, instance, false, &error));
    assert_int_equal(run_frames(ears.crowd, 40).hidden_count, 1);
    mw_layer_state layer = {.struct_size = sizeof layer};
    assert_ok(mw_animator_read_layer(animator, 0, &layer, &error));
    assert_near(layer.time_seconds, 40 * STEP - 0.5, 1e-9);
    assert_int_equal(ears.heard_count, 3);
    mw_motion motion;
    assert_ok(mw_crowd_get_motion(ears.crowd, instance, &motion, &error));
    assert_near(motion.translation[2], 0.75 * METERS_A_SECOND * STEP, 1e-5);
    mw_crowd_destroy(ears.crowd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_and_motion_are_exact_whatever_the_interval_or_visibility),
        cmocka_unit_test(an_event_may_remove_its_instance_and_add_another),
        cmocka_unit_test(a_cross_fade_is_published_as_the_animator_gives_it_and_is_not_shared),
        cmocka_unit_test(an_instance_that_an_event_adds_to_an_old_index_waits_for_the_next_step),
        cmocka_unit_test(motion_stops_when_a_hidden_walker_takes_a_clip_without_any),
        cmocka_unit_test(a_hidden_blend_keeps_its_time_events_and_motion),
    };
    return cmocka_run_group_tests(tests, make_walker, free_walker);
}
