/* Clips on the GPU, as far as the CPU sees them. An animator says what playback should do. */
#include "tests/gpu/fixture.h"

#include <marrow/transition.h>

#define TICK_SECONDS (1 / 8192.0)

static rig *made;
static mw_gpu_asset *gpu;

static mw_layer_state read_instance(const mw_gpu_instance *instance, double now) {
    mw_layer_state state = {.struct_size = sizeof state};
    OK(mw_gpu_instance_read(instance, gpu, now, &state, &error));
    return state;
}

static void assert_in_step(const mw_gpu_instance *instance, const mw_animator *animator,
                           double now) {
    mw_layer_state found = read_instance(instance, now);
    mw_layer_state expected = {.struct_size = sizeof expected};
    OK(mw_animator_read_layer(animator, 0, &expected, &error));
    assert_int_equal(found.clip, expected.clip);
    assert_int_equal(found.is_finished, expected.is_finished);
    assert_near(found.time_seconds, expected.time_seconds, 8 * TICK_SECONDS);
    assert_near(found.speed, expected.speed, 1e-5);
    assert_near(found.share, expected.share, 1e-3);
}

static mw_play_options random_play(uint64_t *seed) {
    return (mw_play_options){.struct_size = sizeof(mw_play_options),
                             .clip = test_random(seed) < 0.5,
                             .time_seconds = 0.01 + 0.6 * test_random(seed),
                             .speed = (float)(4 * test_random(seed) - 2),
                             .wrap = test_random(seed) < 0.5,
                             .fade_seconds = test_random(seed) < 0.5 ? 0.375f : 0,
                             .flags = test_random(seed) < 0.3 ? MW_PLAY_MATCH_PHASE : 0};
}

static void an_instance_plays_and_changes_hands_in_step_with_an_animator(void **state) {
    (void)state;
    uint64_t seed = 5;
    mw_gpu_instance instance = {0};
    mw_animator animator;
    OK(mw_animator_init(&animator, made->asset, &error));
    double now = -3;
    for (int round = 0; round < 60; round++) {
        mw_play_options play = random_play(&seed);
        OK(mw_gpu_instance_play(&instance, gpu, &play, now, &error));
        OK(mw_animator_play(&animator, &play, &error));
        for (int step = 0; step < 4; step++) {
            OK(mw_animator_advance(&animator, 0.125, NULL, NULL, NULL, &error));
            now += 0.125;
            assert_in_step(&instance, &animator, now);
            float speed = round % 7 ? (float)(4 * test_random(&seed) - 2) : 0;
            OK(mw_gpu_instance_set_speed(&instance, gpu, speed, now, &error));
            OK(mw_animator_set_speed(&animator, 0, speed, &error));
        }
        mw_gpu_instance taken = {0};
        mw_animator given;
        OK(mw_animator_init(&given, made->asset, &error));
        OK(mw_gpu_instance_from_animator(&taken, gpu, &animator, now, &error));
        OK(mw_gpu_instance_to_animator(&instance, gpu, &given, now, &error));
        OK(mw_animator_advance(&given, 1, NULL, NULL, NULL, &error));
        assert_in_step(&taken, &given, now + 1);
    }
}

static void a_mix_cannot_change_hands_and_nothing_changes(void **state) {
    (void)state;
    mw_gpu_instance instance = {0};
    mw_animator animator;
    OK(mw_animator_init(&animator, made->asset, &error));
    OK(mw_gpu_instance_from_animator(&instance, gpu, &animator, 0, &error));
    assert_int_equal(read_instance(&instance, 1).clip, MW_NONE);
    OK(mw_gpu_instance_to_animator(&instance, gpu, &animator, 1, &error));
    mw_play_options fade = {.struct_size = sizeof fade, .fade_seconds = 1};
    OK(mw_gpu_instance_play(&instance, gpu, &fade, 0, &error));
    const mw_gpu_instance before = instance;
    REFUSED(mw_gpu_instance_play(&instance, gpu, &fade, 0.5, &error), MW_ERROR_STATE, "fading");
    REFUSED(mw_gpu_instance_to_animator(&instance, gpu, &animator, 0.5, &error), MW_ERROR_STATE,
            "fading");
    OK(mw_animator_play(&animator, &fade, &error));
    REFUSED(mw_gpu_instance_from_animator(&instance, gpu, &animator, 0, &error), MW_ERROR_STATE,
            "mixing");
    OK(mw_animator_play_blend(&animator, NULL, (mw_clip_weight[]){{0, 1}, {1, 1}}, 2, &error));
    REFUSED(mw_gpu_instance_from_animator(&instance, gpu, &animator, 0, &error), MW_ERROR_STATE,
            "mixing");
    OK(mw_animator_play(&animator, &(mw_play_options){sizeof fade, .clip = 2}, &error));
    REFUSED(mw_gpu_instance_from_animator(&instance, gpu, &animator, 0, &error), MW_ERROR_MISMATCH,
            "\"clip2\" is not on the GPU");
    assert_memory_equal(instance.playback, before.playback, sizeof before.playback);
}

