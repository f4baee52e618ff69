/* Collects a file's sections as the passes produce them, and writes the container. */
#ifndef TOOLS_BAKE_WRITE_SECTIONS_H
#define TOOLS_BAKE_WRITE_SECTIONS_H

#include "format/format.h"
#include "tools/bake/write/baked_file.h"
#include "tools/base/report.h"
#include "tools/scene/math.h"

#include <marrow/asset.h>

typedef struct section_buffer {
    uint8_t *bytes;
    size_t size_bytes;
    size_t capacity_bytes;
} section_buffer;

typedef struct sections {
    arena *memory;
    section_buffer at[MWF_MAX_LODS][MWF_KIND_COUNT];
} sections;

/* Starts with a zeroed info record and the empty string. */
sections *sections_create(arena *memory);

/* Appends `count` records, zeroed if `records` is NULL. The pointer lasts until the next append. */
void *sections_append(sections *file, uint32_t lod, mwf_kind kind, const void *records,
                      size_t count);

uint32_t sections_count(const sections *file, uint32_t lod, mwf_kind kind);
uint32_t sections_add_string(sections *file, const char *text);

static inline mwf_info *sections_info(const sections *file) {
    return (mwf_info *)file->at[0][MWF_INFO].bytes;
}

/* A `zstd_level` of 0 writes a plain file. The bytes live in the sections' arena. */
bool sections_write(const sections *file, int zstd_level, baked_file *result, report *log);

/* Opens what has been written so far, on kernels that give the same bits on every processor.
 * The asset lives in the arena of the sections, and needs no closing. */
bool sections_open(const sections *file, mw_asset **asset, report *log);

/* Rounds a box outwards to floats. */
static inline mwf_bounds stored_bounds(const box *bounds) {
    mwf_bounds stored;
    for (int axis = 0; axis < 3; axis++) {
        stored.min[axis] = nextafterf((float)bounds->min.at[axis], -HUGE_VALF);
        stored.max[axis] = nextafterf((float)bounds->max.at[axis], HUGE_VALF);
    }
    return stored;
}

#endif
