#include "surface.h"

#include "fail.h"
#include "shaders.h"

#include <SDL.h>
#include <stb_image.h>

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static uint8_t *load_image(const mw_texture_info *texture, const char *asset_path, int size[2]) {
    if (texture->image)
        return stbi_load_from_memory(texture->image, (int)texture->image_bytes, &size[0], &size[1],
                                     NULL, 4);
    /* An export's folders are often those of the artist's machine, so try without them too. */
    const char *names[] = {texture->path, file_name(texture->path)};
    int folder_length = (int)(file_name(asset_path) - asset_path);
    uint8_t *pixels = NULL;
    for (int i = 0; i < 2 && !pixels; i++) {
        char path[4096];
        SDL_snprintf(path, sizeof path, "%.*s%s", folder_length, asset_path, names[i]);
        pixels = stbi_load(path, &size[0], &size[1], NULL, 4);
    }
    return pixels;
}

static GLuint load_map(const mw_texture_info *texture, const char *asset_path) {
    int size[2];
    uint8_t *pixels = load_image(texture, asset_path, size);
    if (!pixels) {
        note("drawing without the texture '%s' (%s); embed it, or put it beside the baked file",
             texture->path, stbi_failure_reason());
        return 0;
    }
    GLuint map = gl_make_texture(UNIT_BASE_COLOR, GL_LINEAR_MIPMAP_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, size[0], size[1], 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4); /* smaller ones mix up an atlas */
    glGenerateMipmap(GL_TEXTURE_2D);
    stbi_image_free(pixels);
    return map;
}

static uint32_t base_texture(const mw_asset *asset, uint32_t material) {
    return mw_asset_get_material(asset, material)->textures[MW_MAP_BASE_COLOR];
}

void surface_init(surface *look, const mw_asset *asset, const char *asset_path) {
    uint32_t material_count = mw_asset_get_info(asset)->material_count;
    *look = (surface){asset, allocate(material_count, sizeof *look->maps),
                      allocate(mw_asset_get_info(asset)->lod_count, sizeof *look->uvs)};
    /* OpenGL puts the first row that it is given at v = 0. */
    stbi_set_flip_vertically_on_load(!(mw_asset_get_info(asset)->flags & MW_ASSET_UV_FROM_TOP));
    for (uint32_t i = 0; i < material_count; i++) {
        uint32_t texture = base_texture(asset, i);
        uint32_t first_user = 0;
        while (base_texture(asset, first_user) != texture)
            first_user++;
        if (first_user < i)
            look->maps[i] = look->maps[first_user];
        else if (texture != MW_NONE)
            look->maps[i] = load_map(mw_asset_get_texture(asset, texture), asset_path);
    }
}

void surface_free(surface *look) {
    free(look->maps);
    free(look->uvs);
}

shading shading_build(const char *skinning, pass which) {
    GLuint program = gl_build_program(skinning, character_vert,
                                      which == PASS_SHADOW ? shadow_frag : character_frag);
    glUniform1i(glGetUniformLocation(program, "casts_shadow"), which == PASS_SHADOW);
    return (shading){program,
                     glGetUniformLocation(program, "base_color"),
                     glGetUniformLocation(program, "has_map"),
                     glGetUniformLocation(program, "uv_transform"),
                     glGetUniformLocation(program, "paint_shares"),
                     glGetUniformLocation(program, "alpha_cutoff"),
                     glGetUniformLocation(program, "first_instance")};
}

static void add_colors(const surface *look, uint32_t lod) {
    size_t vertex_count = mw_asset_get_lod(look->asset, lod)->vertex_count;
    size_t size_bytes = vertex_count * sizeof(float[4]);
    mw_stream stream = {.data = allocate(size_bytes, 1), .size_bytes = size_bytes};
    CHECK(mw_asset_unpack(look->asset, lod, MW_ATTRIBUTE_COLOR, 0, &stream, &error));
    gl_make_buffer(GL_ARRAY_BUFFER, stream.data, size_bytes);
    gl_set_floats(ATTRIBUTE_COLOR, 4, 0, 0);
    free(stream.data);
}

static size_t uv_set_bytes(const surface *look, uint32_t lod) {
    return mw_asset_get_lod(look->asset, lod)->vertex_count * sizeof(float[2]);
}