static void a_second_layer_or_a_transition_is_a_mix_too(void **state) {
    (void)state;
    mw_gpu_instance instance = {0};
    mw_animator animator;
    OK(mw_animator_init(&animator, made->asset, &error));
    mw_play_options play = {.struct_size = sizeof play, .layer = 1};
    for (int count = 0; count < 2; count++, play.layer = 0) {
        OK(mw_animator_play(&animator, &play, &error));
        REFUSED(mw_gpu_instance_from_animator(&instance, gpu, &animator, 0, &error), MW_ERROR_STATE,
                "mixing");
    }
    OK(mw_animator_stop(&animator, 1, 0, &error));
    OK(mw_gpu_instance_from_animator(&instance, gpu, &animator, 0, &error));
    const mw_animator before = animator;
    OK(mw_animator_stop(&animator, 0, 1, &error));
    REFUSED(mw_gpu_instance_from_animator(&instance, gpu, &animator, 0, &error), MW_ERROR_STATE,
            "mixing");

    OK(mw_animator_stop(&animator, 0, 0, &error));
    size_t size_bytes = mw_transition_size_bytes(made->asset);
    mw_transition *transition;
    OK(mw_transition_init(made->asset, room_for(made, size_bytes), size_bytes, &transition,
                          &error));
    mw_pose *poses[3];
    for (int i = 0; i < 3; i++)
        poses[i] = rig_pose(made, made->asset);
    OK(mw_animator_transition_from(&animator, &before, 1, transition, poses, &error));
    REFUSED(mw_gpu_instance_from_animator(&instance, gpu, &animator, 0, &error), MW_ERROR_STATE,
            "mixing");
}

static void a_paused_play_waits_and_a_fade_has_not_begun_before_its_start(void **state) {
    (void)state;
    mw_gpu_instance instance = {0};
    mw_play_options play = {sizeof play, .time_seconds = 0.25, .speed = 3, .fade_seconds = 2,
                            .flags = MW_PLAY_PAUSED | MW_PLAY_MATCH_PHASE};
    OK(mw_gpu_instance_play(&instance, gpu, &play, 10, &error));
    for (int now = 8; now < 15; now++) {
        assert_near(read_instance(&instance, now).time_seconds, 0.25, 1e-8);
        assert_near(read_instance(&instance, now).share, fmin(fmax((now - 10) / 2.0, 0), 1), 0);
    }
}

static void a_clip_of_one_frame_is_one_exact_pose_at_any_speed(void **state) {
    (void)state;
    rig *still = rig_create(&(rig_options){.frame_count = 1, .point_count = 9});
    mw_gpu_asset *packed = pack_asset(still, 1, 60);
    assert_int_equal(packed->clip_bytes,
                     2 * sizeof(mw_matrix) * mw_asset_get_info(still->asset)->palette_count);
    float meters = 1;
    OK(mw_gpu_asset_measure_clip(packed, 0, &meters, &error));
    assert_near(meters, 0, 0);
    mw_gpu_instance instance = {0};
    mw_play_options play = {sizeof play, .time_seconds = 5, .speed = 1e9f, .wrap = MW_WRAP_CLAMP};
    OK(mw_gpu_instance_play(&instance, packed, &play, 0, &error));
    mw_layer_state found = {.struct_size = sizeof found};
    OK(mw_gpu_instance_read(&instance, packed, 3, &found, &error));
    assert_true(found.clip == 0 && found.time_seconds == 0 && found.is_finished);
    rig_destroy(still);
}

/* What the shaders would read is checked in test_shaders.c. */
static void the_cost_and_the_loss_of_a_mesh_are_reported(void **state) {
    (void)state;
    rig *rich = rig_create(&(rig_options){.influence_count = 10,
                                          .morph_count = 5,
                                          .uv_set_count = 2,
                                          .dual_quaternions = true,
                                          .scale = RIG_NON_UNIFORM,
                                          .frame_count = 3});
    const mw_asset_info *info = mw_asset_get_info(rich->asset);
    mw_gpu_asset_options options = {sizeof options, MW_SKIN_EXACT_NORMALS, .uv_set = 1};
    const mw_gpu_asset *packed = pack_with(rich, &options);
    assert_int_equal(packed->most_influences, 10);
    assert_true(packed->cut_vertex_count > 0);
    assert_true(packed->max_dropped_weight > 0 && packed->max_dropped_weight <= 2.0 / 10);
    assert_int_equal(packed->clip_bytes,
                     2 * sizeof(mw_texel) +
                         info->palette_count * (sizeof(mw_matrix) + sizeof(mw_dual_quaternion)));
    uint64_t row_bytes = sizeof(mw_texel[MW_GPU_ROW_TEXELS]);
    assert_int_equal(packed->row_count,
                     (packed->mesh_bytes + packed->clip_bytes + row_bytes - 1) / row_bytes);
    rig_destroy(rich);
}

