/* libdraco, for C. It is C++ and throws when memory runs out, so each call catches. */
#ifndef TOOLS_IMPORT_GLTF_DRACO_CALL_H
#define TOOLS_IMPORT_GLTF_DRACO_CALL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum draco_status {
    DRACO_DONE,
    DRACO_DAMAGED,
    DRACO_TOO_NEW,
    DRACO_OUT_OF_MEMORY
} draco_status;

typedef struct draco_counts {
    uint32_t vertices;
    uint32_t triangles;
} draco_counts;

typedef struct draco_attribute {
    uint32_t component; /* glTF's componentType */
    uint32_t width;
    uint32_t element_bytes;
    bool normalized;
} draco_attribute;

/* What a stream says that it holds, and the decoder would allocate for. Seams add vertices. */
draco_status draco_read_counts(const uint8_t *bytes, size_t size_bytes, draco_counts *counts);

/* On success, `*mesh` is for draco_release. */
draco_status draco_decode(const uint8_t *bytes, size_t size_bytes, void **mesh,
                          draco_counts *counts);
void draco_release(void *mesh);

/* Three for each triangle, unchecked. */
void draco_copy_indices(const void *mesh, double *indices);

/* False without an attribute of that unique id, or if glTF has no type for it. */
bool draco_find_attribute(const void *mesh, uint32_t id, draco_attribute *attribute);

/* `element_bytes` for each vertex, of an attribute that was found. False if one has no value. */
bool draco_copy_attribute(const void *mesh, uint32_t id, uint8_t *elements);

#ifdef __cplusplus
}
#endif

#endif
