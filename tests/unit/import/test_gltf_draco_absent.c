/* Takes the place of test_gltf_draco.c in a build without libdraco. */
#include "tests/unit/import/fixture.h"

#define PACKED                                                                                     \
    "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},"                  \
    "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0}}}]}]"

static void draco_is_refused_with_the_remedy_unless_there_is_a_plain_copy(void **state) {
    fixture *test = *state;
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    assert_int_equal(must_import(test, write_gltf(test, "a.gltf", PACKED))->mesh_count, 1);
    const char *path =
        write_gltf(test, "a.gltf", PACKED ",'extensionsRequired':['KHR_draco_mesh_compression']");
    scene_free(&test->result);
    assert_false(import_sources(&path, 1, &test->options, &test->result, &test->log));
    assert_said(test, REPORT_ERROR, "-Ddraco=enabled");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(draco_is_refused_with_the_remedy_unless_there_is_a_plain_copy)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
