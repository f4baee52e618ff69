/* glTF packed by meshoptimizer's encoders, and quantised attributes. */
#include "tests/unit/import/fixture.h"

#include <meshoptimizer.h>

#define EXT "EXT_meshopt_compression"
#define NODE "'nodes':[{'mesh':0}],"
#define MESH(members) NODE "'meshes':[{'primitives':[{" members "}]}]"
#define FLOATS(type) "'componentType':5126,'type':'" type "'"
#define UNITS(component, type) "'componentType':" #component ",'normalized':true,'type':'" type "'"
#define SQUARE MESH("'attributes':{'POSITION':0},'indices':1")

static const float square[4][3] = {{0, 0, 0}, {2, 0, 0}, {2, 3, 0}, {0, 3, 0.5F}};
static const unsigned square_indices[] = {0, 1, 2, 0, 2, 3};

/* Appends a packed view and its accessor. The view's own buffer is number 1. */
static void add_packed(fixture *test, const char *accessor, const char *mode, const char *filter,
                       const void *elements, size_t count, size_t stride) {
    uint8_t *stream = test->buffer + test->buffer_bytes;
    size_t room = sizeof test->buffer - test->buffer_bytes;
    meshopt_encodeVertexVersion(0);
    meshopt_encodeIndexVersion(1);
    size_t size_bytes = *mode == 'A'
                            ? meshopt_encodeVertexBuffer(stream, room, elements, count, stride)
                        : *mode == 'T' ? meshopt_encodeIndexBuffer(stream, room, elements, count)
                                       : meshopt_encodeIndexSequence(stream, room, elements, count);
    assert_true(size_bytes);
    const char *comma = test->accessor_count ? "," : "";
    test->views = arena_format(
        &test->memory,
        "%s%s{'buffer':1,'byteLength':%zu,'byteStride':%zu,'extensions':{'" EXT "':{'buffer':0,"
        "'byteOffset':%zu,'byteLength':%zu,'count':%zu,'byteStride':%zu,'mode':'%s',"
        "'filter':'%s'}}}",
        test->views, comma, count * stride, stride, test->buffer_bytes, size_bytes, count, stride,
        mode, filter);
    test->accessors = arena_format(&test->memory, "%s%s{'bufferView':%u,'count':%zu,%s}",
                                   test->accessors, comma, test->accessor_count++, count, accessor);
    test->buffer_bytes += size_bytes;
}

static fixture *with_square(void **state, const char *index_mode, size_t index_bytes) {
    fixture *test = *state;
    test->views = test->accessors = "";
    test->accessor_count = 0;
    test->buffer_bytes = 0;
    add_packed(test, FLOATS("VEC3"), "ATTRIBUTES", "NONE", square, 4, 12);
    add_packed(test,
               index_bytes == 2 ? "'componentType':5123,'type':'SCALAR'"
                                : "'componentType':5125,'type':'SCALAR'",
               index_mode, "NONE", square_indices, 6, index_bytes);
    return test;
}

/* The file as gltfpack lays it out, with ' for ". */
static const char *packed_json(fixture *test, const char *members) {
    write_bytes(test, "data.bin", test->buffer, test->buffer_bytes);
    return arena_format(&test->memory,
                        "{'asset':{'version':'2.0'},'extensionsUsed':['" EXT "'],"
                        "'extensionsRequired':['" EXT "'],'buffers':[{'uri':'data.bin',"
                        "'byteLength':%zu},{'byteLength':48,'extensions':{'" EXT "':"
                        "{'fallback':true}}}],'bufferViews':[%s],'accessors':[%s],%s}",
                        test->buffer_bytes, test->views, test->accessors, members);
}

static const char *write_json(fixture *test, const char *json) {
    return write_text(test, "a.gltf", replace_all(test, json, "'", "\""));
}

/* The codec may turn a triangle's corners round, so their sums are compared. */
static void assert_reads_square(fixture *test, const char *json) {
    const scene_mesh *mesh = must_import(test, write_json(test, json))->meshes;
    vec3d sums[2] = {{{0, 0, 0}}, {{0, 0, 0}}};
    assert_int_equal(test->log.message_count, 0);
    assert_int_equal(mesh->triangle_count, 2);
    for (uint32_t i = 0; i < 6; i++)
        sums[i / 3] = vec3d_add(sums[i / 3], posed_corner(test, 0, i, -1));
    assert_vector(sums[0], 4, 3, 0);
    assert_vector(sums[1], 2, 6, 0.5);
    assert_near(mesh->normals[0][2], 1, 1e-6);
}

static void every_mode_and_index_size_unpacks_under_either_name(void **state) {
    for (int i = 0; i < 4; i++) {
        fixture *test = with_square(state, i % 2 ? "INDICES" : "TRIANGLES", i / 2 ? 4 : 2);
        const char *json = packed_json(test, SQUARE);
        assert_reads_square(test, json);
        assert_reads_square(test, replace_all(test, json, "EXT_", "KHR_"));
    }
}

