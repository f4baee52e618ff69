/* Root motion turns as the path does, and the hips' sway stays in the pose. */
#include "tests/unit/recipe/fixture.h"

#include <marrow/animator.h>

#define DEGREE (PI / 180)
#define PAB SOURCE_ROOT "/../shared/conformance/models/pab/"

enum {
    ROOT,
    HIPS,
    FOOT
};

/* The hips swing 15 degrees each way, once a second. */
typedef struct gait {
    double seconds;
    double speed;
    double bearing;      /* of its travel from where it faces, in degrees */
    double turn;         /* a second, in degrees */
    double slalom;       /* how far it weaves each way in 4 s, in degrees */
    double phase;        /* of the sway at the start, in radians */
    bool eases;          /* makes the whole turn in its middle second, without sway */
    bool loops;          /* the recipe says so */
    bool uses_root_bone; /* otherwise the hips carry it all */
} gait;

static double heading_at(const gait *walk, double time) {
    double part = fmin(fmax(time - walk->seconds / 2 + 0.5, 0), 1);
    double turning = walk->eases ? part * part * (3 - 2 * part) : time;
    return (walk->turn * turning + walk->slalom * sin(2 * PI * time / 4)) * DEGREE;
}

static quatd about_y(double radians) {
    return (quatd){{0, sin(radians / 2), 0, cos(radians / 2)}};
}

static void animate(const gait *walk, scene_clip *clip, arena *memory) {
    for (uint32_t node = 0; node < 3; node++)
        clip->tracks[node] = (scene_track){node, clip->frame_count,
                                           ARENA_NEW(memory, transform, clip->frame_count), NULL};
    clip->track_count = 3;
    vec3d place = {{0, 0, 0}};
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        double time = frame / 30.0;
        double swing = walk->eases ? 0 : sin(2 * PI * time + walk->phase);
        transform path = {place, about_y(heading_at(walk, time)), {{1, 1, 1}}};
        transform hips = {{{0.02 * swing, 1, 0}}, about_y(15 * DEGREE * swing), {{1, 1, 1}}};
        if (!walk->uses_root_bone) {
            hips.translation = vec3d_add(place, quatd_rotate(path.rotation, hips.translation));
            hips.rotation = quatd_multiply(path.rotation, hips.rotation);
            path = TRANSFORM_IDENTITY;
        }
        clip->tracks[ROOT].samples[frame] = path;
        clip->tracks[HIPS].samples[frame] = hips;
        clip->tracks[FOOT].samples[frame] =
            (transform){{{0, -0.9, 0}},
                        quatd_from_axis_angle(vec3d_make(1, 0, 0), cos(2 * PI * time) / 2),
                        {{1, 1, 1}}};
        double course = heading_at(walk, time + 1 / 60.0) + walk->bearing * DEGREE;
        place = vec3d_add_scaled(place, vec3d_make(sin(course), 0, cos(course)), walk->speed / 30);
    }
}

static rig *draft_gait(const gait *walk) {
    rig *made = draft((rig_options){.joint_count = 3,
                                    .point_count = 12,
                                    .frame_count = (uint32_t)round(30 * walk->seconds) + 1});
    scene *source = &made->source;
    source->nodes[HIPS].parent = ROOT;
    source->nodes[FOOT].parent = HIPS;
    source->nodes[ROOT].rest = TRANSFORM_IDENTITY;
    source->nodes[FOOT].is_socket = true;
    for (uint32_t i = 0; i < source->meshes[0].binding_count; i++)
        if (source->meshes[0].bindings[i].node == ROOT)
            source->meshes[0].bindings[i].node = HIPS;
    source->clips[0].tracks = ARENA_NEW(&source->memory, scene_track, 3);
    animate(walk, source->clips, &source->memory);
    return made;
}

