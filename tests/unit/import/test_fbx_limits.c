/* Each stated limit refuses what is just past it. The numbers are those of docs/importing.md. */
#include "tests/unit/import/fbx_draft.h"

#include <stdio.h>
#include <unistd.h>

#define MOST_LEVELS 2000
#define FBX_OPENING "; FBX project file\nFBXHeaderExtension: { FBXVersion: 7400 }\nObjects: {\n"

/* For files too long to put together in memory. */
static FILE *start_file(fixture *test, const char *name, const char *opening, const char **path) {
    *path = write_text(test, name, opening);
    FILE *file = fopen(*path, "ab");
    require(file, "cannot write %s", *path);
    return file;
}

static void a_file_over_two_gigabytes_is_refused_unread(void **state) {
    const char *path = write_text(*state, "a.fbx", FBX_OPENING);
    assert_int_equal(truncate(path, 2000000001), 0);
    assert_refused(*state, path, "2000000000");
}

static const char *write_fbx_nodes(fixture *test, int count, bool is_chain) {
    const char *path;
    FILE *file = start_file(test, "a.fbx", FBX_OPENING, &path);
    fprintf(file, "Geometry: -1,\"\",\"Mesh\" { Vertices: *9 { a: 1,0,0,0,1,0,0,0,1 }\n"
                  "PolygonVertexIndex: *3 { a: 0,1,-3 } }\n");
    for (int i = 1; i <= count; i++)
        fprintf(file, "Model: %d\n", i);
    fprintf(file, "}\nConnections: {\nC: \"OO\",-1,%d\n", count);
    for (int i = 1; is_chain && i < count; i++)
        fprintf(file, "C: \"OO\",%d,%d\n", i + 1, i);
    fprintf(file, "}\n");
    fclose(file);
    return path;
}

static const char *write_gltf_chain(fixture *test, int count) {
    char *nodes = ARENA_NEW(&test->memory, char, (size_t)count * 32);
    char *end = nodes;
    for (int i = 1; i < count; i++)
        end += sprintf(end, "{\"children\":[%d]},", i);
    return write_gltf(test, "a.gltf",
                      arena_format(&test->memory,
                                   "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                                   "'nodes':[%s{'mesh':0}]",
                                   nodes));
}

static const char *write_x_chain(fixture *test, int count) {
    const char *path;
    FILE *file = start_file(test, "a.x", "xof 0303txt 0032\n", &path);
    for (int i = 0; i < count; i++)
        fprintf(file, "Frame n%d {\n", i);
    fprintf(file, "Mesh {\n3; 0;0;0;, 1;0;0;, 0;1;0;;\n1; 3;0,1,2;;\n}\n");
    for (int i = 0; i < count; i++)
        fprintf(file, "}\n");
    fclose(file);
    return path;
}

static void our_readers_take_two_thousand_levels_and_no_more(void **state) {
    fixture *test = *state;
    assert_int_equal(must_import(test, write_fbx_nodes(test, MOST_LEVELS, true))->node_count,
                     MOST_LEVELS);
    assert_refused(test, write_fbx_nodes(test, MOST_LEVELS + 1, true), "limit of 2000");
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    assert_int_equal(must_import(test, write_gltf_chain(test, MOST_LEVELS))->node_count,
                     MOST_LEVELS);
    assert_refused(test, write_gltf_chain(test, MOST_LEVELS + 1), "2000 levels");
}

static void assimp_takes_two_thousand_levels_and_no_more(void **state) {
    fixture *test = *state;
    assert_int_equal(must_import(test, write_x_chain(test, MOST_LEVELS))->node_count, MOST_LEVELS);
    assert_refused(test, write_x_chain(test, MOST_LEVELS + 1), "limit of 2000");
}

static void over_a_million_nodes_are_refused(void **state) {
    assert_refused(*state, write_fbx_nodes(*state, 1000001, false), "limit of 1000000;");
}

typedef struct byte_writer {
    uint8_t *bytes;
    size_t size_bytes;
} byte_writer;

static void put(byte_writer *out, const void *bytes, size_t size_bytes) {
    memcpy(out->bytes + out->size_bytes, bytes, size_bytes);
    out->size_bytes += size_bytes;
}

/* Gives where the record starts, for end_record. */
static size_t start_record(byte_writer *out, const char *name, uint32_t value_count,
                           const void *values, uint32_t value_bytes) {
    size_t start = out->size_bytes;
    put(out, (uint32_t[]){0, value_count, value_bytes}, 12);
    put(out, &(uint8_t){(uint8_t)strlen(name)}, 1);
    put(out, name, strlen(name));
    put(out, values, value_bytes);
    return start;
}

static void end_record(byte_writer *out, size_t start, bool has_children) {
    out->size_bytes += has_children ? 13 : 0;
    memcpy(out->bytes + start, &(uint32_t){(uint32_t)out->size_bytes}, 4);
}

/* A mesh with one packed array that would be huge. Its bytes are not a zlib stream, so a reader
 * that unpacks before it counts gives another error. */
