#include "tools/import/fbx/syntax/record.h"

#include <string.h>
#include <zlib.h>

bool fbx_check_version(fbx_file *file) {
    return file->version >= 6100 ||
           fbx_fail(file, "is FBX %u, older than 6100; export it as FBX 2011 or later",
                    file->version);
}

static const fbx_record *first_named(const fbx_record *record, const char *name) {
    while (record && strcmp(record->name, name) != 0)
        record = record->next;
    return record;
}

const fbx_record *fbx_child(const fbx_record *parent, const char *name) {
    return parent ? first_named(parent->first_child, name) : NULL;
}

const fbx_record *fbx_next(const fbx_record *record) {
    return record ? first_named(record->next, record->name) : NULL;
}

static double value_number(const fbx_value *value, double fallback) {
    if (value->kind == FBX_INTEGER)
        return (double)value->integer;
    return value->kind == FBX_REAL ? value->real : fallback;
}

double fbx_number(const fbx_record *record, uint32_t index, double fallback) {
    return record && index < record->value_count ? value_number(&record->values[index], fallback)
                                                 : fallback;
}

const char *fbx_text(const fbx_record *record, uint32_t index) {
    bool has_text = record && index < record->value_count && record->values[index].kind == FBX_TEXT;
    return has_text ? record->values[index].text : "";
}

const char *fbx_child_text(const fbx_record *parent, const char *name) {
    return fbx_text(fbx_child(parent, name), 0);
}

size_t fbx_item_bytes(char item_type) {
    switch (item_type) {
    case 'b':
    case 'c':
        return 1;
    case 'y':
        return 2;
    case 'i':
    case 'f':
        return 4;
    case 'l':
    case 'd':
        return 8;
    default:
        return 0;
    }
}

fbx_value fbx_decode_item(char item_type, const uint8_t *bytes) {
    union {
        uint32_t bits;
        float real;
    } single;
    switch (item_type) {
    case 'y':
        return (fbx_value){.integer = (int16_t)source_number(bytes, 2)};
    case 'i':
        return (fbx_value){.integer = (int32_t)source_number(bytes, 4)};
    case 'f':
        single.bits = (uint32_t)source_number(bytes, 4);
        return (fbx_value){.kind = FBX_REAL, .real = single.real};
    case 'l':
    case 'd':
        return (fbx_value){.kind = item_type == 'd' ? FBX_REAL : FBX_INTEGER,
                           .integer = (int64_t)source_number(bytes, 8)};
    default:
        return (fbx_value){.integer = bytes[0]};
    }
}

static bool holds_array(const fbx_record *record) {
    return record->value_count && record->values[0].kind == FBX_ARRAY;
}

uint32_t fbx_number_count(const fbx_record *record) {
    if (!record)
        return 0;
    return holds_array(record) ? record->values[0].count : record->value_count;
}

static bool unpack(const fbx_array *array, uint32_t count, double *numbers, const arena *memory) {
    size_t item_bytes = fbx_item_bytes(array->item_type);
    const uint8_t *bytes = array->bytes;
    if (array->is_deflated) {
        /* On Windows a uLong has 32 bits; what does not fit fails the check of the size. */
        uLongf size_bytes = (uLongf)(count * item_bytes);
        int status = uncompress((Bytef *)numbers, &size_bytes, bytes, (uLong)array->size_bytes);
        if (status == Z_MEM_ERROR)
            arena_give_up(memory);
        if (status != Z_OK || size_bytes != count * item_bytes)
            return false;
        bytes = (const uint8_t *)numbers;
    }
    /* Backwards, so that items can widen in place. */
    for (size_t i = count; i--;) {
        fbx_value item = fbx_decode_item(array->item_type, bytes + i * item_bytes);
        numbers[i] = value_number(&item, 0);
    }
    return true;
}

fbx_numbers fbx_child_numbers(fbx_file *file, const fbx_record *parent, const char *name,
                              arena *memory) {
    const fbx_record *record = fbx_child(parent, name);
    uint32_t count = fbx_number_count(record);
    if (!record || !count)
        return (fbx_numbers){0};
    const fbx_array *array = holds_array(record) ? record->values[0].array : NULL;
    if (array && !array->item_type)
        return (fbx_numbers){array->bytes, count};
    double *numbers = ARENA_NEW(memory, double, count);
    for (uint32_t i = 0; !array && i < count; i++)
        numbers[i] = value_number(&record->values[i], NAN);
    if (array && !unpack(array, count, numbers, memory)) {
        (void)fbx_fail_damaged(file, "array", name,
                               "does not unpack: it may be partly zero-filled");
        return (fbx_numbers){0};
    }
    return (fbx_numbers){numbers, count};
}
