/* What `marrow bench` measures. */
#ifndef TOOLS_CLI_BENCH_BENCH_H
#define TOOLS_CLI_BENCH_BENCH_H

#include <marrow/crowd.h>

#include "tools/base/arena.h"

typedef struct bench_settings {
    const mw_asset *asset;
    uint32_t clip; /* MW_NONE: the rest pose */
    uint32_t instance_count;
    uint32_t worker_count; /* as mw_pool_options takes it */
    uint32_t frame_count;
    uint32_t interval;
} bench_settings;

typedef struct bench_figures {
    uint32_t worker_count;
    bool is_streaming;
    double frame_ms_mean;
    double frame_ms_median;
    double frame_ms_p99;
    double vertices_per_frame_mean;
    uint64_t vertices_per_frame_max;
    uint64_t memory_bytes;
    double pose_ns_per_joint;
    double skin_ns_per_vertex;
    double fill_ns_per_vertex;
} bench_figures;

/* Instances are spread evenly over the clip, so no two have the same pose. */
static inline double bench_start_seconds(const bench_settings *settings, uint32_t instance) {
    const mw_clip_info *clip = mw_asset_get_clip(settings->asset, settings->clip);
    return clip ? clip->duration_seconds * instance / settings->instance_count : 0;
}

/* Times whole frames of a crowd, and fills all but the last three figures. */
mw_status bench_crowd(const bench_settings *settings, arena *memory, bench_figures *figures,
                      mw_error *error);

/* Times each stage alone on this thread, with the stores that the crowd chose. */
mw_status bench_stages(const bench_settings *settings, bench_figures *figures, mw_error *error);

#endif
