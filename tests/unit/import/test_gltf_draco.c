/* glTF packed by Draco's encoder: a square whose top edge is mostly on a second joint. */
#include "tests/unit/import/draco_encoder.h"
#include "tests/unit/import/fixture.h"

#include <unistd.h>

#define DRACO "KHR_draco_mesh_compression"
#define ENGINE "/usr/share/assimp/models/glTF2/draco/2CylinderEngine.gltf"

/* Accessors 0 to 2 are plain: key times, the second joint's steps, and a morph target. */
static const char model[] =
    "'extensionsRequired':['" DRACO "'],'meshes':[{'weights':[0],'primitives':[{"
    "'attributes':{'POSITION':4,'JOINTS_0':5,'WEIGHTS_0':6},'indices':7,"
    "'targets':[{'POSITION':2}],'extensions':{'" DRACO "':{'bufferView':3,"
    "'attributes':{'WEIGHTS_0':12,'POSITION':10,'JOINTS_0':11}}}}]}],'skins':[{'joints':[1,2]}],"
    "'nodes':[{'mesh':0,'skin':0,'children':[1,2]},{},{}],'animations':[{'channels':[{'sampler':0,"
    "'target':{'node':2,'path':'translation'}}],"
    "'samplers':[{'input':0,'output':1,'interpolation':'STEP'}]}]";

/* Gives the stream, inside the fixture's buffer. */
static uint8_t *add_square(fixture *test, draco_input input) {
    static const draco_vertex vertices[] = {{{0, 0, 0}, {0}, {255}},
                                            {{2, 0, 0}, {0}, {255}},
                                            {{2, 1, 0}, {0, 1}, {51, 204}},
                                            {{0, 1, 0}, {0, 1}, {51, 204}}};
    input.vertices = vertices;
    input.vertex_count = 4;
    input.indices = (const uint32_t[]){0, 1, 2, 0, 2, 3};
    input.triangle_count = 2;
    uint8_t stream[1024];
    size_t size_bytes = draco_encode(input, stream, sizeof stream);
    assert_true(size_bytes);
    test->options.frames_per_second = 2;
    test->views = test->accessors = "";
    test->accessor_count = 0;
    test->buffer_bytes = 0;
    ADD_FLOATS(test, "SCALAR", 1, 0, 1);
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 0, 0, 5);
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0);
    add_accessor(test, "'name':'unused'", stream, size_bytes);
    test->accessors =
        arena_format(&test->memory,
                     "%s,{'componentType':5126,'count':4,'type':'VEC3'},"
                     "{'componentType':5121,'count':4,'type':'VEC4'},"
                     "{'componentType':5121,'normalized':true,'count':4,'type':'VEC4'},"
                     "{'componentType':5123,'count':6,'type':'SCALAR'}",
                     test->accessors);
    return test->buffer + test->buffer_bytes - size_bytes;
}

static void a_skin_and_its_stepped_clip_survive_either_method(void **state) {
    fixture *test = *state;
    for (int i = 0; i < 4; i++) {
        add_square(test, (draco_input){.keeps_order = i % 2, .has_metadata = i / 2});
        const scene_mesh *mesh = must_import(test, write_gltf(test, "a.gltf", model))->meshes;
        assert_int_equal(test->log.message_count, 0);
        assert_int_equal(mesh->triangle_count, 2);
        vec3d sum = {{0, 0, 0}};
        for (uint32_t corner = 0; corner < 6; corner++) {
            vec3d rest = posed_corner(test, 0, corner, -1);
            sum = vec3d_add(sum, rest);
            assert_near(mesh->normals[corner][2], 1, 1e-6);
            assert_vector(posed_corner(test, 0, corner, 1), rest.x, rest.y, 0);
            assert_vector(posed_corner(test, 0, corner, 2), rest.x, rest.y, rest.y * 4);
        }
        assert_vector(sum, 6, 3, 0);
    }
}

static void a_plain_morph_target_moves_the_packed_vertex_of_its_number(void **state) {
    fixture *test = *state;
    add_square(test, (draco_input){.keeps_order = true});
    must_import(test, write_gltf(test, "a.gltf",
                                 replace_all(test, model, "'weights':[0]", "'weights':[0.5]")));
    assert_vector(posed_corner(test, 0, 0, -1), 0, 0, 0);
    assert_vector(posed_corner(test, 0, 1, -1), 5, 0, 0);
}

