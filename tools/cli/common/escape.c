#include "tools/cli/common/escape.h"

#include "tools/system/program_heap.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* The length of the UTF-8 character at `text`, or 0 if there is none. */
static size_t decode(const char *text, uint32_t *code) {
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, (utf8proc_int32_t *)code);
    return length > 0 ? (size_t)length : 0;
}

static bool is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0);
}

/* Line and paragraph separators, and what reorders the text that follows. */
static bool is_layout(uint32_t code) {
    return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

const char *cli_printable(arena *memory, const char *text) {
    char *copy = ARENA_NEW(memory, char, 4 * strlen(text) + 1);
    for (char *end = copy; *text;) {
        uint32_t code;
        size_t length = decode(text, &code);
        if (!length || is_control(code)) {
            end += snprintf(end, 5, "\\x%02x", length ? code & 0xFF : (uint8_t)*text);
        } else if (is_layout(code)) {
            end += snprintf(end, 7, "\\u%04x", code & 0xFFFF);
        } else {
            memcpy(end, text, length);
            end += length;
        }
        text += length ? length : 1;
    }
    return copy;
}

json_t *cli_json_text(const char *text) {
    static const char replacement[] = {'\xEF', '\xBF', '\xBD'};
    arena scratch = program_arena();
    char *copy = ARENA_NEW(&scratch, char, 3 * strlen(text) + 1);
    for (char *end = copy; *text;) {
        uint32_t code;
        size_t length = decode(text, &code);
        size_t copied = length ? length : sizeof replacement;
        memcpy(end, length ? text : replacement, copied);
        end += copied;
        text += length ? length : 1;
    }
    json_t *value = json_string_nocheck(copy);
    arena_free(&scratch);
    return value;
}

void cli_json_set_path(json_t *object, const char *path) {
    json_t *text = cli_json_text(path);
    size_t length = strlen(path);
    bool is_exact = json_string_length(text) == length;
    json_object_set_new(object, "path", text);
    json_object_del(object, "path_hex");
    if (is_exact)
        return;
    arena scratch = program_arena();
    char *digits = ARENA_NEW(&scratch, char, 2 * length + 1);
    for (size_t i = 0; i < length; i++)
        snprintf(digits + 2 * i, 3, "%02x", (uint8_t)path[i]);
    json_object_set_new(object, "path_hex", json_string(digits));
    arena_free(&scratch);
}

const char *cli_json_get_path(const json_t *object, arena *memory) {
    const char *digits = json_string_value(json_object_get(object, "path_hex"));
    const char *text = json_string_value(json_object_get(object, "path"));
    if (!digits)
        return text ? arena_text(memory, text, strlen(text)) : NULL;
    size_t length = strlen(digits) / 2;
    char *path = ARENA_NEW(memory, char, length + 1);
    for (size_t i = 0; i < length; i++)
        path[i] = (char)strtoul((char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16);
    return path;
}
