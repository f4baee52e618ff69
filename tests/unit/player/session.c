#include "tests/unit/player/session.h"

#define XXH_DEBUGLEVEL 1
#define XXH_INLINE_ALL
#include <xxhash.h>

#define assert_ok(call) assert_int_equal(call, MW_OK)

rig *session_bake(void) {
    walker_options options = {
        .recipe = "'blend_spaces': {'move': {'clips': ['idle', 'walk', 'run', 'side']}},"
                  "'masks': {'leg': {'joints': {'n2': 1}}}"};
    rig *made = walker_draft(options);
    scene_clip *run = &made->source.clips[RUN];
    static double effort = 3;
    *ARENA_PUSH(&made->source.memory, run->curves, run->curve_count) =
        (scene_curve){"effort", 1, &effort, NULL};
    apply_recipe(made, walker_recipe(made, options));
    rig_bake(made);
    return made;
}

session *session_create(rig *made, const mw_asset *asset) {
    arena *memory = &made->source.memory;
    session *game = ARENA_NEW(memory, session, 1);
    game->asset = asset;
    for (int i = 0; i < 3; i++)
        game->poses[i] = rig_pose(made, asset);
    uint32_t count = mw_asset_get_info(asset)->joint_count;
    float *weights = ARENA_NEW(memory, float, count);
    assert_ok(mw_mask_set_branch(asset, weights, count, walker_joint(asset, SHIN), 0.7f, NULL));
    game->mask = (mw_mask){weights, NULL, count, 0};
    game->options = (mw_load_options){sizeof game->options, 1, &game->mask, NULL};
    size_t size_bytes = mw_transition_size_bytes(asset);
    assert_ok(mw_transition_init(asset, arena_allocate(memory, size_bytes, 1), size_bytes,
                                 &game->options.transition, NULL));
    assert_ok(mw_animator_init(&game->animator, asset, NULL));
    return game;
}

static uint32_t below(uint64_t *seed, uint32_t end) {
    return (uint32_t)(test_random(seed) * end);
}

static void play_anything(session *game, uint32_t layer, uint64_t *seed) {
    mw_play_options play = {.struct_size = sizeof play, .layer = layer};
    play.clip = below(seed, GAIT_COUNT);
    play.time_seconds = test_random(seed);
    play.speed = (float)below(seed, 4) - 1;
    play.fade_seconds = (float)below(seed, 4);
    play.flags = below(seed, 4);
    mw_clip_weight clips[] = {{play.clip, 1}, {below(seed, GAIT_COUNT), 0.3f}};
    uint32_t kind = below(seed, 3);
    play.wrap = kind ? below(seed, 2) : MW_WRAP_LOOP;
    assert_ok(
        kind ? mw_animator_play_blend(&game->animator, &play, clips, kind, NULL)
             : mw_animator_play_blend_space(&game->animator, &play, 0, (float[]){0.1f, 2}, NULL));
}

/* Some commands are refused, since their layer is stopped or is layer 0. */
void session_steer(session *game, uint64_t *seed) {
    mw_animator *animator = &game->animator;
    mw_animator before;
    mw_animator_copy(&before, animator);
    uint32_t layer = below(seed, 2) ? 0 : below(seed, MW_ANIMATOR_LAYERS);
    float share = (float)test_random(seed);
    uint32_t command = below(seed, 14);
    if (command == 0)
        mw_animator_stop(animator, layer, share, NULL);
    else if (command == 1)
        mw_animator_set_layer(animator, layer, below(seed, 2) ? 0 : MW_NONE, share, NULL);
    else if (command == 2)
        mw_animator_set_layer_mask(animator, layer, &game->mask, 1, NULL);
    else if (command == 3)
        mw_animator_set_layer_space(animator, layer, (mw_layer_space)below(seed, 2), NULL);
    else if (command == 4)
        mw_animator_set_blend(animator, layer, &(mw_clip_weight){RUN, 1}, 1, NULL);
    else if (command == 5)
        mw_animator_set_time(animator, layer, 9 * share, NULL);
    else if (command < 8)
        mw_animator_set_blend_position(animator, layer, (float[]){share / 2, 3 - 3 * share}, NULL);
    else
        play_anything(game, layer, seed);
    if (below(seed, 8) == 0)
        mw_animator_transition_from(animator, &before, share, game->options.transition, game->poses,
                                    NULL);
}

