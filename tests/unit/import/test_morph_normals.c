/* Normals and tangents under morphs and scales, from a source file to every kernel's output. */
#include "tests/support/rig_measure.h"
#include "tests/unit/import/fbx_draft.h"
#include "tools/scene/space.h"

#include <string.h>

/* Ten bits for a direction, and nine for its delta. */
#define CLOSE 0.006
#define X vec3d_make(1, 0, 0)
#define Y vec3d_make(0, 1, 0)
#define Z vec3d_make(0, 0, 1)
#define MORPHED(primitives) "'nodes':[{'mesh':0}],'meshes':[{'primitives':[" primitives "]}]"
#define SHADED "'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2}"
#define WITH_TANGENTS "'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'TANGENT':3}"

/* Bakes what was last imported. It lasts until the next import. */
static rig bake_result(fixture *test) {
    rig made = {.source.memory = arena_beside(&test->memory)};
    bool ok =
        bake_scene(&test->result, &(bake_options){0}, &made.source.memory, &made.file, &test->log);
    require(ok, "%s", report_find(&test->log, REPORT_ERROR, ""));
    made.asset = rig_open(&made, MW_ISA_AUTO);
    return made;
}

static void release(rig *made) {
    mw_asset_close(made->asset);
    arena_free(&made->source.memory);
}

static rig bake_gltf(fixture *test, const char *members) {
    must_import(test, write_gltf(test, "a.gltf", members));
    return bake_result(test);
}

/* Every morph has `weight`. The clip, if there is one, is at `seconds`. */
static rig_skinned *skin(rig *made, mw_isa isa, float weight, double seconds) {
    mw_asset *asset = rig_open(made, isa);
    mw_pose *pose = rig_pose(made, asset);
    if (mw_asset_get_info(asset)->clip_count)
        assert_ok(mw_pose_sample(pose, 0, seconds, NULL));
    for (uint32_t i = 0; i < mw_asset_get_info(asset)->morph_count; i++)
        assert_ok(mw_pose_set_morph_weight(pose, i, weight, NULL));
    rig_skinned *vertices = rig_skin(made, pose, NULL, 0);
    mw_asset_close(asset);
    return vertices;
}

static void assert_direction(const float actual[3], vec3d expected) {
    require(vec3d_distance(vec3d_from_floats(actual), vec3d_normalize(expected)) < CLOSE,
            "%g %g %g is not along %g %g %g", actual[0], actual[1], actual[2], expected.x,
            expected.y, expected.z);
}

static void assert_all(rig *made, float weight, double seconds, vec3d normal, vec3d tangent) {
    FOR_EACH_ISA(isa) {
        const rig_skinned *vertices = skin(made, isa, weight, seconds);
        for (uint32_t i = 0; i < rig_vertex_count(made); i++) {
            assert_direction(vertices[i].normal, normal);
            assert_direction(vertices[i].tangent, tangent);
        }
    }
}

static void assert_flat_shaded(rig *made, float weight) {
    const mw_lod_info *lod = mw_asset_get_lod(made->asset, 0);
    const uint16_t *indices = lod->indices;
    const rig_skinned *vertices = skin(made, MW_ISA_AUTO, weight, 0);
    for (uint32_t i = 0; i < lod->index_count; i++) {
        vec3d at[3];
        for (uint32_t k = 0; k < 3; k++)
            at[k] = vec3d_from_floats(vertices[indices[i / 3 * 3 + k]].position);
        assert_direction(vertices[indices[i]].normal,
                         vec3d_cross(vec3d_subtract(at[1], at[0]), vec3d_subtract(at[2], at[0])));
    }
}

