/* Collada files that Assimp alone misreads. The mesh is one triangle with its corners on the three
 * axes, and every expected place is worked out from the format's specification. */
#include "tests/unit/import/fixture.h"

#include "tools/scene/evaluate.h"

#define TEXT(...) arena_format(&test->memory, __VA_ARGS__)
#define IDENTITY "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1"
#define SHOWN "<instance_geometry url='#g'/>"
#define HINGE                                                                                      \
    "<node id='n'><translate sid='t'>0 0 0</translate><rotate sid='z'>0 0 1 0</rotate>"            \
    "<rotate sid='x'>1 0 0 0</rotate>" SHOWN "</node>"
#define HALF_ROOT 0.70710678118654752

static const char *source(fixture *test, const char *id, int stride, const char *words) {
    int count = 1;
    for (const char *at = words; *at; at++)
        count += *at == ' ';
    const char *kind = *words >= 'A' ? "Name_array" : "float_array";
    const char *params = stride == 3
                             ? "<param name='X' type='float'/><param name='Y' type='float'/>"
                               "<param name='Z' type='float'/>"
                             : "<param type='float'/>";
    return TEXT("<source id='%s'><%s id='%s-a' count='%d'>%s</%s><technique_common><accessor "
                "source='#%s-a' count='%d' stride='%d'>%s</accessor></technique_common></source>",
                id, kind, id, count, words, kind, id, count / stride, stride, params);
}

static const char *geometry(fixture *test, const char *id, const char *places) {
    return TEXT("<geometry id='%s'><mesh>%s<vertices id='%s-v'><input semantic='POSITION' "
                "source='#%s-p'/></vertices><triangles count='1'><input semantic='VERTEX' "
                "source='#%s-v' offset='0'/><p>0 1 2</p></triangles></mesh></geometry>",
                id, source(test, TEXT("%s-p", id), 3, places), id, id, id);
}

typedef struct keys {
    const char *id, *target, *times, *values, *kinds, *in, *out;
    int stride, tangent_stride;
} keys;

static const char *animation(fixture *test, keys from) {
    const char *semantics[] = {"INPUT", "OUTPUT", "INTERPOLATION", "IN_TANGENT", "OUT_TANGENT"};
    const char *words[] = {from.times, from.values, from.kinds, from.in, from.out};
    int strides[] = {1, from.stride ? from.stride : 1, 1, from.tangent_stride, from.tangent_stride};
    const char *sources = "";
    const char *inputs = "";
    for (int i = 0; i < 5 && words[i]; i++) {
        const char *id = TEXT("%s-%d", from.id, i);
        sources = TEXT("%s%s", sources, source(test, id, strides[i], words[i]));
        inputs = TEXT("%s<input semantic='%s' source='#%s'/>", inputs, semantics[i], id);
    }
    return TEXT("<library_animations><animation id='%s' name='%s'>%s<sampler id='%s-s'>%s</sampler>"
                "<channel source='#%s-s' target='%s'/></animation></library_animations>",
                from.id, from.id, sources, from.id, inputs, from.id, from.target);
}
#define KEYS(...) animation(test, (keys){.id = __VA_ARGS__})

static const char *write_collada(fixture *test, const char *nodes, const char *libraries) {
    return write_text(
        test, "a.dae",
        TEXT("<COLLADA version='1.4.1'><library_geometries>%s</library_geometries>%s"
             "<library_visual_scenes><visual_scene id='s'>%s</visual_scene></library_visual_scenes>"
             "<scene><instance_visual_scene url='#s'/></scene></COLLADA>",
             geometry(test, "g", "1 0 0 0 1 0 0 0 1"), libraries, nodes));
}

/* At 20 frames a second, and without a warning. */
static const scene *read_quietly(fixture *test, const char *nodes, const char *libraries) {
    test->options.frames_per_second = 20;
    must_import(test, write_collada(test, nodes, libraries));
    const char *warning = report_find(&test->log, REPORT_WARNING, "");
    require(!warning, "%s", warning);
    return &test->result;
}

static void assert_corner(fixture *test, uint32_t clip, double seconds, uint32_t corner, double x,
                          double y, double z) {
    const scene_mesh *mesh = &test->result.meshes[test->result.mesh_count - 1];
    scene_pose pose = scene_pose_create(&test->result, &test->memory);
    vec3d points[3];
    uint32_t frame = (uint32_t)lround(seconds * 20);
    require(clip < test->result.clip_count && frame < test->result.clips[clip].frame_count,
            "clip %u has no frame %u", clip, frame);
    scene_pose_set_frame(&pose, &test->result.clips[clip], frame);
    scene_skin_points(&pose, mesh, points);
    vec3d at = points[mesh->corner_points[corner]];
    require(vec3d_distance(at, vec3d_make(x, y, z)) < 3e-4,
            "(%g, %g, %g) is not (%g, %g, %g) at %g s", at.x, at.y, at.z, x, y, z, seconds);
}

