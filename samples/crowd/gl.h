/* OpenGL chores that several files share. Every GL object lives until the context goes. */
#ifndef CROWD_GL_H
#define CROWD_GL_H

#include <GLES3/gl3.h>
#include <stddef.h>

/* Each sampler of the shaders has a texture unit to itself. */
typedef enum texture_unit {
    UNIT_BASE_COLOR,
    UNIT_SHADOWS,
    UNIT_ASSET_TEXELS,
    UNIT_FRAME_TEXELS,
    UNIT_COUNT
} texture_unit;

/* Both stages get common.glsl first. `skinning` goes before the vertex stage, and may be "". */
GLuint gl_build_program(const char *skinning, const char *vertex, const char *fragment);

/* Makes a buffer and leaves it bound. */
GLuint gl_make_buffer(GLenum target, const void *data, size_t size_bytes);

/* Makes a texture and leaves it bound. */
GLuint gl_make_texture(texture_unit unit, GLint filter);
void gl_bind_texture(texture_unit unit, GLuint texture);

/* Feeds an attribute with floats from the bound array buffer. */
void gl_set_floats(GLuint location, int count, size_t stride_bytes, size_t offset_bytes);

/* OpenGL takes an offset into a buffer as a pointer. */
const void *gl_offset(size_t bytes);

#endif
