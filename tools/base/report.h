/* What a step has to tell the user. Steps collect messages here, and never print them. */
#ifndef TOOLS_BASE_REPORT_H
#define TOOLS_BASE_REPORT_H

#include "tools/base/arena.h"

#include <marrow/bake.h>

/* The baker hands these out as they are. */
typedef mw_bake_message report_message;
typedef mw_bake_level report_level;
#define REPORT_NOTE MW_BAKE_NOTE
#define REPORT_WARNING MW_BAKE_WARNING
#define REPORT_ERROR MW_BAKE_ERROR

/* One thread at a time. */
typedef struct report {
    arena memory;
    const char *file; /* put before each new message, unless NULL */
    uint32_t message_count;
    report_message *messages;
} report;

static inline report report_create(arena memory) {
    return (report){.memory = memory};
}

void report_add(report *log, report_level level, const char *format, ...) MW_PRINTF(3);
#define report_note(log, ...) report_add(log, REPORT_NOTE, __VA_ARGS__)
#define report_warn(log, ...) report_add(log, REPORT_WARNING, __VA_ARGS__)
/* Gives false, to be returned. */
#define report_fail(log, ...) (report_add(log, REPORT_ERROR, __VA_ARGS__), false)

/* The first message of that level which holds `text`, or NULL. */
const char *report_find(const report *log, report_level level, const char *text);

/* Repeats the error of a report whose other messages are of no interest. Gives false. */
bool report_pass_on(const report *from, report *log);

void report_free(report *log);

#endif
