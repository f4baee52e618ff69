/* What is shown keeps up with playback, does not run on without it, and never goes back. */
#include "tests/unit/crowd/fixture.h"

#define FRAME_COUNT 301u
#define DURATION 10.0
#define SEATS 24u

static rig *ruler;

/* In both clips joint 0 goes along x at 1 m for each tenth of the clip. Clip 1 is four times as
 * fast, and 20 m higher. So a pose tells its own phase, and how far a fade has got. */
static int make_ruler(void **state) {
    (void)state;
    ruler = rig_draft(&(rig_options){
        .joint_count = 2, .point_count = 8, .clip_count = 2, .frame_count = FRAME_COUNT});
    ruler->source.nodes[0].is_socket = true;
    for (int i = 0; i < 2; i++) {
        transform *samples = ARENA_NEW(&ruler->source.memory, transform, FRAME_COUNT);
        for (uint32_t frame = 0; frame < FRAME_COUNT; frame++) {
            samples[frame] = TRANSFORM_IDENTITY;
            samples[frame].translation = vec3d_make(frame / 30.0, 20 * i, 0);
        }
        ruler->source.clips[i].tracks[0] = (scene_track){0, FRAME_COUNT, samples, NULL};
        ruler->source.clips[i].track_count = 1;
    }
    ruler->source.clips[1].frames_per_second *= 4;
    ruler->source.clips[1].duration_seconds /= 4;
    rig_bake(ruler);
    return 0;
}

static int free_ruler(void **state) {
    (void)state;
    rig_destroy(ruler);
    return 0;
}

static mw_crowd *make_ruler_crowd(mw_pool *pool) {
    return make_crowd((mw_crowd_options){
        .assets = (const mw_asset *[]){ruler->asset}, .pool = pool, .share_step_seconds = 0.07});
}

static mw_instance add_ruler(mw_crowd *crowd, uint32_t interval, uint32_t lifetime_frames) {
    mw_instance_options options = {
        .asset = ruler->asset, .detail.interval = interval, .lifetime_frames = lifetime_frames};
    return add_playing(crowd, options, 0, 0);
}

static double shown_along(const mw_result *result, int axis) {
    return mw_result_get_socket(result, 0)->rows[axis][3];
}

static void a_long_first_update_throws_nothing_ahead(void **state) {
    (void)state;
    for (uint32_t long_count = 1; long_count <= 3; long_count++) {
        mw_crowd *crowd = make_ruler_crowd(NULL);
        mw_instance instances[8];
        for (int i = 0; i < 8; i++)
            instances[i] = add_ruler(crowd, 8, 0);
        for (uint32_t i = 0; i < long_count; i++)
            assert_ok(mw_crowd_update(crowd, 2, &error));
        for (uint32_t frame = 1; frame < 40; frame++) {
            double now = run_frames(crowd, 1).time_seconds;
            for (int i = 0; i < 8; i++) {
                double ahead = result_of(crowd, instances[i])->time_seconds - now;
                require(ahead <= 0, "a pose is %g s ahead", ahead);
                require(frame < 20 || ahead > -8 * STEP, "a pose is %g s behind", -ahead);
            }
        }
        mw_crowd_destroy(crowd);
    }
}

/* Pauses the crowd's steps, or else just the animator. */
static void check_pause(uint32_t interval, uint32_t lifetime, uint32_t start, bool stops_steps) {
    mw_crowd *crowd = make_ruler_crowd(NULL);
    mw_instance instance = add_ruler(crowd, interval, lifetime);
    mw_animator *animator = mw_crowd_get_animator(crowd, instance);
    double paused_at = run_frames(crowd, start).time_seconds;
    double last = result_of(crowd, instance)->clip_time_seconds;
    assert_ok(mw_animator_set_speed(animator, 0, stops_steps ? 1 : 0, &error));
    for (uint32_t frame = 0; frame < 2 * interval + 2; frame++) {
        assert_ok(mw_crowd_update(crowd, stops_steps ? 0 : STEP, &error));
        double shown = result_of(crowd, instance)->clip_time_seconds;
        require(shown >= last && shown <= paused_at, "paused at %g, it shows %g and then %g",
                paused_at, last, shown);
        last = shown;
    }
    assert_near(last, paused_at, 0);
    assert_ok(mw_animator_set_speed(animator, 0, 1, &error));
    run_frames(crowd, 3 * interval + 4);
    assert_near(result_of(crowd, instance)->clip_time_seconds,
                paused_at + (3 * interval + 4) * STEP, (interval - 1) * STEP);
    mw_crowd_destroy(crowd);
}

