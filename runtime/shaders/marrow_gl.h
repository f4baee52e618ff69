/* Draws a crowd of one asset with OpenGL ES 3.0, or OpenGL 3.3. Include it after your OpenGL
 * header, and call it with the context current. It is no part of the library: use it as it is, or
 * as the pattern for another API. It changes the bound program, vertex array and textures of units
 * 0 to 2.
 *
 * Your vertex shader is given marrow.glsl and `mw_vertex mw_skin_this()`. Your fragment shader is
 * given `vec4 mw_base_color(vec2 uv)`: the material's factor times its base colour map, linear. It
 * discards where that is below the cutoff. Other maps, vertex colours and blending are yours. */
#ifndef MARROW_GL_H
#define MARROW_GL_H

#ifndef MARROW_GPU_H /* with the two files, include marrow.h first */
#include <marrow/gpu.h>
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct mw_gl_options {
    uint32_t capacity;       /* the most characters in a frame; each has room for two poses */
    const char *marrow_glsl; /* the text of that file */
    const char *vertex_shader;
    const char *fragment_shader;
    /* Such as stbi_load_from_memory: rows from the top, for free(). NULL draws without images. */
    unsigned char *(*decode_image)(const unsigned char *file, int size_bytes, int *width,
                                   int *height, int *channels, int wanted_channels);
    const mw_gpu_asset_options *asset_options; /* may be NULL */
    const char *version;                       /* NULL: "#version 300 es" */
} mw_gl_options;

typedef struct mw_gl {
    GLuint program;    /* set your own uniforms on it */
    mw_gpu_asset *gpu; /* for the mw_gpu_instance_ functions */
    mw_gpu_batch *batch;
    void *memory[2];
    GLuint array;
    GLuint texels[2]; /* the asset's and the frame's */
    GLuint *indices;  /* for each LOD */
    GLuint *images;   /* for each of the asset's textures; 0 unless it is a base colour */
} mw_gl;

static inline mw_status mw_gl_fail(mw_error *error, mw_status status, const char *what,
                                   const char *detail) {
    if (error) {
        error->status = status;
        snprintf(error->message, sizeof error->message, "%.90s%.160s", what, detail);
    }
    return status;
}

static inline mw_status mw_gl_add_shader(mw_gl *gl, GLenum stage, const mw_gl_options *options,
                                         mw_error *error) {
    static const char vertex[] =
        "\nuniform uint mw_first_instance;\n"
        "mw_vertex mw_skin_this() {\n"
        "    return mw_skin(mw_first_instance + uint(gl_InstanceID), uint(gl_VertexID));\n"
        "}\n#line 1\n";
    static const char fragment[] =
        "uniform sampler2D mw_map;\nuniform mat2x3 mw_map_transform;\n"
        "uniform vec4 mw_factor;\nuniform float mw_cutoff;\nuniform bool mw_has_map;\n"
        "vec4 mw_base_color(vec2 uv) {\n"
        "    vec4 color = mw_factor;\n"
        "    if (mw_has_map) color *= texture(mw_map, vec3(uv, 1.0) * mw_map_transform);\n"
        "    if (color.a < mw_cutoff) discard;\n"
        "    return color;\n"
        "}\n#line 1\n";
    bool is_vertex = stage == GL_VERTEX_SHADER;
    const char *sources[] = {options->version ? options->version : "#version 300 es",
                             "\nprecision highp float;\n", is_vertex ? options->marrow_glsl : "",
                             is_vertex ? vertex : fragment,
                             is_vertex ? options->vertex_shader : options->fragment_shader};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, sizeof sources / sizeof *sources, sources, NULL);
    glCompileShader(shader);
    GLint is_compiled = GL_FALSE;
    char log[256] = "is a context current?";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(gl->program, shader);
    glDeleteShader(shader);
    if (is_compiled)
        return MW_OK;
    return mw_gl_fail(error, MW_ERROR_ARGUMENT,
                      is_vertex ? "the vertex shader fails: " : "the fragment shader fails: ", log);
}

static inline mw_status mw_gl_make_program(mw_gl *gl, const mw_gl_options *options,
                                           mw_error *error) {
    gl->program = glCreateProgram();
    mw_status status = mw_gl_add_shader(gl, GL_VERTEX_SHADER, options, error);
    if (status == MW_OK)
        status = mw_gl_add_shader(gl, GL_FRAGMENT_SHADER, options, error);
    if (status != MW_OK)
        return status;
    GLint is_linked = GL_FALSE;
    char log[256] = "";
    glLinkProgram(gl->program);
    glGetProgramiv(gl->program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(gl->program, sizeof log, NULL, log);
    if (!is_linked)
        return mw_gl_fail(error, MW_ERROR_ARGUMENT, "the shaders do not link: ", log);
    glUseProgram(gl->program);
    glUniform1i(glGetUniformLocation(gl->program, "mw_asset_texels"), 1);
    glUniform1i(glGetUniformLocation(gl->program, "mw_frame_texels"), 2);
    return MW_OK;
}

/* Makes a texture for a list of texels, and leaves it bound. `texels` may be NULL. */
static inline GLuint mw_gl_make_texels(const mw_texel *texels, uint32_t row_count) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, MW_GPU_ROW_TEXELS, (GLsizei)row_count, 0,
                 GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels);
    return texture;
}

