/* The binary syntax. Every record states where it ends and how long its values are, and all of
 * these must agree, which is what catches cut, zeroed and converted files. */
#include "tools/import/fbx/syntax/record.h"

#include <string.h>

#define HEADER_BYTES 27u
#define MAX_FOOTER_BYTES 256u
#define MAX_DEFLATE_RATIO 1032u

typedef struct parser {
    fbx_file *file;
    const uint8_t *bytes;
    uint64_t at;
    size_t field_bytes; /* of offsets and counts */
} parser;

/* Steps over `size_bytes` and gives their start, or NULL if they would pass `end`. */
static const uint8_t *take(parser *input, uint64_t size_bytes, uint64_t end) {
    if (size_bytes > end - input->at)
        return NULL;
    input->at += size_bytes;
    return input->bytes + input->at - size_bytes;
}

/* An object's name is stored as name, 0, 1, class. */
static const char *copy_text(arena *memory, const char *bytes, uint32_t count) {
    char *text = arena_text(memory, bytes, count);
    size_t name_bytes = strlen(text);
    if (name_bytes + 2 > count || text[name_bytes + 1] != 1)
        return text;
    size_t class_bytes = count - name_bytes - 2;
    if (memchr(bytes + name_bytes + 2, 0, class_bytes))
        return text;
    memcpy(text, bytes + name_bytes + 2, class_bytes);
    memset(text + class_bytes, ':', 2);
    memcpy(text + class_bytes + 2, bytes, name_bytes);
    return text;
}

static bool parse_string(parser *input, uint64_t end, fbx_kind kind, fbx_value *value) {
    const uint8_t *header = take(input, 4, end);
    uint32_t count = header ? (uint32_t)source_number(header, 4) : 0;
    const char *bytes = (const char *)take(input, count, end);
    if (!header || !bytes)
        return false;
    *value = (fbx_value){.kind = kind, .count = count, .text = bytes};
    if (kind == FBX_TEXT)
        value->text = copy_text(&input->file->memory, bytes, count);
    return true;
}

static bool parse_array(parser *input, uint64_t end, char item_type, fbx_value *value) {
    const uint8_t *header = take(input, 12, end);
    if (!header)
        return false;
    uint64_t count = source_number(header, 4);
    uint64_t encoding = source_number(header + 4, 4);
    uint64_t stored_bytes = source_number(header + 8, 4);
    uint64_t plain_bytes = count * fbx_item_bytes(item_type);
    const uint8_t *bytes = take(input, stored_bytes, end);
    bool fits =
        encoding ? plain_bytes <= stored_bytes * MAX_DEFLATE_RATIO : plain_bytes == stored_bytes;
    if (!bytes || encoding > 1 || !fits)
        return false;
    if (count > FBX_MAX_ARRAY_ITEMS)
        return fbx_fail(input->file, "has an array over the limit of %u numbers; export less",
                        FBX_MAX_ARRAY_ITEMS);
    fbx_array *array = ARENA_NEW(&input->file->memory, fbx_array, 1);
    *array = (fbx_array){bytes, (size_t)stored_bytes, item_type, encoding == 1};
    *value = (fbx_value){.kind = FBX_ARRAY, .count = (uint32_t)count, .array = array};
    return true;
}

/* A capital letter is one number, and its small letter an array of them. */
static bool parse_value(parser *input, uint64_t end, fbx_value *value) {
    const uint8_t *letter = take(input, 1, end);
    if (!letter)
        return false;
    if (*letter == 'S' || *letter == 'R')
        return parse_string(input, end, *letter == 'S' ? FBX_TEXT : FBX_BYTES, value);
    char item_type = (char)(*letter | ('a' - 'A'));
    size_t item_bytes = fbx_item_bytes(item_type);
    if (!item_bytes)
        return false;
    if (*letter >= 'a')
        return parse_array(input, end, item_type, value);
    const uint8_t *bytes = take(input, item_bytes, end);
    if (bytes)
        *value = fbx_decode_item(item_type, bytes);
    return bytes != NULL;
}

