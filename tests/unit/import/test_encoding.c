/* Each system converts text with its own tables; they must agree. The bytes are Python's. */
#include "tests/unit/import/fixture.h"

#include "tools/import/common/text.h"

static void names_in_each_encoding_become_utf8(void **state) {
    static const char *const cases[][3] = {{"GBK", "\xb9\xc7", "骨"},
                                           {"gb2312", "\xb9\xc7", "骨"},
                                           {"Big5", "\xb0\xa9", "骨"},
                                           {"Shift-JIS", "\x8d\x9c\\", "骨\\"},
                                           {"EUC-KR", "\xbb\xc0", "뼈"},
                                           {"CP1251", "\xea\xee\xf1\xf2\xfc", "кость"},
                                           {"windows-1252", "\x80\xe9", "€é"},
                                           {"ISO-8859-2", "\xb3", "ł"},
                                           {"EUC-JP", "\xb9\xfc", "骨"},
                                           {"KOI8-R", "\xcb", "к"},
                                           {"Latin1", "\xe9", "é"},
                                           {"SJIS", "\x81\x60", "～"}};
    fixture *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *name = cases[i][1];
        assert_true(text_check_encoding(cases[i][0], &test->log));
        assert_true(text_make_utf8(&name, cases[i][0], &test->memory));
        assert_string_equal(name, cases[i][2]);
    }
}

static void a_wrong_or_unknown_encoding_is_noticed(void **state) {
    fixture *test = *state;
    const char *cut = "a\xb9";
    assert_false(text_make_utf8(&cut, "GBK", &test->memory));
    assert_string_equal(cut, "a%B9");
    assert_false(text_check_encoding("CP99999", &test->log));
    assert_false(text_check_encoding("Klingon", &test->log));
    assert_said(test, REPORT_ERROR, "'Klingon' is unknown");
}

static const char *normalized(fixture *test, const char *bytes, size_t size_bytes) {
    byte_span text = {(const uint8_t *)bytes, size_bytes};
    return text_normalize(&text, &test->memory, &test->log) ? (const char *)text.bytes : "refused";
}

static void utf16_is_read_whole_or_refused(void **state) {
    fixture *test = *state;
    const char little[] = "\xff\xfe;\0\x3e\xd8\xb4\xdd";
    const char big[] = "\xfe\xff\0;\xd8\x3e\xdd\xb4";
    assert_string_equal(normalized(test, little, 8), ";🦴\n");
    assert_string_equal(normalized(test, big, 8), ";🦴\n");
    assert_string_equal(normalized(test, little, 7), "refused");
    assert_string_equal(normalized(test, little, 6), "refused");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(names_in_each_encoding_become_utf8),
        FIXTURE_TEST(a_wrong_or_unknown_encoding_is_noticed),
        FIXTURE_TEST(utf16_is_read_whole_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
