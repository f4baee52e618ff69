/* Packs a skinned mesh with Draco's own encoder. */
#ifndef TESTS_UNIT_IMPORT_DRACO_ENCODER_H
#define TESTS_UNIT_IMPORT_DRACO_ENCODER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The attributes have the unique ids 10, 11 and 12, in this order. */
typedef struct draco_vertex {
    float position[3];
    uint8_t joints[4];
    uint8_t weights[4];
} draco_vertex;

typedef struct draco_input {
    const draco_vertex *vertices;
    uint32_t vertex_count;
    const uint32_t *indices;
    uint32_t triangle_count;
    bool keeps_order; /* the sequential method, which morph targets need; otherwise Edgebreaker */
    bool has_metadata;
} draco_input;

/* Gives the stream's size, or 0. */
size_t draco_encode(draco_input input, uint8_t *stream, size_t capacity_bytes);

#ifdef __cplusplus
}
#endif

#endif