static bool parse_children(parser *input, uint64_t end, int depth, fbx_record *parent);

static bool parse_record(parser *input, const uint8_t *header, uint64_t limit, int depth,
                         fbx_record *record) {
    size_t field = input->field_bytes;
    uint64_t end = source_number(header, field);
    uint64_t value_count = source_number(header + field, field);
    uint64_t value_bytes = source_number(header + field * 2, field);
    if (end < input->at || end > limit)
        return false;
    uint8_t name_bytes = header[field * 3];
    const char *name = (const char *)take(input, name_bytes, end);
    if (!name || memchr(name, 0, name_bytes) || value_bytes > end - input->at ||
        value_count > value_bytes / 2)
        return false;
    uint64_t values_end = input->at + value_bytes;
    record->name = arena_text(&input->file->memory, name, name_bytes);
    record->value_count = (uint32_t)value_count;
    record->values = ARENA_NEW(&input->file->memory, fbx_value, record->value_count);
    for (uint32_t i = 0; i < value_count; i++)
        if (!parse_value(input, values_end, &record->values[i]))
            return false;
    return input->at == values_end && parse_children(input, end, depth + 1, record) &&
           input->at == end;
}

/* A list ends with a header of zeros, which a nested one may leave out. */
static bool parse_children(parser *input, uint64_t end, int depth, fbx_record *parent) {
    if (depth > FBX_MAX_NESTING)
        return fbx_fail(input->file, "nests records over the limit of %d deep; export it again",
                        FBX_MAX_NESTING);
    for (fbx_record **link = &parent->first_child; input->at < end; link = &(*link)->next) {
        const uint8_t *header = take(input, input->field_bytes * 3 + 1, end);
        if (!header || !source_number(header, input->field_bytes))
            return header != NULL;
        *link = ARENA_NEW(&input->file->memory, fbx_record, 1);
        if (!parse_record(input, header, end, depth, *link))
            return false;
    }
    return depth > 0;
}

/* Zeros over a top-level header look like the end of the list, but no footer follows them. */
static bool ends_at_footer(const parser *input, size_t size_bytes) {
    return size_bytes - input->at <= MAX_FOOTER_BYTES || source_number(input->bytes + input->at, 8);
}

static bool refuse_mangled(fbx_file *file) {
    return fbx_fail(file,
                    "is mangled inside, as by line-end conversion, or partly zero-filled; "
                    "copy it again as binary (for Git, put `*.fbx binary` in .gitattributes)");
}

bool fbx_parse_binary(fbx_file *file) {
    static const uint8_t file_end[] = {0xec, 0xe9, 0x0c, 0xe3, 0x75, 0x8f, 0x29, 0x0b};
    const uint8_t *bytes = file->source->bytes;
    size_t size_bytes = file->source->size_bytes;
    if (size_bytes < HEADER_BYTES)
        return fbx_fail_truncated(file, "its header is cut");
    file->version = (uint32_t)source_number(bytes + 23, 4);
    if (!file->version)
        return fbx_fail_truncated(file, "it has no version");
    if (bytes[21] != 0x1a)
        return refuse_mangled(file);
    if (bytes[22] == 1)
        return fbx_fail(file, "is big-endian FBX; export it again on a current computer");
    if (!fbx_check_version(file))
        return false;
    parser input = {file, bytes, HEADER_BYTES, file->version < 7500 ? 4 : 8};
    if (parse_children(&input, size_bytes, 0, &file->root) && ends_at_footer(&input, size_bytes))
        return true;
    if (memcmp(bytes + size_bytes - sizeof file_end, file_end, sizeof file_end) != 0)
        return fbx_fail_truncated(file, "its records end early");
    return refuse_mangled(file);
}
