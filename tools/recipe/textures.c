#include "tools/recipe/textures.h"

#include "tools/base/ascii.h"
#include "tools/base/path.h"
#include "tools/import/common/load.h"
#include "tools/scene/image.h"

#include <string.h>

#define MAX_NAME_LETTERS 80

static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

static const char *base_name(const char *path, const char *separators) {
    for (const char *at = strpbrk(path, separators); at; at = strpbrk(path, separators))
        path = at + 1;
    return path;
}

/* By its contents; NULL if it is no image. TGA alone has no signature, so its name must say so. */
static const char *texture_extension(const scene_texture *texture) {
    const char *extension = image_extension(texture->bytes, texture->size_bytes);
    if (extension)
        return extension;
    const char *dot = strrchr(texture->path, '.');
    return dot && ascii_same(dot, ".tga") ? "tga" : NULL;
}

static bool read_file(inputs *from, const char *path, scene_texture *texture, arena *memory,
                      report *log) {
    report attempt = report_create(arena_beside(memory));
    byte_span file;
    bool is_read = load_bytes(from, path, &file, memory, &attempt);
    if (is_read) {
        texture->bytes = file.bytes;
        texture->size_bytes = file.size_bytes;
    } else if (inputs_have(from, path, memory)) {
        report_warn(log, "a texture is passed over: %s", attempt.messages[0].text);
    }
    report_free(&attempt);
    return is_read;
}

/* The path is often the artist's own, so the file's name is tried in the usual places too. */
static bool embed(scene_texture *texture, inputs *from, const char *folder, arena *memory,
                  report *log) {
    char *path = arena_format(memory, "%s", texture->path);
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    const char *name = base_name(path, "/:");
    const char *places[] = {
        arena_format(memory, "%s%s", path_is_absolute(path) ? "" : folder, path),
        arena_format(memory, "%s%s", folder, name),
        arena_format(memory, "%stextures/%s", folder, name),
        arena_format(memory, "%s../textures/%s", folder, name)};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (read_file(from, places[i], texture, memory, log))
            return texture_extension(texture) ||
                   report_fail(log,
                               "its texture %s is not an image, so it is not embedded; correct "
                               "the material, or bake with --textures keep",
                               places[i]);
    return report_fail(log,
                       "its texture \"%s\" cannot be read; put \"%s\" beside the model, or bake "
                       "with --textures keep",
                       texture->path, name);
}

bool textures_embed(scene *source, inputs *from, const char *model_path, report *log) {
    const char *folder = path_folder(model_path, &source->memory);
    for (uint32_t i = 0; i < source->texture_count; i++)
        if (!source->textures[i].bytes &&
            !embed(&source->textures[i], from, folder, &source->memory, log))
            return false;
    return true;
}

/* The file's name without its folder or extension, in letters that are safe on every system. */
static const char *safe_stem(const char *path, arena *memory) {
    char *stem = arena_format(memory, "%.*s", MAX_NAME_LETTERS, base_name(path, "/\\"));
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = 0;
    for (char *at = stem + strspn(stem, safe); *at; at += strspn(at, safe))
        *at = '_';
    return *stem ? stem : "image";
}

/* The name without ".marrow". Other letters become %XX, so that distinct names stay distinct. */
static const char *output_stem(const char *path, arena *memory) {
    const char *name = path_file_name(path);
    size_t length = strlen(name) - (path_has_extension(name, " marrow ") ? strlen(".marrow") : 0);
    const char *stem = "";
    for (size_t i = 0; i < length; i++) {
        unsigned char letter = (unsigned char)name[i];
        bool is_kept = strchr(safe, letter) || strchr(" .()", letter) || letter >= 0x80;
        stem = arena_format(memory, is_kept ? "%s%c" : "%s%%%02X", stem, letter);
    }
    text_make_utf8(&stem, NULL, memory);
    return stem;
}

/* Some file systems ignore case. */
static bool is_taken(const scene *source, const char *name) {
    for (uint32_t i = 0; i < source->texture_count; i++)
        if (!source->textures[i].bytes && ascii_same(source->textures[i].path, name))
            return true;
    return false;
}

uint32_t textures_extract(scene *source, const char *output_path, scene_texture **files) {
    arena *memory = &source->memory;
    int folder_length = (int)(path_file_name(output_path) - output_path);
    uint32_t count = 0;
    *files = NULL;
    for (uint32_t i = 0; i < source->texture_count; i++) {
        scene_texture *texture = &source->textures[i];
        if (!texture->bytes)
            continue;
        /* The output's name comes first, so that a model cannot choose which file is replaced. The
         * image's has no dot, so two outputs in one folder never share a file. */
        const char *stem = arena_format(memory, "%s.%s", output_stem(output_path, memory),
                                        safe_stem(texture->path, memory));
        const char *extension = texture_extension(texture);
        extension = extension ? extension : "bin";
        const char *name = arena_format(memory, "%s.%s", stem, extension);
        for (uint32_t number = 2; is_taken(source, name); number++)
            name = arena_format(memory, "%s_%u.%s", stem, number, extension);
        *ARENA_PUSH(memory, *files, count) =
            (scene_texture){arena_format(memory, "%.*s%s", folder_length, output_path, name),
                            texture->bytes, texture->size_bytes};
        *texture = (scene_texture){.path = name};
    }
    return count;
}
