/* FBX files as people really have them, whole and damaged. */
#include "tests/unit/import/fbx_binary.h"
#include "tests/unit/import/fbx_draft.h"

#include "tools/import/fbx/syntax/number.h"

#include <locale.h>
#include <stdio.h>

static fbx_draft begin_sample(void **state, const char *name) {
    fbx_draft draft = draft_begin(state);
    int model = draft_model(&draft, name, 0, "Lcl Translation=0.5,1.2345678901234567e-1,10");
    draft_geometry(&draft, model, "; a comment with a { and a '\n" DRAFT_TRIANGLE);
    draft_take(&draft, "move", "");
    draft_curve(&draft, model, "Lcl Rotation", "d|X", "",
                draft_keys(&draft, DRAFT_LINEAR, "@0,@1", "0,22.5"));
    return draft;
}

static void line_ends_marks_utf16_and_paths_give_the_same_bytes(void **state) {
    fixture *test = *state;
    fbx_draft draft = begin_sample(state, "body");
    const char *text = draft_text(&draft);
    const char *clean = write_text(test, "clean.fbx", text);
    const char *forms[] = {replace_all(test, text, "\n", "\r\n"),
                           replace_all(test, text, "\n", "\r"),
                           arena_format(&test->memory, "\xef\xbb\xbf%s", text),
                           arena_text(&test->memory, text, strlen(text) - 1)};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_same_bake(test, clean, write_text(test, "角色 1.FBX", forms[i]));
    size_t wide_bytes = 2 + 2 * strlen(text);
    uint8_t *wide = ARENA_NEW(&test->memory, uint8_t, wide_bytes);
    wide[0] = 0xff;
    wide[1] = 0xfe;
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = (uint8_t)text[i];
    assert_same_bake(test, clean, write_bytes(test, "wide.fbx", wide, wide_bytes));
}

static void a_decimal_comma_locale_does_not_matter(void **state) {
    fbx_draft draft = begin_sample(state, "body");
    const char *path = draft_write(&draft, "a.fbx");
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8") && !setlocale(LC_NUMERIC, "fr_FR.UTF-8"))
        skip();
    bool ok = try_import(draft.test, path);
    setlocale(LC_NUMERIC, "C");
    assert_true(ok);
    assert_vector(posed_corner(draft.test, 0, 0, -1), 1.5, 0.12345679, 10);
}

static void numbers_read_as_the_c_library_reads_them(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        char text[64];
        double size = pow(10, test_random(&seed) * 80 - 40);
        snprintf(text, sizeof text, "%.*e", i % 18, (test_random(&seed) - 0.5) * size);
        fbx_value value;
        assert_ptr_equal(fbx_parse_number(text, &value), text + strlen(text));
        assert_near(value.real, strtod(text, NULL), 0);
    }
    fbx_value id;
    assert_non_null(fbx_parse_number("-9007199254740993", &id));
    assert_true(id.kind == FBX_INTEGER && id.integer == -9007199254740993);
}

/* The second byte of this Shift-JIS letter is a backslash, which escapes nothing in FBX. */
static void names_become_utf8_or_a_warning_names_the_option(void **state) {
    fixture *test = *state;
    fbx_draft gbk = begin_sample(state, "\xb9\xc7");
    fbx_draft shift_jis = begin_sample(state, "\x95\x5c");
    fbx_draft quoted = begin_sample(state, "a &quot;b&quot; & c");
    assert_string_equal(draft_import(&quoted)->meshes->name, "a \"b\" & c");
    draft_import(&gbk);
    assert_said(test, REPORT_WARNING, "--name-encoding");
    test->options.name_encoding = "GBK";
    assert_string_equal(draft_import(&gbk)->meshes->name, "骨");
    test->options.name_encoding = "Shift-JIS";
    assert_string_equal(draft_import(&shift_jis)->meshes->name, "表");
}

static void text_cut_at_any_byte_is_refused(void **state) {
    fbx_draft draft = begin_sample(state, "body");
    const char *text = draft_text(&draft);
    for (size_t cut = 1; cut < strlen(text) - 1; cut++)
        assert_refused(draft.test, write_bytes(draft.test, "a.fbx", text, cut), "truncated");
}

static void an_array_that_lost_or_gained_a_number_is_refused(void **state) {
    fbx_draft draft = begin_sample(state, "body");
    fixture *test = draft.test;
    const char *text = draft_text(&draft);
    assert_refused(test, write_text(test, "a.fbx", replace_all(test, text, "0,1,-3", "0,-3")),
                   "shorter than it says");
    assert_refused(test, write_text(test, "a.fbx", replace_all(test, text, "22.5", "22,5")),
                   "longer than it says");
}

/* The footer, and the zeros before it, hold nothing. */
#define TAIL_BYTES (16 + 2 * 25 + 8)

