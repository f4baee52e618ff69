/* Saving and loading an animator. */
#include "tests/unit/player/session.h"
#include "tests/unit/runtime/refusal.h"

#include <marrow/crowd.h>

#define assert_ok(call) assert_int_equal(call, MW_OK)

static rig *walker;
static uint8_t bytes[SESSION_MOST_BYTES];

/* It has fades, layers, a mask of its own, a blend space and a transition. */
static session *create_busy(void) {
    session *game = session_create(walker, walker->asset);
    mw_animator *animator = &game->animator;
    mw_play_options play = {.struct_size = sizeof play, .clip = RUN, .fade_seconds = 1};
    assert_ok(
        mw_animator_play_blend(animator, &play, (mw_clip_weight[]){{WALK, 1}, {RUN, 2}}, 2, NULL));
    session_run(game, 0.3);
    mw_animator before = *animator;
    assert_ok(mw_animator_play_blend_space(animator, &play, 0, (float[]){0.2f, 1}, NULL));
    assert_ok(mw_animator_set_layer(animator, 1, 0, 0.5f, NULL));
    assert_ok(mw_animator_set_layer_mask(animator, 2, &game->mask, 1, NULL));
    assert_ok(mw_animator_transition_from(animator, &before, 1, game->options.transition,
                                          game->poses, NULL));
    session_run(game, 0.2);
    return game;
}

static void a_loaded_animator_carries_on_to_the_bit(void **state) {
    (void)state;
    mw_asset *elsewhere = rig_open(walker, MW_ISA_AUTO);
    session *first = session_create(walker, walker->asset);
    session *second = session_create(walker, elsewhere);
    uint64_t seed = 1;
    for (int round = 0; round < 600; round++) {
        memset(&second->animator, 0xA5, sizeof second->animator);
        assert_ok(session_load(second, bytes, session_save(first, bytes), NULL));
        for (int step = 0; step < 3; step++) {
            double seconds = test_random(&seed) * (round % 50 ? 0.05 : 2);
            assert_int_equal(session_run(first, seconds), session_run(second, seconds));
            session_steer(second, &(uint64_t){seed});
            session_steer(first, &seed);
        }
    }
    mw_asset_close(elsewhere);
}

/* Written out from docs/format.md, so that the bytes cannot drift from it. */
static void one_clip_is_these_23_bytes(void **state) {
    (void)state;
    uint8_t expected[23] = {0xA7, 1, 16, 1, 0x90, 0x01, 0, 0, 0, 0, 0, 0, 0xE0, 0x3F, WALK};
    uint8_t name[8] = "walk";
    session_seal(name, sizeof name);
    for (int i = 0; i < 4; i++)
        expected[15 + i] = name[4 + i];
    session_seal(expected, sizeof expected);
    session *game = session_create(walker, walker->asset);
    mw_play_options play = {.struct_size = sizeof play, .clip = WALK, .time_seconds = 0.5};
    assert_ok(mw_animator_play(&game->animator, &play, NULL));
    size_t size_bytes;
    assert_ok(mw_animator_save(&game->animator, NULL, 0, &size_bytes, NULL));
    assert_int_equal(size_bytes, sizeof expected);
    assert_fails(mw_animator_save(&game->animator, bytes, 22, &size_bytes, &error), MW_ERROR_LIMIT,
                 "23 bytes");
    assert_int_equal(session_save(game, bytes), sizeof expected);
    assert_memory_equal(bytes, expected, sizeof expected);

    /* The position is 8 bytes from 6 on. */
    expected[12] = 0xF8;
    expected[13] = 0x7F;
    session_seal(expected, sizeof expected);
    assert_fails(session_load(game, expected, sizeof expected, &error), MW_ERROR_CORRUPT, "NaN");
    bytes[1] = 2;
    session_seal(bytes, sizeof expected);
    assert_fails(session_load(game, bytes, sizeof expected, &error), MW_ERROR_UNSUPPORTED,
                 "later release");
}

