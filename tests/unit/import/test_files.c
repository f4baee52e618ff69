/* Files as people really have them, whole and damaged. */
#include "tests/unit/import/fixture.h"

#include "tools/import/assimp/isolate.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* In centimetres and Z up, on a node 50 above the origin. */
static const char collada[] =
    "<?xml version='1.0'?>\n<COLLADA version='1.4.1'>\n"
    "<asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>\n"
    "<library_geometries><geometry id='g'><mesh><source id='p'>\n"
    "<float_array id='pa' count='9'>0 0 0 100.5 0 0\n0 0 150</float_array><technique_common>\n"
    "<accessor source='#pa' count='3' stride='3'><param name='X' type='float'/>\n"
    "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>\n"
    "</source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>\n"
    "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>\n"
    "</triangles></mesh></geometry></library_geometries>\n"
    "<library_visual_scenes><visual_scene id='s'><node id='body'><translate>0 0 50</translate>\n"
    "<instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>\n"
    "<scene><instance_visual_scene url='#s'/></scene>\n</COLLADA>\n";

static const char directx[] = "xof 0303txt 0032\nFrame body {\nMesh {\n3;\n0.0;0.0;0.0;,\n"
                              "1.5;0.0;0.0;,\n0.0;1.0;0.0;;\n1;\n3;0,1,2;;\n}\n}\n";

static void assert_reads_as_collada(fixture *test, const char *path) {
    assert_string_equal(must_import(test, path)->meshes->name, "body");
    assert_vector(posed_corner(test, 0, 1, -1), 1.005, 0.5, 0);
    assert_vector(posed_corner(test, 0, 2, -1), 0, 2, 0);
}

static void line_ends_marks_and_paths_do_not_matter(void **state) {
    fixture *test = *state;
    assert_reads_as_collada(test, write_text(test, "a.dae", collada));
    assert_reads_as_collada(test, write_text(test, "角色 50%.DAE", collada));
    assert_reads_as_collada(test, write_bytes(test, "a.dae", collada, strlen(collada) - 1));
    const char *forms[] = {replace_all(test, collada, "\n", "\r\n"),
                           replace_all(test, collada, "\n", "\r"),
                           arena_format(&test->memory, "\xef\xbb\xbf%s", collada)};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_reads_as_collada(test, write_text(test, "a.dae", forms[i]));
}

static void utf16_reads_in_either_order_with_or_without_a_mark(void **state) {
    fixture *test = *state;
    for (size_t big = 0; big < 2; big++) {
        uint8_t wide[2 * sizeof collada] = {0};
        wide[big] = 0xff;
        wide[!big] = 0xfe;
        for (size_t i = 0; collada[i]; i++)
            wide[2 + 2 * i + big] = (uint8_t)collada[i];
        assert_reads_as_collada(test, write_bytes(test, "a.dae", wide, sizeof wide));
        assert_reads_as_collada(test, write_bytes(test, "a.dae", wide + 2, sizeof wide - 2));
    }
}

