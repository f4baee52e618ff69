/* Images, which are carried as they are, and how each of a material's maps reads one. */
#include "tools/import/gltf/materials.h"

#include "tools/base/path.h"
#include "tools/scene/image.h"
#include "tools/scene/tidy/maps.h"

#include <stdio.h>
#include <string.h>

/* OpenGL's numbers. */
enum {
    NEAREST = 9728,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648
};

/* The contents decide, since tools that convert images leave their names and even their types. */
static const char *embedded_name(const scene_texture *texture, const char *name,
                                 const char *media_type, arena *memory) {
    const char *kind = image_extension(texture->bytes, texture->size_bytes);
    bool is_image_type = strncmp(media_type, "image/", 6) == 0;
    if (!kind && strchr(name, '.'))
        return arena_format(memory, "%s", name);
    if (!kind)
        kind = is_image_type ? arena_text(memory, media_type + 6, strcspn(media_type + 6, ";,"))
                             : "bin";
    bool is_jpeg = strcmp(kind, "jpg") == 0;
    if (path_has_extension(name, is_jpeg ? " jpg jpeg " : arena_format(memory, " %s ", kind)))
        return arena_format(memory, "%s", name);
    bool is_misnamed =
        path_has_extension(name, " png jpg jpeg webp ktx ktx2 avif dds tga bmp gif tif tiff psd ");
    int length = (int)(is_misnamed ? (size_t)(strrchr(name, '.') - name) : strlen(name));
    return arena_format(memory, "%.*s.%s", length, name, is_jpeg ? "jpeg" : kind);
}

static bool add_image(gltf_document *document, const json_t *image) {
    scene *result = document->result;
    arena *memory = &result->memory;
    const char *uri = gltf_text(image, "uri");
    const json_t *view = json_object_get(image, "bufferView");
    scene_texture *texture = ARENA_PUSH(memory, result->textures, result->texture_count);
    if (!view && strncmp(uri, "data:", 5) != 0) {
        texture->path = gltf_uri_path(uri, memory);
        return true;
    }
    byte_span data;
    if (view && !gltf_read_view(document, view, &data))
        return false;
    if (!view && !gltf_decode_data_uri(uri, &data, &document->scratch))
        return gltf_refuse(document, "an embedded image is not Base64");
    texture->bytes = arena_copy(memory, data.bytes, data.size_bytes, 1);
    texture->size_bytes = data.size_bytes;
    const char *name = gltf_text(image, "name");
    if (!*name)
        name = arena_format(&document->scratch, "image_%u", result->texture_count - 1);
    texture->path =
        embedded_name(texture, name, view ? gltf_text(image, "mimeType") : uri + 5, memory);
    return true;
}

bool gltf_convert_images(gltf_document *document) {
    const json_t *images = gltf_list(document, "images");
    for (size_t i = 0; i < json_array_size(images); i++)
        if (!add_image(document, json_array_get(images, i)))
            return false;
    return true;
}

/* WebP, KTX2 and the like name their image in an extension. Where the texture has a PNG or JPEG
 * too, that wins, because every engine can decode it. */
static uint32_t find_image(const json_t *texture) {
    uint32_t image = gltf_member(texture, "source", SCENE_NONE);
    json_t *extensions = json_object_get(texture, "extensions");
    for (void *at = json_object_iter(extensions); at && image == SCENE_NONE;
         at = json_object_iter_next(extensions, at))
        image = gltf_member(json_object_iter_value(at), "source", SCENE_NONE);
    return image;
}

/* False if some of it makes no sense, and is left at glTF's default. */
static bool read_sampler(gltf_document *document, const json_t *texture, scene_map_use *use) {
    const json_t *sampler = gltf_follow(document, "samplers", texture, "sampler");
    /* Some exporters write -1 for none. */
    bool is_sound = sampler || !json_object_get(texture, "sampler") ||
                    json_number_value(json_object_get(texture, "sampler")) == -1;
    for (int axis = 0; axis < 2; axis++) {
        uint32_t wrap = gltf_member(sampler, axis ? "wrapT" : "wrapS", REPEAT);
        is_sound &= wrap == REPEAT || wrap == CLAMP_TO_EDGE || wrap == MIRRORED_REPEAT;
        use->wraps[axis] = wrap == CLAMP_TO_EDGE     ? SCENE_WRAP_CLAMP
                           : wrap == MIRRORED_REPEAT ? SCENE_WRAP_MIRROR
                                                     : SCENE_WRAP_REPEAT;
    }
    use->is_nearest = gltf_member(sampler, "magFilter", 0) == NEAREST;
    return is_sound;
}

static void warn_of_map(gltf_document *document, const scene_material *material,
                        const char *fault) {
    if (!report_find(document->log, REPORT_WARNING, fault))
        report_warn(document->log, "material '%s' has %s", material->name, fault);
}

/* glTF scales, turns, then moves, with v running down. So this is its matrix between two flips. */
static void read_transform(const json_t *json, scene_map_use *use) {
    double offset[2] = {0, 0};
    double scale[2] = {1, 1};
    gltf_numbers(json, "offset", offset, 2);
    gltf_numbers(json, "scale", scale, 2);
    double cosine = cos(gltf_factor(json, "rotation", 0));
    double sine = sin(gltf_factor(json, "rotation", 0));
    const double rows[2][3] = {
        {cosine * scale[0], 0 - sine * scale[1], offset[0] + sine * scale[1]},
        {sine * scale[0], cosine * scale[1], 1 - cosine * scale[1] - offset[1]}};
    memcpy(use->transform, rows, sizeof rows);
}

void gltf_convert_map(gltf_document *document, const json_t *info, scene_material *material,
                      scene_map map) {
    if (!json_is_object(info))
        return;
    const json_t *texture = gltf_follow(document, "textures", info, "index");
    const json_t *placement = gltf_extension(info, "KHR_texture_transform");
    scene_map_use *use = &material->uses[map];
    material->textures[map] = find_image(texture);
    if (material->textures[map] == SCENE_NONE) {
        warn_of_map(document, material,
                    "a texture with no image, so that map is left out; export it again with its "
                    "images");
        return;
    }
    use->uv_set = gltf_member(placement, "texCoord", gltf_member(info, "texCoord", 0));
    if (use->uv_set == SCENE_NONE) {
        use->uv_set = 0;
        warn_of_map(document, material,
                    "a texCoord that names no UV set, so set 0 stands in; export it again");
    }
    read_transform(placement, use);
    if (!read_sampler(document, texture, use))
        warn_of_map(
            document, material,
            "a missing sampler or an unknown wrap mode, so that map repeats; export it again");
}

static const json_t *own_uv_accessor(const json_t *primitive, uint32_t set) {
    char key[32];
    snprintf(key, sizeof key, "TEXCOORD_%u", set);
    return json_object_get(json_object_get(primitive, "attributes"), key);
}

const json_t *gltf_uv_accessor(gltf_document *document, const json_t *primitive, uint32_t set,
                               const char *mesh_name) {
    const json_t *accessor = own_uv_accessor(primitive, set);
    uint32_t index = gltf_member(primitive, "material", SCENE_NONE);
    if (accessor || index >= document->result->material_count)
        return accessor;
    const scene_material *material = &document->result->materials[index];
    for (int map = 0; map < SCENE_MAP_COUNT; map++)
        if (material->textures[map] != SCENE_NONE && material->uses[map].uv_set == set) {
            accessor = own_uv_accessor(primitive, 0);
            maps_warn_of_missing_set(material->name, accessor ? set : 0, mesh_name, document->log);
            break;
        }
    return accessor;
}
