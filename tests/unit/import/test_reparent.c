/* A node with another parent in the clip file stands where that file puts it. The clip file, posed
 * by itself, is the reference. */
#include "tests/unit/import/fixture.h"

#include "tools/scene/binding/bind.h"
#include "tools/scene/check.h"
#include "tools/scene/evaluate.h"
#include "tools/scene/space.h"

#define FRAMES 9

static uint32_t find(const scene *rig, const char *name) {
    for (uint32_t i = 0; i < rig->node_count; i++)
        if (!strcmp(rig->nodes[i].name, name))
            return i;
    return SCENE_NONE;
}

/* `tree` is pairs of letters, each a node and its parent, or '-' for none. A node's rest transform
 * depends only on its letter. */
static scene make_rig(fixture *test, const char *tree) {
    scene rig = scene_create(arena_beside(&test->memory));
    for (const char *at = tree; *at; at += at[2] ? 3 : 2) {
        double seed = *at % 7 + 1;
        scene_node node = {.name = arena_text(&rig.memory, at, 1),
                           .parent = find(&rig, arena_text(&test->memory, at + 1, 1)),
                           .rest = TRANSFORM_IDENTITY};
        node.rest.translation = vec3d_make(0.05 * seed, 0.5, -0.1);
        node.rest.rotation = quatd_from_axis_angle(vec3d_make(0.6, 0, 0.8), 0.2 * seed);
        *ARENA_PUSH(&rig.memory, rig.nodes, rig.node_count) = node;
    }
    return rig;
}

static scene *make_model(fixture *test, const char *tree) {
    scene_free(&test->result);
    report_free(&test->log);
    test->result = make_rig(test, tree);
    return &test->result;
}

/* The nodes in `moving` turn and travel. */
static scene make_clip_file(fixture *test, const char *tree, const char *moving) {
    scene rig = make_rig(test, tree);
    scene_clip *clip = ARENA_PUSH(&rig.memory, rig.clips, rig.clip_count);
    *clip = (scene_clip){
        .name = "take", .frames_per_second = 8, .duration_seconds = 1, .frame_count = FRAMES};
    for (const char *at = moving; *at; at++) {
        scene_track track = {.node = find(&rig, arena_text(&test->memory, at, 1)),
                             .sample_count = FRAMES,
                             .samples = ARENA_NEW(&rig.memory, transform, FRAMES)};
        for (uint32_t frame = 0; frame < FRAMES; frame++) {
            transform *local = &track.samples[frame];
            *local = rig.nodes[track.node].rest;
            local->translation.x += 0.1 * frame;
            local->rotation = quatd_multiply(
                quatd_from_axis_angle(vec3d_make(0, 1, 0), 0.25 * frame), local->rotation);
        }
        *ARENA_PUSH(&rig.memory, clip->tracks, clip->track_count) = track;
    }
    return rig;
}

static const scene_clip *must_bind(fixture *test, const scene *clip_file) {
    require(scene_bind_clips(&test->result, clip_file, "take.fbx", &test->log), "%s",
            report_find(&test->log, REPORT_ERROR, ""));
    assert_true(scene_check(&test->result, &test->log));
    return &test->result.clips[test->result.clip_count - 1];
}

/* Frees the clip file. */
static void assert_stands_as_in(fixture *test, const scene_clip *bound, scene *clip_file) {
    const scene *model = &test->result;
    scene_pose own = scene_pose_create(model, &test->memory);
    scene_pose wanted = scene_pose_create(clip_file, &test->memory);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        scene_pose_set_frame(&own, bound, frame);
        scene_pose_set_frame(&wanted, clip_file->clips, frame);
        for (uint32_t i = 0; i < model->node_count; i++) {
            uint32_t twin = find(clip_file, model->nodes[i].name);
            for (int column = 0; twin != SCENE_NONE && column < 4; column++)
                require(vec3d_distance(affine_column(&own.worlds[i], column),
                                       affine_column(&wanted.worlds[twin], column)) < 1e-6,
                        "'%s' is off on frame %u", model->nodes[i].name, frame);
        }
    }
    assert_null(report_find(&test->log, REPORT_WARNING, "standing"));
    scene_free(clip_file);
}

static void any_change_of_parents_keeps_every_node_in_place(void **state) {
    static const char *const cases[][3] = {
        /* the model, the clip file, and what moves in it */
        {"a- ba cb dc", "a- ba ca dc", "abc"}, /* another parent */
        {"a- ba cb", "a- xa bx cb", "x"},      /* an extra node in between */
        {"a- xa bx cb", "a- ba cb", "ab"},     /* a missing one */
        {"a- ba ca pb", "a- ba ca pc", "bc"},  /* a prop changes hands */
        {"p- a- ba", "a- ba pb", "ab"},        /* is picked up */
        {"a- ba pb", "p- a- ba", "abp"},       /* is put down */
        {"a- ba cb", "x- ax ba cb", "x"},      /* a moving group above the skeleton */
        {"a- ba cb", "x- ax ba cb", "b"},      /* a still one */
        {"a- ba cb", "c- bc ab", "abc"}};      /* the chain runs the other way */
    fixture *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t node_count = make_model(test, cases[i][0])->node_count;
        scene clip_file = make_clip_file(test, cases[i][1], cases[i][2]);
        assert_stands_as_in(test, must_bind(test, &clip_file), &clip_file);
        assert_int_equal(test->result.node_count, node_count);
    }
}

