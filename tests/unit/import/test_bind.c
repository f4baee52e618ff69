/* The model is hips, spine and hand. Each clip file turns the spine a quarter about the world's z,
 * which takes the hand from (0.25, 1.5, 0) to (0, 1.75, 0). */
#include "tests/unit/import/fixture.h"

#include "tools/scene/binding/bind.h"
#include "tools/scene/check.h"
#include "tools/scene/space.h"
#include "tools/scene/tidy/tidy.h"
#include "tools/system/program_heap.h"

#define HALF_ROOT 0.70710678118654752
static const quatd z_up_to_y_up = {{-HALF_ROOT, 0, 0, HALF_ROOT}};

static uint32_t add_node(scene *rig, const char *name, uint32_t parent, vec3d translation) {
    scene_node *node = ARENA_PUSH(&rig->memory, rig->nodes, rig->node_count);
    *node = (scene_node){.name = name, .parent = parent, .rest = TRANSFORM_IDENTITY};
    node->rest.translation = translation;
    return rig->node_count - 1;
}

/* `top` names a node above the hips, unless NULL. */
static scene make_rig(const char *top, const char *prefix) {
    scene rig = scene_create(program_arena());
    uint32_t last = top ? add_node(&rig, top, SCENE_NONE, vec3d_make(0, 0, 0)) : SCENE_NONE;
    last = add_node(&rig, arena_format(&rig.memory, "%sHips", prefix), last, vec3d_make(0, 1, 0));
    last = add_node(&rig, arena_format(&rig.memory, "%sSpine", prefix), last, vec3d_make(0, .5, 0));
    add_node(&rig, arena_format(&rig.memory, "%sHand", prefix), last, vec3d_make(.25, 0, 0));
    return rig;
}

static scene *make_model(fixture *test, const char *top, const char *prefix) {
    scene_free(&test->result);
    report_free(&test->log);
    scene *model = &test->result;
    *model = make_rig(top, prefix);
    scene_mesh *mesh = ARENA_PUSH(&model->memory, model->meshes, model->mesh_count);
    *mesh = (scene_mesh){.name = "glove",
                         .node = model->node_count - 1,
                         .geometry_to_node = AFFINE_IDENTITY,
                         .point_count = 1,
                         .points = ARENA_NEW(&model->memory, vec3d, 1),
                         .triangle_count = 1,
                         .corner_points = ARENA_NEW(&model->memory, uint32_t, 3)};
    scene_tidy(model, &test->log);
    return model;
}

static scene make_clip_file(const char *top, const char *prefix) {
    scene rig = make_rig(top, prefix);
    scene_clip *clip = ARENA_PUSH(&rig.memory, rig.clips, rig.clip_count);
    *clip = (scene_clip){
        .name = "Take 001", .frames_per_second = 1, .duration_seconds = 1, .frame_count = 2};
    scene_track *track = ARENA_PUSH(&rig.memory, clip->tracks, clip->track_count);
    *track = (scene_track){rig.node_count - 2, 2, ARENA_NEW(&rig.memory, transform, 2), NULL};
    track->samples[0] = rig.nodes[track->node].rest;
    track->samples[1] = track->samples[0];
    track->samples[1].rotation = (quatd){{0, 0, HALF_ROOT, HALF_ROOT}};
    return rig;
}

static bool try_bind(fixture *test, scene clip_file) {
    bool ok = scene_bind_clips(&test->result, &clip_file, "clips.v2/hero@wave.fbx", &test->log);
    scene_free(&clip_file);
    assert_true(scene_check(&test->result, &test->log));
    return ok;
}

static void assert_waves(fixture *test, scene clip_file) {
    assert_true(try_bind(test, clip_file));
    assert_vector(posed_corner(test, 0, 0, 1), 0, 1.75, 0);
}

/* The same character as another exporter writes it: in centimetres and Z up, under its top node. */
static void convert_at_the_top(scene *rig) {
    scene_scale_lengths(rig, 100);
    rig->nodes[0].rest = (transform){.rotation = z_up_to_y_up, .scale = {{0.01, 0.01, 0.01}}};
    rig->nodes[1].rest.translation = vec3d_make(0, 0, 100);
    rig->nodes[1].rest.rotation = quatd_conjugate(z_up_to_y_up);
}

static void a_lone_clip_is_named_after_its_file(void **state) {
    make_model(*state, NULL, "");
    assert_waves(*state, make_clip_file(NULL, ""));
    assert_string_equal(((fixture *)*state)->result.clips->name, "wave");
    assert_int_equal(((fixture *)*state)->log.message_count, 0);
}

static void a_matched_node_takes_the_clip_files_transform_even_unanimated(void **state) {
    make_model(*state, NULL, "");
    scene clip_file = make_clip_file(NULL, "");
    clip_file.nodes[2].rest.translation.x = 0.3;
    assert_true(try_bind(*state, clip_file));
    assert_vector(posed_corner(*state, 0, 0, 1), 0, 1.8, 0);
}