static void bad_plays_are_refused_by_name(void **state) {
    (void)state;
    const struct {
        mw_play_options play;
        const char *cause;
    } cases[] = {{{.clip = 9}, "no clip 9"},
                 {{.layer = 1}, "layer 0"},
                 {{.flags = 64}, "flags"},
                 {{.reserved = 1}, "flags"},
                 {{.clip = 9, .flags = MW_PLAY_MATCH_PHASE}, "no clip 9"},
                 {{.fade_seconds = 8}, "0 to 7"},
                 {{.fade_seconds = NAN}, "0 to 7"},
                 {{.speed = 1e9f}, "speed"},
                 {{.speed = NAN}, "speed"},
                 {{.time_seconds = NAN}, "time"},
                 {{.wrap = 7}, "wrap"}};
    mw_gpu_instance instance = {0};
    OK(mw_gpu_instance_play(&instance, gpu, NULL, 0, &error));
    const mw_gpu_instance before = instance;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mw_play_options play = cases[i].play;
        play.struct_size = sizeof play;
        REFUSED(mw_gpu_instance_play(&instance, gpu, &play, 0, &error), MW_ERROR_ARGUMENT,
                cases[i].cause);
    }
    REFUSED(mw_gpu_instance_play(NULL, gpu, NULL, 0, &error), MW_ERROR_ARGUMENT, "NULL");
    REFUSED(mw_gpu_instance_set_speed(&instance, gpu, 1, NAN, &error), MW_ERROR_ARGUMENT, "finite");
    mw_asset *other = rig_open(made, MW_ISA_AUTO);
    mw_animator animator;
    OK(mw_animator_init(&animator, other, &error));
    REFUSED(mw_gpu_instance_to_animator(&instance, gpu, &animator, 0, &error), MW_ERROR_MISMATCH,
            "another asset");
    REFUSED(mw_gpu_instance_from_animator(&instance, gpu, &animator, 0, &error), MW_ERROR_MISMATCH,
            "another asset");
    mw_asset_close(other);
    REFUSED(mw_gpu_instance_from_animator(&instance, gpu, NULL, 0, &error), MW_ERROR_ARGUMENT,
            "NULL");
    REFUSED(mw_gpu_instance_from_animator(&instance, NULL, NULL, 0, &error), MW_ERROR_ARGUMENT,
            "NULL");
    REFUSED(mw_gpu_instance_to_animator(NULL, gpu, NULL, 0, &error), MW_ERROR_ARGUMENT, "NULL");
    REFUSED(mw_gpu_instance_read(NULL, gpu, 0, NULL, &error), MW_ERROR_ARGUMENT, "NULL");
    REFUSED(mw_gpu_instance_read(&instance, gpu, 0, NULL, &error), MW_ERROR_ARGUMENT, "NULL");
    REFUSED(mw_gpu_instance_play(&instance, gpu, &(mw_play_options){0}, 0, &error),
            MW_ERROR_ARGUMENT, "struct_size");
    assert_memory_equal(instance.playback, before.playback, sizeof before.playback);
    memset(instance.playback, 0xff, sizeof instance.playback);
    REFUSED(mw_gpu_instance_play(&instance, gpu, NULL, 0, &error), MW_ERROR_MISMATCH, "zero it");
}

static void refuse(const mw_edit *edit) {
    mw_pose_set_morph_weight(edit->pose, 99, 1, edit->error);
}