static void a_pause_settles_on_its_moment_without_running_on(void **state) {
    (void)state;
    const uint32_t intervals[] = {1, 2, 8, 32};
    for (uint32_t i = 0; i < 16; i++)
        for (uint32_t start = 40; start < 40 + intervals[i % 4]; start++)
            check_pause(intervals[i % 4], i & 4 ? intervals[i % 4] : 0, start, i & 8);
}

static void a_paused_instance_still_shows_a_new_time(void **state) {
    (void)state;
    mw_crowd *crowd = make_ruler_crowd(NULL);
    mw_instance instance = add_ruler(crowd, 1, 0);
    run_frames(crowd, 100);
    /* This leaves the picture a little ahead. */
    assert_ok(mw_crowd_update(crowd, 0.75 * STEP, &error));
    assert_near(result_of(crowd, instance)->clip_time_seconds, 101 * STEP, 0);
    for (int quarters = 6; quarters >= 0; quarters--) {
        double time = quarters / 4.0;
        assert_ok(mw_animator_set_time(mw_crowd_get_animator(crowd, instance), 0, time, &error));
        for (int i = 0; i < 4; i++)
            assert_ok(mw_crowd_update(crowd, 0, &error));
        assert_near(result_of(crowd, instance)->clip_time_seconds, time, 0.25 * STEP);
    }
    mw_crowd_destroy(crowd);
}

static void ordinary_unevenness_costs_almost_no_extra_work(void **state) {
    (void)state;
    for (uint32_t interval = 1; interval <= 32; interval *= 2) {
        mw_crowd *crowd = make_ruler_crowd(NULL);
        for (int i = 0; i < 32; i++)
            add_ruler(crowd, interval, 0);
        run_frames(crowd, 2);
        uint64_t seed = interval;
        uint32_t launched = 0;
        for (int frame = 0; frame < 640; frame++) {
            assert_ok(mw_crowd_update(crowd, STEP * (0.8 + 0.4 * test_random(&seed)), &error));
            launched += statistics_of(crowd).updated_count;
        }
        assert_in_range(launched, 640 * 32 / interval, 640 * 33 / interval);
        mw_crowd_destroy(crowd);
    }
}

/* ---- Every way of playing, at random ---- */

typedef enum manner {
    FORWARDS,
    BACKWARDS,
    BLENDING,
    FADING,
    MANNER_COUNT
} manner;

typedef struct seat {
    mw_instance instance;
    manner manner;
    uint32_t frames_in_view;
    bool is_hidden;
    double place; /* the last that it showed */
    double height;
} seat;

static uint32_t pick(uint64_t *seed, uint32_t count) {
    return (uint32_t)(test_random(seed) * count);
}

static seat fill_seat(mw_crowd *crowd, uint32_t index) {
    const uint32_t flags[] = {0, 0, 0, MW_INSTANCE_SINGLE_BUFFERED, MW_INSTANCE_SHOW_AT_ONCE, 0};
    mw_instance_options options = {.asset = ruler->asset, .flags = flags[index / MANNER_COUNT]};
    seat made = {add_playing(crowd, options, 0, 5), (manner)(index % MANNER_COUNT), .place = 5};
    mw_animator *animator = mw_crowd_get_animator(crowd, made.instance);
    mw_play_options fade = {.struct_size = sizeof fade, .clip = 1, .fade_seconds = 40};
    if (made.manner == FADING)
        assert_ok(mw_animator_play(animator, &fade, &error));
    if (made.manner == BACKWARDS)
        assert_ok(mw_animator_set_speed(animator, 0, -1, &error));
    return made;
}

