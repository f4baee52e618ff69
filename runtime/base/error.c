#include "runtime/base/error.h"

#include <stdarg.h>
#include <stdio.h>

#define TEXT(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

void mw_error_set(mw_error *error, mw_status status, const char *format, ...) {
    if (!error)
        return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

const char *mw_version_string(void) {
    return VERSION_TEXT(MW_VERSION_MAJOR, MW_VERSION_MINOR, MW_VERSION_PATCH);
}

uint32_t mw_version_number(void) {
    return MW_VERSION_NUMBER;
}

const char *mw_status_name(mw_status status) {
    static const char *const names[] = {
        [MW_OK] = "MW_OK",
        [MW_ERROR_ARGUMENT] = "MW_ERROR_ARGUMENT",
        [MW_ERROR_MEMORY] = "MW_ERROR_MEMORY",
        [MW_ERROR_SYSTEM] = "MW_ERROR_SYSTEM",
        [MW_ERROR_NOT_MARROW] = "MW_ERROR_NOT_MARROW",
        [MW_ERROR_TRUNCATED] = "MW_ERROR_TRUNCATED",
        [MW_ERROR_CORRUPT] = "MW_ERROR_CORRUPT",
        [MW_ERROR_UNSUPPORTED] = "MW_ERROR_UNSUPPORTED",
        [MW_ERROR_LIMIT] = "MW_ERROR_LIMIT",
        [MW_ERROR_MISMATCH] = "MW_ERROR_MISMATCH",
        [MW_ERROR_STATE] = "MW_ERROR_STATE",
        [MW_ERROR_SOURCE] = "MW_ERROR_SOURCE",
        [MW_ERROR_CANCELLED] = "MW_ERROR_CANCELLED",
    };
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "unknown status";
}