static const char *write_huge_array(fixture *test, const char *name, uint32_t count) {
    uint32_t packed_bytes = count / 250;
    byte_writer array = {ARENA_NEW(&test->memory, uint8_t, packed_bytes + 13), 0};
    put(&array, "i", 1);
    put(&array, (uint32_t[]){count, 1, packed_bytes}, 12);
    memset(array.bytes + 13, 0xFF, packed_bytes);
    byte_writer out = {ARENA_NEW(&test->memory, uint8_t, packed_bytes + 1024), 0};
    put(&out, "Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0", 27);
    size_t objects = start_record(&out, "Objects", 0, "", 0);
    size_t model = start_record(&out, "Model", 3, "I\1\0\0\0S\0\0\0\0S\4\0\0\0Mesh", 19);
    end_record(&out, start_record(&out, name, 1, array.bytes, packed_bytes + 13), false);
    if (strcmp(name, "Vertices") != 0)
        end_record(&out, start_record(&out, "Vertices", 0, "", 0), false);
    end_record(&out, model, true);
    end_record(&out, objects, true);
    end_record(&out, start_record(&out, "Connections", 0, "", 0), true);
    return write_bytes(test, "a.fbx", out.bytes, out.size_bytes + 13);
}

static void a_huge_mesh_is_refused_before_it_is_unpacked(void **state) {
    fixture *test = *state;
    const char *cause = "limit of 50000000 vertices";
    assert_refused(test, write_huge_array(test, "Vertices", 3 * 50000001), cause);
    assert_refused(test, write_huge_array(test, "PolygonVertexIndex", 3 * 50000001), cause);
    assert_refused(test, write_huge_array(test, "Edges", 600000001), "limit of 600000000");
    add_accessor(test, "'componentType':5126,'type':'VEC3','count':50000001", "none", 4);
    assert_refused(test, write_gltf_chain(test, 1), cause);
}

static void assert_take_refused(void **state, double seconds, double rate, int node_count,
                                const char *cause) {
    fbx_draft draft = draft_begin(state);
    draft.test->options.frames_per_second = rate;
    draft_triangle(&draft, "");
    draft_take(&draft, "long", DRAFT_FORMAT(&draft, "LocalStop=@%g", seconds));
    for (int i = 0; i < node_count; i++)
        draft_curve(&draft, draft_model(&draft, "joint", 0, ""), "Lcl Translation", "d|X", "",
                    draft_keys(&draft, DRAFT_LINEAR, "@0,@1", "0,1"));
    assert_refused(draft.test, draft_write(&draft, "a.fbx"), cause);
}

static void a_clip_that_is_too_long_fast_or_wide_is_refused(void **state) {
    assert_take_refused(state, 86401, 1, 1, "86400");
    assert_take_refused(state, 1000, 1000, 1, "1000000");
    assert_take_refused(state, 1, 10001, 1, "10000");
    assert_take_refused(state, 999, 1000, 101, "100000000");
}

/* A second of 31 frames, whose sharp curve asks for more. */
static double rate_for_characters(void **state, uint32_t character_count) {
    fixture *test = *state;
    const char *path = write_gltf(
        test, "a.gltf",
        "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
        "'animations':[{'samplers':[{'input':1,'output':2,'interpolation':'CUBICSPLINE'}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]");
    clip_budget budget = {.paths = &path, .path_count = 1, .copy_count = character_count};
    scene result;
    report log = report_create(arena_beside(&test->memory));
    double rate =
        import_next(&budget, &test->options, &result, &log) ? result.clips->frames_per_second : 0;
    scene_free(&result);
    report_free(&log);
    return rate;
}

static void a_rate_rises_only_as_far_as_the_total_allows(void **state) {
    fixture *test = *state;
    ADD_FLOATS(test, "VEC3", 3, 1, 0, 0, 0, 1, 0, 0, 0, 1);
    ADD_FLOATS(test, "SCALAR", 1, 0, 1);
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 50, 0, 0, 0, 0, 0);
    assert_true(rate_for_characters(state, 1) > 90);
    /* Of the 10,000,000 frames, each character may have 100, then 40, then too few. */
    assert_near(rate_for_characters(state, 100000), 90, 0);
    assert_near(rate_for_characters(state, 250000), 30, 0);
    assert_near(rate_for_characters(state, 400000), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_file_over_two_gigabytes_is_refused_unread),
        FIXTURE_TEST(our_readers_take_two_thousand_levels_and_no_more),
        FIXTURE_TEST(assimp_takes_two_thousand_levels_and_no_more),
        FIXTURE_TEST(over_a_million_nodes_are_refused),
        FIXTURE_TEST(a_huge_mesh_is_refused_before_it_is_unpacked),
        FIXTURE_TEST(a_clip_that_is_too_long_fast_or_wide_is_refused),
        FIXTURE_TEST(a_rate_rises_only_as_far_as_the_total_allows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
