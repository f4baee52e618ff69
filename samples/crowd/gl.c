#include "gl.h"

#include "fail.h"
#include "shaders.h"

#include <string.h>

static void attach(GLuint program, GLenum stage, const char *first, const char *second) {
    const char *sources[] = {common_glsl, first, second};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, sources, NULL);
    glCompileShader(shader);
    GLint is_compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (!is_compiled) {
        char log[2048] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fail("the driver cannot compile a shader:\n%s", log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint gl_build_program(const char *skinning, const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, skinning, vertex);
    attach(program, GL_FRAGMENT_SHADER, "", fragment);
    glLinkProgram(program);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[2048] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fail("the driver cannot link a shader:\n%s", log);
    }
    static const char *const samplers[UNIT_COUNT] = {"base_color_map", "shadows", "mw_asset_texels",
                                                     "mw_frame_texels"};
    glUseProgram(program);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    return program;
}

GLuint gl_make_buffer(GLenum target, const void *data, size_t size_bytes) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size_bytes, data, GL_STATIC_DRAW);
    return buffer;
}

GLuint gl_make_texture(texture_unit unit, GLint filter) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    gl_bind_texture(unit, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    return texture;
}

void gl_bind_texture(texture_unit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

void gl_set_floats(GLuint location, int count, size_t stride_bytes, size_t offset_bytes) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, GL_FLOAT, GL_FALSE, (GLsizei)stride_bytes,
                          gl_offset(offset_bytes));
}

const void *gl_offset(size_t bytes) {
    const void *pointer = NULL;
    memcpy(&pointer, &bytes, sizeof pointer);
    return pointer;
}