static void filters_give_back_positions_normals_and_rotation_keys(void **state) {
    fixture *test = *state;
    uint8_t filtered[48];
    meshopt_encodeFilterExp(filtered, 3, 12, 20, *square);
    add_packed(test, FLOATS("VEC3"), "ATTRIBUTES", "EXPONENTIAL", filtered, 3, 12);
    const float normals[] = {0, 0.6F, -0.8F, 0, 0, 0, 1, 0, 0, 0, 1, 0};
    meshopt_encodeFilterOct(filtered, 3, 4, 8, normals);
    add_packed(test, UNITS(5120, "VEC3"), "ATTRIBUTES", "OCTAHEDRAL", filtered, 3, 4);
    meshopt_encodeFilterOct(filtered, 3, 8, 16, (float[]){1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1});
    add_packed(test, UNITS(5122, "VEC4"), "ATTRIBUTES", "OCTAHEDRAL", filtered, 3, 8);
    add_packed(test, FLOATS("SCALAR"), "ATTRIBUTES", "NONE", (float[]){0, 1}, 2, 4);
    meshopt_encodeFilterQuat(filtered, 2, 8, 16, (float[]){0, 0, 0, 1, 0.5F, 0.5F, 0.5F, 0.5F});
    add_packed(test, UNITS(5122, "VEC4"), "ATTRIBUTES", "QUATERNION", filtered, 2, 8);
    add_packed(test, UNITS(5121, "VEC2"), "ATTRIBUTES", "NONE", (uint8_t[12]){0}, 3, 4);
    const char *json = packed_json(test, MESH("'attributes':{'POSITION':0,'NORMAL':1,'TANGENT':2,'"
                                              "TEXCOORD_0':5}") ",'animations':[{"
                                                                "'channels':[{'sampler':0,"
                                                                "'target':{'node':0,'path'"
                                                                ":'rotation'}}],"
                                                                "'samplers':[{'input':3,'"
                                                                "output':4}]}]");
    test->options.frames_per_second = 1;
    const scene_mesh *mesh = must_import(test, write_json(test, json))->meshes;
    assert_vector(posed_corner(test, 0, 2, -1), 2, 3, 0);
    assert_near(mesh->normals[0][1], 0.6, 0.01);
    assert_near(mesh->normals[0][2], -0.8, 0.01);
    assert_near(mesh->tangents[1][0], 1, 1e-4);
    assert_near(mesh->tangents[1][3], -1, 0);
    /* A third of a turn about (1, 1, 1) takes x to y, and y to z. */
    assert_near(vec3d_distance(posed_corner(test, 0, 2, 1), vec3d_make(0, 2, 3)), 0, 1e-3);
}

/* R = Y + Co - Cg, G = Y + Cg and B = Y - Co - Cg. Alpha has one bit fewer, under a marker. */
static void the_colour_filter_gives_rgb_of_any_depth(void **state) {
    fixture *test = *state;
    const uint8_t bytes[3][4] = {
        {100, 50, (uint8_t)-20, 0xff}, {9, (uint8_t)-3, 3, 8 + 2}, {0, 0, 0, 0x80}};
    const uint16_t shorts[3][4] = {
        {500, (uint16_t)-200, 100, 512 + 511}, {0, 0, 0, 2}, {0, 0, 0, 2}};
    add_packed(test, FLOATS("VEC3"), "ATTRIBUTES", "NONE", square, 3, 12);
    add_packed(test, UNITS(5121, "VEC4"), "ATTRIBUTES", "COLOR", bytes, 3, 4);
    add_packed(test, UNITS(5123, "VEC4"), "ATTRIBUTES", "COLOR", shorts, 3, 8);
    const char *json =
        packed_json(test, MESH("'attributes':{'POSITION':0,'COLOR_0':1,'COLOR_1':2}"));
    const scene_mesh *mesh = must_import(test, write_json(test, json))->meshes;
    for (int k = 0; k < 4; k++) {
        assert_near(mesh->colors[0][0][k] * 255, ((int[]){170, 80, 70, 255})[k], 1e-3);
        assert_near(mesh->colors[0][1][k] * 15, ((int[]){3, 12, 9, 4})[k], 1e-3);
        assert_near(mesh->colors[1][0][k] * 1023, ((int[]){200, 600, 600, 1023})[k], 0.01);
    }
}

static void a_fallback_file_may_be_missing_and_serves_for_a_newer_bitstream(void **state) {
    fixture *test = with_square(state, "TRIANGLES", 2);
    const char *json = replace_all(test, packed_json(test, SQUARE), "{'byteLength':48,",
                                   "{'byteLength':60,'uri':'plain.bin',");
    json = replace_all(test, json, "'extensionsRequired':['" EXT "'],", "");
    json = replace_all(test, json, "'buffer':1,'byteLength':12,",
                       "'buffer':1,'byteOffset':48,'byteLength':12,");
    assert_reads_square(test, json);
    uint8_t plain[60];
    memcpy(plain, square, 48);
    memcpy(plain + 48, (uint16_t[]){0, 1, 2, 0, 2, 3}, 12);
    write_bytes(test, "plain.bin", plain, sizeof plain);
    test->buffer[0] = 0xaf;
    write_bytes(test, "data.bin", test->buffer, test->buffer_bytes);
    assert_reads_square(test, json);
}

