/* The bytes of a finished file. */
#ifndef TOOLS_BAKE_WRITE_BAKED_FILE_H
#define TOOLS_BAKE_WRITE_BAKED_FILE_H

#include <stddef.h>
#include <stdint.h>

typedef struct baked_file {
    const uint8_t *bytes; /* 64-byte aligned, so mw_asset_open_memory takes it as it is */
    size_t size_bytes;
} baked_file;

#endif
