/* The character that both libraries are measured on, in plain arrays that belong to neither: the
 * baked skeleton, palette and mesh, with the sources' own keys. */
#ifndef TESTS_BENCH_OZZ_SUBJECT_H
#define TESTS_BENCH_OZZ_SUBJECT_H

#include <marrow/asset.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct subject_clip {
    uint32_t frame_count;
    double *frame_seconds;
    mw_transform *keys; /* for each frame, one for each joint */
} subject_clip;

typedef struct subject_binding {
    uint32_t joint;
    mw_matrix inverse_bind;
} subject_binding;

typedef struct subject_vertex {
    uint32_t baked_index;
    float position[3];
    float normal[3];
    uint32_t influence_count; /* none has a weight of zero */
    uint16_t *bindings;
    float *weights;
} subject_vertex;

typedef struct subject {
    mw_transform *rest;        /* per joint of the asset */
    double *rest_scales;       /* how much each joint's space is magnified in the model's */
    subject_clip *clips;       /* per clip of the asset */
    subject_binding *bindings; /* per palette entry */
    uint32_t vertex_count;     /* those that a triangle of LOD 0 uses: no padding */
    subject_vertex *vertices;
    size_t clip_bytes; /* in the baked file: records, base poses, tracks and keys */
    struct arena *memory;
} subject;

/* `paths` are the files that `asset` was baked from, the model first. A failure is printed. Call
 * subject_free in either case. */
bool subject_load(const mw_asset *asset, const char *const *paths, uint32_t path_count,
                  subject *result);
void subject_free(subject *loaded);

#ifdef __cplusplus
}
#endif

#endif
