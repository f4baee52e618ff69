/* What events carry and how they rank, and curves through blends, layers and transitions. */
#include "tests/unit/playback/fixture.h"
#include "tests/unit/recipe/fixture.h"

#include <marrow/curve.h>
#include <marrow/transition.h>

#define HEAVIEST (MW_EVENT_HEAVIEST | MW_EVENT_HEAVIEST_OF_NAME)

typedef struct diary {
    uint32_t count;
    mw_event events[8];
} diary;

static void note(void *context, const mw_event *event) {
    diary *heard = context;
    require(heard->count < COUNT_OF(heard->events), "too many events");
    heard->events[heard->count++] = *event;
}

static diary listen(stage *at, double seconds) {
    diary heard = {0};
    assert_ok(mw_animator_advance(&at->animator, seconds, note, &heard, NULL, NULL));
    return heard;
}

/* Three clips of a second, at 30 frames a second. */
static rig *draft_clips(void) {
    return draft(
        (rig_options){.joint_count = 3, .point_count = 9, .clip_count = 3, .frame_count = 31});
}

static int set_up_events(void **state) {
    rig *made = draft_clips();
    apply_recipe(made, "{'clips': {'clip0': {'loop': true, 'events': {'step': [15], 'guard': "
                       "[{'frame': 24, 'end_frame': 6, 'payload': 'shield', 'value': -2.5}]}},"
                       "'clip1': {'events': {'step': [{'frame': 15, 'value': 7}]}}, 'clip2': {}}}");
    *state = stage_create(made);
    return 0;
}
#define event_test(name) cmocka_unit_test_setup_teardown(name, set_up_events, stage_tear_down)

static void an_event_carries_what_the_recipe_gave_it(void **state) {
    stage *at = *state;
    diary heard = {0};
    mw_step step = {.to_seconds = 1};
    assert_ok(mw_step_deliver_events(at->asset, &step, true, note, &heard, NULL));
    assert_int_equal(heard.count, 2);
    assert_string_equal(heard.events[0].payload, "");
    assert_near(heard.events[0].duration_seconds, 0, 0);
    assert_string_equal(heard.events[1].payload, "shield");
    assert_near(heard.events[1].value, -2.5, 0);
    assert_near(heard.events[1].duration_seconds, 0.4, 1e-9);
    assert_int_equal(heard.events[1].flags, HEAVIEST);
    assert_near(mw_asset_get_event(at->asset, 1, 0)->value, 7, 0);
}

static void an_event_is_active_for_its_duration_through_the_loop(void **state) {
    stage *at = *state;
    stage_play(at, (mw_play_options){.time_seconds = 0.05});
    for (int tenth = 0; tenth < 20; tenth++) {
        diary heard[3] = {0};
        double seconds = 0.05 + tenth / 10.0;
        assert_ok(
            mw_clip_list_active_events(at->asset, 0, MW_WRAP_LOOP, seconds, note, heard, NULL));
        assert_ok(mw_clip_list_active_events(at->asset, 0, MW_WRAP_CLAMP, seconds, note, heard + 1,
                                             NULL));
        assert_ok(mw_animator_list_active_events(&at->animator, note, heard + 2, NULL));
        assert_int_equal(heard[0].count, tenth % 10 < 2 || tenth % 10 >= 8);
        assert_int_equal(heard[1].count, tenth >= 8);
        assert_int_equal(heard[2].count, heard[0].count);
        stage_advance(at, 0.1);
    }
    assert_refused(mw_clip_list_active_events(at->asset, 0, MW_WRAP_LOOP, NAN, note, NULL, NULL));
    assert_refused(mw_animator_list_active_events(&at->animator, NULL, NULL, NULL));
}