/* Accessors 0 to 3: a triangle that faces z, with u along x. */
static fixture *with_triangle(void **state, float lean) {
    ADD_FLOATS(*state, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    float up = sqrtf(1 - lean * lean);
    ADD_FLOATS(*state, "VEC3", 3, 0, lean, up, 0, lean, up, 0, lean, up);
    ADD_FLOATS(*state, "VEC2", 2, 0, 1, 1, 1, 0, 0);
    ADD_FLOATS(*state, "VEC4", 4, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1);
    return *state;
}

static void add_thrice(fixture *test, float x, float y, float z) {
    ADD_FLOATS(test, "VEC3", 3, x, y, z, x, y, z, x, y, z);
}

/* Accessors 0 to 3: two triangles in the plane z = 0, with a UV seam along x = 0 between them, and
 * a target that folds the right one up by a quarter turn. */
static fixture *with_hinge(void **state) {
    ADD_FLOATS(*state, "VEC3", 3, 0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    ADD_FLOATS(*state, "VEC3", 3, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1e-4F, 1, 0, 0, 1, 0, 0, 1);
    ADD_FLOATS(*state, "VEC2", 2, 0.4F, 1, 0.4F, 0, 0, 1, 0.6F, 1, 1, 1, 0.6F, 0);
    ADD_FLOATS(*state, "VEC3", 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 1, 0, 0, 0);
    return *state;
}

static void a_smooth_surface_stays_smooth_across_a_uv_seam(void **state) {
    rig made = bake_gltf(with_hinge(state), MORPHED("{" SHADED ",'targets':[{'POSITION':3}]}"));
    const rig_skinned *vertices = skin(&made, MW_ISA_AUTO, 1, 0);
    for (uint32_t i = 0; i < rig_vertex_count(&made); i++) {
        const float *at = vertices[i].position;
        assert_direction(vertices[i].normal, vec3d_make(at[0] > -0.5 ? -1 : 0, 0, at[2] < 0.5));
    }
    release(&made);
}

static void a_mesh_without_normals_stays_faceted_where_a_plane_folds(void **state) {
    rig made = bake_gltf(with_hinge(state),
                         MORPHED("{'attributes':{'POSITION':0},'targets':[{'POSITION':3}]}"));
    assert_flat_shaded(&made, 1);
    release(&made);
}

static void faces_that_a_morph_parts_do_not_turn_each_other(void **state) {
    fixture *test = with_hinge(state);
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0);
    rig made = bake_gltf(test, MORPHED("{" SHADED ",'targets':[{'POSITION':4}]}"));
    assert_flat_shaded(&made, 1);
    release(&made);
}

/* The points are shared, so each has three normals, and the shape's own can fit only one. */
static void a_sheared_fbx_cube_keeps_its_hard_edges_whatever_normals_its_shape_has(void **state) {
    const char *shape_normals[] = {"", "Normals: [0,0,0, 0,0,0, 0,0,0, 0,0,0]",
                                   "Normals: [0,1,0, 0,1,0, 0,1,0, 0,1,0]"};
    for (size_t i = 0; i < COUNT_OF(shape_normals); i++) {
        fbx_draft draft = draft_begin(state);
        int geometry = draft_geometry(
            &draft, draft_model(&draft, "cube", 0, ""),
            "Vertices: [0,0,1, 1,0,1, 0,1,1, 1,1,1, 0,1,0, 1,1,0, 0,0,0, 1,0,0] "
            "PolygonVertexIndex: [0,1,3,-3, 2,3,5,-5, 4,5,7,-7, 6,7,1,-1, 1,7,5,-4, 6,0,2,-5]\n"
            "LayerElementNormal: 0 { MappingInformationType: 'ByPolygon' "
            "ReferenceInformationType: 'Direct' "
            "Normals: [0,0,1, 0,1,0, 0,0,-1, 0,-1,0, 1,0,0, -1,0,0] }");
        int deformer = draft_object(&draft, "Deformer", "", "BlendShape", geometry, "", "");
        int channel =
            draft_object(&draft, "Deformer", "lean", "BlendShapeChannel", deformer, "", "");
        draft_object(&draft, "Geometry", "", "Shape", channel, "",
                     DRAFT_FORMAT(&draft,
                                  "Indexes: [2,3,4,5] Vertices: [1,0,0, 1,0,0, 1,0,0, 1,0,0] %s",
                                  shape_normals[i]));
        draft_import(&draft);
        rig made = bake_result(draft.test);
        assert_int_equal(rig_vertex_count(&made), 24);
        assert_flat_shaded(&made, 0);
        assert_flat_shaded(&made, 1);
        release(&made);
    }
}

static void an_artists_normal_and_its_tangent_turn_with_the_surface(void **state) {
    fixture *test = with_triangle(state, 0.6F);
    /* x goes to y, y to z, and z to x. */
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, -1, 1, 0, 0, -1, 1);
    rig made = bake_gltf(test, MORPHED("{" SHADED ",'targets':[{'POSITION':4}]}"));
    assert_all(&made, 1, 0, vec3d_make(0.8, 0, 0.6), Y);
    /* Halfway the sums are 0.4 0.3 0.7 and 0.5 0.5 0, which are not square. */
    vec3d normal = vec3d_make(0.4, 0.3, 0.7);
    assert_all(&made, 0.5F, 0, normal,
               vec3d_add_scaled(vec3d_make(0.5, 0.5, 0), normal, -0.35 / 0.74));
    release(&made);
}

