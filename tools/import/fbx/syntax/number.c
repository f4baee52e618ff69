#include "tools/import/fbx/syntax/number.h"

#include "tools/base/ascii.h"
#include "tools/base/decimal.h"

#include <string.h>

static const char *read_not_a_number(const char *at, fbx_value *value) {
    *value = (fbx_value){.kind = FBX_REAL, .real = NAN};
    return at + strcspn(at, ", \t\n{}");
}

const char *fbx_parse_number(const char *text, fbx_value *value) {
    bool is_negative = *text == '-';
    text += *text == '-' || *text == '+';
    uint64_t whole;
    const char *end = decimal_read_whole(text, &whole);
    if (end && *end != '.' && *end != '#' && ascii_lower(*end) != 'e') {
        *value = (fbx_value){.integer = (int64_t)(is_negative ? 0 - whole : whole)};
        return end;
    }
    double size;
    end = decimal_read_real(text, &size);
    if (!end) {
        bool is_special = ascii_same_start(text, "nan", 3) || ascii_same_start(text, "inf", 3);
        return is_special ? read_not_a_number(text, value) : NULL;
    }
    /* Microsoft's C library wrote 1.#INF and -1.#IND. */
    if (*end == '#')
        return read_not_a_number(end, value);
    *value = (fbx_value){.kind = FBX_REAL, .real = is_negative ? -size : size};
    bool exponent_is_cut = ascii_lower(*end) == 'e';
    return exponent_is_cut ? NULL : end;
}
