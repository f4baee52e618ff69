#include "tools/base/decimal.h"

#include <fast_float/fast_float.h>

#include <charconv>
#include <cstring>

const char *decimal_read_real(const char *text, double *value) {
    if (*text == '-')
        return nullptr;
    const char *end = text + std::strspn(text, "0123456789.eE+-");
    auto result = fast_float::from_chars(text, end, *value);
    return result.ec == std::errc::invalid_argument ? nullptr : result.ptr;
}

const char *decimal_read_whole(const char *text, uint64_t *value) {
    auto result = std::from_chars(text, text + std::strspn(text, "0123456789"), *value);
    return result.ec == std::errc() ? result.ptr : nullptr;
}