static void turns_are_mirrored_and_stretched_with_their_mesh(void **state) {
    fixture *test = with_triangle(state, 0);
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 0, 0, 1, 0, 0, 0);
    must_import(test,
                write_gltf(test, "a.gltf",
                           "'nodes':[{'mesh':0,'scale':[1,1,8]}],'meshes':[{'primitives':[{" SHADED
                           ",'targets':[{'POSITION':4}]}]}]"));
    scene_mirror(&test->result, 0);
    rig made = bake_result(test);
    assert_all(&made, 1, 0, vec3d_make(8, 0, 1), vec3d_make(-1, 0, 8));
    release(&made);
}

static void normal_deltas_given_as_zero_are_zero(void **state) {
    fixture *test = with_triangle(state, 0);
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 0, 0, 0, 0, 0, 2);
    add_thrice(test, 0, 0, 0);
    rig made = bake_gltf(test, MORPHED("{" SHADED ",'targets':[{'POSITION':4,'NORMAL':5}]}"));
    assert_all(&made, 1, 0, Z, X);
    release(&made);
}

static void each_primitive_has_its_own_say_on_normal_deltas(void **state) {
    fixture *test = with_triangle(state, 0);
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 0, 0, 0, 0, 0, 1);
    add_thrice(test, 0, 0, 0);
    ADD_FLOATS(test, "VEC3", 3, 5, 0, 0, 6, 0, 0, 5, 1, 0);
    rig made = bake_gltf(
        test, MORPHED("{" SHADED ",'targets':[{'POSITION':4,'NORMAL':5}]},"
                      "{'attributes':{'POSITION':6,'NORMAL':1},'targets':[{'POSITION':4}]}"));
    const rig_skinned *vertices = skin(&made, MW_ISA_AUTO, 1, 0);
    for (uint32_t i = 0; i < rig_vertex_count(&made); i++)
        assert_direction(vertices[i].normal,
                         vec3d_make(0, vertices[i].position[0] > 3 ? -1 : 0, 1));
    release(&made);
}

static void a_tangent_takes_its_given_delta_or_else_turns_with_the_normal(void **state) {
    fixture *test = with_triangle(state, 0);
    add_thrice(test, 1, 0, -1);
    add_thrice(test, -1, 1, 0);
    add_thrice(test, 0, 0, 0);
    const struct {
        const char *target;
        vec3d normal;
        vec3d tangent;
    } cases[] = {{"'NORMAL':4,'TANGENT':5", X, Y},
                 {"'TANGENT':5", Z, Y},
                 {"'NORMAL':4", X, {{0, 0, -1}}},
                 {"'NORMAL':4,'TANGENT':6", X, {{0, 0, -1}}}}; /* it would lie along the normal */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig made = bake_gltf(test, arena_format(&test->memory,
                                                MORPHED("{" WITH_TANGENTS ",'targets':[{%s}]}"),
                                                cases[i].target));
        assert_all(&made, 0, 0, Z, X);
        assert_all(&made, 1, 0, cases[i].normal, cases[i].tangent);
        release(&made);
    }
}

static void made_up_tangents_stay_square_to_their_normals(void **state) {
    fixture *test = with_triangle(state, 0);
    add_thrice(test, 0, 1, -1);
    rig made = bake_gltf(test, "'nodes':[{'mesh':0,'children':[1]},{'mesh':1}],"
                               "'meshes':[{'primitives':[{" SHADED
                               "}]},{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},"
                               "'targets':[{'NORMAL':4}]}]}]");
    const rig_skinned *vertices = skin(&made, MW_ISA_AUTO, 1, 0);
    uint32_t turned_count = 0;
    for (uint32_t i = 0; i < rig_vertex_count(&made); i++) {
        vec3d tangent = vec3d_from_floats(vertices[i].tangent);
        turned_count += vertices[i].normal[1] > 0.99;
        assert_near(vec3d_length(tangent), 1, CLOSE);
        assert_near(vec3d_dot(tangent, vec3d_from_floats(vertices[i].normal)), 0, CLOSE);
    }
    assert_int_equal(turned_count, 8);
    release(&made);
}