static void each_euler_angle_is_interpolated_by_itself(void **state) {
    fixture *test = *state;
    const scene *read = read_quietly(
        test, HINGE,
        TEXT("%s%s", KEYS("a", .target = "n/z.ANGLE", .times = "0 1", .values = "0 90"),
             KEYS("b", .target = "n/x.ANGLE", .times = "0 1", .values = "0 90")));
    assert_int_equal(read->node_count, 1);
    /* Recipes count frames by the file's two keys, and not by those that were added. */
    assert_near(read->clips->timeline_frames_per_second, 30, 0);
    for (int frame = 0; frame <= 20; frame++) {
        double a = PI / 2 * frame / 20;
        assert_corner(test, 0, frame / 20.0, 1, -sin(a) * cos(a), cos(a) * cos(a), sin(a));
    }
}

static void a_long_spin_keeps_every_turn(void **state) {
    fixture *test = *state;
    read_quietly(test, HINGE,
                 KEYS("a", .target = "n/z.ANGLE", .times = "0 60", .values = "0 6000"));
    assert_int_equal(test->result.clip_count, 1);
    for (int frame = 0; frame <= 1200; frame += 5)
        assert_corner(test, 0, frame / 20.0, 0, cos(frame * PI / 36), sin(frame * PI / 36), 0);
}

static void a_stepped_key_holds_until_the_next(void **state) {
    fixture *test = *state;
    const char *steps = KEYS("a", .target = "n/z.ANGLE", .times = "0 0.3 1", .values = "0 3690 180",
                             .kinds = "STEP STEP STEP");
    const char *slide = KEYS("b", .target = "n/t.Z", .times = "0 1", .values = "0 2");
    const scene *read = read_quietly(test, HINGE, TEXT("%s%s", steps, slide));
    assert_corner(test, 0, 0.25, 0, 1, 0, 0.5);
    assert_corner(test, 0, 0.3, 0, 0, 1, 0.6);
    assert_corner(test, 0, 0.95, 0, 0, 1, 1.9);
    assert_corner(test, 0, 1, 0, -1, 0, 2);
    assert_int_equal(read->clips->tracks->holds[5], SCENE_HOLD_ROTATION);
    read_quietly(test, HINGE,
                 KEYS("a", .target = "n/t.X", .times = "0 0.1 1", .values = "0 1 10",
                      .kinds = "STEP LINEAR LINEAR"));
    assert_corner(test, 0, 0.05, 1, 0, 1, 0);
    assert_corner(test, 0, 0.1, 1, 1, 1, 0);
    assert_corner(test, 0, 0.5, 1, 5, 1, 0);
}

/* Each spells the curve that leaves 0 with a slope of 3 and comes to 1 flat: 1 - (1 - t)^3. */
static void curved_keys_follow_their_tangents(void **state) {
    static const keys forms[] = {
        {.kinds = "BEZIER BEZIER",
         .in = "0 0 0.6666667 1",
         .out = "0.3333333 1 1 1",
         .tangent_stride = 2},
        {.kinds = "BEZIER BEZIER", .in = "0 1", .out = "1 1", .tangent_stride = 1},
        {.kinds = "HERMITE HERMITE", .in = "1 0 1 0", .out = "1 3 1 0", .tangent_stride = 2}};
    fixture *test = *state;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        keys curve = forms[i];
        curve.id = "a";
        curve.target = "n/t.X";
        curve.times = curve.values = "0 1";
        read_quietly(test, HINGE, animation(test, curve));
        for (int frame = 0; frame <= 20; frame++)
            assert_corner(test, 0, frame / 20.0, 1, 1 - pow(1 - frame / 20.0, 3), 1, 0);
    }
}

static void a_scale_that_turns_negative_does_not_spin(void **state) {
    fixture *test = *state;
    read_quietly(test, "<node id='n'><scale sid='s'>1 1 1</scale>" SHOWN "</node>",
                 KEYS("a", .target = "n/s.X", .times = "0 1", .values = "1 -2"));
    for (int frame = 0; frame <= 20; frame += 4) {
        assert_corner(test, 0, frame / 20.0, 0, 1 - 0.15 * frame, 0, 0);
        assert_corner(test, 0, frame / 20.0, 1, 0, 1, 0);
    }
}

