/* What every part of marrow shares: status codes, errors, allocators and small value types.
 *
 * These rules hold for the whole API:
 * - A function that returns mw_status takes an `mw_error *` last. It may be NULL. On failure it
 *   says why; on success it is left alone.
 * - A struct that begins with `struct_size` grows at the end in later releases. Set `struct_size`
 *   to its sizeof and zero the rest: zero selects each default.
 * - A struct that marrow hands out by pointer grows at the end where its header says so. Every
 * other struct keeps its layout for good.
 * - Enums and flags gain values. Ignore a flag that you do not know, and treat an unknown status as
 *   a failure. A limit with a macro may rise but never falls.
 * - Lengths are in the asset's unit, unless their name says meters. */
#ifndef MARROW_BASE_H
#define MARROW_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MW_VERSION_MAJOR 1
#define MW_VERSION_MINOR 1
#define MW_VERSION_PATCH 0
#define MW_VERSION_NUMBER                                                                          \
    (MW_VERSION_MAJOR * 1000000u + MW_VERSION_MINOR * 1000u + MW_VERSION_PATCH)

/* The build of a shared library defines this to export the function. */
#ifndef MW_API
#define MW_API
#endif

/* "No such index": a root's parent, a failed look-up. */
#define MW_NONE UINT32_MAX

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mw_status {
    MW_OK = 0,
    MW_ERROR_ARGUMENT = 1,    /* NULL, out of range, not a number, or a buffer too short */
    MW_ERROR_MEMORY = 2,      /* the allocator returned NULL */
    MW_ERROR_SYSTEM = 3,      /* the operating system refused a file or a thread */
    MW_ERROR_NOT_MARROW = 4,  /* the bytes are some other kind of file */
    MW_ERROR_TRUNCATED = 5,   /* the file is shorter than it says */
    MW_ERROR_CORRUPT = 6,     /* the file contradicts itself or its checksums */
    MW_ERROR_UNSUPPORTED = 7, /* needs a newer release, a build option or another processor */
    MW_ERROR_LIMIT = 8,       /* past a capacity or a limit that the caller set */
    MW_ERROR_MISMATCH = 9,    /* made for another skeleton or asset */
    MW_ERROR_STATE = 10,      /* an earlier step is missing, or the id is no longer live */
    MW_ERROR_SOURCE = 11,     /* the baker refused a recipe or a source */
    MW_ERROR_CANCELLED = 12,  /* the caller asked to stop */
    /* Never returned. It makes the type hold any later status, in C++ and with short enums too. */
    MW_STATUS_FORCE_32_BITS = 0x7FFFFFFF
} mw_status;

typedef struct mw_error {
    mw_status status;
    char message[252]; /* UTF-8: the cause, and the remedy where there is one */
} mw_error;

/* Where marrow's memory comes from. Both functions may be called from any thread that calls
 * marrow. `alignment` is a power of two, and never above 64. `release` gets the size that was
 * allocated. Only libzstd's context bypasses it: see mw_asset_options. */
typedef struct mw_allocator {
    void *(*allocate)(void *context, size_t size_bytes, size_t alignment);
    void (*release)(void *context, void *memory, size_t size_bytes);
    void *context;
} mw_allocator;

/* An affine transform of column vectors: out[i] = dot(rows[i], (x, y, z, 1)). */
typedef struct mw_matrix {
    float rows[3][4];
} mw_matrix;

/* Scales, then rotates, then translates. */
typedef struct mw_transform {
    float translation[3];
    float rotation[4]; /* unit quaternion: x, y, z, w */
    float scale[3];
} mw_transform;

typedef struct mw_bounds {
    float min[3];
    float max[3];
} mw_bounds;

/* How far a character moved, in the space that it had before. Yaw turns z towards x where Y is up,
 * and x towards y where Z is, in either handedness. */
typedef struct mw_motion {
    float translation[3];
    float yaw_radians; /* about the up axis */
} mw_motion;

/* The library's version as "major.minor.patch". */
MW_API const char *mw_version_string(void);

/* The library's MW_VERSION_NUMBER. A program needs one that is no lower than its own. */
MW_API uint32_t mw_version_number(void);

/* The constant's own name, such as "MW_ERROR_CORRUPT". Never NULL. */
MW_API const char *mw_status_name(mw_status status);

#ifdef __cplusplus
}
#endif

#endif