static void one_clip_of_an_even_blend_is_heard_even_under_a_heavier_one(void **state) {
    stage *at = *state;
    for (int has_third = 0; has_third < 2; has_third++) {
        mw_clip_weight clips[] = {{0, 1}, {1, 1}, {2, has_third ? 5.0f : 0}};
        assert_ok(mw_animator_play_blend(&at->animator, NULL, clips, 3, NULL));
        diary heard = listen(at, 0.6);
        assert_int_equal(heard.count, 2);
        assert_int_equal(heard.events[0].flags, 0);
        assert_int_equal(heard.events[1].flags, has_third ? MW_EVENT_HEAVIEST_OF_NAME : HEAVIEST);
    }
}

static void on_a_layer_of_no_weight_no_clip_is_the_heaviest(void **state) {
    stage *at = *state;
    stage_play(at, (mw_play_options){.clip = 2});
    stage_play(at, (mw_play_options){.clip = 1, .layer = 1});
    assert_ok(mw_animator_set_layer(&at->animator, 1, MW_NONE, 0, NULL));
    diary heard = listen(at, 0.6);
    assert_int_equal(heard.count, 1);
    assert_int_equal(heard.events[0].flags, 0);
}

static void a_fading_clip_says_so_and_is_the_heaviest_until_half_way(void **state) {
    stage *at = *state;
    for (int is_slow = 0; is_slow < 2; is_slow++) {
        stage_play(at, (mw_play_options){.clip = 0});
        stage_play(at, (mw_play_options){.clip = 1, .fade_seconds = is_slow ? 1.1f : 0.9f});
        diary heard = listen(at, 0.6);
        assert_int_equal(heard.count, 2);
        assert_int_equal(heard.events[0].flags, MW_EVENT_FADING_OUT | (is_slow ? HEAVIEST : 0));
        assert_int_equal(heard.events[1].flags, is_slow ? 0 : HEAVIEST);
    }
}

static void a_faulty_event_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'frame': 9, 'end_frame': 3}", "ends before it starts"},
        {"{'frame': 9, 'end_frame': 99}", "frame 99 is outside"},
        {"{'payload': 'x'}", "no \"frame\""},
        {"{'frame': 1, 'payload': 2}", "text"},
        {"{'frame': 1, 'vaule': 2}", "did you mean \"value\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig *made = draft_clips();
        assert_false(try_recipe(made, arena_format(&made->source.memory,
                                                   "{'clips': {'clip0': {'events': {'e': [%s]}}}}",
                                                   cases[i][0])));
        assert_non_null(report_find(&made->log, REPORT_ERROR, cases[i][1]));
        rig_destroy(made);
    }
}

/* "twin" is keyed just as the first morph is. Only the walk has "plant", at 1. */
static int set_up_curves(void **state) {
    rig *made = stage_draft((scene_space){0});
    scene *source = &made->source;
    for (scene_clip *clip = source->clips; clip < source->clips + CLIPS; clip++) {
        scene_morph_track *track = clip->morph_tracks;
        require(track->morph == 0 && track->sample_count > 1, "the first morph is not keyed");
        clip->curves[0] = (scene_curve){"twin", track->sample_count, track->samples, NULL};
    }
    source->morphs[0].rest_weight = 0;
    scene_clip *walk = &source->clips[WALK];
    *ARENA_PUSH(&source->memory, walk->curves, walk->curve_count) = (scene_curve){
        "plant", 1, arena_copy(&source->memory, &(double){1}, 1, sizeof(double)), NULL};
    *state = stage_create(made);
    return 0;
}
#define curve_test(name) cmocka_unit_test_setup_teardown(name, set_up_curves, stage_tear_down)

static double curve_of(const stage *at, const char *name) {
    float value;
    assert_ok(mw_animator_get_curve(&at->animator, name, &value, NULL));
    return value;
}

static void smooth_into(stage *at, uint32_t clip, float seconds, mw_transition **transition) {
    size_t size_bytes = mw_transition_size_bytes(at->asset);
    if (!*transition)
        assert_ok(mw_transition_init(at->asset,
                                     arena_allocate(&at->made->source.memory, size_bytes, 1),
                                     size_bytes, transition, NULL));
    mw_animator before = at->animator;
    stage_play(at, (mw_play_options){.clip = clip});
    assert_ok(mw_animator_transition_from(&at->animator, &before, seconds, *transition,
                                          (mw_pose *[]){at->pose, at->scratch[0], at->scratch[1]},
                                          NULL));
}

