/* The images that materials name or embed. */
#include "tools/import/assimp/materials.h"

#include <stdlib.h>
#include <string.h>

static const char *file_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}

/* A material names an embedded texture as "*index", or by its file's name. */
static const struct aiTexture *find_embedded(const struct aiScene *from, const char *path) {
    if (*path == '*') {
        unsigned long index = strtoul(path + 1, NULL, 10);
        return index < from->mNumTextures ? from->mTextures[index] : NULL;
    }
    for (uint32_t i = 0; i < from->mNumTextures; i++)
        if (!strcmp(from->mTextures[i]->mFilename.data, path))
            return from->mTextures[i];
    for (uint32_t i = 0; i < from->mNumTextures; i++)
        if (!strcmp(file_name(from->mTextures[i]->mFilename.data), file_name(path)))
            return from->mTextures[i];
    return NULL;
}

/* Bare texels become a TGA file, which is a header before the same bytes. */
static void embed_image(scene_texture *texture, const struct aiTexture *image, arena *memory) {
    const uint8_t header[18] = {[2] = 2,
                                [12] = (uint8_t)image->mWidth,
                                [13] = (uint8_t)(image->mWidth >> 8),
                                [14] = (uint8_t)image->mHeight,
                                [15] = (uint8_t)(image->mHeight >> 8),
                                [16] = 32,
                                [17] = 0x28};
    size_t header_bytes = image->mHeight ? sizeof header : 0;
    size_t data_bytes = image->mHeight ? (size_t)image->mWidth * image->mHeight * 4 : image->mWidth;
    uint8_t *bytes = ARENA_NEW(memory, uint8_t, header_bytes + data_bytes);
    memcpy(bytes, header, header_bytes);
    memcpy(bytes + header_bytes, image->pcData, data_bytes);
    texture->bytes = bytes;
    texture->size_bytes = header_bytes + data_bytes;
}

uint32_t assimp_find_texture(assimp_import *import, const char *path) {
    scene *result = import->result;
    const struct aiTexture *image = find_embedded(import->from, path);
    if (image && *path == '*')
        path = arena_format(&import->scratch, "%s%s%s.%s", file_name(image->mFilename.data),
                            image->mFilename.length ? "_" : "image_", path + 1,
                            image->mHeight ? "tga" : image->achFormatHint);
    for (uint32_t i = 0; i < result->texture_count; i++)
        if (!strcmp(result->textures[i].path, path))
            return i;
    scene_texture *texture = ARENA_PUSH(&result->memory, result->textures, result->texture_count);
    texture->path = arena_format(&result->memory, "%s", path);
    if (image && image->pcData)
        embed_image(texture, image, &result->memory);
    return result->texture_count - 1;
}