static mw_status steer(mw_crowd *crowd, seat *one, uint64_t *seed, mw_error *error) {
    mw_animator *animator = mw_crowd_get_animator(crowd, one->instance);
    float amount = (float)pick(seed, 5) / 4;
    mw_clip_weight blend[] = {{0, 1 - amount}, {1, amount}};
    mw_detail detail = {.interval = 1u << pick(seed, 6)};
    detail.is_shared = pick(seed, 2);
    switch (pick(seed, 7)) {
    case 0:
        return mw_crowd_refresh(crowd, one->instance, error);
    case 1:
        one->is_hidden = true;
        return mw_crowd_set_visible(crowd, one->instance, false, error);
    case 2:
    case 3:
        return mw_crowd_set_detail(crowd, one->instance, &detail, error);
    case 4:
        return one->manner == BLENDING ? mw_animator_set_blend(animator, 0, blend, 2, error)
                                       : MW_OK;
    default:
        return mw_animator_set_speed(animator, 0, one->manner == BACKWARDS ? -amount : amount,
                                     error);
    }
}

static uint64_t check_seat(mw_crowd *crowd, seat *one, uint64_t hash) {
    const mw_result *result = mw_crowd_get_result(crowd, one->instance);
    one->frames_in_view = one->is_hidden ? 0 : one->frames_in_view + 1;
    require(result || one->frames_in_view < 2, "a visible instance has no result");
    one->is_hidden = false;
    assert_ok(mw_crowd_set_visible(crowd, one->instance, true, &error));
    if (!result)
        return hash;
    double moved = remainder(shown_along(result, 0) - one->place, DURATION);
    if (one->manner == FADING)
        moved = shown_along(result, 1) - one->height;
    /* A clip is baked to within 0.1 mm either way. */
    require((one->manner == BACKWARDS ? -moved : moved) > -2e-4,
            "instance %u went back by %g on frame %u", (unsigned)one->instance.index, fabs(moved),
            (unsigned)statistics_of(crowd).frame_count);
    one->place = shown_along(result, 0);
    one->height = shown_along(result, 1);
    return hash_result(hash, result);
}

/* Spells of steady steps, pauses, slow motion, wild steps and steps that are often 0. */
static double pick_step(uint64_t *seed, uint32_t spell) {
    double chance = test_random(seed);
    const double steps[] = {1, 0, 0.1, 0.7 + 0.6 * chance, 2 * chance, chance < 0.5 ? 0 : 1.5};
    return steps[spell] * STEP;
}

static uint64_t play_at_random(mw_pool *pool, uint64_t seed) {
    mw_crowd *crowd = make_ruler_crowd(pool);
    seat seats[SEATS];
    for (uint32_t i = 0; i < SEATS; i++)
        seats[i] = fill_seat(crowd, i);
    uint64_t hash = 0;
    uint32_t spell = 0;
    for (uint32_t frame = 0; frame < 5000; frame++) {
        spell = pick(&seed, 16) ? spell : pick(&seed, 6);
        for (int i = 0; i < 2; i++) {
            seat *one = &seats[pick(&seed, SEATS)];
            assert_ok(steer(crowd, one, &seed, &error));
        }
        assert_ok(mw_crowd_update(crowd, pick_step(&seed, spell), &error));
        for (uint32_t i = 0; i < SEATS; i++)
            hash = check_seat(crowd, &seats[i], hash);
    }
    mw_crowd_destroy(crowd);
    return hash;
}

static void nothing_goes_back_however_it_is_played_or_on_how_many_workers(void **state) {
    (void)state;
    mw_pool *pool = make_pool(3);
    assert_int_equal(play_at_random(NULL, 1), play_at_random(pool, 1));
    mw_pool_destroy(pool);
    for (uint64_t seed = 2; seed < 8; seed++)
        play_at_random(NULL, seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_first_update_throws_nothing_ahead),
        cmocka_unit_test(a_pause_settles_on_its_moment_without_running_on),
        cmocka_unit_test(a_paused_instance_still_shows_a_new_time),
        cmocka_unit_test(ordinary_unevenness_costs_almost_no_extra_work),
        cmocka_unit_test(nothing_goes_back_however_it_is_played_or_on_how_many_workers),
    };
    return cmocka_run_group_tests(tests, make_ruler, free_ruler);
}