static void other_namespaces_and_prefixes_bind_with_a_note(void **state) {
    static const char *const pairs[][2] = {{"mixamorig:", "mixamorig1:"},
                                           {"mixamorig:", "mixamorig_"},
                                           {"", "mixamorig:"},
                                           {"mixamorig_", ""},
                                           {"Bip01 ", "Bip001 "},
                                           {"Bip01 ", "Bip02_"}};
    fixture *test = *state;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        make_model(test, NULL, pairs[i][0]);
        assert_waves(test, make_clip_file(NULL, pairs[i][1]));
        assert_said(test, REPORT_NOTE, "bound 3 nodes across another prefix");
    }
}

static void a_clip_that_matches_nothing_or_two_ways_is_refused(void **state) {
    fixture *test = *state;
    make_model(test, NULL, "L_");
    assert_false(try_bind(test, make_clip_file(NULL, "R_")));
    assert_said(test, REPORT_ERROR, "'R_Spine'");
    make_model(test, NULL, "hero:");
    scene two_actors = make_clip_file(NULL, "a:");
    add_node(&two_actors, "b:Spine", SCENE_NONE, vec3d_make(0, 0, 0));
    assert_false(try_bind(test, two_actors));
    assert_false(try_bind(test, make_rig(NULL, "hero:")));
    assert_said(test, REPORT_ERROR, "no animation");
}

static void unmatched_joints_are_named(void **state) {
    fixture *test = *state;
    make_model(test, NULL, "")->nodes[2].name = "Claw";
    assert_waves(test, make_clip_file(NULL, ""));
    assert_said(test, REPORT_WARNING, "'Claw'");
}

static void repeated_names_bind_by_their_parents(void **state) {
    scene *model = make_model(*state, NULL, "");
    scene clip_file = make_clip_file("Hand", "");
    add_node(model, "Hand", 0, vec3d_make(9, 9, 9));
    add_node(&clip_file, "Hand", 1, vec3d_make(7, 7, 7));
    assert_waves(*state, clip_file);
}

static void a_clip_in_other_units_is_scaled(void **state) {
    static const double factors[] = {100, 0.01, 2.54, 1 / 0.0254};
    for (size_t i = 0; i < COUNT_OF(factors) * 2; i++) {
        const char *top = i % 2 ? "Armature" : NULL;
        make_model(*state, top, "");
        scene clip_file = make_clip_file(top, "");
        scene_scale_lengths(&clip_file, factors[i / 2]);
        assert_waves(*state, clip_file);
    }
}

static void either_file_may_convert_at_a_node_that_the_other_lacks_or_shares(void **state) {
    static const char *const other_tops[] = {NULL, "Armature", "Root"};
    for (size_t i = 0; i < COUNT_OF(other_tops); i++) {
        convert_at_the_top(make_model(*state, "Armature", ""));
        assert_waves(*state, make_clip_file(other_tops[i], ""));
        scene clip_file = make_clip_file("Armature", "");
        convert_at_the_top(&clip_file);
        make_model(*state, other_tops[i], "");
        assert_waves(*state, clip_file);
    }
}

static void a_clip_whose_every_bone_has_other_axes_is_turned(void **state) {
    make_model(*state, NULL, "");
    scene clip_file = make_clip_file(NULL, "");
    /* Its bones call the world's y their x, and the world's x their -y. */
    clip_file.nodes[0].rest.rotation = (quatd){{0, 0, HALF_ROOT, HALF_ROOT}};
    clip_file.nodes[1].rest.translation = vec3d_make(0.5, 0, 0);
    clip_file.nodes[2].rest.translation = vec3d_make(0, -0.25, 0);
    for (int frame = 0; frame < 2; frame++)
        clip_file.clips->tracks->samples[frame].translation = vec3d_make(0.5, 0, 0);
    assert_waves(*state, clip_file);
    /* A point off the hand shows whether its axes are the model's. */
    ((fixture *)*state)->result.meshes->points[0] = vec3d_make(1, 0, 0);
    assert_vector(posed_corner(*state, 0, 0, 1), 0, 2.75, 0);
}

static void a_models_own_placement_is_kept(void **state) {
    make_model(*state, "Group", "")->nodes[0].rest =
        (transform){{{5, 0, 0}}, QUATD_IDENTITY, {{2, 2, 2}}};
    assert_true(try_bind(*state, make_clip_file(NULL, "")));
    assert_vector(posed_corner(*state, 0, 0, 1), 5, 3.5, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_lone_clip_is_named_after_its_file),
        FIXTURE_TEST(a_matched_node_takes_the_clip_files_transform_even_unanimated),
        FIXTURE_TEST(other_namespaces_and_prefixes_bind_with_a_note),
        FIXTURE_TEST(a_clip_that_matches_nothing_or_two_ways_is_refused),
        FIXTURE_TEST(unmatched_joints_are_named),
        FIXTURE_TEST(repeated_names_bind_by_their_parents),
        FIXTURE_TEST(a_clip_in_other_units_is_scaled),
        FIXTURE_TEST(either_file_may_convert_at_a_node_that_the_other_lacks_or_shares),
        FIXTURE_TEST(a_clip_whose_every_bone_has_other_axes_is_turned),
        FIXTURE_TEST(a_models_own_placement_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
