/* A glTF file's JSON and buffers, and the passes over them. */
#ifndef TOOLS_IMPORT_GLTF_DOCUMENT_H
#define TOOLS_IMPORT_GLTF_DOCUMENT_H

#include "tools/import/common/source.h"
#include "tools/import/common/text.h"

#include <jansson.h>

#define GLTF_DRACO "KHR_draco_mesh_compression"
#define GLTF_EXT_MESHOPT "EXT_meshopt_compression"
#define GLTF_KHR_MESHOPT "KHR_meshopt_compression"
#define GLTF_INSTANCING "EXT_mesh_gpu_instancing"
#define GLTF_VISIBILITY "KHR_node_visibility"
#define GLTF_VRM_SPRINGS "VRMC_springBone"

#define GLTF_MAX_MORPHS 1000000u /* the targets of every copy of every mesh */

/* What one of the file's nodes became. */
typedef struct gltf_node {
    uint32_t index; /* SCENE_NONE: it is not in the scene shown */
    uint32_t first_morph;
    uint32_t morph_count;
    bool is_hidden; /* itself, or by a node above it */
} gltf_node;

/* What the JSON says that a primitive or a mesh holds. Doubles, so that no total overflows. */
typedef struct gltf_size {
    double vertices;
    double triangles;
    double weights;
    double deltas;
    uint32_t targets;
} gltf_size;

/* One of the file's meshes, which any number of nodes may show. */
typedef struct gltf_mesh {
    gltf_size size;
    struct gltf_parts *parts; /* once read */
} gltf_mesh;

typedef struct gltf_document {
    const import_source *source;
    scene *result;
    report *log;
    arena scratch;
    json_t *root;
    byte_span binary_chunk;
    bool requires_draco; /* these two: there need be no plain copy of what is packed */
    bool requires_meshopt;
    byte_span *buffers;        /* without bytes: it only stands in for packed data */
    byte_span *unpacked_views; /* per buffer view, once unpacked */
    struct gltf_array *arrays; /* per accessor, once read */
    gltf_mesh *meshes;
    gltf_node *nodes;
} gltf_document;

/* An accessor's `count` elements of `width` numbers each. */
typedef struct gltf_array {
    uint32_t count;
    uint32_t width;
    const double *values;
} gltf_array;

/* How an element is stored. */
typedef struct gltf_layout {
    uint32_t component;
    uint32_t width;
    bool normalized;
} gltf_layout;

bool gltf_parse(gltf_document *document);
bool gltf_check_version(gltf_document *document);
/* Refuses one that is required and not read, and warns of those that are only used. */
bool gltf_check_extensions(gltf_document *document);
/* `list` is "extensionsUsed" or "extensionsRequired". */
bool gltf_lists(const gltf_document *document, const char *list, const char *extension);
bool gltf_load_buffers(gltf_document *document);
/* False when the URI names a file, or its data is not Base64. */
bool gltf_decode_data_uri(const char *uri, byte_span *data, arena *memory);
/* The path that a URI spells with %XX. */
const char *gltf_uri_path(const char *uri, arena *memory);
/* The bytes that an object names with `buffer`, `byteOffset` and `byteLength`. */
bool gltf_read_range(gltf_document *document, const json_t *range, byte_span *bytes);
bool gltf_read_view(gltf_document *document, const json_t *index, byte_span *view);
/* Fails unless the accessor's elements have from `least_width` to `most_width` numbers. */
bool gltf_read_array(gltf_document *document, const json_t *index, uint32_t least_width,
                     uint32_t most_width, gltf_array *array);
bool gltf_check_width(gltf_document *document, gltf_array array, uint32_t least_width,
                      uint32_t most_width);
/* 3 for "VEC3"; 0 for a type that nothing uses. */
uint32_t gltf_type_width(const char *type);
/* The numbers of `count` elements that lie `stride_bytes` apart. */
double *gltf_widen(const uint8_t *bytes, size_t stride_bytes, gltf_layout layout, uint32_t count,
                   arena *memory);

/* The meshopt extension of a buffer or a buffer view, under either name; or NULL. */
const json_t *gltf_meshopt_extension(const json_t *object);
bool gltf_unpack_meshopt(gltf_document *document, const json_t *packing, byte_span *view);

/* Sizes the meshes, and refuses more data than the limits allow. */
bool gltf_measure(gltf_document *document);
/* Refuses a scene whose meshes would be over the limits. It needs the nodes. */
bool gltf_check_mesh_sizes(const gltf_document *document);

bool gltf_convert_nodes(gltf_document *document);
void gltf_convert_humanoid(gltf_document *document);
void gltf_convert_springs(gltf_document *document);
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

static inline json_t *gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

/* NULL if the node has none, or one that does not exist. */
static inline gltf_mesh *gltf_mesh_of(const gltf_document *document, const json_t *node) {
    return gltf_follow(document, "meshes", node, "mesh")
               ? &document->meshes[gltf_member(node, "mesh", 0)]
               : NULL;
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
