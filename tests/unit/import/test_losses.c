/* What is lost on the way through Assimp is said. */
#include "tests/unit/import/fixture.h"

#include <unistd.h>

static const char *said_of(fixture *test, const char *name, report_level level, const char *text) {
    const char *path = arena_format(&test->memory, "/usr/share/assimp/models/%s", name);
    if (access(path, R_OK) != 0)
        skip();
    must_import(test, path);
    return report_find(&test->log, level, text);
}

static void dropped_vertex_animation_gets_a_warning(void **state) {
    const char *text = "vertex animation";
    assert_non_null(said_of(*state, "MD2/sydney.md2", REPORT_WARNING, text));
    assert_non_null(said_of(*state, "MDC/spider.mdc", REPORT_WARNING, text));
    assert_non_null(said_of(*state, "3D/box.uc", REPORT_WARNING, text));
    assert_null(
        said_of(*state, "MDL/MDL5 (3DGS A5)/PhosphoricAcid_MDl5.mdl", REPORT_WARNING, text));
    assert_null(said_of(*state, "ASE/RotatingCube.ASE", REPORT_WARNING, text));
}

static const char *write_x_triangle(fixture *test, int height) {
    return write_text(test, "a.x",
                      arena_format(&test->memory,
                                   "xof 0303txt 0032\nFrame body {\nMesh {\n"
                                   "3; 0;0;0;, 1;0;0;, 0;%d;0;;\n1; 3;0,1,2;;\n}\n}\n",
                                   height));
}

static void a_format_without_units_says_what_size_it_was_taken_for(void **state) {
    fixture *test = *state;
    must_import(test, write_x_triangle(test, 2));
    assert_said(test, REPORT_NOTE, "it is 2 m across");
    assert_null(report_find(&test->log, REPORT_WARNING, ""));
    must_import(test, write_x_triangle(test, 180));
    assert_said(test, REPORT_WARNING, "it is 180 m across");
    assert_non_null(said_of(test, "ASE/RotatingCube.ASE", REPORT_WARNING, "taken as metres"));
    assert_non_null(said_of(test, "3DS/RotatingCube.3DS", REPORT_WARNING, "taken as metres"));
    assert_null(said_of(test, "Collada/duck.dae", REPORT_NOTE, "taken as metres"));
}

static void skeletons_and_clips_that_assimp_does_not_read_get_a_warning(void **state) {
    static const char *const lossy[][2] = {
        {"IQM/mrfixit.iqm", "skeleton and clips are lost"},
        {"glTF/CesiumMilkTruck/CesiumMilkTruck.gltf", "clips are lost"},
        {"BLEND/blender_269_regress1.blend", "morph targets are lost"},
        {"X3D/HelloX3dTrademark.x3d", "clips are lost"}};
    static const char *const whole[] = {"glTF/BoxTextured-glTF/BoxTextured.gltf",
                                        "BLEND/BlenderDefault_250_Compressed.blend",
                                        "OpenGEX/Example.ogex", "X/Testwuson.X"};
    for (size_t i = 0; i < COUNT_OF(lossy); i++)
        assert_non_null(said_of(*state, lossy[i][0], REPORT_WARNING, lossy[i][1]));
    for (size_t i = 0; i < COUNT_OF(whole); i++)
        assert_null(said_of(*state, whole[i], REPORT_WARNING, "lost"));
}

static void straightened_curves_get_a_warning(void **state) {
    assert_non_null(said_of(*state, "LWS/move_xz_bezier.lws", REPORT_WARNING, "straight lines"));
    assert_non_null(said_of(*state, "3DS/TargetCameraAnim.3ds", REPORT_WARNING, "straight lines"));
    assert_null(said_of(*state, "LWS/move_xz_linear.lws", REPORT_WARNING, "straight lines"));
    assert_null(said_of(*state, "3DS/RotatingCube.3DS", REPORT_WARNING, "straight lines"));
}

static void lines_and_points_get_a_warning(void **state) {
    fixture *test = *state;
    const char *triangle = "o wire\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    must_import(test, write_text(test, "a.obj", triangle));
    assert_null(report_find(&test->log, REPORT_WARNING, ""));
    must_import(test,
                write_text(test, "a.obj", arena_format(&test->memory, "%sl 1 2\np 3\n", triangle)));
    assert_said(test, REPORT_WARNING, "2 lines and points, such as those of mesh 'wire'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(dropped_vertex_animation_gets_a_warning),
        FIXTURE_TEST(skeletons_and_clips_that_assimp_does_not_read_get_a_warning),
        FIXTURE_TEST(straightened_curves_get_a_warning),
        FIXTURE_TEST(lines_and_points_get_a_warning),
        FIXTURE_TEST(a_format_without_units_says_what_size_it_was_taken_for)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