/* Also checks that motion * baked pose is the source's pose, and that whole strides loop. */
static void assert_follows(gait walk, const char *keys, double within_degrees) {
    rig *source = draft_gait(&walk);
    rig *made = draft_gait(&walk);
    apply_recipe(made, arena_format(&made->source.memory,
                                    "{%s 'clips': {'clip0': {'root_motion': true, 'loop': %s}}}",
                                    keys, walk.loops ? "true" : "false"));
    const scene_clip *clip = made->source.clips;
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        scene_root_sample sample = clip->root_samples[frame];
        assert_near(sample.yaw_radians / DEGREE, heading_at(&walk, frame / 30.0) / DEGREE,
                    within_degrees);
        const vec3d *expected = source_points(source, source->source.clips, frame);
        const vec3d *baked = source_points(made, clip, frame);
        for (uint32_t i = 0; i < 12; i++) {
            vec3d point = quatd_rotate(about_y(sample.yaw_radians), baked[i]);
            assert_near(vec3d_distance(vec3d_add(point, sample.translation), expected[i]), 0, 1e-9);
        }
    }
    const vec3d *first = source_points(made, clip, 0);
    const vec3d *last = source_points(made, clip, clip->frame_count - 1);
    for (uint32_t i = 0; walk.seconds == round(walk.seconds) && i < 12; i++)
        assert_near(vec3d_distance(first[i], last[i]), 0, 1e-9);
    rig_destroy(source);
    rig_destroy(made);
}

static void a_straight_path_has_no_yaw_in_any_direction_however_it_is_cut(void **state) {
    (void)state;
    const double lengths[] = {0.5, 1, 1.5, 3, 4.3};
    for (int i = 0; i < 60; i++)
        assert_follows(
            (gait){.seconds = lengths[i % 5], .speed = 2, .bearing = 90 * (i % 4), .phase = i}, "",
            1e-6);
    assert_follows((gait){.seconds = 2, .phase = 1}, "", 1e-6);
}

static void a_turning_loop_turns_steadily_on_the_move_or_on_the_spot(void **state) {
    (void)state;
    const double turns[] = {2, -20, 45, -90, 200};
    for (int i = 0; i < 30; i++) {
        gait walk = {.seconds = 1, .speed = i % 3, .bearing = i % 2 * 180, .turn = turns[i % 5]};
        walk.phase = i;
        /* On the spot, a turn as fast as the sway can look like one that eases in and out. */
        walk.loops = walk.speed == 0 && fabs(walk.turn) >= 90;
        assert_follows(walk, "", 1e-6);
        walk.seconds = 5;
        assert_follows(walk, "", 0.5);
    }
}

static void the_first_releases_rule_remains_for_verifying_its_files(void **state) {
    (void)state;
    rig *made = draft_gait(&(gait){.seconds = 1, .speed = 2});
    json_t *document = json_pack("{s{s{sb}}}", "clips", "clip0", "root_motion", true);
    recipe plan;
    assert_true(recipe_read(document, &made->source.memory, &plan, &made->log));
    json_decref(document);
    plan.takes_sway_as_yaw = true;
    assert_true(recipe_apply(&plan, &made->source, &made->log));
    for (uint32_t frame = 0; frame <= 30; frame++)
        assert_near(made->source.clips->root_samples[frame].yaw_radians,
                    15 * DEGREE * sin(2 * PI * frame / 30), 1e-9);
    rig_destroy(made);
}

static void a_winding_path_keeps_its_bends(void **state) {
    (void)state;
    assert_follows((gait){.seconds = 8, .speed = 2, .slalom = 30}, "", 9);
    assert_follows((gait){.seconds = 4.5, .speed = 2, .turn = 30}, "", 1);
}

static void a_turn_on_the_spot_keeps_its_timing(void **state) {
    (void)state;
    assert_follows((gait){.seconds = 3, .turn = 90, .eases = true}, "", 1e-6);
    assert_follows((gait){.seconds = 1, .turn = -180, .eases = true}, "", 1e-6);
}

static void a_root_bone_keeps_every_turn_that_the_artist_gave_it(void **state) {
    (void)state;
    gait walk = {.seconds = 4, .speed = 1, .turn = 1, .slalom = 5, .uses_root_bone = true};
    assert_follows(walk, "", 1e-6);
    assert_follows(walk, "'root_joint': 'joint1',", 1e-6);
}