static void bad_options_are_refused_by_name(void **state) {
    (void)state;
    static const uint32_t clips[] = {0, 3, 4};
    const struct {
        mw_gpu_asset_options options;
        const char *cause;
    } cases[] = {{{.clip_count = 1}, "NULL"},
                 {{.clip_count = UINT32_MAX, .clips = clips}, "more than 65535"},
                 {{.clip_count = 1, .clips = clips + 1}, "additive"},
                 {{.clip_count = 1, .clips = clips + 2}, "no clip 4"},
                 {{.clip_count = 1, .clips = clips, .frames_per_second = 1e30f}, "lower"},
                 {{.frames_per_second = -1}, "negative"},
                 {{.frames_per_second = NAN}, "finite"},
                 {{.uv_set = 1}, "UV set 1"},
                 {{.skin_flags = 1}, "flag"},
                 {{.edit_stage = 2}, "stage"},
                 {{.edit = refuse}, "the edit failed"},
                 {{.edit = refuse, .edit_stage = MW_EDIT_MODEL}, "the edit failed"}};
    size_t size_bytes = mw_gpu_asset_size_bytes(made->asset, NULL);
    void *memory = room_for(made, size_bytes);
    mw_gpu_asset *found = gpu;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mw_gpu_asset_options options = cases[i].options;
        options.struct_size = sizeof options;
        assert_int_equal(mw_gpu_asset_size_bytes(made->asset, &options) != 0, options.edit != NULL);
        assert_true(mw_gpu_asset_init(made->asset, &options, memory, size_bytes, &found, &error));
        assert_contains(error.message, cases[i].cause);
        assert_null(found);
    }
    REFUSED(mw_gpu_asset_init(made->asset, NULL, memory, size_bytes - 1, &found, &error),
            MW_ERROR_ARGUMENT, "less than");
    REFUSED(mw_gpu_asset_init(NULL, NULL, memory, size_bytes, &found, &error), MW_ERROR_ARGUMENT,
            "NULL");
    REFUSED(mw_gpu_asset_init(made->asset, NULL, NULL, size_bytes, &found, &error),
            MW_ERROR_ARGUMENT, "NULL");
    REFUSED(mw_gpu_asset_init(made->asset, NULL, memory, size_bytes, NULL, &error),
            MW_ERROR_ARGUMENT, "NULL");
    assert_int_equal(mw_gpu_asset_size_bytes(made->asset, &(mw_gpu_asset_options){0}), 0);
    float meters;
    REFUSED(mw_gpu_asset_measure_clip(NULL, 0, &meters, &error), MW_ERROR_ARGUMENT, "NULL");
    REFUSED(mw_gpu_asset_measure_clip(gpu, 0, NULL, &error), MW_ERROR_ARGUMENT, "NULL");
    REFUSED(mw_gpu_asset_measure_clip(gpu, 2, &meters, &error), MW_ERROR_MISMATCH, "not on the");
}

/* A chord's error goes with the square of its length. */
static void half_the_frames_take_half_the_bytes_and_stray_much_further(void **state) {
    (void)state;
    float errors[2];
    for (uint32_t i = 0; i < 2; i++) {
        mw_gpu_asset *packed = pack_asset(made, 1, 15.0f * (float)(i + 1));
        uint32_t pose_count = 1 + 10 * (i + 1) + 1; /* with the rest pose */
        assert_int_equal(packed->clip_bytes, (size_t)pose_count * sizeof(mw_matrix) *
                                                 mw_asset_get_info(made->asset)->palette_count);
        OK(mw_gpu_asset_measure_clip(packed, 0, &errors[i], &error));
    }
    assert_true(errors[1] > 0 && errors[0] > 3 * errors[1]);
}

/* The shaders slide all the way while the CPU holds, so they are out by the whole jump. */
static void the_error_of_a_held_key_is_its_jump(void **state) {
    (void)state;
    rig *held = rig_draft(&(rig_options){.joint_count = 2, .frame_count = 5, .point_count = 9});
    scene_clip *clip = held->source.clips;
    scene_track *root = clip->tracks;
    require(root->node == 0 && root->sample_count == 5, "the first track is not the root's");
    clip->track_count = 1;
    for (uint32_t frame = 0; frame < 5; frame++) {
        root->samples[frame] = held->source.nodes[0].rest;
        root->samples[frame].translation.x += frame < 2 ? 0 : 0.5;
    }
    root->holds = ARENA_NEW(&held->source.memory, uint8_t, 5);
    memset(root->holds, SCENE_HOLD_TRANSLATION, 5);
    rig_bake(held);
    for (int rate = 30; rate <= 60; rate += 30) {
        float meters = 0;
        OK(mw_gpu_asset_measure_clip(pack_asset(held, 1, (float)rate), 0, &meters, &error));
        assert_near(meters, 0.5, 0.003);
    }
    rig_destroy(held);
}

int main(void) {
    made =
        rig_create(&(rig_options){.seed = 1, .clip_count = 4, .frame_count = 21, .extras = true});
    gpu = pack_asset(made, 2, 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_plays_and_changes_hands_in_step_with_an_animator),
        cmocka_unit_test(a_mix_cannot_change_hands_and_nothing_changes),
        cmocka_unit_test(a_second_layer_or_a_transition_is_a_mix_too),
        cmocka_unit_test(a_paused_play_waits_and_a_fade_has_not_begun_before_its_start),
        cmocka_unit_test(a_clip_of_one_frame_is_one_exact_pose_at_any_speed),
        cmocka_unit_test(the_cost_and_the_loss_of_a_mesh_are_reported),
        cmocka_unit_test(bad_plays_are_refused_by_name),
        cmocka_unit_test(bad_options_are_refused_by_name),
        cmocka_unit_test(half_the_frames_take_half_the_bytes_and_stray_much_further),
        cmocka_unit_test(the_error_of_a_held_key_is_its_jump),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_destroy(made);
    return failures;
}
