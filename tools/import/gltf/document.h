/* A glTF file's JSON and buffers, and the passes over them. */
#ifndef TOOLS_IMPORT_GLTF_DOCUMENT_H
#define TOOLS_IMPORT_GLTF_DOCUMENT_H

#include "tools/import/common/source.h"
#include "tools/import/common/text.h"

#include <jansson.h>

/* What one of the file's nodes became. */
typedef struct gltf_node {
    uint32_t index; /* SCENE_NONE: it is not in the scene shown */
    uint32_t first_morph;
    uint32_t morph_count;
} gltf_node;

typedef struct gltf_document {
    const import_source *source;
    scene *result;
    report *log;
    arena scratch;
    json_t *root;
    byte_span binary_chunk;
    byte_span *buffers;
    struct gltf_array *arrays; /* per accessor, once read */
    gltf_node *nodes;
} gltf_document;

/* An accessor's `count` elements of `width` numbers each. */
typedef struct gltf_array {
    uint32_t count;
    uint32_t width;
    const double *values;
} gltf_array;

bool gltf_parse(gltf_document *document);
bool gltf_load_buffers(gltf_document *document);
/* False when the URI names a file, or its data is not Base64. */
bool gltf_decode_data_uri(const char *uri, byte_span *data, arena *memory);
/* The path that a URI spells with %XX. */
const char *gltf_uri_path(const char *uri, arena *memory);
bool gltf_read_view(gltf_document *document, const json_t *index, byte_span *view);
/* Fails unless the accessor's elements have from `least_width` to `most_width` numbers. */
bool gltf_read_array(gltf_document *document, const json_t *index, uint32_t least_width,
                     uint32_t most_width, gltf_array *array);

bool gltf_convert_nodes(gltf_document *document);
bool gltf_convert_materials(gltf_document *document);
bool gltf_convert_mesh(gltf_document *document, const json_t *node, const gltf_node *placed);
bool gltf_convert_clips(gltf_document *document);

static inline bool gltf_refuse(gltf_document *document, const char *fault) {
    return report_fail(document->log, "is damaged: %s; export it again", fault);
}

static inline json_t *gltf_list(const gltf_document *document, const char *name) {
    return json_object_get(document->root, name);
}

/* A count, offset or index; SCENE_NONE when it is anything else. */
static inline uint32_t gltf_whole(const json_t *value) {
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number < SCENE_NONE ? (uint32_t)number
                                                                       : SCENE_NONE;
}

static inline uint32_t gltf_member(const json_t *object, const char *key, uint32_t usual) {
    const json_t *value = json_object_get(object, key);
    return value ? gltf_whole(value) : usual;
}

/* The item of a top-level list that `object[key]` refers to, or NULL. */
static inline json_t *gltf_follow(const gltf_document *document, const char *list,
                                  const json_t *object, const char *key) {
    return json_array_get(gltf_list(document, list), gltf_member(object, key, SCENE_NONE));
}

static inline const char *gltf_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline const char *gltf_name(gltf_document *document, const json_t *object) {
    return arena_format(&document->result->memory, "%s", gltf_text(object, "name"));
}

/* Leaves `values` alone without the member. What is not a number becomes NaN, for scene_check. */
static inline void gltf_numbers(const json_t *object, const char *key, double *values,
                                size_t count) {
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; list && i < count; i++) {
        const json_t *item = json_array_get(list, i);
        values[i] = json_is_number(item) ? json_number_value(item) : NAN;
    }
}

static inline affine gltf_matrix(const double m[16]) {
    return (affine){
        {{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}};
}

#endif
