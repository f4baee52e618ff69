/* Numbers, lengths, Base64 and UTF-8, at the edges where libraries differ. */
#include "tests/unit/import/fixture.h"

#include "tools/base/units.h"
#include "tools/import/common/text.h"
#include "tools/import/fbx/syntax/number.h"
#include "tools/import/gltf/document.h"

#include <locale.h>

static fbx_value number_before_comma(const char *text) {
    fbx_value value;
    require(fbx_parse_number(text, &value) == strchr(text, ','), "%s is not one number", text);
    return value;
}

static void every_spelling_of_an_fbx_number_is_read(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double value;
    } reals[] = {{"+1.5,", 1.5},
                 {"-.5,", -0.5},
                 {"5.,", 5},
                 {"1E+002,", 100},
                 {"1.e1,", 10},
                 {"1e-999,", 0},
                 {"-1e99999999999999999999,", -INFINITY},
                 {"100000000000000000000,", 1e20},
                 {"4.9e-324,", 0x1p-1074},
                 {"9007199254740993.0000000001,", 0x1p53 + 2}};
    for (size_t i = 0; i < COUNT_OF(reals); i++) {
        fbx_value value = number_before_comma(reals[i].text);
        require(value.kind == FBX_REAL && value.real == reals[i].value, "%s", reals[i].text);
    }
    assert_true(number_before_comma("+007,").integer == 7);
    assert_true(number_before_comma("-9223372036854775808,").integer == INT64_MIN);
    /* An id that was written without its sign. */
    assert_true(number_before_comma("9223372036854775809,").integer == INT64_MIN + 1);

    const char *specials[] = {"1.#INF,", "-1.#IND00,", "1#QNAN,", "-nan(ind),", "Infinity,"};
    for (size_t i = 0; i < COUNT_OF(specials); i++)
        assert_true(isnan(number_before_comma(specials[i]).real));
    const char *others[] = {"", "-", ".", "--1", "+-1", "-+1", " 1", "e5", ".e5", "1e", "1.5e+,"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        require(!fbx_parse_number(others[i], &(fbx_value){0}), "\"%s\" was read", others[i]);
}

static void check_lengths(void) {
    const char *halves[] = {"0.5m", " +.5 m", "5e-1m", "500.mm"};
    const char *others[] = {"0,5m", "m", "0.5", "-1m", "+-1m", "0m", "infm", "1e999m", "1em"};
    double meters;
    for (size_t i = 0; i < COUNT_OF(halves); i++)
        require(units_parse_length(halves[i], &meters) && meters == 0.5, "%s", halves[i]);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        require(!units_parse_length(others[i], &meters), "%s was read", others[i]);
}

static void a_length_is_a_positive_number_and_a_unit(void **state) {
    (void)state;
    check_lengths();
}

static void a_length_has_a_point_in_a_decimal_comma_locale_too(void **state) {
    (void)state;
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8") && !setlocale(LC_NUMERIC, "German"))
        skip();
    check_lengths();
    setlocale(LC_NUMERIC, "C");
}

static const char *decoded(fixture *test, const char *digits) {
    byte_span data;
    if (!gltf_decode_data_uri(arena_format(&test->memory, "data:;base64,%s", digits), &data,
                              &test->memory))
        return "refused";
    return arena_text(&test->memory, (const char *)data.bytes, data.size_bytes);
}

/* The first six are the examples of RFC 4648. */
static void base64_is_read_with_or_without_padding_and_holds_only_digits(void **state) {
    static const char *const cases[][2] = {{"", ""},
                                           {"Zg==", "f"},
                                           {"Zm8=", "fo"},
                                           {"Zm9v", "foo"},
                                           {"Zm9vYg==", "foob"},
                                           {"Zm9vYmE=", "fooba"},
                                           {"Zg", "f"},
                                           {"Zm9vYmE", "fooba"},
                                           {"Zg=", "f"},
                                           {"Zh==", "f"},
                                           {"Zm9v====\n", "foo"},
                                           {"+/+/", "\xfb\xff\xbf"},
                                           {"-_-_", "refused"},
                                           {"Zm9v\nYmFy", "refused"},
                                           {"Zm9v\n\n\n\nYmFy", "refused"},
                                           {"Zm9v ", "refused"},
                                           {"Zm\xc3\xa9", "refused"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(decoded(*state, cases[i][0]), cases[i][1]);
}

/* The limits are those of table 3-7 in the Unicode Standard. */
static void only_well_formed_utf8_is_kept(void **state) {
    static const char *const cases[][2] = {
        {"\x7f\xc2\x80\xe0\xa0\x80\xed\x9f\xbf\xef\xbf\xbf\xf0\x90\x80\x80\xf4\x8f\xbf\xbf", NULL},
        {"\x80", "%80"},
        {"\xc1\xbf", "%C1%BF"},
        {"\xe0\x9f\xbf", "%E0%9F%BF"},
        {"\xed\xa0\x80", "%ED%A0%80"},
        {"\xf0\x8f\xbf\xbf", "%F0%8F%BF%BF"},
        {"\xf4\x90\x80\x80", "%F4%90%80%80"},
        {"é\xf0\x9f\xa6", "é%F0%9F%A6"},
        {"\xf0", "%F0"}};
    fixture *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *name = cases[i][0];
        assert_int_equal(text_make_utf8(&name, NULL, &test->memory), !cases[i][1]);
        assert_string_equal(name, cases[i][1] ? cases[i][1] : cases[i][0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_an_fbx_number_is_read),
        cmocka_unit_test(a_length_is_a_positive_number_and_a_unit),
        cmocka_unit_test(a_length_has_a_point_in_a_decimal_comma_locale_too),
        FIXTURE_TEST(base64_is_read_with_or_without_padding_and_holds_only_digits),
        FIXTURE_TEST(only_well_formed_utf8_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