/* Adds a frame's rows to the bound texture. */
static inline void mw_gl_upload_frame(const mw_gpu_frame *frame) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)frame->first_row, MW_GPU_ROW_TEXELS,
                    (GLsizei)frame->row_count, GL_RGBA_INTEGER, GL_UNSIGNED_INT, frame->texels);
}

static inline mw_status mw_gl_make_lists(mw_gl *gl, const mw_asset *asset,
                                         const mw_gl_options *options, mw_error *error) {
    GLint most_rows = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most_rows);
    mw_gpu_batch_options batch = {
        sizeof batch, options->capacity, &asset, 1, 0, (uint32_t)most_rows, 0};
    size_t asset_bytes = mw_gpu_asset_size_bytes(asset, options->asset_options);
    size_t batch_bytes = mw_gpu_batch_size_bytes(&batch);
    gl->memory[0] = malloc(asset_bytes + 1);
    gl->memory[1] = malloc(batch_bytes + 1);
    if (!gl->memory[0] || !gl->memory[1])
        return mw_gl_fail(error, MW_ERROR_MEMORY, "out of memory", "");
    mw_status status = mw_gpu_asset_init(asset, options->asset_options, gl->memory[0], asset_bytes,
                                         &gl->gpu, error);
    if (status == MW_OK)
        status = mw_gpu_batch_init(&batch, gl->memory[1], batch_bytes, &gl->batch, error);
    if (status != MW_OK)
        return status;
    if (gl->gpu->row_count > (uint32_t)most_rows)
        return mw_gl_fail(error, MW_ERROR_LIMIT, "the asset outgrows the driver's textures; ",
                          "choose fewer clips or a lower frames_per_second");
    glActiveTexture(GL_TEXTURE0);
    gl->texels[0] = mw_gl_make_texels(gl->gpu->texels, gl->gpu->row_count);
    gl->texels[1] = mw_gl_make_texels(NULL, mw_gpu_batch_count_rows(gl->batch));
    return MW_OK;
}

static inline mw_status mw_gl_load_image(mw_gl *gl, uint32_t index, const mw_gl_options *options,
                                         mw_error *error) {
    const mw_texture_info *texture = mw_asset_get_texture(gl->gpu->asset, index);
    if (gl->images[index])
        return MW_OK;
    if (!texture->image)
        return mw_gl_fail(error, MW_ERROR_ARGUMENT, "bake with --textures embed, for ",
                          texture->path);
    int width = 0;
    int height = 0;
    int channels = 0;
    unsigned char *pixels =
        options->decode_image((const unsigned char *)texture->image, (int)texture->image_bytes,
                              &width, &height, &channels, 4);
    if (!pixels)
        return mw_gl_fail(error, MW_ERROR_UNSUPPORTED, "cannot decode ", texture->path);
    glGenTextures(1, &gl->images[index]);
    glBindTexture(GL_TEXTURE_2D, gl->images[index]);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4); /* smaller ones mix up an atlas */
    glGenerateMipmap(GL_TEXTURE_2D);
    free(pixels);
    return MW_OK;
}

static inline mw_status mw_gl_load_material(mw_gl *gl, const mw_material_info *material,
                                            const mw_gl_options *options, mw_error *error) {
    if (material->textures[MW_MAP_BASE_COLOR] == MW_NONE || !options->decode_image)
        return MW_OK;
    uint32_t uv_set = material->uses[MW_MAP_BASE_COLOR].uv_set;
    if (uv_set == (options->asset_options ? options->asset_options->uv_set : 0))
        return mw_gl_load_image(gl, material->textures[MW_MAP_BASE_COLOR], options, error);
    char cause[90];
    snprintf(cause, sizeof cause, "give asset_options a uv_set of %u, for the base colour of ",
             (unsigned)uv_set);
    return mw_gl_fail(error, MW_ERROR_MISMATCH, cause, material->name);
}

static inline mw_status mw_gl_load_surfaces(mw_gl *gl, const mw_gl_options *options,
                                            mw_error *error) {
    const mw_asset *asset = gl->gpu->asset;
    const mw_asset_info *info = mw_asset_get_info(asset);
    gl->indices = (GLuint *)calloc((size_t)info->lod_count + info->texture_count, sizeof(GLuint));
    if (!gl->indices)
        return mw_gl_fail(error, MW_ERROR_MEMORY, "out of memory", "");
    gl->images = gl->indices + info->lod_count;
    glGenVertexArrays(1, &gl->array);
    glBindVertexArray(gl->array);
    glGenBuffers((GLsizei)info->lod_count, gl->indices);
    for (uint32_t i = 0; i < info->lod_count; i++) {
        const mw_lod_info *lod = mw_asset_get_lod(asset, i);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->indices[i]);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)lod->index_count * lod->index_size_bytes,
                     lod->indices, GL_STATIC_DRAW);
    }
    mw_status status = MW_OK;
    for (uint32_t i = 0; status == MW_OK && i < info->material_count; i++)
        status = mw_gl_load_material(gl, mw_asset_get_material(asset, i), options, error);
    return status;
}