/* ---- Fades ---- */

/* Ten times from standing to the clip and back. Gives the farthest that the heading strays. */
static double stray_in_fades(const mw_asset *asset, uint32_t clip, float fade_seconds,
                             double start_seconds, int frames_between) {
    mw_animator animator;
    assert_int_equal(mw_animator_init(&animator, asset, NULL), MW_OK);
    mw_play_options play = {.struct_size = sizeof play,
                            .clip = clip,
                            .time_seconds = start_seconds,
                            .fade_seconds = fade_seconds};
    mw_world_placement place = {{0, 0, 0}, 0};
    double farthest = 0;
    for (int fade = 0; fade < 20; fade++) {
        assert_int_equal(fade % 2 ? mw_animator_stop(&animator, 0, fade_seconds, NULL)
                                  : mw_animator_play(&animator, &play, NULL),
                         MW_OK);
        for (int frame = 0; frame < frames_between; frame++) {
            mw_motion motion;
            assert_int_equal(mw_animator_advance(&animator, 1.0 / 60, NULL, NULL, &motion, NULL),
                             0);
            assert_int_equal(mw_world_placement_move(&place, asset, &motion, NULL), MW_OK);
            farthest = fmax(farthest, fabs(place.heading_radians));
        }
    }
    assert_true(hypot(place.position[0], place.position[2]) > 5);
    return farthest;
}

static void assert_fades_do_not_turn(rig *made, const char *clip_name) {
    rig_bake(made);
    uint32_t clip = mw_asset_find_clip(made->asset, clip_name);
    const float fades[] = {0, 0.1f, 0.2f, 0.3f, 0.5f, 1};
    double farthest = 0;
    for (size_t i = 0; i < COUNT_OF(fades); i++)
        for (int phase = 0; phase < 8; phase++)
            for (int frames = 30; frames < 90; frames += 7)
                farthest = fmax(farthest,
                                stray_in_fades(made->asset, clip, fades[i], 0.1 * phase, frames));
    assert_near(farthest / DEGREE, 0, 2);
    rig_destroy(made);
}

static void ten_fades_do_not_turn_a_swaying_rig(void **state) {
    (void)state;
    rig *made = draft_gait(&(gait){.seconds = 1, .speed = 3, .phase = 1});
    apply_recipe(made, "{'clips': {'clip0': {'root_motion': true}}}");
    assert_fades_do_not_turn(made, "clip0");
}

static void ten_fades_do_not_turn_a_real_jog(void **state) {
    (void)state;
    FILE *file = fopen(PAB "locomotions.fbx", "rb");
    if (!file) {
        print_message("skipped: there is no " PAB "\n");
        skip();
        return;
    }
    fclose(file);
    rig *made = draft((rig_options){0});
    json_t *document = json_loads("{\"clips\": {\"jog\": {\"root_motion\": true}}}", 0, NULL);
    recipe plan;
    assert_true(recipe_read(document, &made->source.memory, &plan, &made->log));
    json_decref(document);
    plan.model = PAB "arnaud.fbx";
    plan.clip_files = (recipe_list){1, (const char *[]){PAB "locomotions.fbx"}};
    scene unused = made->source;
    assert_true(recipe_prepare(&plan, &made->source, &made->log));
    assert_fades_do_not_turn(made, "jog");
    scene_free(&unused);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_path_has_no_yaw_in_any_direction_however_it_is_cut),
        cmocka_unit_test(a_turning_loop_turns_steadily_on_the_move_or_on_the_spot),
        cmocka_unit_test(the_first_releases_rule_remains_for_verifying_its_files),
        cmocka_unit_test(a_winding_path_keeps_its_bends),
        cmocka_unit_test(a_turn_on_the_spot_keeps_its_timing),
        cmocka_unit_test(a_root_bone_keeps_every_turn_that_the_artist_gave_it),
        cmocka_unit_test(ten_fades_do_not_turn_a_swaying_rig),
        cmocka_unit_test(ten_fades_do_not_turn_a_real_jog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