static void a_shader_gets_tangent_deltas_and_a_file_without_them_morphs_none(void **state) {
    fixture *test = with_triangle(state, 0);
    add_thrice(test, 0.6F, 0, -0.2F);
    rig made = bake_gltf(test, MORPHED("{" SHADED ",'targets':[{'NORMAL':4}]}"));
    for (int has_section = 1; has_section >= 0; has_section--) {
        float deltas[2][8][3];
        uint32_t vertices[8];
        assert_ok(mw_asset_unpack_shape_tangents(
            made.asset, 0, 0, &(mw_stream){deltas[0], sizeof *deltas, 0, 0}, NULL));
        assert_ok(mw_asset_unpack_sparse_shape_tangents(
            made.asset, 0, 0, vertices, 8, &(mw_stream){deltas[1], sizeof *deltas, 0, 0}, NULL));
        assert_memory_equal(deltas[0], deltas[1], sizeof *deltas);
        vec3d expected = vec3d_scale(vec3d_make(-0.2, 0, -0.6), has_section);
        for (uint32_t i = 0; i < 8; i++)
            assert_near(vec3d_distance(vec3d_from_floats(deltas[0][i]), expected), 0, CLOSE);
        assert_all(&made, 1, 0, vec3d_make(0.6, 0, 0.8), vec3d_add(X, expected));
        if (!has_section)
            break;
        /* Under an unknown tag, the section is skipped. */
        mwf_section *section = (mwf_section *)rig_section(&made, MWF_SHAPE_TANGENTS);
        memcpy(section->tag, "????", sizeof section->tag);
        ((mwf_header *)made.file.bytes)->checksum =
            mwf_checksum(made.file.bytes, made.file.size_bytes);
        mw_asset_close(made.asset);
        made.asset = rig_open(&made, MW_ISA_AUTO);
    }
    release(&made);
}

/* The triangle is flat, so no position depends on its scale along z. */
static void a_mesh_at_zero_scale_gets_its_directions_back_as_it_grows(void **state) {
    fixture *test = with_triangle(state, 0.6F);
    ADD_FLOATS(test, "SCALAR", 1, 0, 1);
    const vec3d rests[] = {{{0, 0, 0}}, {{1, 1, 0}}, {{1, 0, 1}}, {{0, 1, 1}}, {{1, 1, 0.03125}}};
    for (size_t i = 0; i < COUNT_OF(rests); i++) {
        vec3d rest = rests[i];
        ADD_FLOATS(test, "VEC3", 3, (float)rest.x, (float)rest.y, (float)rest.z, 1, 1, 1);
        rig made = bake_gltf(
            test,
            arena_format(&test->memory,
                         "'nodes':[{'mesh':0,'scale':[%g,%g,%g]}],'meshes':[{'primitives':[{" SHADED
                         "}]}],'animations':[{'channels':[{'sampler':0,'target':{'node':0,"
                         "'path':'scale'}}],'samplers':[{'input':4,'output':%d}]}]",
                         rest.x, rest.y, rest.z, 5 + (int)i));
        assert_all(&made, 0, 1, vec3d_make(0, 0.6, 0.8), X);
        if (i == 0)
            assert_all(&made, 0, 0.1, vec3d_make(0, 0.6, 0.8), X);
        release(&made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_smooth_surface_stays_smooth_across_a_uv_seam),
        FIXTURE_TEST(a_mesh_without_normals_stays_faceted_where_a_plane_folds),
        FIXTURE_TEST(faces_that_a_morph_parts_do_not_turn_each_other),
        FIXTURE_TEST(a_sheared_fbx_cube_keeps_its_hard_edges_whatever_normals_its_shape_has),
        FIXTURE_TEST(an_artists_normal_and_its_tangent_turn_with_the_surface),
        FIXTURE_TEST(turns_are_mirrored_and_stretched_with_their_mesh),
        FIXTURE_TEST(normal_deltas_given_as_zero_are_zero),
        FIXTURE_TEST(each_primitive_has_its_own_say_on_normal_deltas),
        FIXTURE_TEST(a_tangent_takes_its_given_delta_or_else_turns_with_the_normal),
        FIXTURE_TEST(made_up_tangents_stay_square_to_their_normals),
        FIXTURE_TEST(a_shader_gets_tangent_deltas_and_a_file_without_them_morphs_none),
        FIXTURE_TEST(a_mesh_at_zero_scale_gets_its_directions_back_as_it_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
