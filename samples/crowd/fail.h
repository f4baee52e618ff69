/* The demo stops at its first error. An engine would pass the status up instead. */
#ifndef CROWD_FAIL_H
#define CROWD_FAIL_H

#include <marrow/base.h>

#define EXIT_USAGE 2

/* Makes a marrow call, which names `&error` as its last argument, and stops if it fails. */
#define CHECK(call)                                                                                \
    do {                                                                                           \
        mw_error error;                                                                            \
        if ((call) != MW_OK)                                                                       \
            fail("%s", error.message);                                                             \
    } while (0)

/* For messages and the window's title. */
extern const char *program_name;

/* Each prints a line to stderr. */
void note(const char *format, ...);
_Noreturn void fail(const char *format, ...);
_Noreturn void fail_usage(const char *format, ...);

/* Zeroed, and never NULL. */
void *allocate(size_t count, size_t size_bytes);

#endif