static const char *clip_range(fixture *test, const char *name, const char *range, const char *id) {
    return TEXT("<library_animation_clips><animation_clip name='%s' %s><instance_animation "
                "url='#%s'/></animation_clip></library_animation_clips>",
                name, range, id);
}

static void named_clips_are_ranges_of_their_animations(void **state) {
    fixture *test = *state;
    const scene *read = read_quietly(
        test, "<node id='m'><translate sid='t'>0 0 0</translate>" HINGE "</node>",
        TEXT("%s%s%s%s%s", KEYS("a", .target = "n/t.X", .times = "0 1 2", .values = "0 8 4"),
             KEYS("b", .target = "m/t.Z", .times = "0 1", .values = "0 2"),
             clip_range(test, "up", "end='1'", "a"),
             clip_range(test, "down", "start='0.5' end='1.5'", "a"),
             clip_range(test, "slide", "", "b")));
    assert_int_equal(read->clip_count, 3);
    assert_string_equal(read->clips[1].name, "down");
    assert_near(read->clips[1].start_seconds, 0.5, 0);
    for (uint32_t clip = 0; clip < 3; clip++)
        assert_near(read->clips[clip].duration_seconds, 1, 1e-9);
    assert_corner(test, 0, 0.5, 1, 4, 1, 0);
    assert_corner(test, 1, 0, 1, 4, 1, 0);
    assert_corner(test, 1, 1, 1, 6, 1, 0);
    assert_corner(test, 2, 0.5, 1, 0, 1, 1);
}

static void a_range_that_cuts_matrix_keys_keeps_their_size(void **state) {
    fixture *test = *state;
    read_quietly(test, "<node id='n'><matrix sid='m'>" IDENTITY "</matrix>" SHOWN "</node>",
                 TEXT("%s%s",
                      KEYS("a", .target = "n/m", .times = "0 1", .stride = 16,
                           .values = IDENTITY " 0 -1 0 0 1 0 0 0 0 0 1 0 0 0 0 1"),
                      clip_range(test, "late", "start='0.5' end='1'", "a")));
    assert_corner(test, 0, 0, 0, HALF_ROOT, HALF_ROOT, 0);
}

static void without_named_clips_all_is_one_timeline(void **state) {
    fixture *test = *state;
    const char *first = KEYS("walk", .target = "n/t.X", .times = "0 1", .values = "0 1");
    read_quietly(test, HINGE,
                 TEXT("%s%s%s", first,
                      KEYS("b", .target = "n/t.Z", .times = "0 4", .values = "0 4"),
                      KEYS("c", .target = "n/t.X", .times = "2 3", .values = "5 7")));
    assert_int_equal(test->result.clip_count, 1);
    assert_corner(test, 0, 1.5, 1, 1, 1, 1.5);
    assert_corner(test, 0, 2.5, 1, 6, 1, 2.5);
    /* These cannot be played together. */
    read_quietly(
        test, HINGE,
        TEXT("%s%s", first, KEYS("run", .target = "n/t.X", .times = "0 1", .values = "0 3")));
    assert_string_equal(test->result.clips[1].name, "run");
    assert_corner(test, 0, 1, 1, 1, 1, 0);
    assert_corner(test, 1, 1, 1, 3, 1, 0);
}

static void a_target_may_be_named_in_any_way(void **state) {
    static const char *const targets[] = {"Bone.001/t.X", "Bone.001/t(0)", "top/inner/t.X",
                                          "Bone.001/m(3)(0)"};
    fixture *test = *state;
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        read_quietly(test,
                     "<node id='top'><node id='Bone.001' sid='inner'><translate sid='t'>0 0 0"
                     "</translate><matrix sid='m'>" IDENTITY
                     "</matrix><rotate>0 0 5 90</rotate>" SHOWN "</node></node>",
                     KEYS("a", .target = targets[i], .times = "0 1", .values = "0 2"));
        assert_corner(test, 0, 0.5, 0, 1, 1, 0);
    }
}

/* One joint, with the sid "j". */
static const char *skin(fixture *test, const char *of, const char *shape, const char *counts,
                        const char *pairs) {
    return TEXT("<library_controllers><controller id='c'><skin source='#%s'>%s%s%s%s<joints><input "
                "semantic='JOINT' source='#cj'/><input semantic='INV_BIND_MATRIX' source='#cb'/>"
                "</joints><vertex_weights count='3'><input semantic='JOINT' source='#cj' "
                "offset='0'/><input semantic='WEIGHT' source='#cw' offset='1'/><vcount>%s</vcount>"
                "<v>%s</v></vertex_weights></skin></controller></library_controllers>%s",
                of, shape, source(test, "cj", 1, "j"), source(test, "cb", 16, IDENTITY),
                source(test, "cw", 1, "1 0.5"), counts, pairs,
                KEYS("a", .target = "hip/t.Z", .times = "0 1", .values = "0 4"));
}

