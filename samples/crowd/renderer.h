/* Draws a world: the shadows into a mask, then the sky and the ground, then the characters. */
#ifndef CROWD_RENDERER_H
#define CROWD_RENDERER_H

#include "cpu_method.h"
#include "gpu_method.h"

typedef struct renderer {
    surface look;
    cpu_method cpu;
    gpu_method gpu;
    uint32_t generation; /* of the crowd that it drew last */

    GLuint frame_uniforms;
    GLuint scenery_program;
    GLuint hills_program;
    GLuint hills_depth_program;
    GLuint shadow_depth; /* with hills, which hide shadows */
    GLuint shadow_texture;
    GLuint shadow_framebuffer;
    int width;
    int height;

    /* On the latest frame. */
    size_t uploaded_bytes;
    uint32_t draw_count; /* of characters, in both passes */
} renderer;

renderer *renderer_create(const character *model, const char *asset_path);
void renderer_destroy(renderer *painter);

void renderer_draw(renderer *painter, const world *stage, int width, int height);

#endif