static void a_binary_cut_or_zeroed_from_any_byte_is_refused(void **state) {
    fbx_draft draft = begin_sample(state, "body");
    fixture *test = draft.test;
    for (draft.version = 7400; draft.version <= 7500; draft.version += 100) {
        byte_span file = fbx_to_binary(draft_text(&draft), true, &test->memory);
        uint8_t *zeroed = ARENA_NEW(&test->memory, uint8_t, file.size_bytes);
        for (size_t cut = 27; cut < file.size_bytes - TAIL_BYTES; cut++) {
            memcpy(zeroed, file.bytes, cut);
            assert_refused(test, write_bytes(test, "a.fbx", zeroed, cut), "truncated");
            assert_refused(test, write_bytes(test, "a.fbx", zeroed, file.size_bytes),
                           "zero-filled");
        }
    }
}

static void a_binary_whose_line_ends_were_converted_is_refused(void **state) {
    fbx_draft draft = begin_sample(state, "two&lf;lines");
    fixture *test = draft.test;
    byte_span file = fbx_to_binary(draft_text(&draft), false, &test->memory);
    uint8_t *converted = ARENA_NEW(&test->memory, uint8_t, file.size_bytes * 2);
    size_t size_bytes = 0;
    for (size_t i = 0; i < file.size_bytes; i++) {
        if (file.bytes[i] == '\n')
            converted[size_bytes++] = '\r';
        converted[size_bytes++] = file.bytes[i];
    }
    assert_refused(test, write_bytes(test, "a.fbx", converted, size_bytes), "line-end conversion");
}

static void a_deflated_array_with_a_changed_byte_is_refused(void **state) {
    fbx_draft draft = begin_sample(state, "body");
    fixture *test = draft.test;
    byte_span file = fbx_to_binary(draft_text(&draft), true, &test->memory);
    uint8_t *bytes = arena_copy(&test->memory, file.bytes, file.size_bytes, 1);
    size_t at = 0;
    while (memcmp(bytes + at, "Vertices", 8) != 0)
        at++;
    bytes[at + strlen("Vertices") + 13 + 5] ^= 0x10;
    assert_refused(test, write_bytes(test, "a.fbx", bytes, file.size_bytes), "does not unpack");
}

static void a_version_before_6100_is_refused_by_number(void **state) {
    fbx_draft draft = begin_sample(state, "body");
    fixture *test = draft.test;
    draft.version = 5800;
    assert_refused(test, draft_write(&draft, "a.fbx"), "FBX 5800, older than 6100");
    assert_refused(test, write_text(test, "a.fbx", "; FBX 5.0.0 project file\nModel: \"a\" {}"),
                   "FBX 5000, older than 6100");
    assert_refused(test, write_bytes(test, "a.fbx", "Kaydara FBX Binary  \0\x1a\0\xb8\x0b\0", 27),
                   "FBX 3000, older than 6100");
}

static void assimp_is_not_given_a_cut_or_old_file_either(void **state) {
    fbx_draft draft = begin_sample(state, "body");
    fixture *test = draft.test;
    test->options.importer = IMPORTER_ASSIMP;
    const char *text = draft_text(&draft);
    byte_span binary = fbx_to_binary(text, true, &test->memory);
    assert_refused(test, write_bytes(test, "a.fbx", text, strlen(text) / 2), "truncated");
    assert_refused(test, write_bytes(test, "a.fbx", binary.bytes, binary.size_bytes / 2),
                   "truncated");
    draft.version = 6100;
    assert_refused(test, draft_write(&draft, "a.fbx"), "Assimp cannot read");
}

static void nesting_past_the_limit_is_refused(void **state) {
    fbx_draft draft = begin_sample(state, "body");
    for (int depth = 0; depth <= FBX_MAX_NESTING; depth++)
        draft.sections = DRAFT_FORMAT(&draft, "Inner: { %s }", draft.sections);
    assert_refused(draft.test, draft_write(&draft, "a.fbx"), "limit of 64");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(line_ends_marks_utf16_and_paths_give_the_same_bytes),
        FIXTURE_TEST(a_decimal_comma_locale_does_not_matter),
        FIXTURE_TEST(numbers_read_as_the_c_library_reads_them),
        FIXTURE_TEST(names_become_utf8_or_a_warning_names_the_option),
        FIXTURE_TEST(text_cut_at_any_byte_is_refused),
        FIXTURE_TEST(an_array_that_lost_or_gained_a_number_is_refused),
        FIXTURE_TEST(a_binary_cut_or_zeroed_from_any_byte_is_refused),
        FIXTURE_TEST(a_binary_whose_line_ends_were_converted_is_refused),
        FIXTURE_TEST(a_deflated_array_with_a_changed_byte_is_refused),
        FIXTURE_TEST(a_version_before_6100_is_refused_by_number),
        FIXTURE_TEST(assimp_is_not_given_a_cut_or_old_file_either),
        FIXTURE_TEST(nesting_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
