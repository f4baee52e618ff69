/* Whole frames, through the public crowd as an engine would run it. */
#include "tools/base/runtime_internals.h"
#include "tools/cli/bench/bench.h"

#include <stdlib.h>

#define STEP_SECONDS (1.0 / 60)

static mw_status add_instances(const bench_settings *settings, mw_crowd *crowd, mw_error *error) {
    mw_status status = MW_OK;
    for (uint32_t i = 0; status == MW_OK && i < settings->instance_count; i++) {
        mw_play_options play = {.struct_size = sizeof play,
                                .clip = settings->clip,
                                .time_seconds = bench_start_seconds(settings, i)};
        mw_instance_options options = {.struct_size = sizeof options,
                                       .flags = MW_INSTANCE_NO_BOUNDS,
                                       .asset = settings->asset,
                                       .play = settings->clip == MW_NONE ? NULL : &play,
                                       .detail.interval = settings->interval};
        mw_instance instance;
        status = mw_crowd_add(crowd, &options, &instance, error);
    }
    return status;
}

/* Touches every buffer and lets the phases settle. It ends drained, as the timed frames do, so
 * those pay for exactly the work that they launch. */
static mw_status warm_up(const bench_settings *settings, mw_crowd *crowd, mw_error *error) {
    mw_status status = MW_OK;
    for (uint32_t i = 0; status == MW_OK && i < 2 + 2 * settings->interval; i++)
        status = mw_crowd_update(crowd, STEP_SECONDS, error);
    return status == MW_OK ? mw_crowd_finish(crowd, error) : status;
}

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static mw_status time_frames(uint32_t count, mw_crowd *crowd, double *frame_ms,
                             bench_figures *figures, mw_error *error) {
    mw_crowd_statistics statistics = {.struct_size = sizeof statistics};
    double start = mw_clock_seconds();
    double last = start;
    for (uint32_t i = 0; i < count; i++) {
        mw_status status = mw_crowd_update(crowd, STEP_SECONDS, error);
        if (status != MW_OK)
            return status;
        mw_crowd_read_statistics(crowd, &statistics, NULL);
        figures->vertices_per_frame_mean += (double)statistics.vertices_launched / count;
        if (statistics.vertices_launched > figures->vertices_per_frame_max)
            figures->vertices_per_frame_max = statistics.vertices_launched;
        double now = mw_clock_seconds();
        frame_ms[i] = (now - last) * 1e3;
        last = now;
    }
    mw_status status = mw_crowd_finish(crowd, error);
    figures->frame_ms_mean = (mw_clock_seconds() - start) * 1e3 / count;
    qsort(frame_ms, count, sizeof *frame_ms, compare_doubles);
    figures->frame_ms_median = (frame_ms[(count - 1) / 2] + frame_ms[count / 2]) / 2;
    figures->frame_ms_p99 = frame_ms[count - 1 - count / 100];
    figures->memory_bytes = statistics.held_bytes;
    figures->is_streaming = statistics.is_streaming;
    return status;
}

mw_status bench_crowd(const bench_settings *settings, arena *memory, bench_figures *figures,
                      mw_error *error) {
    mw_pool_options pool_options = {.struct_size = sizeof pool_options,
                                    .worker_count = settings->worker_count};
    mw_crowd_options options = {.struct_size = sizeof options,
                                .capacity = settings->instance_count,
                                .assets = &settings->asset,
                                .asset_count = 1};
    mw_crowd *crowd = NULL;
    mw_status status = mw_pool_create(&pool_options, &options.pool, error);
    if (status == MW_OK)
        status = mw_crowd_create(&options, &crowd, error);
    if (status == MW_OK)
        status = add_instances(settings, crowd, error);
    if (status == MW_OK)
        status = warm_up(settings, crowd, error);
    if (status == MW_OK)
        status = time_frames(settings->frame_count, crowd,
                             ARENA_NEW(memory, double, settings->frame_count), figures, error);
    figures->worker_count = mw_pool_worker_count(options.pool);
    mw_crowd_destroy(crowd);
    mw_pool_destroy(options.pool);
    return status;
}