static void a_newer_bitstream_is_refused_by_its_version(void **state) {
    fixture *test = with_square(state, "TRIANGLES", 2);
    test->buffer[0] = 0xa9;
    assert_refused(test, write_json(test, packed_json(test, SQUARE)), "version 9 of the bitstream");
    test->buffer[0] = 0;
    assert_refused(test, write_json(test, packed_json(test, SQUARE)), "does not decode");
}

static void an_impossible_layout_is_refused(void **state) {
    static const char *const edits[][3] = {
        {"'byteStride':12,'mode'", "'byteStride':6,'mode'", "count or stride"},
        {"'byteStride':12,'mode'", "'byteStride':260,'mode'", "count or stride"},
        {"'byteStride':2,'mode'", "'byteStride':3,'mode'", "count or stride"},
        {"'count':6,'byteStride'", "'count':7,'byteStride'", "count or stride"},
        {"'count':4,'byteStride'", "'count':0,'byteStride'", "count or stride"},
        {"ATTRIBUTES','filter':'NONE", "ATTRIBUTES','filter':'QUATERNION", "count or stride"},
        {"TRIANGLES','filter':'NONE", "TRIANGLES','filter':'EXPONENTIAL", "count or stride"},
        {"'count':4,'byteStride'", "'count':400,'byteStride'", "does not decode"},
        {"'count':4,'byteStride'", "'count':100000000,'byteStride'", "too short"},
        {"'count':4,'byteStride'", "'count':1000000000,'byteStride'", "over the limit"},
        {"'byteOffset':0,", "'byteOffset':4000,", "outside its buffer"},
        {"'buffer':0,", "'buffer':1,", "outside its buffer"},
        {"'NONE'", "'SEPIA'", "filter 'SEPIA'"},
        {"'ATTRIBUTES'", "'VOXELS'", "mode 'VOXELS'"}};
    fixture *test = with_square(state, "TRIANGLES", 2);
    const char *json = packed_json(test, SQUARE);
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        assert_refused(test, write_json(test, replace_all(test, json, edits[i][0], edits[i][1])),
                       edits[i][2]);
    test->options.importer = IMPORTER_ASSIMP;
    assert_refused(test, write_json(test, json), "leave out --importer assimp");
}

/* One integer is the position's x, the morph's delta in y, the u and the morph's key. */
static void integers_of_every_type_are_read_normalised_or_not(void **state) {
    static const struct {
        int component;
        uint32_t size_bytes;
        int32_t stored;
        double normalized;
    } types[] = {{5120, 1, -127, -1},
                 {5120, 1, -128, -1},
                 {5121, 1, 51, 0.2},
                 {5122, 2, -4681, -1 / 7.},
                 {5123, 2, 52428, 0.8}};
    fixture *test = *state;
    test->options.frames_per_second = 1;
    for (size_t i = 0; i < COUNT_OF(types) * 2; i++) {
        size_t size_bytes = types[i / 2].size_bytes;
        int32_t stored = types[i / 2].stored;
        double value = i % 2 ? types[i / 2].normalized : stored;
        uint8_t bytes[20] = {0};
        memcpy(bytes, &stored, size_bytes);
        memcpy(bytes + 4 * size_bytes, &stored, size_bytes);
        test->views = test->accessors = "";
        test->accessor_count = 0;
        for (int k = 0; k < 3; k++)
            add_accessor(test,
                         arena_format(&test->memory,
                                      "'componentType':%d,'normalized':%s,'type':'%s','count':%d",
                                      types[i / 2].component, i % 2 ? "true" : "false",
                                      (const char *[]){"VEC3", "VEC2", "SCALAR"}[k], k < 2 ? 3 : 2),
                         bytes, sizeof bytes);
        ADD_FLOATS(test, "SCALAR", 1, 0, 1);
        const char *path =
            write_gltf(test, "a.gltf",
                       MESH("'attributes':{'POSITION':0,'TEXCOORD_0':1},'targets':[{'POSITION':"
                            "0}]") ",'extensionsRequired':['KHR_mesh_quantization'],'"
                                   "animations':[{'channels':[{"
                                   "'sampler':0,'target':{'node':0,'path':'weights'}}],"
                                   "'samplers':[{'input':3,'output':2}]}]");
        assert_near(must_import(test, path)->meshes->uvs[0][0][0], value, 1e-6);
        assert_vector(posed_corner(test, 0, 1, -1), 0, value, 0);
        assert_vector(posed_corner(test, 0, 0, 0), value + value * value, 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_mode_and_index_size_unpacks_under_either_name),
        FIXTURE_TEST(filters_give_back_positions_normals_and_rotation_keys),
        FIXTURE_TEST(the_colour_filter_gives_rgb_of_any_depth),
        FIXTURE_TEST(a_fallback_file_may_be_missing_and_serves_for_a_newer_bitstream),
        FIXTURE_TEST(a_newer_bitstream_is_refused_by_its_version),
        FIXTURE_TEST(an_impossible_layout_is_refused),
        FIXTURE_TEST(integers_of_every_type_are_read_normalised_or_not)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
