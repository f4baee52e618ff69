/* The tree of records that both FBX syntaxes spell. */
#ifndef TOOLS_IMPORT_FBX_SYNTAX_RECORD_H
#define TOOLS_IMPORT_FBX_SYNTAX_RECORD_H

#include "tools/import/common/source.h"

#define FBX_MAX_NESTING 64
#define FBX_MAX_ARRAY_ITEMS 600000000u

/* An array as the file holds it. It is unpacked only if something asks for it. */
typedef struct fbx_array {
    const void *bytes;
    size_t size_bytes;
    char item_type; /* the binary syntax's letter; 0: doubles, already parsed */
    bool is_deflated;
} fbx_array;

typedef enum fbx_kind {
    FBX_INTEGER, /* a bare letter too, as its code */
    FBX_REAL,
    FBX_TEXT, /* followed by a NUL; an object's name reads "Class::name" in both syntaxes */
    FBX_BYTES,
    FBX_ARRAY
} fbx_kind;

typedef struct fbx_value {
    fbx_kind kind;
    uint32_t count; /* of bytes, or of an array's items */
    union {
        int64_t integer;
        double real;
        const char *text;
        const fbx_array *array;
    };
} fbx_value;

typedef struct fbx_record {
    const char *name;
    uint32_t value_count;
    fbx_value *values;
    struct fbx_record *first_child;
    struct fbx_record *next;
} fbx_record;

/* Points into its source. The first fault is logged and sets `failed`; what is read after that is
 * safe to use but meaningless, so callers check once a step rather than once a value. */
typedef struct fbx_file {
    const import_source *source;
    report *log;
    arena memory;
    fbx_record root;
    uint32_t version;
    bool failed;
} fbx_file;

typedef struct fbx_numbers {
    const double *at;
    uint32_t count;
} fbx_numbers;

/* These fill `root` and `version`. */
bool fbx_parse_binary(fbx_file *file);
bool fbx_parse_ascii(fbx_file *file);

/* These give false, to be returned. */
#define fbx_fail(file, ...)                                                                        \
    ((file)->failed ? (void)0 : report_add((file)->log, REPORT_ERROR, __VA_ARGS__),                \
     (file)->failed = true, false)
#define fbx_fail_damaged(file, what, name, fault)                                                  \
    fbx_fail(file, "is damaged (%s '%.100s' %s); copy or export it again", what, name, fault)
#define fbx_fail_truncated(file, sign)                                                             \
    fbx_fail(file, "is truncated or partly zero-filled (%s); copy or export it again", sign)

/* Refuses a version that is too old. */
bool fbx_check_version(fbx_file *file);

/* Everything below takes a NULL record as an empty one. */
const fbx_record *fbx_child(const fbx_record *parent, const char *name);
/* The next sibling with the same name. */
const fbx_record *fbx_next(const fbx_record *record);
#define FBX_EACH_CHILD(child, parent, name)                                                        \
    for (const fbx_record *(child) = fbx_child(parent, name); (child); (child) = fbx_next(child))

double fbx_number(const fbx_record *record, uint32_t index, double fallback);
/* "" where there is none. */
const char *fbx_text(const fbx_record *record, uint32_t index);
const char *fbx_child_text(const fbx_record *parent, const char *name);

/* How many numbers fbx_child_numbers would give. */
uint32_t fbx_number_count(const fbx_record *record);
/* The child's array, or its list of values, which is how files before 7000 hold one. */
fbx_numbers fbx_child_numbers(fbx_file *file, const fbx_record *parent, const char *name,
                              arena *memory);

/* The bytes in one item of a binary array or number; 0 for an unknown letter. */
size_t fbx_item_bytes(char item_type);
fbx_value fbx_decode_item(char item_type, const uint8_t *bytes);

/* `number` as an index below `count`, or SCENE_NONE. */
static inline uint32_t fbx_index(double number, uint32_t count) {
    return number >= 0 && number < count ? (uint32_t)number : SCENE_NONE;
}

/* The 32 bits of an integer, signed or not. */
static inline uint32_t fbx_bits(double number) {
    return number >= INT32_MIN && number <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
}

#endif