static void a_top_node_stands_in_place_when_the_clip_file_lacks_its_parent(void **state) {
    fixture *test = *state;
    scene *model = make_model(test, "x- ax ba");
    model->nodes[0].rest.rotation = QUATD_IDENTITY;
    scene clip_file = make_clip_file(test, "a- ba", "b");
    clip_file.nodes[0].rest.translation =
        vec3d_add(model->nodes[0].rest.translation, model->nodes[1].rest.translation);
    assert_stands_as_in(test, must_bind(test, &clip_file), &clip_file);
}

static void an_uneven_scale_gets_a_helper_and_leaves_earlier_clips_alone(void **state) {
    fixture *test = *state;
    scene *model = make_model(test, "a- ba cb dc");
    scene earlier = make_clip_file(test, "a- ba cb dc", "cd");
    scene later = make_clip_file(test, "a- ba ca dc", "bc");
    scene last = make_clip_file(test, "a- ba cb dc", "bc");
    for (uint32_t frame = 0; frame < FRAMES; frame++)
        later.clips->tracks[0].samples[frame].scale = vec3d_make(1, 2, 0.5);
    must_bind(test, &earlier);
    must_bind(test, &later);
    must_bind(test, &last);
    assert_int_equal(model->clip_count, 3);
    assert_string_equal(model->nodes[2].name, "c" SCENE_HELPER_SUFFIX);
    assert_stands_as_in(test, &model->clips[0], &earlier);
    assert_stands_as_in(test, &model->clips[1], &later);
    assert_stands_as_in(test, &model->clips[2], &last);
}

static void nodes_that_do_not_inherit_scale_stand_in_place(void **state) {
    fixture *test = *state;
    scene *model = make_model(test, "a- ba cb dc");
    scene clip_file = make_clip_file(test, "a- ba ca dc", "c");
    for (uint32_t i = 0; i < 4; i++)
        model->nodes[i].inheritance = clip_file.nodes[i].inheritance = SCENE_INHERIT_WITHOUT_PARENT;
    clip_file.nodes[0].rest.scale = vec3d_make(1.2, 1.2, 1.2);
    clip_file.nodes[1].rest.scale = vec3d_make(1, 2, 0.5);
    assert_stands_as_in(test, must_bind(test, &clip_file), &clip_file);
}

static void other_units_are_allowed_for(void **state) {
    fixture *test = *state;
    make_model(test, "a- ba cb dc ed");
    scene centimeters = make_clip_file(test, "a- ba cb dc ea", "abe");
    scene meters = make_clip_file(test, "a- ba cb dc ea", "abe");
    scene_scale_lengths(&centimeters, 100);
    assert_stands_as_in(test, must_bind(test, &centimeters), &meters);
    scene_free(&centimeters);
}

static void a_flat_parent_in_the_model_gets_a_warning(void **state) {
    fixture *test = *state;
    make_model(test, "a- ba cb");
    scene clip_file = make_clip_file(test, "a- ba ca", "c");
    clip_file.nodes[1].rest.scale = vec3d_make(0, 0, 0);
    must_bind(test, &clip_file);
    assert_said(test, REPORT_WARNING, "keeps 'c' from standing");
    scene_free(&clip_file);
}

static void a_step_stays_a_step(void **state) {
    fixture *test = *state;
    make_model(test, "a- ba");
    scene clip_file = make_clip_file(test, "a- xa bx", "ax");
    clip_file.clips->tracks[1].holds = ARENA_NEW(&clip_file.memory, uint8_t, FRAMES);
    clip_file.clips->tracks[1].holds[3] = SCENE_HOLD_TRANSLATION | SCENE_HOLD_ROTATION;
    const scene_track *track = &must_bind(test, &clip_file)->tracks[1];
    assert_int_equal(track->holds[2], 0);
    assert_true(track->holds[3] & SCENE_HOLD_ROTATION);
    scene_free(&clip_file);
}

static void a_clip_of_curves_alone_binds_and_keeps_them(void **state) {
    fixture *test = *state;
    make_model(test, "a- ba");
    scene clip_file = make_clip_file(test, "x-", "");
    scene_curve *curve =
        ARENA_PUSH(&clip_file.memory, clip_file.clips->curves, clip_file.clips->curve_count);
    *curve = (scene_curve){arena_text(&clip_file.memory, "footPlant", 9), FRAMES,
                           ARENA_NEW(&clip_file.memory, double, FRAMES),
                           ARENA_NEW(&clip_file.memory, uint8_t, FRAMES)};
    curve->samples[4] = 0.75;
    curve->holds[3] = SCENE_HOLD_WEIGHT;
    const scene_clip *bound = must_bind(test, &clip_file);
    scene_free(&clip_file);
    assert_int_equal(bound->curve_count, 1);
    assert_string_equal(bound->curves->name, "footPlant");
    assert_near(bound->curves->samples[4], 0.75, 0);
    assert_int_equal(bound->curves->holds[3], SCENE_HOLD_WEIGHT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(any_change_of_parents_keeps_every_node_in_place),
        FIXTURE_TEST(a_top_node_stands_in_place_when_the_clip_file_lacks_its_parent),
        FIXTURE_TEST(an_uneven_scale_gets_a_helper_and_leaves_earlier_clips_alone),
        FIXTURE_TEST(nodes_that_do_not_inherit_scale_stand_in_place),
        FIXTURE_TEST(other_units_are_allowed_for),
        FIXTURE_TEST(a_flat_parent_in_the_model_gets_a_warning),
        FIXTURE_TEST(a_step_stays_a_step),
        FIXTURE_TEST(a_clip_of_curves_alone_binds_and_keeps_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
