/* The ASCII syntax: `Name: value, value { children }`, where an array is `*count { a: 1,2 }`.
 * Line ends matter only to comments. */
#include "tools/import/fbx/syntax/number.h"

#include <string.h>

typedef struct parser {
    fbx_file *file;
    const char *at;
    const char *end;
    arena scratch;
    fbx_value *values; /* of the record being read; reused, since old files have very long lists */
    uint32_t value_room;
} parser;

static bool refuse(parser *input, const char *fault) {
    if (!input->at[strspn(input->at, " \t\n")])
        return fbx_fail_truncated(input->file, "it ends inside a record");
    size_t line = 1;
    for (const char *at = (const char *)input->file->source->bytes; at < input->at; at++)
        line += *at == '\n';
    return fbx_fail(input->file,
                    "is damaged or truncated at line %zu (%s); copy or export it again", line,
                    fault);
}

/* Steps over space and comments, and gives what follows. */
static char peek(parser *input) {
    for (;; input->at++) {
        if (*input->at == ';')
            input->at += strcspn(input->at, "\n");
        if (*input->at != ' ' && *input->at != '\t' && *input->at != '\n')
            return *input->at;
    }
}

static bool accept(parser *input, char mark) {
    bool found = peek(input) == mark;
    input->at += found;
    return found;
}

static bool is_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

static size_t word_length(const char *at) {
    return is_letter(*at) ? strcspn(at, ":,;{}\" \t\n") : 0;
}

static bool at_name(parser *input) {
    return is_letter(peek(input)) && input->at[word_length(input->at)] == ':';
}

static uint32_t unescape(char *text) {
    static const struct {
        const char *spelling;
        char letter;
    } escapes[] = {{"&quot;", '"'}, {"&lf;", '\n'}, {"&cr;", '\r'}};
    uint32_t length = 0;
    for (const char *from = text; *from;) {
        char letter = *from;
        size_t step = 1;
        for (size_t i = 0; *from == '&' && i < COUNT_OF(escapes); i++) {
            if (!strncmp(from, escapes[i].spelling, strlen(escapes[i].spelling))) {
                letter = escapes[i].letter;
                step = strlen(escapes[i].spelling);
            }
        }
        text[length++] = letter;
        from += step;
    }
    text[length] = 0;
    return length;
}

static bool parse_string(parser *input, fbx_value *value) {
    const char *close = strchr(input->at, '"');
    if (!close)
        return fbx_fail_truncated(input->file, "a string is never closed");
    char *text = arena_text(&input->file->memory, input->at, (size_t)(close - input->at));
    *value = (fbx_value){.kind = FBX_TEXT, .count = unescape(text), .text = text};
    input->at = close + 1;
    return true;
}

static bool parse_number(parser *input, fbx_value *value) {
    peek(input);
    const char *after = fbx_parse_number(input->at, value);
    if (!after)
        return refuse(input, "a number is missing");
    input->at = after;
    return true;
}

static bool parse_items(parser *input, double *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        fbx_value item;
        if (!parse_number(input, &item))
            return false;
        numbers[i] = item.kind == FBX_REAL ? item.real : (double)item.integer;
        if (!accept(input, ',') && i + 1 < count)
            return refuse(input, "an array is shorter than it says");
    }
    return accept(input, '}') || refuse(input, "an array is longer than it says");
}

static bool parse_array(parser *input, fbx_value *value) {
    fbx_value length;
    if (!parse_number(input, &length))
        return false;
    if (length.kind != FBX_INTEGER || length.integer < 0 || !accept(input, '{'))
        return refuse(input, "an array has no length");
    if (length.integer > (input->end - input->at) / 2)
        return fbx_fail_truncated(input->file, "an array is longer than the rest of the file");
    if (at_name(input))
        input->at += word_length(input->at) + 1;
    uint32_t count = (uint32_t)length.integer;
    double *numbers = ARENA_NEW(&input->file->memory, double, count);
    fbx_array *array = ARENA_NEW(&input->file->memory, fbx_array, 1);
    array->bytes = numbers;
    *value = (fbx_value){.kind = FBX_ARRAY, .count = count, .array = array};
    return parse_items(input, numbers, count);
}

static bool parse_value(parser *input, fbx_value *value) {
    if (accept(input, '"'))
        return parse_string(input, value);
    if (accept(input, '*'))
        return parse_array(input, value);
    size_t length = word_length(input->at);
    if (!length || fbx_parse_number(input->at, value))
        return parse_number(input, value);
    if (length == 1)
        *value = (fbx_value){.integer = *input->at};
    else
        *value = (fbx_value){.kind = FBX_TEXT,
                             .count = (uint32_t)length,
                             .text = arena_text(&input->file->memory, input->at, length)};
    input->at += length;
    return true;
}

static bool parse_values(parser *input, fbx_record *record) {
    uint32_t count = 0;
    /* Embedded files begin with a comma. */
    accept(input, ',');
    while (peek(input) && *input->at != '{' && *input->at != '}' && !at_name(input)) {
        if (count == input->value_room)
            (void)ARENA_PUSH(&input->scratch, input->values, input->value_room);
        if (!parse_value(input, &input->values[count++]))
            return false;
        if (!accept(input, ','))
            break;
    }
    record->value_count = count;
    record->values = arena_copy(&input->file->memory, input->values, count, sizeof(fbx_value));
    return true;
}

static bool parse_children(parser *input, int depth, fbx_record *parent) {
    if (depth > FBX_MAX_NESTING)
        return fbx_fail(input->file, "nests records over the limit of %d deep; export it again",
                        FBX_MAX_NESTING);
    fbx_record **link = &parent->first_child;
    while (depth ? !accept(input, '}') : peek(input) != 0) {
        if (!at_name(input))
            return refuse(input, "a record has no name");
        size_t length = word_length(input->at);
        fbx_record *record = ARENA_NEW(&input->file->memory, fbx_record, 1);
        record->name = arena_text(&input->file->memory, input->at, length);
        input->at += length + 1;
        if (!peek(input))
            return refuse(input, "a record is empty");
        if (!parse_values(input, record) ||
            (accept(input, '{') && !parse_children(input, depth + 1, record)))
            return false;
        *link = record;
        link = &record->next;
    }
    return true;
}

/* The header's version, or that of the opening comment, "; FBX 7.4.0 project file"; else 0. */
static uint32_t find_version(const char *text) {
    static const char label[] = "FBXVersion:";
    const char *stated = strstr(text, label);
    fbx_value number = {0};
    if (stated) {
        stated += strlen(label);
        fbx_parse_number(stated + strspn(stated, " \t"), &number);
        /* With fewer than four digits, the file was cut there. */
        bool is_whole = number.kind == FBX_INTEGER && number.integer >= 1000;
        return is_whole ? fbx_bits((double)number.integer) : 0;
    }
    if (strncmp(text, "; FBX ", 6) != 0 || !fbx_parse_number(text + 6, &number))
        return 0;
    return number.kind == FBX_REAL ? fbx_bits(round(number.real * 1000)) : 0;
}

bool fbx_parse_ascii(fbx_file *file) {
    const char *text = (const char *)file->source->bytes;
    file->version = find_version(text);
    if (file->version && !fbx_check_version(file))
        return false;
    parser input = {.scratch = arena_beside(&file->memory),
                    .file = file,
                    .at = text,
                    .end = text + file->source->size_bytes};
    bool ok = parse_children(&input, 0, &file->root);
    arena_free(&input.scratch);
    if (!file->version)
        file->version = fbx_child(fbx_child(&file->root, "Connections"), "Connect") ? 6100 : 7400;
    return ok;
}
