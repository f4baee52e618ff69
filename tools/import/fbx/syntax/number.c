#include "tools/import/fbx/syntax/number.h"

#include "tools/base/ascii.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_EXPONENT 100000
#define MAX_EXACT_INTEGER (UINT64_C(1) << 53)

/* digits * 10^exponent. Digits past the nineteenth are beyond a double, and are dropped. */
typedef struct decimal {
    uint64_t digits;
    int64_t exponent;
} decimal;

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static const char *read_digits(const char *at, bool is_fraction, decimal *number) {
    for (; is_digit(*at); at++) {
        bool fits = number->digits <= (UINT64_MAX - 9) / 10;
        if (fits)
            number->digits = number->digits * 10 + (uint64_t)(*at - '0');
        number->exponent += !fits - is_fraction;
    }
    return at;
}

static const char *read_exponent(const char *at, decimal *number) {
    bool is_negative = *at == '-';
    at += *at == '-' || *at == '+';
    if (!is_digit(*at))
        return NULL;
    int exponent = 0;
    for (; is_digit(*at); at++)
        exponent = exponent < MAX_EXPONENT ? exponent * 10 + (*at - '0') : exponent;
    number->exponent += is_negative ? -exponent : exponent;
    return at;
}

static double nearest_double(decimal number) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    /* Both operands are exact, so the one rounding is the right one. */
    if (number.digits <= MAX_EXACT_INTEGER && llabs(number.exponent) < (int)COUNT_OF(powers))
        return number.exponent < 0 ? (double)number.digits / powers[-number.exponent]
                                   : (double)number.digits * powers[number.exponent];
    /* Without a decimal point, the locale has no say. */
    char text[48];
    snprintf(text, sizeof text, "%llue%lld", (unsigned long long)number.digits,
             (long long)number.exponent);
    return strtod(text, NULL);
}

static const char *read_not_a_number(const char *at, fbx_value *value) {
    *value = (fbx_value){.kind = FBX_REAL, .real = NAN};
    return at + strcspn(at, ", \t\n{}");
}

const char *fbx_parse_number(const char *text, fbx_value *value) {
    bool is_negative = *text == '-';
    text += *text == '-' || *text == '+';
    if (!is_digit(*text) && !(*text == '.' && is_digit(text[1]))) {
        bool is_special = ascii_same_start(text, "nan", 3) || ascii_same_start(text, "inf", 3);
        return is_special ? read_not_a_number(text, value) : NULL;
    }
    decimal number = {0};
    const char *whole_end = read_digits(text, false, &number);
    const char *at = *whole_end == '.' ? read_digits(whole_end + 1, true, &number) : whole_end;
    if (*at == '#')
        return read_not_a_number(at, value);
    if (*at == 'e' || *at == 'E')
        at = read_exponent(at + 1, &number);
    if (at == whole_end && !number.exponent) {
        *value = (fbx_value){.integer = (int64_t)(is_negative ? 0 - number.digits : number.digits)};
        return at;
    }
    double size = nearest_double(number);
    *value = (fbx_value){.kind = FBX_REAL, .real = is_negative ? -size : size};
    return at;
}
