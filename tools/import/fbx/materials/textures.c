/* The image files that textures name or embed. */
#include "tools/import/fbx/materials/reading.h"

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

const char *fbx_image_path(const fbx_object *texture) {
    const fbx_object *video = fbx_first_part(texture, "Video", NULL);
    const char *path = path_of(texture);
    if (!*path && video)
        path = path_of(video);
    /* 3ds Max's OSL and Arnold bitmaps. */
    return *path ? path : fbx_setting_text(texture, "|Filename");
}

static const char *absolute_path_of(const fbx_object *object) {
    const char *path = fbx_child_text(object->record, "FileName");
    return *path ? path : fbx_child_text(object->record, "Filename");
}

/* Images in two folders may have one relative name. */
static bool names_file(const fbx_object *video, const char *path, const char *absolute_path) {
    const char *own = absolute_path_of(video);
    if (*own && *absolute_path)
        return !strcmp(own, absolute_path);
    return !strcmp(path_of(video), path) || !strcmp(own, path);
}

static bool has_content(const fbx_object *video) {
    const fbx_record *content = video ? fbx_child(video->record, "Content") : NULL;
    for (uint32_t i = 0; content && i < content->value_count; i++)
        if (content->values[i].count)
            return true;
    return false;
}

/* An image that several videos name is embedded in only one of them. NULL if it is in none. */
static fbx_object *find_content(fbx_import *import, const fbx_object *texture) {
    fbx_object *video = fbx_first_part(texture, "Video", NULL);
    if (has_content(video))
        return video;
    const char *path = fbx_image_path(texture);
    const char *absolute_path = absolute_path_of(video ? video : texture);
    for (uint32_t i = 0; i < import->objects.count; i++) {
        fbx_object *other = &import->objects.all[i];
        if (fbx_is(other, "Video", NULL) && has_content(other) &&
            names_file(other, path, absolute_path))
            return other;
    }
    return NULL;
}

static bool is_same_image(const scene_texture *a, const scene_texture *b) {
    return !strcmp(a->path, b->path) && a->size_bytes == b->size_bytes &&
           (!a->bytes || !b->bytes || !memcmp(a->bytes, b->bytes, a->size_bytes));
}

static uint32_t add_image(fbx_import *import, const char *path, fbx_object *video) {
    scene *result = import->result;
    scene_texture texture = {0};
    if (video && video->index != SCENE_NONE)
        texture = result->textures[video->index];
    else if (video)
        embed(import, video, &texture);
    texture.path = fbx_keep_text(import, path);
    uint32_t index = 0;
    while (index < result->texture_count && !is_same_image(&result->textures[index], &texture))
        index++;
    if (index == result->texture_count)
        *ARENA_PUSH(&result->memory, result->textures, result->texture_count) = texture;
    if (video)
        video->index = index;
    return index;
}

uint32_t fbx_convert_image(fbx_import *import, fbx_object *texture) {
    if (texture->index == SCENE_NONE)
        texture->index = add_image(import, fbx_image_path(texture), find_content(import, texture));
    return texture->index;
}