static void a_curve_blends_just_as_a_morph_does(void **state) {
    stage *at = *state;
    uint32_t morph = mw_asset_find_morph(at->asset, "morph0");
    mw_transition *transition = NULL;
    uint64_t seed = 3;
    for (uint32_t i = 0; i < 200; i++) {
        uint32_t layer = (uint32_t)(test_random(&seed) * 3);
        uint32_t clip = (uint32_t)(test_random(&seed) * CLIPS);
        if (i % 7 == 6)
            smooth_into(at, clip, 0.3f, &transition);
        else if (i % 7 == 3)
            assert_ok(mw_animator_stop(&at->animator, layer, 0.2f, NULL));
        else
            stage_play(at, (mw_play_options){.clip = clip, .layer = layer, .fade_seconds = 0.3f});
        assert_ok(mw_animator_set_layer(&at->animator, 1 + i % 2, MW_NONE,
                                        (float)test_random(&seed), NULL));
        stage_advance(at, 0.07);
        assert_near(curve_of(at, "twin"), figure_evaluate(at, 0).morphs[morph], 0.01);
    }
}

static void a_missing_curve_is_zero_but_a_masked_layer_leaves_it_alone(void **state) {
    stage *at = *state;
    float value;
    mw_clip_moment moments[] = {{WALK, 3, 0.5}, {JOG, 1, 0.1}};
    assert_ok(mw_blend_sample_curve(at->asset, moments, 2, "plant", &value, NULL));
    assert_near(value, 0.75, 1e-7);
    stage_play(at, (mw_play_options){.clip = WALK});
    stage_play(at, (mw_play_options){.clip = JOG, .layer = 1});
    assert_ok(mw_animator_set_layer(&at->animator, 1, MW_NONE, 0.25f, NULL));
    assert_near(curve_of(at, "plant"), 0.75, 1e-7);
    assert_ok(mw_animator_set_layer(&at->animator, 1, 0, 0.25f, NULL));
    assert_near(curve_of(at, "plant"), 1, 0);
    /* The nod lacks what its reference has. */
    stage_play(at, (mw_play_options){.clip = NOD, .layer = 1});
    assert_near(curve_of(at, "plant"), 0.75, 1e-7);
    assert_near(curve_of(at, "none"), 0, 0);

    moments[1].time_seconds = NAN;
    assert_refused(mw_blend_sample_curve(at->asset, moments, 2, "plant", &value, NULL));
    assert_refused(mw_blend_sample_curve(at->asset, moments, 0, "plant", &value, NULL));
    assert_refused(mw_animator_get_curve(&at->animator, NULL, &value, NULL));
}

static void a_curve_that_no_clip_has_any_longer_dies_away(void **state) {
    stage *at = *state;
    mw_transition *transition = NULL;
    stage_play(at, (mw_play_options){.clip = WALK});
    smooth_into(at, JOG, 1, &transition);
    stage_advance(at, 0.5);
    smooth_into(at, TURN, 1, &transition);
    assert_near(curve_of(at, "plant"), 5 / 16.0, 1e-6);
    stage_advance(at, 1);
    assert_near(curve_of(at, "plant"), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        event_test(an_event_carries_what_the_recipe_gave_it),
        event_test(an_event_is_active_for_its_duration_through_the_loop),
        event_test(one_clip_of_an_even_blend_is_heard_even_under_a_heavier_one),
        event_test(on_a_layer_of_no_weight_no_clip_is_the_heaviest),
        event_test(a_fading_clip_says_so_and_is_the_heaviest_until_half_way),
        cmocka_unit_test(a_faulty_event_is_refused_with_its_cause),
        curve_test(a_curve_blends_just_as_a_morph_does),
        curve_test(a_missing_curve_is_zero_but_a_masked_layer_leaves_it_alone),
        curve_test(a_curve_that_no_clip_has_any_longer_dies_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