/* Call it before closing the asset. It leaves `gl` zeroed. */
static inline void mw_gl_destroy(mw_gl *gl) {
    if (gl->indices) {
        glDeleteBuffers((GLsizei)mw_asset_get_info(gl->gpu->asset)->lod_count, gl->indices);
        glDeleteTextures((GLsizei)mw_asset_get_info(gl->gpu->asset)->texture_count, gl->images);
    }
    glDeleteTextures(2, gl->texels);
    glDeleteVertexArrays(1, &gl->array);
    glDeleteProgram(gl->program);
    free(gl->indices);
    free(gl->memory[0]);
    free(gl->memory[1]);
    memset(gl, 0, sizeof *gl);
}

/* A failure leaves nothing behind. */
static inline mw_status mw_gl_create(const mw_asset *asset, const mw_gl_options *options, mw_gl *gl,
                                     mw_error *error) {
    memset(gl, 0, sizeof *gl);
    if (!options || !options->marrow_glsl || !options->vertex_shader || !options->fragment_shader)
        return mw_gl_fail(error, MW_ERROR_ARGUMENT, "a shader's text is NULL; ",
                          "was marrow.glsl found?");
    mw_status status = mw_gl_make_program(gl, options, error);
    if (status == MW_OK)
        status = mw_gl_make_lists(gl, asset, options, error);
    if (status == MW_OK)
        status = mw_gl_load_surfaces(gl, options, error);
    if (status != MW_OK)
        mw_gl_destroy(gl);
    return status;
}

static inline void mw_gl_use_material(const mw_gl *gl, const mw_material_info *material) {
    static const GLfloat white[4] = {1, 1, 1, 1};
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    uint32_t texture = material ? material->textures[MW_MAP_BASE_COLOR] : MW_NONE;
    GLuint image = texture == MW_NONE ? 0 : gl->images[texture];
    glUniform4fv(glGetUniformLocation(gl->program, "mw_factor"), 1,
                 material ? material->base_color : white);
    glUniform1f(glGetUniformLocation(gl->program, "mw_cutoff"),
                material ? material->alpha_cutoff : 0);
    glUniform1i(glGetUniformLocation(gl->program, "mw_has_map"), image != 0);
    if (!image)
        return;
    mw_map_use use = material->uses[MW_MAP_BASE_COLOR];
    if (!(mw_asset_get_info(gl->gpu->asset)->flags & MW_ASSET_UV_FROM_TOP))
        for (int i = 0; i < 3; i++) /* the image's top row is at v = 0 */
            use.transform[1][i] = (i == 2 ? 1.0f : 0.0f) - use.transform[1][i];
    glUniformMatrix2x3fv(glGetUniformLocation(gl->program, "mw_map_transform"), 1, GL_FALSE,
                         use.transform[0]);
    glBindTexture(GL_TEXTURE_2D, image);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[use.wraps[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[use.wraps[1]]);
}

/* Packs, uploads and draws a frame. The arguments are mw_gpu_batch_pack's. */
static inline mw_status mw_gl_draw(mw_gl *gl, const mw_gpu_item *items, uint32_t count,
                                   double now_seconds, mw_error *error) {
    const mw_gpu_frame *frame = NULL;
    mw_status status = mw_gpu_batch_pack(gl->batch, items, count, now_seconds, &frame, error);
    if (status != MW_OK)
        return status;
    for (GLuint i = 0; i < 2; i++) {
        glActiveTexture(GL_TEXTURE1 + i);
        glBindTexture(GL_TEXTURE_2D, gl->texels[i]);
    }
    mw_gl_upload_frame(frame);
    glActiveTexture(GL_TEXTURE0);
    glUseProgram(gl->program);
    glBindVertexArray(gl->array);
    for (uint32_t i = 0; i < frame->draw_count; i++) {
        const mw_gpu_draw *draw = &frame->draws[i];
        size_t index_bytes = mw_asset_get_lod(gl->gpu->asset, draw->lod)->index_size_bytes;
        size_t first_byte = draw->first_index * index_bytes;
        const void *offset = NULL;
        memcpy(&offset, &first_byte, sizeof offset);
        mw_gl_use_material(gl, mw_asset_get_material(gl->gpu->asset, draw->material));
        glUniform1ui(glGetUniformLocation(gl->program, "mw_first_instance"), draw->first_instance);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->indices[draw->lod]);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)draw->index_count,
                                index_bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT, offset,
                                (GLsizei)draw->instance_count);
    }
    return MW_OK;
}

#endif