static void a_plain_copy_is_preferred_unless_draco_is_required(void **state) {
    fixture *test = *state;
    add_square(test, (draco_input){.keeps_order = true});
    test->accessor_count = 4;
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 7, 0, 0, 0, 7, 0);
    const char *mesh =
        "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':8},"
        "'extensions':{'" DRACO "':{'bufferView':3,'attributes':{'POSITION':10}}}}]}]";
    must_import(test, write_gltf(test, "a.gltf", mesh));
    assert_vector(posed_corner(test, 0, 1, -1), 7, 0, 0);
    mesh = replace_all(test, mesh, "'POSITION':8},", "'POSITION':8},'indices':7,");
    must_import(test, write_gltf(test, "a.gltf",
                                 arena_format(&test->memory,
                                              "'extensionsRequired':['" DRACO "'],%s", mesh)));
    assert_vector(posed_corner(test, 0, 1, -1), 2, 0, 0);
}

static void a_stream_cut_at_any_byte_is_refused(void **state) {
    fixture *test = *state;
    for (int i = 0; i < 2; i++) {
        const uint8_t *stream = add_square(test, (draco_input){.keeps_order = i});
        size_t size_bytes = (size_t)(test->buffer + test->buffer_bytes - stream);
        const char *views = test->views;
        int kept = (int)(strrchr(views, ':') - views);
        for (size_t length = 1; length < size_bytes; length++) {
            test->views = arena_format(&test->memory, "%.*s:%zu}", kept, views, length);
            assert_refused(test, write_gltf(test, "a.gltf", model), "Draco data does not decode");
        }
    }
}

static void a_stream_at_odds_with_its_file_is_refused(void **state) {
    enum {
        MAJOR_VERSION = 5,
        TRIANGLE_COUNT = 11,
        FIRST_INDEX = 14
    };
    fixture *test = *state;
    add_square(test, (draco_input){.keeps_order = true});
    assert_refused(test, write_gltf(test, "a.gltf", replace_all(test, model, ":11", ":1")),
                   "lacks an attribute");
    assert_refused(test, write_gltf(test, "a.gltf", replace_all(test, model, ":10", ":11")),
                   "wrong type");
    add_square(test, (draco_input){.keeps_order = true})[MAJOR_VERSION] = 3;
    assert_refused(test, write_gltf(test, "a.gltf", model), "newer bitstream");
    add_square(test, (draco_input){.keeps_order = true})[FIRST_INDEX] = 4;
    assert_refused(test, write_gltf(test, "a.gltf", model), "vertex that does not exist");
    uint8_t *stream = add_square(test, (draco_input){.keeps_order = true});
    memcpy(stream + TRIANGLE_COUNT, (uint8_t[]){0xff, 0xff, 0xff, 0x7f}, 4);
    assert_refused(test, write_gltf(test, "a.gltf", model), "more than its accessors say");
}

static void a_public_file_has_the_triangles_that_assimp_finds(void **state) {
    fixture *test = *state;
    uint32_t triangles[2] = {0};
    if (access(ENGINE, R_OK))
        skip();
    for (int assimp = 0; assimp < 2; assimp++) {
        test->options.importer = assimp ? IMPORTER_ASSIMP : IMPORTER_AUTO;
        const scene *read = must_import(test, ENGINE);
        for (uint32_t i = 0; i < read->mesh_count; i++)
            triangles[assimp] += read->meshes[i].triangle_count;
        assert_true(assimp || !report_find(&test->log, REPORT_WARNING, "Assimp"));
    }
    assert_true(triangles[0] > 0);
    assert_int_equal(triangles[0], triangles[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_skin_and_its_stepped_clip_survive_either_method),
        FIXTURE_TEST(a_plain_morph_target_moves_the_packed_vertex_of_its_number),
        FIXTURE_TEST(a_plain_copy_is_preferred_unless_draco_is_required),
        FIXTURE_TEST(a_stream_cut_at_any_byte_is_refused),
        FIXTURE_TEST(a_stream_at_odds_with_its_file_is_refused),
        FIXTURE_TEST(a_public_file_has_the_triangles_that_assimp_finds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