static void every_cut_and_every_flipped_bit_is_refused(void **state) {
    (void)state;
    session *game = create_busy();
    size_t size_bytes = session_save(game, bytes);
    for (size_t cut = 0; cut < size_bytes; cut++)
        assert_int_equal(session_try(game, bytes, cut), MW_ERROR_TRUNCATED);
    assert_int_equal(session_try(game, bytes, size_bytes + 1), MW_ERROR_CORRUPT);
    for (size_t bit = 0; bit < 8 * size_bytes; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_not_equal(session_try(game, bytes, size_bytes), MW_OK);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}

static void forged_bytes_are_refused_or_play(void **state) {
    (void)state;
    session *game = create_busy();
    size_t size_bytes = session_save(game, bytes);
    size_t refused_count = 0;
    for (size_t bit = 0; bit < 8 * (size_bytes - 4); bit++) {
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        session_seal(bytes, size_bytes);
        refused_count += session_try(game, bytes, size_bytes) != MW_OK;
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_in_range(refused_count, 100, 7 * size_bytes);
}

static void what_it_pointed_to_must_be_given_again(void **state) {
    (void)state;
    session *game = create_busy();
    size_t size_bytes = session_save(game, bytes);
    mw_transition *transition = game->options.transition;
    game->options.transition = NULL;
    assert_fails(session_load(game, bytes, size_bytes, &error), MW_ERROR_MISMATCH, "transition");
    game->options.transition = transition;
    ((float *)game->mask.joint_weights)[0] = 1;
    assert_fails(session_load(game, bytes, size_bytes, &error), MW_ERROR_MISMATCH,
                 "mask of your own");
    assert_refused(mw_animator_load(&game->animator, NULL, bytes, size_bytes, NULL, &error),
                   "NULL");
    assert_refused(mw_animator_save(&(mw_animator){0}, NULL, 0, &size_bytes, &error), "not set up");
}

static void clips_are_found_by_name_in_a_later_bake(void **state) {
    (void)state;
    rig *later = walker_draft((walker_options){0});
    apply_recipe(later, "{'tolerance': '1mm', 'clips': {'run': {'frames': [0, 36]}}}");
    rig_bake(later);
    session *game = session_create(walker, walker->asset);
    mw_play_options play = {.struct_size = sizeof play, .clip = RUN, .time_seconds = 1};
    assert_ok(mw_animator_play(&game->animator, &play, NULL));
    mw_animator animator;
    assert_ok(
        mw_animator_load(&animator, later->asset, bytes, session_save(game, bytes), NULL, NULL));
    uint32_t clip;
    double seconds;
    assert_true(mw_animator_get_single_clip(&animator, 0, &clip, &seconds));
    assert_int_equal(clip, 0);
    assert_near(seconds, 1 - 0.6, 1e-9);
    assert_ok(mw_animator_play(&game->animator, NULL, NULL));
    assert_fails(
        mw_animator_load(&animator, later->asset, bytes, session_save(game, bytes), NULL, &error),
        MW_ERROR_MISMATCH, "a clip that this asset lacks");
    rig_destroy(later);
}

static void a_crowds_instance_loads_it_and_shows_the_same(void **state) {
    (void)state;
    session *alone = create_busy();
    session *spare = session_create(walker, walker->asset);
    mw_crowd_options options = {
        .struct_size = sizeof options, .capacity = 1, .assets = &alone->asset, .asset_count = 1};
    mw_instance_options person = {
        .struct_size = sizeof person, .asset = alone->asset, .flags = MW_INSTANCE_PALETTE};
    mw_crowd *crowd;
    mw_instance hero;
    assert_ok(mw_crowd_create(&options, &crowd, NULL));
    assert_ok(mw_crowd_add(crowd, &person, &hero, NULL));
    assert_ok(mw_animator_load(mw_crowd_get_animator(crowd, hero), alone->asset, bytes,
                               session_save(alone, bytes), &spare->options, NULL));
    for (int frame = 0; frame < 90; frame++) {
        assert_ok(mw_crowd_update(crowd, 1.0 / 60, NULL));
        session_run(alone, 1.0 / 60);
        assert_ok(mw_pose_compute_palette(alone->poses[0], NULL));
        const mw_result *result = mw_crowd_get_result(crowd, hero);
        for (uint32_t i = 0; frame > 0 && i < result->palette_count; i++)
            for (int axis = 0; axis < 3; axis++)
                assert_near(result->palette[i].rows[axis][3],
                            mw_pose_get_palette(alone->poses[0])[i].rows[axis][3], 1e-5);
    }
    mw_crowd_destroy(crowd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_animator_carries_on_to_the_bit),
        cmocka_unit_test(one_clip_is_these_23_bytes),
        cmocka_unit_test(every_cut_and_every_flipped_bit_is_refused),
        cmocka_unit_test(forged_bytes_are_refused_or_play),
        cmocka_unit_test(what_it_pointed_to_must_be_given_again),
        cmocka_unit_test(clips_are_found_by_name_in_a_later_bake),
        cmocka_unit_test(a_crowds_instance_loads_it_and_shows_the_same),
    };
    walker = session_bake();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_destroy(walker);
    return failures;
}
