/* The crowd stops at the palette, and marrow.glsl skins. All the characters of one LOD are drawn at
 * once, whether the crowd posed them or they play clips on the GPU. */
#ifndef CROWD_GPU_METHOD_H
#define CROWD_GPU_METHOD_H

#include "surface.h"
#include "world.h"

typedef struct gpu_method {
    const surface *look;
    shading shadings[PASS_COUNT];
    GLuint *arrays; /* for each LOD */
    GLuint asset_texels;
    GLuint frame_texels;

    /* NULL until a world is uploaded. */
    void *batch_memory;
    mw_gpu_batch *batch;
    mw_gpu_item *items;
    const mw_gpu_frame *frame;
} gpu_method;

void gpu_method_init(gpu_method *gpu, const surface *look, const mw_gpu_asset *packed);
void gpu_method_free(gpu_method *gpu);

/* Drops the poses. Call it when figures start to come from another crowd. */
void gpu_method_forget(gpu_method *gpu);

/* Uploads the figures and their new poses, and returns their size in bytes. */
size_t gpu_method_upload(gpu_method *gpu, const world *stage);

/* Returns the number of draw calls. */
uint32_t gpu_method_draw(const gpu_method *gpu, pass which);

#endif
