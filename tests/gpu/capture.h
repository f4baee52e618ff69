/* Runs a vertex shader on the current context, and reads back what it computed. */
#ifndef TESTS_GPU_CAPTURE_H
#define TESTS_GPU_CAPTURE_H

#include <marrow/gpu.h>

typedef struct shaded {
    float position[3];
    float u;
    float normal[3];
    float v;
    float tangent[4];
    float color[3];
    float user;
} shaded;

typedef enum capture_mode {
    CAPTURE_DRAW,
    CAPTURE_INSTANCE, /* which is the first texels of the frame's list */
    CAPTURE_PACKED    /* the frame's list is the vertices */
} capture_mode;

/* Mirrors `Job` in capture.vert. */
typedef struct capture_job {
    uint32_t mode;
    uint32_t first_instance;
    uint32_t lod;
    uint32_t clock;
    mw_packing packing;
} capture_job;

/* `path` is a whole shader, or NULL for capture.vert as OpenGL ES 3.0 with those `defines`. */
void capture_use_shader(const char *path, const char *defines);

/* Each fills both a texture and a buffer, for whichever the shader reads. */
void capture_set_asset(const mw_gpu_asset *gpu);
void capture_add_rows(const mw_texel *texels, uint32_t first_row, uint32_t row_count);

/* The vertices of one instance after another, until the next call. */
const shaded *capture_run(capture_job job, uint32_t vertex_count, uint32_t instance_count);

#endif
