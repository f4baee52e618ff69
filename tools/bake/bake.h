/* Scene in, bytes out. The same scene and options give the same bytes, on any number of threads. */
#ifndef TOOLS_BAKE_BAKE_H
#define TOOLS_BAKE_BAKE_H

#include "tools/bake/write/baked_file.h"
#include "tools/base/report.h"
#include "tools/scene/scene.h"

#include <marrow/pool.h>

#define BAKE_DEFAULT_SOCKET_DISTANCE_METERS 0.5
#define BAKE_DEFAULT_ZSTD_LEVEL 19

/* Zero selects each default. */
typedef struct bake_options {
    double tolerance_meters;
    double socket_distance_meters; /* the tolerance holds this far from a socket */
    uint32_t lod_count;            /* LOD 0 included */
    int zstd_level;                /* 0: a plain file */
    bool keeps_rates;              /* no clip gets more frames, even to meet the bound */
    const char *recipe;            /* stored as it is, for `marrow verify`; or NULL */
    mw_pool *pool;                 /* NULL: the calling thread alone */
    /* As mw_bake_options.on_progress; or NULL. */
    void (*progress)(void *context, mw_bake_stage stage, double fraction);
    void *progress_context;
} bake_options;

static inline void bake_show_progress(const bake_options *options, mw_bake_stage stage,
                                      double fraction) {
    if (options->progress)
        options->progress(options->progress_context, stage, fraction);
}

/* `source` has passed scene_check and scene_tidy. The result lives in `memory`. */
bool bake_scene(const scene *source, const bake_options *options, arena *memory, baked_file *result,
                report *log);

#endif
