#include "tests/unit/import/fbx_binary.h"

#include "tests/support/test.h"
#include "tools/import/fbx/syntax/record.h"
#include "tools/system/program_heap.h"

#include <zlib.h>

typedef struct writer {
    fbx_file file;
    uint8_t *bytes;
    size_t size_bytes;
    size_t field_bytes;
    bool deflates_arrays;
} writer;

static void put(writer *output, const void *bytes, size_t size_bytes) {
    for (size_t i = 0; i < size_bytes; i++)
        *ARENA_PUSH(&output->file.memory, output->bytes, output->size_bytes) =
            bytes ? ((const uint8_t *)bytes)[i] : 0;
}

static void set_number(uint8_t *bytes, uint64_t number, size_t size_bytes) {
    for (size_t i = 0; i < size_bytes; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

static void put_number(writer *output, uint64_t number, size_t size_bytes) {
    put(output, NULL, size_bytes);
    set_number(output->bytes + output->size_bytes - size_bytes, number, size_bytes);
}

static char array_type(const char *name) {
    if (!strcmp(name, "KeyTime"))
        return 'l';
    if (strstr(name, "Float"))
        return 'f';
    return strstr(name, "Index") || strstr(name, "KeyAttr") ? 'i' : 'd';
}

static uint64_t item_bits(char type, double number, bool is_bits_already) {
    union {
        float single;
        uint32_t single_bits;
        double real;
        uint64_t bits;
    } item = {.real = number};
    if (type == 'd')
        return item.bits;
    if (type != 'f' || is_bits_already)
        return (uint64_t)(int64_t)number;
    item.single = (float)number;
    return item.single_bits;
}

static void put_array(writer *output, const char *name, const fbx_value *value) {
    char type = array_type(name);
    size_t item_bytes = type == 'i' || type == 'f' ? 4 : 8;
    bool is_bits = !strcmp(name, "KeyAttrDataFloat") && output->file.version >= 7200;
    const double *numbers = value->array->bytes;
    uLongf size_bytes = value->count * item_bytes;
    uint8_t *bytes = ARENA_NEW(&output->file.memory, uint8_t, size_bytes);
    for (size_t i = 0; i < value->count; i++)
        set_number(bytes + i * item_bytes, item_bits(type, numbers[i], is_bits), item_bytes);
    if (output->deflates_arrays) {
        const uint8_t *plain = bytes;
        size_bytes = compressBound(size_bytes);
        bytes = ARENA_NEW(&output->file.memory, uint8_t, size_bytes);
        assert_int_equal(compress(bytes, &size_bytes, plain, value->count * item_bytes), Z_OK);
    }
    put(output, &type, 1);
    put_number(output, value->count, 4);
    put_number(output, output->deflates_arrays, 4);
    put_number(output, size_bytes, 4);
    put(output, bytes, size_bytes);
}

static void put_text(writer *output, const char *text) {
    const char *class_end = strstr(text, "::");
    put(output, "S", 1);
    put_number(output, strlen(text), 4);
    if (!class_end) {
        put(output, text, strlen(text));
        return;
    }
    put(output, class_end + 2, strlen(class_end + 2));
    put(output, "\0\1", 2);
    put(output, text, (size_t)(class_end - text));
}

static void put_value(writer *output, const char *name, const fbx_value *value) {
    if (value->kind == FBX_ARRAY) {
        put_array(output, name, value);
    } else if (value->kind == FBX_TEXT && !strcmp(name, "Content")) {
        put(output, "R", 1);
        put_number(output, value->count, 4);
        put(output, value->text, value->count);
    } else if (value->kind == FBX_TEXT) {
        put_text(output, value->text);
    } else if (value->kind == FBX_REAL) {
        put(output, "D", 1);
        put_number(output, item_bits('d', value->real, false), 8);
    } else {
        int64_t number = value->integer;
        size_t size = number >= 'A' && number <= 'z' ? 1
                      : number == (int16_t)number    ? 2
                      : number == (int32_t)number    ? 4
                                                     : 8;
        put(output, &" CY I   L"[size], 1);
        put_number(output, (uint64_t)number, size);
    }
}

static void put_records(writer *output, const fbx_record *record) {
    size_t field = output->field_bytes;
    for (; record; record = record->next) {
        size_t header = output->size_bytes;
        put(output, NULL, field * 3);
        put_number(output, strlen(record->name), 1);
        put(output, record->name, strlen(record->name));
        size_t values_start = output->size_bytes;
        for (uint32_t i = 0; i < record->value_count; i++)
            put_value(output, record->name, &record->values[i]);
        set_number(output->bytes + header + field, record->value_count, field);
        set_number(output->bytes + header + field * 2, output->size_bytes - values_start, field);
        if (record->first_child)
            put_records(output, record->first_child);
        set_number(output->bytes + header, output->size_bytes, field);
    }
    put(output, NULL, field * 3 + 1);
}

byte_span fbx_to_binary(const char *text, bool deflates_arrays, arena *memory) {
    report log = report_create(program_arena());
    import_source source = {.bytes = (const uint8_t *)text, .size_bytes = strlen(text)};
    writer output = {.file = {.memory = program_arena(), .source = &source, .log = &log},
                     .deflates_arrays = deflates_arrays};
    require(fbx_parse_ascii(&output.file), "%s", report_find(&log, REPORT_ERROR, ""));
    output.field_bytes = output.file.version < 7500 ? 4 : 8;
    put(&output, "Kaydara FBX Binary  \0\x1a", 23);
    put_number(&output, output.file.version, 4);
    put_records(&output, output.file.root.first_child);
    put(&output, "\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b", 16);
    byte_span file = {(uint8_t *)arena_text(memory, (char *)output.bytes, output.size_bytes),
                      output.size_bytes};
    arena_free(&output.file.memory);
    return file;
}