/* Another rig comes first, with the same sid. */
#define RIGS                                                                                       \
    "<node id='other' sid='j'/><node id='hip' sid='j'><translate sid='t'>0 0 0</translate></node>" \
    "<node id='body'><translate>0 9 0</translate><instance_controller url='#c'><skeleton>#hip"     \
    "</skeleton></instance_controller></node>"

static void vertices_without_joints_take_the_bind_shape_matrix(void **state) {
    fixture *test = *state;
    const char *shape = "<bind_shape_matrix>1 0 0 7 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>";
    read_quietly(test, RIGS, skin(test, "g", shape, "0 1 2", "0 0 0 1 -1 1"));
    assert_corner(test, 0, 1, 0, 8, 0, 0);
    assert_corner(test, 0, 1, 1, 7, 1, 4);
    assert_corner(test, 0, 1, 2, 7, 0, 3);
    read_quietly(test, RIGS, skin(test, "g", "", "1 1 1", "0 0 0 0 0 0"));
    assert_corner(test, 0, 1, 0, 1, 0, 4);
}

static const char *morph(fixture *test, const char *method) {
    return TEXT("<library_geometries>%s</library_geometries><library_controllers><controller "
                "id='m'><morph source='#g' method='%s'>%s%s<targets><input semantic='MORPH_TARGET' "
                "source='#mt'/><input semantic='MORPH_WEIGHT' source='#mw'/></targets></morph>"
                "</controller></library_controllers>%s",
                geometry(test, "smile", "3 0 0 0 1 0 0 0 1"), method,
                source(test, "mt", 1, "smile"), source(test, "mw", 1, "0.25"),
                KEYS("w", .target = "mw(0)", .times = "0 1", .values = "0 1"));
}

static void morph_targets_and_their_keys_are_read(void **state) {
    static const char *const skinned[] = {"m", "g"}; /* Blender skins the base mesh */
    fixture *test = *state;
    const char *node = "<node id='n'><instance_controller url='#m'/></node>";
    const scene *read = read_quietly(test, node, morph(test, "NORMALIZED"));
    assert_int_equal(read->mesh_count, 1);
    assert_string_equal(read->morphs->name, "smile");
    assert_near(read->morphs->rest_weight, 0.25, 0);
    assert_corner(test, 0, 0.5, 0, 2, 0, 0);
    read_quietly(test, node, morph(test, "RELATIVE"));
    assert_corner(test, 0, 0.5, 0, 2.5, 0, 0);
    for (size_t i = 0; i < COUNT_OF(skinned); i++) {
        read_quietly(test, RIGS,
                     TEXT("%s%s", morph(test, "NORMALIZED"),
                          skin(test, skinned[i], "", "1 1 1", "0 0 0 0 0 0")));
        assert_corner(test, 0, 0.5, 0, 2, 0, 2);
    }
}

static const char *shaded(fixture *test, const char *id, const char *places, const char *normal) {
    const char *text =
        replace_all(test, geometry(test, id, places), "<vertices ",
                    TEXT("%s<vertices ", source(test, TEXT("%s-n", id), 3,
                                                TEXT("%s %s %s", normal, normal, normal))));
    return replace_all(test, text, "</vertices>",
                       TEXT("<input semantic='NORMAL' source='#%s-n'/></vertices>", id));
}

static void a_morph_targets_own_normals_are_kept_even_if_they_do_not_change(void **state) {
    fixture *test = *state;
    const char *tilted = "0 0 0 1 0 0 0 1 1";
    const char *targets[] = {shaded(test, "smile", tilted, "0 0 1"),
                             shaded(test, "smile", tilted, "1 0 0"),
                             geometry(test, "smile", tilted)};
    const vec3d normals[] = {{{0, 0, 1}}, {{1, 0, 0}}, {{0, -HALF_ROOT, HALF_ROOT}}};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *text = replace_all(
            test, morph(test, "NORMALIZED"), geometry(test, "smile", "3 0 0 0 1 0 0 0 1"),
            TEXT("%s%s", shaded(test, "flat", "0 0 0 1 0 0 0 1 0", "0 0 1"), targets[i]));
        const scene *read =
            read_quietly(test, "<node id='n'><instance_controller url='#m'/></node>",
                         replace_all(test, text, "'#g'", "'#flat'"));
        scene_pose pose = scene_pose_create(read, &test->memory);
        scene_corner corners[3];
        pose.morph_weights[0] = 1;
        scene_skin_corners(&pose, read->meshes, false, corners);
        for (int k = 0; k < 3; k++)
            assert_vector(corners[k].normal, normals[i].x, normals[i].y, normals[i].z);
    }
}

