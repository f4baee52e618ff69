/* What a glTF may hold and still be valid, and the versions that cannot be read. */
#include "tests/unit/import/fixture.h"

#define TRIANGLE "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"
#define REPLACEMENT "\xef\xbf\xbd"

static fixture *with_triangle(void **state) {
    ADD_FLOATS(*state, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return *state;
}

static void a_buffer_may_be_longer_than_it_says(void **state) {
    fixture *test = with_triangle(state);
    const char *path = write_gltf(test, "a.gltf", TRIANGLE ",'nodes':[{'mesh':0}]");
    memcpy(test->buffer + 36, "\r\nmore\r\n", 9);
    for (size_t surplus = 3; surplus < 4000; surplus *= 4) {
        write_bytes(test, "data.bin", test->buffer, 36 + surplus);
        must_import(test, path);
        assert_int_equal(test->log.message_count, 0);
        assert_vector(posed_corner(test, 0, 2, -1), 0, 1, 0);
    }
}

static void a_buffer_that_grew_by_line_end_conversion_is_refused(void **state) {
    fixture *test = with_triangle(state);
    const char *path = write_gltf(test, "a.gltf", TRIANGLE ",'nodes':[{'mesh':0}]");
    /* As if the first byte had been an LF. */
    uint8_t converted[37] = {'\r', '\n'};
    memcpy(converted + 2, test->buffer + 1, 35);
    write_bytes(test, "data.bin", converted, sizeof converted);
    assert_refused(test, path, "line-end conversion");
}

static void an_escaped_nul_or_half_pair_is_read_wherever_it_stands(void **state) {
    static const char *const names[][2] = {
        {"a\\u0000b", "a" REPLACEMENT "b"},
        {"a\\\\u0000b", "a\\u0000b"},
        {"\\ud83d", REPLACEMENT},
        {"\\uDE00\\ud83d\\ude00", REPLACEMENT "\xf0\x9f\x98\x80"}};
    fixture *test = with_triangle(state);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *members = arena_format(
            &test->memory,
            TRIANGLE ",'extras':{'\\u0000':'\\u0000'},'nodes':[{'mesh':0,'name':'%s'}]",
            names[i][0]);
        assert_string_equal(must_import(test, write_gltf(test, "a.gltf", members))->nodes->name,
                            names[i][1]);
    }
}

/* Of two members with one key, the later counts. */
static const char *write_version(fixture *test, const char *asset) {
    return write_gltf(
        test, "a.gltf",
        arena_format(&test->memory, TRIANGLE ",'nodes':[{'mesh':0}],'asset':{%s}", asset));
}

static void a_later_version_is_refused_only_if_the_file_needs_it(void **state) {
    fixture *test = with_triangle(state);
    assert_refused(test, write_version(test, "'version':'2.9','minVersion':'2.9'"),
                   "needs glTF 2.9");
    assert_refused(test, write_version(test, "'version':'2.10','minVersion':'2.1'"),
                   "needs glTF 2.1,");
    assert_refused(test, write_version(test, "'version':'3.0'"), "needs glTF 3.0");
    assert_refused(test, write_version(test, "'version':'20.0'"), "needs glTF 20.0");
    must_import(test, write_version(test, "'version':'2.9','minVersion':'2.0'"));
    must_import(test, write_version(test, "'version':'2.9'"));
    assert_said(test, REPORT_NOTE, "read as 2.0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_buffer_may_be_longer_than_it_says),
        FIXTURE_TEST(a_buffer_that_grew_by_line_end_conversion_is_refused),
        FIXTURE_TEST(an_escaped_nul_or_half_pair_is_read_wherever_it_stands),
        FIXTURE_TEST(a_later_version_is_refused_only_if_the_file_needs_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