/* Adding zero makes -0 into 0. */
static void mix_in(uint64_t *hash, double value) {
    value += 0.0;
    *hash = XXH64(&value, sizeof value, *hash);
}

static void hash_event(void *context, const mw_event *event) {
    mix_in(context, event->weight);
    mix_in(context, event->flags + 8 * (event->index + 8 * event->clip));
}

uint64_t session_run(session *game, double seconds) {
    uint64_t hash = 0;
    mw_motion motion = {{0, 0, 0}, 0};
    float effort;
    mix_in(&hash, mw_animator_advance(&game->animator, seconds, hash_event, &hash, &motion, NULL));
    assert_ok(mw_animator_list_active_events(&game->animator, hash_event, &hash, NULL));
    assert_ok(mw_animator_get_curve(&game->animator, "effort", &effort, NULL));
    assert_ok(mw_animator_evaluate(&game->animator, 0, game->poses[0], game->poses + 1, NULL));
    assert_ok(mw_pose_compute_model(game->poses[0], 0, NULL, NULL));
    mix_in(&hash, effort);
    mix_in(&hash, motion.yaw_radians);
    for (int axis = 0; axis < 3; axis++)
        mix_in(&hash, motion.translation[axis]);
    const mw_matrix *model = mw_pose_get_model(game->poses[0]);
    for (uint32_t i = 0; i < 12 * mw_asset_get_info(game->asset)->joint_count; i++)
        mix_in(&hash, model[i / 12].rows[i / 4 % 3][i % 4]);
    return hash;
}

size_t session_save(const session *game, uint8_t bytes[SESSION_MOST_BYTES]) {
    size_t size_bytes;
    assert_ok(mw_animator_save(&game->animator, bytes, SESSION_MOST_BYTES, &size_bytes, NULL));
    return size_bytes;
}

mw_status session_load(session *game, const uint8_t *bytes, size_t size_bytes, mw_error *error) {
    /* An exact copy, so that a sanitizer sees any read past it. */
    uint8_t *copy = malloc(size_bytes + !size_bytes);
    require(copy, "out of memory");
    memcpy(copy, bytes, size_bytes);
    mw_status status =
        mw_animator_load(&game->animator, game->asset, copy, size_bytes, &game->options, error);
    free(copy);
    return status;
}

void session_seal(uint8_t *bytes, size_t size_bytes) {
    if (size_bytes < 4)
        return;
    uint32_t checksum = XXH32(bytes, size_bytes - 4, 0);
    for (size_t i = 0; i < 4; i++)
        bytes[size_bytes - 4 + i] = (uint8_t)(checksum >> 8 * i);
}

mw_status session_try(session *game, const uint8_t *bytes, size_t size_bytes) {
    uint8_t saved[2][SESSION_MOST_BYTES];
    size_t old_bytes = session_save(game, saved[0]);
    mw_error error = {0};
    mw_status status = session_load(game, bytes, size_bytes, &error);
    size_t new_bytes = session_save(game, saved[1]);
    if (status != MW_OK) {
        assert_true(error.status == status && error.message[0]);
        assert_int_equal(new_bytes, old_bytes);
        assert_memory_equal(saved[0], saved[1], new_bytes);
        return status;
    }
    assert_ok(session_load(game, saved[1], new_bytes, NULL));
    /* A step may hold a million loops of events, which is legal but slow. So this one is short. */
    session_run(game, 1e-9);
    mw_animator_advance(&game->animator, 0.4, NULL, NULL, &(mw_motion){0}, NULL);
    session_run(game, 0);
    return status;
}