static GLuint upload_uvs(const surface *look, uint32_t lod) {
    uint32_t set_count = mw_asset_get_info(look->asset)->uv_set_count;
    size_t set_bytes = uv_set_bytes(look, lod);
    char *sets = allocate(set_count, set_bytes);
    for (uint32_t set = 0; set < set_count; set++) {
        mw_stream stream = {.data = sets + set * set_bytes, .size_bytes = set_bytes};
        CHECK(mw_asset_unpack(look->asset, lod, MW_ATTRIBUTE_UV, set, &stream, &error));
    }
    GLuint buffer = gl_make_buffer(GL_ARRAY_BUFFER, sets, set_count * set_bytes);
    free(sets);
    return buffer;
}

static GLuint make_array(const surface *look, uint32_t lod) {
    const mw_asset_info *info = mw_asset_get_info(look->asset);
    const mw_lod_info *level = mw_asset_get_lod(look->asset, lod);
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    gl_make_buffer(GL_ELEMENT_ARRAY_BUFFER, level->indices,
                   (size_t)level->index_count * level->index_size_bytes);
    if (info->uv_set_count > 0 && !look->uvs[lod])
        look->uvs[lod] = upload_uvs(look, lod);
    if (info->color_set_count > 0)
        add_colors(look, lod);
    else
        glVertexAttrib4f(ATTRIBUTE_COLOR, 0.6f, 0.6f, 0.6f, 1); /* so that white shows its shape */
    return array;
}

GLuint *surface_make_arrays(const surface *look) {
    uint32_t lod_count = mw_asset_get_info(look->asset)->lod_count;
    GLuint *arrays = allocate(lod_count, sizeof *arrays);
    for (uint32_t lod = 0; lod < lod_count; lod++)
        arrays[lod] = make_array(look, lod);
    return arrays;
}

/* Blending would need the crowd sorted, so such a material is cut out as a mask is. */
static float cutoff_of(const mw_material_info *material) {
    if (!material)
        return 0;
    return material->alpha_mode == MW_ALPHA_BLEND ? 0.4f : material->alpha_cutoff;
}

/* Has the bound map read as the material says. */
static void place_map(const surface *look, const shading *with, uint32_t lod,
                      const mw_map_use *use) {
    static const GLint wraps[] = {[MW_MAP_WRAP_REPEAT] = GL_REPEAT,
                                  [MW_MAP_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [MW_MAP_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[use->wraps[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[use->wraps[1]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    use->flags & MW_MAP_USE_NEAREST ? GL_NEAREST : GL_LINEAR);
    glUniformMatrix2x3fv(with->uv_transform, 1, GL_FALSE, use->transform[0]);
    if (!look->uvs[lod])
        return;
    glBindBuffer(GL_ARRAY_BUFFER, look->uvs[lod]);
    gl_set_floats(ATTRIBUTE_UV, 2, 0, use->uv_set * uv_set_bytes(look, lod));
}

void surface_draw(const surface *look, const shading *with, uint32_t lod, uint32_t submesh_index,
                  uint32_t instance_count) {
    static const float clay[4] = {0.8f, 0.6f, 0.45f, 1};
    const mw_lod_info *level = mw_asset_get_lod(look->asset, lod);
    bool has_colors = mw_asset_get_info(look->asset)->color_set_count > 0;
    GLenum index_type = level->index_size_bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    const mw_submesh_info *submesh = mw_asset_get_submesh(look->asset, lod, submesh_index);
    const mw_material_info *material = mw_asset_get_material(look->asset, submesh->material);
    GLuint map = material ? look->maps[submesh->material] : 0;
    gl_bind_texture(UNIT_BASE_COLOR, map);
    glUniform1i(with->has_map, map != 0);
    if (map)
        place_map(look, with, lod, &material->uses[MW_MAP_BASE_COLOR]);
    uint32_t paint = material ? material->shading : MW_SHADING_VERTEX_COLOR;
    bool is_painted = paint & MW_SHADING_VERTEX_COLOR || (!map && !has_colors);
    glUniform2f(with->paint_shares, is_painted ? 1.0f : 0.0f,
                paint & MW_SHADING_VERTEX_ALPHA ? 1.0f : 0.0f);
    glUniform1f(with->alpha_cutoff, cutoff_of(material));
    glUniform4fv(with->base_color, 1, material ? material->base_color : clay);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)submesh->index_count, index_type,
                            gl_offset((size_t)submesh->first_index * level->index_size_bytes),
                            (GLsizei)instance_count);
}
