/* The baker as a library: a recipe and its sources in, a baked file and messages out.
 * Link libmarrow-bake. `marrow bake` is a client of this header, so the bytes are the same.
 *
 * It never exits, prints or writes a file, and keeps nothing between calls, so any number of
 * threads may bake at once. The rules at the top of <marrow/base.h> hold here too. */
#ifndef MARROW_BAKE_H
#define MARROW_BAKE_H

#include <marrow/base.h>

/* The build of a shared library defines this to export the function. */
#ifndef MW_BAKE_API
#define MW_BAKE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mw_bake_level {
    MW_BAKE_NOTE = 0,    /* a choice was made for the user */
    MW_BAKE_WARNING = 1, /* the result may not be what they want */
    MW_BAKE_ERROR = 2,   /* there is no result */
    MW_BAKE_LEVEL_FORCE_32_BITS = 0x7FFFFFFF
} mw_bake_level;

typedef struct mw_bake_message {
    mw_bake_level level;
    /* "FILE: cause; remedy". It quotes names and paths as they are, so escape it for display. */
    const char *text;
} mw_bake_message;

/* In the order in which they come. */
typedef enum mw_bake_stage {
    MW_BAKE_READING = 0, /* importing the sources, and applying the recipe */
    MW_BAKE_MESHES = 1,  /* packing vertices, and making LODs */
    MW_BAKE_CLIPS = 2,   /* compressing clips: the longest, and the only one on several threads */
    MW_BAKE_WRITING = 3, /* putting the file together, with zstd if the recipe asks */
    MW_BAKE_STAGE_FORCE_32_BITS = 0x7FFFFFFF
} mw_bake_stage;

/* Valid during the call that it is given to. It grows at the end. */
typedef struct mw_bake_progress {
    mw_bake_stage stage;
    float fraction;                  /* of this stage, from 0 to 1; it never falls */
    const mw_bake_message *messages; /* all so far */
    uint32_t message_count;
} mw_bake_progress;

/* Reads formats other than FBX and glTF 2 in a forked process, with limits on its time and memory,
 * so that a file that crashes Assimp gives an error. Set it only while the program has no other
 * thread. The callbacks may then be called in that process too. On Windows it does nothing. */
#define MW_BAKE_FORK_FOR_ASSIMP 1u

/* Nothing here is kept after mw_bake returns. Paths are UTF-8 on Windows. */
typedef struct mw_bake_options {
    uint32_t struct_size;
    uint32_t flags; /* MW_BAKE_ */

    /* The recipe, as JSON text or as the path of a file, whose own paths start from its folder.
     * With both, the text stands for that file's contents. With neither, all has its default. */
    const char *recipe_json;
    const char *recipe_path;

    /* Each of these that is given replaces the recipe's key of that name. */
    const char *model;
    const char *output; /* only names the images that "textures": "extract" gives */
    const char *const *clip_files;
    const char *const *characters; /* in place of a model, to bake a clip library */
    uint32_t clip_file_count;
    uint32_t character_count;

    /* Passed to the three callbacks, each of which may be NULL. */
    void *context;

    /* Supplies every file in place of the disk: the recipe, the sources, and what they refer to,
     * such as a glTF's buffer. Give false if there is no such file. The bytes are copied before the
     * next call. It is called on the thread that called mw_bake, perhaps twice for one path. */
    bool (*read_file)(void *context, const char *path, const void **bytes, size_t *size_bytes);

    /* Called as each stage starts, and as clips are compressed. Calls never overlap, but during
     * MW_BAKE_CLIPS they come from any of the bake's threads. */
    void (*on_progress)(void *context, const mw_bake_progress *progress);

    /* Give true to end the bake with MW_ERROR_CANCELLED. It is asked very often, from all of the
     * bake's threads at once, so do no more than read an atomic flag. */
    bool (*is_cancelled)(void *context);

    /* NULL: the C library's. The bake's threads call it one at a time. The libraries that the
     * baker uses, such as Assimp and Jansson, still call malloc. */
    const mw_allocator *allocator;

    /* Threads to compress clips on, the caller's included. 0: the recipe's "threads", or else one
     * for each processor. The bytes do not depend on it. */
    uint32_t thread_count;
    uint32_t reserved; /* 0 */

    /* NULL, or one for each of `clip_files`: the character that its clips were made on, for
     * retargeting. Each that is not NULL replaces the recipe's "source_model" for that file. */
    const char *const *source_models;
} mw_bake_options;

/* An image that belongs beside the baked file, for the caller to write. */
typedef struct mw_bake_image {
    const char *path; /* in the output's folder */
    const void *bytes;
    size_t size_bytes;
} mw_bake_image;

/* A file that the result depends on. */
typedef struct mw_bake_input {
    const char *path;
    /* XXH3-128 of the bytes that were read, as 32 hexadecimal digits. It is empty for a file that
     * was looked for in vain: the result may change when that appears. */
    const char *hash;
} mw_bake_input;

/* It grows at the end. */
typedef struct mw_bake_result {
    /* The baked file, or NULL after a failure. It is 64-byte aligned, so mw_asset_open_memory takes
     * it as it is; close that asset before destroying this. */
    const void *bytes;
    size_t size_bytes;
    const mw_bake_message *messages;
    const mw_bake_input *inputs; /* in the order of reading */
    const mw_bake_image *images;
    uint32_t message_count;
    uint32_t input_count;
    uint32_t image_count;
    uint32_t mesh_count; /* of the sources, as baked; 0 in a clip library */
    uint32_t clip_count;
} mw_bake_result;

/* Bakes, and returns when it is done. Destroy `*result` whatever the status.
 * - MW_OK: it has the file, and perhaps notes and warnings.
 * - MW_ERROR_SOURCE: the recipe or a source was refused. It has the messages and the inputs, and
 *   `error` repeats the start of the first message that is an error.
 * - Any other status, such as MW_ERROR_MEMORY or MW_ERROR_CANCELLED: it is NULL, and all that the
 *   bake allocated has been freed. */
MW_BAKE_API mw_status mw_bake(const mw_bake_options *options, mw_bake_result **result,
                              mw_error *error);

/* `result` may be NULL. */
MW_BAKE_API void mw_bake_result_destroy(mw_bake_result *result);

#ifdef __cplusplus
}
#endif

#endif
