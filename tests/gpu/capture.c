#include "tests/gpu/capture.h"

#include "tests/support/test.h"

#include <GLES3/gl31.h>
#include <SDL.h>
#include <marrow_gl.h>

#define MOST_ROWS 64
#define MOST_SHADED 16384
#define ROW_BYTES ((GLsizeiptr)sizeof(mw_texel[MW_GPU_ROW_TEXELS]))

static char *load(const char *path) {
    char *text = SDL_LoadFile(path, NULL);
    require(text, "cannot read %s", path);
    return text;
}

static void attach(GLuint program, GLenum stage, const char *const *sources, int count) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, sources, NULL);
    glCompileShader(shader);
    char log[2048] = "";
    GLint is_compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    require(is_compiled, "%s", log);
    glAttachShader(program, shader);
}

static void bind_buffer(GLenum target, GLuint binding, GLsizeiptr size_bytes) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(target, binding, buffer);
    glBufferData(target, size_bytes, NULL, GL_DYNAMIC_DRAW);
}

static void make_storage(void) {
    for (GLuint list = 0; list < 2; list++) {
        glActiveTexture(GL_TEXTURE0 + list);
        mw_gl_make_texels(NULL, MOST_ROWS);
        bind_buffer(GL_SHADER_STORAGE_BUFFER, list, MOST_ROWS * ROW_BYTES);
    }
    bind_buffer(GL_UNIFORM_BUFFER, 2, sizeof(capture_job));
    bind_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof(shaded[MOST_SHADED]));
    glEnable(GL_RASTERIZER_DISCARD);
}

/* A translation may rename the samplers, but keeps their names within the new ones. */
static void assign_units(GLuint program) {
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        char name[256];
        GLint size;
        GLenum type;
        glGetActiveUniform(program, i, sizeof name, NULL, &size, &type, name);
        if (type == GL_UNSIGNED_INT_SAMPLER_2D)
            glUniform1i(glGetUniformLocation(program, name), strstr(name, "mw_frame") != NULL);
    }
    glUniformBlockBinding(program, 0, 2);
}

void capture_use_shader(const char *path, const char *defines) {
    static const char *const outputs[] = {"first", "second", "third", "fourth"};
    if (!glIsEnabled(GL_RASTERIZER_DISCARD))
        make_storage();
    char *library = load(SOURCE_ROOT "/runtime/shaders/marrow.glsl");
    char *shader = load(path ? path : SOURCE_ROOT "/tests/gpu/capture.vert");
    const char *vertex[] = {"#version 300 es\n", defines, library, shader};
    const char *fragment[] = {path ? "#version 310 es\n" : vertex[0], "void main() {}"};
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, path ? vertex + 3 : vertex, path ? 1 : 4);
    attach(program, GL_FRAGMENT_SHADER, fragment, 2);
    SDL_free(library);
    SDL_free(shader);
    glTransformFeedbackVaryings(program, 4, outputs, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    require(glGetError() == GL_NO_ERROR, "the shader does not link");
    assign_units(program);
}

static void upload(GLuint list, const mw_texel *texels, uint32_t first_row, uint32_t row_count) {
    require(first_row + row_count <= MOST_ROWS, "the test has too many rows");
    glActiveTexture(GL_TEXTURE0 + list);
    mw_gl_upload_frame(&(mw_gpu_frame){texels, first_row, .row_count = row_count});
    GLint buffer = 0;
    glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, list, &buffer);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
    glBufferSubData(GL_SHADER_STORAGE_BUFFER, first_row * ROW_BYTES, row_count * ROW_BYTES, texels);
}

void capture_set_asset(const mw_gpu_asset *gpu) {
    upload(0, gpu->texels, 0, gpu->row_count);
}

void capture_add_rows(const mw_texel *texels, uint32_t first_row, uint32_t row_count) {
    upload(1, texels, first_row, row_count);
}

const shaded *capture_run(capture_job job, uint32_t vertex_count, uint32_t instance_count) {
    static shaded results[MOST_SHADED];
    size_t size_bytes = sizeof(shaded) * vertex_count * instance_count;
    require(size_bytes <= sizeof results, "the test has too many vertices");
    glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof job, &job);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArraysInstanced(GL_POINTS, 0, (GLsizei)vertex_count, (GLsizei)instance_count);
    glEndTransformFeedback();
    const void *mapped =
        glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, (GLsizeiptr)size_bytes, GL_MAP_READ_BIT);
    require(mapped && glGetError() == GL_NO_ERROR, "transform feedback failed");
    memcpy(results, mapped, size_bytes);
    glUnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
    return results;
}
