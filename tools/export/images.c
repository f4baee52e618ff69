#include "tools/export/images.h"

#include "tools/base/path.h"
#include "tools/scene/image.h"

#include <limits.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <string.h>

/* stb counts an image's bytes in an int. */
#define LARGEST_SIDE 16384

typedef struct source_image {
    bool was_sought;
    bool was_added;
    bool was_refused;
    byte_span file; /* empty if it is missing */
    image_entry entry;
} source_image;

typedef struct made_image {
    byte_span png;
    uint32_t index;
} made_image;

struct image_table {
    exporter *work;
    source_image *sources; /* for each texture */
    made_image *made;      /* two materials may make the same */
    uint32_t made_count;
};

image_table *image_table_create(exporter *work) {
    image_table *images = ARENA_NEW(work->memory, image_table, 1);
    images->work = work;
    images->sources = ARENA_NEW(work->memory, source_image, work->info->texture_count);
    return images;
}

static byte_span fetch(image_table *images, uint32_t texture) {
    const export_options *options = images->work->options;
    const mw_texture_info *info = mw_asset_get_texture(images->work->asset, texture);
    source_image *source = &images->sources[texture];
    if (source->was_sought)
        return source->file;
    source->was_sought = true;
    source->file = (byte_span){info->image, info->image_bytes};
    if (!info->image && !(options->read_image &&
                          options->read_image(options->context, info->path, &source->file))) {
        source->file = (byte_span){0};
        source->was_refused = true;
        report_warn(images->work->log,
                    "the texture \"%s\" is missing, so it is left out; bake with --textures embed, "
                    "or name its folder with --textures",
                    info->path);
    }
    return source->file;
}

static bool has_sound_header(byte_span file) {
    int width = 0;
    int height = 0;
    return file.size_bytes && file.size_bytes < INT_MAX &&
           stbi_info_from_memory(file.bytes, (int)file.size_bytes, &width, &height, NULL) &&
           width > 0 && height > 0 && width <= LARGEST_SIDE && height <= LARGEST_SIDE;
}

image_pixels image_table_decode(image_table *images, uint32_t texture, arena *memory) {
    byte_span file = fetch(images, texture);
    image_pixels pixels = {0};
    void **held = arena_hold(memory, stbi_image_free);
    if (has_sound_header(file))
        *held = stbi_load_from_memory(file.bytes, (int)file.size_bytes, &pixels.width,
                                      &pixels.height, NULL, 4);
    pixels.texels = *held;
    if (!pixels.texels && !images->sources[texture].was_refused)
        report_warn(images->work->log,
                    "the texture \"%s\" cannot be decoded, so it is left out; "
                    "save it as PNG, JPEG, TGA or BMP, at most %d pixels a side",
                    mw_asset_get_texture(images->work->asset, texture)->path, LARGEST_SIDE);
    images->sources[texture].was_refused |= !pixels.texels;
    return pixels;
}

static uint32_t add_file(exporter *work, byte_span bytes, const char *media_type, uint32_t texture,
                         const char *suffix) {
    glb_file *file = &work->file;
    const char *stem = path_stem(mw_asset_get_texture(work->asset, texture)->path, work->memory);
    uint32_t index;
    json_t *image = glb_add(file, file->root, "images", &index);
    glb_put_text(file, image, "name",
                 arena_format(work->memory, "%s%s%s", stem, *suffix ? "_" : "", suffix));
    glb_put_text(file, image, "mimeType", media_type);
    glb_put_index(file, image, "bufferView",
                  glb_add_view(file, bytes.bytes, bytes.size_bytes, GLB_NO_TARGET));
    return index;
}

typedef struct png_file {
    arena *memory;
    byte_span given; /* stb's */
    byte_span kept;
} png_file;

static void copy_png(void *context) {
    png_file *png = context;
    png->kept = (byte_span){arena_copy(png->memory, png->given.bytes, png->given.size_bytes, 1),
                            png->given.size_bytes};
}

/* stb hands over the whole file in one call. */
static void take_png(void *context, void *bytes, int size_bytes) {
    png_file *png = context;
    png->given = (byte_span){bytes, (size_t)size_bytes};
    arena_try(png->memory, copy_png, png);
}

/* Drops an alpha that is all ones, which would make some engines choose a larger format. */
static byte_span encode_png(image_pixels pixels, arena *memory) {
    size_t count = (size_t)pixels.width * (size_t)pixels.height;
    int channels = 3;
    for (size_t i = 0; i < count && channels == 3; i++)
        channels += pixels.texels[i][3] < UINT8_MAX;
    arena scratch = arena_beside(memory);
    uint8_t *packed = arena_allocate(&scratch, count, (size_t)channels);
    for (size_t i = 0; i < count; i++)
        memcpy(packed + i * (size_t)channels, pixels.texels[i], (size_t)channels);
    png_file png = {.memory = memory};
    stbi_write_png_to_func(take_png, &png, pixels.width, pixels.height, channels, packed, 0);
    arena_free(&scratch);
    if (!png.kept.bytes)
        arena_give_up(memory);
    return png.kept;
}

image_entry image_table_add_pixels(image_table *images, image_pixels pixels, uint32_t texture,
                                   const char *purpose) {
    exporter *work = images->work;
    byte_span png = encode_png(pixels, work->memory);
    for (const made_image *made = images->made; made != END_OF(images->made, images->made_count);
         made++)
        if (made->png.size_bytes == png.size_bytes &&
            memcmp(made->png.bytes, png.bytes, png.size_bytes) == 0)
            return (image_entry){made->index, NULL};
    uint32_t index = add_file(work, png, "image/png", texture, purpose);
    *ARENA_PUSH(work->memory, images->made, images->made_count) = (made_image){png, index};
    return (image_entry){index, NULL};
}

static image_entry add_source(image_table *images, uint32_t texture) {
    static const struct {
        const char *kind;
        const char *media_type;
        const char *extension;
    } carried[] = {{"png", "image/png", NULL},
                   {"jpg", "image/jpeg", NULL},
                   {"webp", "image/webp", "EXT_texture_webp"},
                   {"ktx2", "image/ktx2", "KHR_texture_basisu"}};
    byte_span file = fetch(images, texture);
    const char *kind = image_extension(file.bytes, file.size_bytes);
    for (size_t i = 0; kind && i < COUNT_OF(carried); i++)
        if (!strcmp(kind, carried[i].kind) && (carried[i].extension || has_sound_header(file)))
            return (image_entry){add_file(images->work, file, carried[i].media_type, texture, ""),
                                 carried[i].extension};
    arena scratch = arena_beside(images->work->memory);
    image_pixels pixels = image_table_decode(images, texture, &scratch);
    image_entry entry = {MW_NONE, NULL};
    if (pixels.texels)
        entry = image_table_add_pixels(images, pixels, texture, "");
    arena_free(&scratch);
    return entry;
}

image_entry image_table_add(image_table *images, uint32_t texture) {
    source_image *source = &images->sources[texture];
    if (!source->was_added)
        source->entry = add_source(images, texture);
    source->was_added = true;
    return source->entry;
}
