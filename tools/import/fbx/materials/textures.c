/* The image files that textures name or embed. */
#include "tools/import/fbx/materials/materials.h"

#define MAX_WRAPPERS 8

/* Textures and videos spell the absolute one differently. */
static const char *path_of(const fbx_object *object) {
    static const char *const names[] = {"RelativeFilename", "FileName", "Filename"};
    const char *path = "";
    for (size_t i = 0; !*path && i < COUNT_OF(names); i++)
        path = fbx_child_text(object->record, names[i]);
    return path;
}

/* Gives the number of bytes written. */
static size_t decode_base64(const char *text, uint8_t *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size_bytes = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit)
            continue;
        bits = (bits & 0xff) << 6 | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size_bytes++] = (uint8_t)(bits >> bit_count);
        }
    }
    return size_bytes;
}

/* The content may come in several pieces. */
static void embed(fbx_import *import, const fbx_object *video, scene_texture *texture) {
    const fbx_record *content = fbx_child(video->record, "Content");
    size_t room_bytes = 0;
    for (uint32_t i = 0; content && i < content->value_count; i++) {
        if (content->values[i].kind != FBX_TEXT && content->values[i].kind != FBX_BYTES)
            return;
        room_bytes += content->values[i].count;
    }
    if (!room_bytes)
        return;
    uint8_t *bytes = ARENA_NEW(&import->result->memory, uint8_t, room_bytes);
    for (uint32_t i = 0; i < content->value_count; i++) {
        const fbx_value *piece = &content->values[i];
        if (import->file.source->format == SOURCE_FBX_ASCII) {
            texture->size_bytes += decode_base64(piece->text, bytes + texture->size_bytes);
        } else {
            memcpy(bytes + texture->size_bytes, piece->text, piece->count);
            texture->size_bytes += piece->count;
        }
    }
    texture->bytes = texture->size_bytes ? bytes : NULL;
}

static uint32_t add_image(fbx_import *import, const char *path, const fbx_object *video) {
    scene *result = import->result;
    for (uint32_t i = 0; i < result->texture_count; i++)
        if (!strcmp(result->textures[i].path, path))
            return i;
    scene_texture texture = {.path = fbx_keep_text(import, path)};
    if (video)
        embed(import, video, &texture);
    /* An image that several videos name is embedded in only one of them. */
    for (uint32_t i = 0; !texture.bytes && i < import->objects.count; i++) {
        const fbx_object *other = &import->objects.all[i];
        if (fbx_is(other, "Video", NULL) && !strcmp(path_of(other), path))
            embed(import, other, &texture);
    }
    *ARENA_PUSH(&result->memory, result->textures, result->texture_count) = texture;
    return result->texture_count - 1;
}

/* A layered texture, or a node such as 3ds Max's Normal Bump, stands for the first inside it. */
uint32_t fbx_convert_texture(fbx_import *import, fbx_object *texture) {
    for (int depth = 0; texture && depth < MAX_WRAPPERS; depth++) {
        if (!fbx_is(texture, "Texture", NULL) && !fbx_is(texture, "LayeredTexture", NULL))
            break;
        const fbx_object *video = fbx_first_part(texture, "Video", NULL);
        const char *path = path_of(texture);
        if (!*path && video)
            path = path_of(video);
        if (*path && texture->index == SCENE_NONE)
            texture->index = add_image(import, path, video);
        if (*path)
            return texture->index;
        fbx_object *inner = fbx_first_part(texture, "Texture", NULL);
        texture = inner ? inner : fbx_first_part(texture, "LayeredTexture", NULL);
    }
    return SCENE_NONE;
}
