#include "renderer.h"

#include "fail.h"
#include "shaders.h"

#define HILL_CELLS 128 /* along each side of hills.vert's grid */

/* Mirrors `Frame` in common.glsl. */
typedef struct frame_uniforms {
    mat4s view_projection;
    mat4s inverse_view_projection;
    vec3s eye;
    float floor_radius;
    vec3s sun;
    float ring_radius;
    vec2s ring_center;
    vec2s screen_pixels;
    float hill_meters;
} frame_uniforms;

renderer *renderer_create(const character *model, const char *asset_path) {
    renderer *painter = allocate(1, sizeof *painter);
    surface_init(&painter->look, model->asset, asset_path);
    cpu_method_init(&painter->cpu, &painter->look);
    gpu_method_init(&painter->gpu, &painter->look, model->gpu);
    painter->scenery_program = gl_build_program("", scenery_vert, scenery_frag);
    painter->hills_depth_program = gl_build_program("", hills_vert, depth_frag);
    painter->hills_program = gl_build_program("", hills_vert, scenery_frag);
    glUniform1i(glGetUniformLocation(painter->hills_program, "is_hills"), 1);
    glGenRenderbuffers(1, &painter->shadow_depth);
    painter->shadow_texture = gl_make_texture(UNIT_SHADOWS, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &painter->shadow_framebuffer);
    glGenBuffers(1, &painter->frame_uniforms);
    return painter;
}

void renderer_destroy(renderer *painter) {
    gpu_method_free(&painter->gpu);
    cpu_method_free(&painter->cpu);
    surface_free(&painter->look);
    free(painter);
}

static void resize(renderer *painter, int width, int height) {
    painter->width = width;
    painter->height = height;
    gl_bind_texture(UNIT_SHADOWS, painter->shadow_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
    glBindFramebuffer(GL_FRAMEBUFFER, painter->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           painter->shadow_texture, 0);
    glBindRenderbuffer(GL_RENDERBUFFER, painter->shadow_depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                              painter->shadow_depth);
    glViewport(0, 0, width, height);
}

static void upload_uniforms(const renderer *painter, const world *stage) {
    const walkers *group = &stage->walkers;
    frame_uniforms frame = {.view_projection = stage->view.view_projection,
                            .inverse_view_projection = glms_mat4_inv(stage->view.view_projection),
                            .eye = stage->view.eye,
                            .floor_radius = group->floor_radius,
                            .sun = SUN_DIRECTION,
                            .screen_pixels = {{(float)painter->width, (float)painter->height}},
                            .hill_meters = stage->extras.hill_meters};
    if (group->selected != MW_NONE) {
        frame.ring_radius = 1.5f * group->radius;
        frame.ring_center = group->all[group->selected].position;
    }
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, painter->frame_uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof frame, &frame, GL_STREAM_DRAW);
}

static size_t upload_figures(renderer *painter, const world *stage) {
    if (painter->generation != stage->generation) {
        cpu_method_forget(&painter->cpu);
        gpu_method_forget(&painter->gpu);
    }
    painter->generation = stage->generation;
    if (stage->settings.method == METHOD_GPU)
        return gpu_method_upload(&painter->gpu, stage);
    return cpu_method_upload(&painter->cpu, stage->figures, stage->figure_count);
}

static uint32_t draw_figures(const renderer *painter, const world *stage, pass which) {
    if (stage->settings.method == METHOD_GPU)
        return gpu_method_draw(&painter->gpu, which);
    return cpu_method_draw(&painter->cpu, stage->figures, stage->figure_count, which);
}

/* Leaves the depth test on, if there are any. */
static void draw_hills(GLuint program, const world *stage) {
    if (stage->extras.hill_meters == 0)
        return;
    glEnable(GL_DEPTH_TEST);
    glUseProgram(program);
    glBindVertexArray(0);
    glDrawArrays(GL_TRIANGLES, 0, 6 * HILL_CELLS * HILL_CELLS);
}

void renderer_draw(renderer *painter, const world *stage, int width, int height) {
    if (width != painter->width || height != painter->height)
        resize(painter, width, height);
    upload_uniforms(painter, stage);
    painter->uploaded_bytes = upload_figures(painter, stage);

    /* Where shadows overlap, the darkest wins. */
    glBindFramebuffer(GL_FRAMEBUFFER, painter->shadow_framebuffer);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_hills(painter->hills_depth_program, stage);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    painter->draw_count = draw_figures(painter, stage, PASS_SHADOW);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(painter->scenery_program);
    glBindVertexArray(0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    draw_hills(painter->hills_program, stage);

    /* No face is culled, since hair and cloth are often single sheets. */
    glEnable(GL_DEPTH_TEST);
    painter->draw_count += draw_figures(painter, stage, PASS_LIT);
    glDisable(GL_DEPTH_TEST);

    GLenum problem = glGetError();
    if (problem != GL_NO_ERROR)
        fail("OpenGL reports error 0x%x; try fewer models or a smaller window", problem);
}