static void a_decimal_comma_locale_does_not_matter(void **state) {
    fixture *test = *state;
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8") && !setlocale(LC_NUMERIC, "fr_FR.UTF-8"))
        skip();
    assert_reads_as_collada(test, write_text(test, "a.dae", collada));
    ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    must_import(test, write_gltf(test, "a.gltf",
                                 "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                                 "'nodes':[{'mesh':0,'translation':[1.5,0,0]}]"));
    setlocale(LC_NUMERIC, "C");
    assert_vector(posed_corner(test, 0, 0, -1), 1.5, 0, 0);
}

static void names_become_utf8_or_a_warning_names_the_option(void **state) {
    fixture *test = *state;
    const char *gbk = write_text(test, "a.x", replace_all(test, directx, "body", "\xb9\xc7"));
    const char *sjis = write_text(test, "b.x", replace_all(test, directx, "body", "\x8d\x9c"));
    assert_string_equal(must_import(test, gbk)->meshes->name, "%B9%C7");
    assert_said(test, REPORT_WARNING, "--name-encoding");
    test->options.name_encoding = "GBK";
    assert_string_equal(must_import(test, gbk)->meshes->name, "骨");
    test->options.name_encoding = "Shift-JIS";
    assert_string_equal(must_import(test, sjis)->meshes->name, "骨");
    test->options.name_encoding = "no such encoding";
    assert_false(try_import(test, sjis));
    assert_said(test, REPORT_ERROR, "--name-encoding");
}

static void what_is_not_a_model_is_named(void **state) {
    static const char *const cases[][2] = {{"", "empty"},
                                           {"version https://git-lfs.github.com/spec/v1\n", "LFS"},
                                           {"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "export as FBX"},
                                           {"PK\x03\x04", "zip"},
                                           {"\n<!DOCTYPE html><p>404", "web page"},
                                           {"Dear team,", "misnamed"},
                                           {"Kaydara FBX Binary", "truncated"}};
    fixture *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(test, write_text(test, "a.fbx", cases[i][0]), cases[i][1]);
    assert_refused(test, write_bytes(test, "a.fbx", (char[64]){0}, 64), "zero-filled");
    assert_refused(test, test->folder, "folder");
    assert_refused(test, arena_format(&test->memory, "%s/absent.fbx", test->folder), "cannot open");
}

static void text_that_is_cut_or_has_nuls_is_refused(void **state) {
    fixture *test = *state;
    for (size_t cut = 40; cut < strlen(collada) - 3; cut += 37)
        assert_refused(test, write_bytes(test, "a.dae", collada, cut), "truncated");
    for (size_t cut = 30; cut < strlen(directx) - 1; cut++)
        assert_refused(test, write_bytes(test, "a.x", directx, cut), "truncated");
    char holed[sizeof collada];
    memcpy(holed, collada, sizeof collada);
    memset(holed + 200, 0, 8);
    assert_refused(test, write_bytes(test, "a.dae", holed, strlen(collada)), "NUL at byte 200");
}

static void an_error_that_assimp_only_logs_is_refused(void **state) {
    fixture *test = *state;
    const char *dangling =
        replace_all(test, collada, "</node>", "<instance_node url='#gone'/></node>");
    assert_refused(test, write_text(test, "a.dae", dangling), "gone");
}

static bool crash(const import_source *source, scene *result, report *log) {
    return raise(SIGSEGV) && source && result && log;
}

static bool spin(const import_source *source, scene *result, report *log) {
    for (volatile bool busy = true; busy;)
        busy = source && result && log;
    return false;
}

static void a_crash_or_hang_in_a_reader_is_an_error(void **state) {
#ifdef _WIN32
    skip(); /* readers are not isolated there */
#endif
    fixture *test = *state;
    import_source source = {.path = "a.dae", .options = &(import_options){0}};
    assert_false(isolate_read(crash, &source, 1, &test->result, &test->log));
    assert_said(test, REPORT_ERROR, "crashed");
    assert_false(isolate_read(spin, &source, 1, &test->result, &test->log));
    assert_said(test, REPORT_ERROR, "busy");
}

/* Debian's assimp-testmodels. */
static const char *packaged(fixture *test, const char *name) {
    const char *path = arena_format(&test->memory, "/usr/share/assimp/models/%s", name);
    if (access(path, R_OK) != 0)
        skip();
    return path;
}

/* The counts and ranges are those that the files' own text states. */
static void exports_from_3ds_max_keep_their_triangles_and_clips(void **state) {
    fixture *test = *state;
    const scene *read = must_import(test, packaged(test, "ASE/RotatingCube.ASE"));
    assert_int_equal(read->meshes->triangle_count, 12);
    assert_near(read->clips->frames_per_second, 30, 0);
    assert_near(read->clips->duration_seconds, 28800 / 4800.0, 1e-9);
    read = must_import(test, packaged(test, "3DS/RotatingCube.3DS"));
    assert_int_equal(read->meshes->triangle_count, 12);
    assert_true(vec3d_distance(posed_corner(test, 0, 0, 0), posed_corner(test, 0, 0, 40)) > 0.1);
    read = must_import(test, packaged(test, "X/Testwuson.X"));
    assert_string_equal(read->clips->name, "Wuson_Run");
    assert_near(read->clips->duration_seconds, 4640 / 4800.0, 1e-9);
    read = must_import(test, packaged(test, "Collada/anims_with_full_rotations_between_keys.DAE"));
    assert_int_equal(read->mesh_count, 64);
    assert_int_equal(read->clip_count, 1);
}

static void a_cut_zeroed_or_mangled_binary_is_refused(void **state) {
    static const char *const names[] = {"FBX/box.fbx", "3DS/RotatingCube.3DS",
                                        "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb"};
    fixture *test = *state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *name = strrchr(names[i], '/') + 1;
        uint8_t *bytes = ARENA_NEW(&test->memory, uint8_t, 1 << 20);
        FILE *file = fopen(packaged(test, names[i]), "rb");
        size_t size_bytes = fread(bytes, 1, 1 << 19, file);
        fclose(file);
        must_import(test, write_bytes(test, name, bytes, size_bytes));
        for (size_t tenths = 1; tenths < 10; tenths++)
            assert_refused(test, write_bytes(test, name, bytes, size_bytes * tenths / 10),
                           "truncated");
        uint8_t *line_end = memchr(bytes + 30, '\n', size_bytes - 30);
        require(line_end, "%s has no byte that a conversion would change", name);
        memmove(line_end + 1, line_end, size_bytes);
        *line_end = '\r';
        assert_refused(test, write_bytes(test, name, bytes, size_bytes + 1), "again");
        memmove(line_end, line_end + 1, size_bytes);
        memset(bytes + size_bytes / 4, 0, size_bytes);
        assert_refused(test, write_bytes(test, name, bytes, size_bytes), "again");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(line_ends_marks_and_paths_do_not_matter),
        FIXTURE_TEST(utf16_reads_in_either_order_with_or_without_a_mark),
        FIXTURE_TEST(a_decimal_comma_locale_does_not_matter),
        FIXTURE_TEST(names_become_utf8_or_a_warning_names_the_option),
        FIXTURE_TEST(what_is_not_a_model_is_named),
        FIXTURE_TEST(text_that_is_cut_or_has_nuls_is_refused),
        FIXTURE_TEST(an_error_that_assimp_only_logs_is_refused),
        FIXTURE_TEST(a_crash_or_hang_in_a_reader_is_an_error),
        FIXTURE_TEST(exports_from_3ds_max_keep_their_triangles_and_clips),
        FIXTURE_TEST(a_cut_zeroed_or_mangled_binary_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