static void white_space_and_comments_around_values_do_not_matter(void **state) {
    fixture *test = *state;
    read_quietly(test, "<node id='n'><translate>1 2<!-- z -->3</translate>" SHOWN "</node>",
                 "<asset><unit meter=' 2'/><up_axis>\n Z_UP\n</up_axis></asset><library_effects>"
                 "<effect id='e'><profile_COMMON><technique><lambert><diffuse><color> 0.5 0.5 0.5 1"
                 "</color></diffuse></lambert></technique></profile_COMMON></effect>"
                 "</library_effects>");
    assert_vector(posed_corner(test, 0, 0, -1), 4, 6, -4);
}

static void what_cannot_be_kept_gets_a_warning(void **state) {
    fixture *test = *state;
    const char *slide = KEYS("a", .target = "n/t.X", .times = "0 1", .values = "0 1");
    const char *cases[][3] = {
        {HINGE, KEYS("a", .target = "n/visibility", .times = "0 1", .values = "1 0"), "neither"},
        {HINGE, KEYS("a", .target = "n/t.X", .times = "0 1", .values = "1 0", .kinds = "BSPLINE"),
         "B-spline"},
        {HINGE,
         TEXT("%s%s", replace_all(test, slide, "<sampler ", "<sampler post_behavior='CYCLE' "),
              clip_range(test, "long", "end='3'", "a")),
         "cycle"},
        {HINGE,
         TEXT("%s%s%s", slide, KEYS("b", .target = "n/t.Y", .times = "0 1", .values = "0 1"),
              clip_range(test, "one", "", "a")),
         "none of its clips"},
        {"<node id='n'><matrix sid='m'>" IDENTITY "</matrix>" SHOWN "</node>",
         KEYS("a", .target = "n/m", .times = "0", .stride = 16,
              .values = "1 1 0 0 0 1 0 0 0 0 1 0 0 0 0 1"),
         "shear"},
        {"<node id='n'><scale sid='s'>1 1 1</scale><rotate>0 0 1 30</rotate>" SHOWN "</node>",
         KEYS("a", .target = "n/s.X", .times = "0 1", .values = "1 2"), "shear"},
        {"<node id='n'><skew>45 0 1 0 1 0 0</skew>" SHOWN "</node>", "", "<skew>"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        must_import(test, write_collada(test, cases[i][0], cases[i][1]));
        assert_said(test, REPORT_WARNING, cases[i][2]);
    }
    read_quietly(test, HINGE, KEYS("a", .target = "n/visibility", .times = "0 1", .values = "1 1"));
}

static void damaged_keys_are_refused(void **state) {
    static const char *const cases[][3] = {{"1 0", "0 1", "out of order"},
                                           {"0 1", "0 nan", "NaN"},
                                           {"0 1 2", "0 1", "missing"},
                                           {"0 1e9", "0 1", "stray key"}};
    fixture *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *bad = KEYS("a", .target = "n/t.X", .times = cases[i][0], .values = cases[i][1]);
        assert_refused(test, write_collada(test, HINGE, bad), cases[i][2]);
    }
    assert_refused(test, write_collada(test, "<node>", ""), "malformed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_euler_angle_is_interpolated_by_itself),
        FIXTURE_TEST(a_long_spin_keeps_every_turn),
        FIXTURE_TEST(a_stepped_key_holds_until_the_next),
        FIXTURE_TEST(curved_keys_follow_their_tangents),
        FIXTURE_TEST(a_scale_that_turns_negative_does_not_spin),
        FIXTURE_TEST(named_clips_are_ranges_of_their_animations),
        FIXTURE_TEST(a_range_that_cuts_matrix_keys_keeps_their_size),
        FIXTURE_TEST(without_named_clips_all_is_one_timeline),
        FIXTURE_TEST(a_target_may_be_named_in_any_way),
        FIXTURE_TEST(vertices_without_joints_take_the_bind_shape_matrix),
        FIXTURE_TEST(morph_targets_and_their_keys_are_read),
        FIXTURE_TEST(a_morph_targets_own_normals_are_kept_even_if_they_do_not_change),
        FIXTURE_TEST(white_space_and_comments_around_values_do_not_matter),
        FIXTURE_TEST(what_cannot_be_kept_gets_a_warning),
        FIXTURE_TEST(damaged_keys_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
