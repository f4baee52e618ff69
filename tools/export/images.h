/* The asset's images in glTF's buffer: as they are where glTF allows it, and otherwise as PNG. */
#ifndef TOOLS_EXPORT_IMAGES_H
#define TOOLS_EXPORT_IMAGES_H

#include "tools/export/exporter.h"

typedef struct image_pixels {
    uint8_t (*texels)[4]; /* from the top row down */
    int width;
    int height;
} image_pixels;

/* One of the file's images. */
typedef struct image_entry {
    uint32_t index;        /* or MW_NONE, after a warning */
    const char *extension; /* that a reader needs for it, or NULL */
} image_entry;

typedef struct image_table image_table;

image_table *image_table_create(exporter *work);

/* Adds one of the asset's textures, once. */
image_entry image_table_add(image_table *images, uint32_t texture);

/* Without texels, after a warning, if the image is missing or cannot be decoded. */
image_pixels image_table_decode(image_table *images, uint32_t texture, arena *memory);

/* Adds an image that was made from `texture`, and is named after it and the `purpose`. */
image_entry image_table_add_pixels(image_table *images, image_pixels pixels, uint32_t texture,
                                   const char *purpose);

#endif
