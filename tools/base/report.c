#include "tools/base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void report_add(report *log, report_level level, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    report_message *message = ARENA_PUSH(&log->memory, log->messages, log->message_count);
    message->level = level;
    message->text = log->file ? arena_format(&log->memory, "%s: %s", log->file, text)
                              : arena_text(&log->memory, text, strlen(text));
}

const char *report_find(const report *log, report_level level, const char *text) {
    for (uint32_t i = 0; i < log->message_count; i++)
        if (log->messages[i].level == level && strstr(log->messages[i].text, text))
            return log->messages[i].text;
    return NULL;
}

bool report_pass_on(const report *from, report *log) {
    return report_fail(log, "%s", report_find(from, REPORT_ERROR, ""));
}

void report_free(report *log) {
    arena_free(&log->memory);
    *log = report_create(log->memory);
}
