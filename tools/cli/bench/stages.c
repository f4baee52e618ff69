/* Posing, skinning and merely writing, each alone on one thread. Rounds of each are interleaved
 * and the best is kept, so a busy machine spoils none more than another. */
#include "tools/base/runtime_internals.h"
#include "tools/cli/bench/bench.h"

#include <math.h>
#include <string.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

#define LEAST_ROUNDS 5u
#define MOST_ROUNDS 40u
#define ENOUGH_SECONDS 0.5

typedef struct stage_rig {
    const bench_settings *settings;
    uint32_t skin_flags;
    size_t buffer_bytes; /* of one instance */
    char *buffers;
    mw_pose *pose;
    mw_error *error;
} stage_rig;

/* Each gives the seconds that it took for all the instances, or NaN after an error. */
typedef double stage_function(const stage_rig *rig);

static bool pose_instance(const stage_rig *rig, uint32_t instance) {
    const bench_settings *settings = rig->settings;
    mw_status status = settings->clip == MW_NONE
                           ? mw_pose_set_rest(rig->pose, rig->error)
                           : mw_pose_sample(rig->pose, settings->clip,
                                            bench_start_seconds(settings, instance), rig->error);
    return status == MW_OK && mw_pose_compute(rig->pose, 0, NULL, rig->error) == MW_OK;
}

static double time_posing(const stage_rig *rig) {
    double start = mw_clock_seconds();
    for (uint32_t i = 0; i < rig->settings->instance_count; i++)
        if (!pose_instance(rig, i))
            return NAN;
    return mw_clock_seconds() - start;
}

/* Each instance is posed just before, off the clock, as its palette would be in a crowd. */
static double time_skinning(const stage_rig *rig) {
    mw_skin_options options = {.struct_size = sizeof options, .flags = rig->skin_flags};
    double seconds = 0;
    for (uint32_t i = 0; i < rig->settings->instance_count; i++) {
        if (!pose_instance(rig, i) ||
            mw_skin_options_set_layout(&options, MW_LAYOUT_POSITION_NORMAL,
                                       rig->buffers + i * rig->buffer_bytes, rig->buffer_bytes, 0,
                                       rig->error) != MW_OK)
            return NAN;
        double start = mw_clock_seconds();
        if (mw_skin(rig->pose, &options, rig->error) != MW_OK)
            return NAN;
        seconds += mw_clock_seconds() - start;
    }
    return seconds;
}

static double time_ordinary_fill(const stage_rig *rig) {
    double start = mw_clock_seconds();
    for (uint32_t i = 0; i < rig->settings->instance_count; i++)
        memset(rig->buffers + i * rig->buffer_bytes, 0x3F, rig->buffer_bytes);
    return mw_clock_seconds() - start;
}

static double time_streaming_fill(const stage_rig *rig) {
#if defined(__SSE2__) || defined(_M_X64)
    double start = mw_clock_seconds();
    __m128 value = _mm_set1_ps(1);
    float *end = (float *)(rig->buffers + rig->settings->instance_count * rig->buffer_bytes);
    for (float *line = (float *)rig->buffers; line < end; line += 16) {
        _mm_stream_ps(line, value);
        _mm_stream_ps(line + 4, value);
        _mm_stream_ps(line + 8, value);
        _mm_stream_ps(line + 12, value);
    }
    _mm_sfence();
    return mw_clock_seconds() - start;
#else
    return time_ordinary_fill(rig);
#endif
}

static mw_status time_stages(const stage_rig *rig, bench_figures *figures) {
    static stage_function *const stages[] = {time_posing, time_skinning, time_ordinary_fill,
                                             time_streaming_fill};
    double best[] = {INFINITY, INFINITY, INFINITY, INFINITY};
    double start = mw_clock_seconds();
    for (uint32_t round = 0; round < MOST_ROUNDS; round++) {
        /* Twice each: the first leaves the cache as that stage itself would. */
        for (size_t turn = 0; turn < 2 * COUNT_OF(stages); turn++) {
            double seconds = stages[turn / 2](rig);
            if (isnan(seconds))
                return rig->error->status;
            best[turn / 2] = turn % 2 ? fmin(best[turn / 2], seconds) : best[turn / 2];
        }
        if (round + 1 >= LEAST_ROUNDS && mw_clock_seconds() - start > ENOUGH_SECONDS)
            break;
    }
    const mw_lod_info *lod = mw_asset_get_lod(rig->settings->asset, 0);
    double to_nanoseconds_each = 1e9 / rig->settings->instance_count;
    figures->pose_ns_per_joint = best[0] * to_nanoseconds_each / lod->joint_count;
    figures->skin_ns_per_vertex = best[1] * to_nanoseconds_each / lod->vertex_count;
    figures->fill_ns_per_vertex = fmin(best[2], best[3]) * to_nanoseconds_each / lod->vertex_count;
    return MW_OK;
}

mw_status bench_stages(const bench_settings *settings, bench_figures *figures, mw_error *error) {
    stage_rig rig = {.settings = settings,
                     .skin_flags = figures->is_streaming ? MW_SKIN_STREAMING : 0,
                     .buffer_bytes = (size_t)mw_asset_get_lod(settings->asset, 0)->vertex_count *
                                     mw_layout_size_bytes(MW_LAYOUT_POSITION_NORMAL),
                     .error = error};
    /* The crowd has already held more than this, so the sum cannot overflow. */
    size_t all_buffers_bytes = rig.buffer_bytes * settings->instance_count;
    size_t pose_bytes = mw_pose_size_bytes(settings->asset);
    mw_allocator allocator;
    mw_allocator_choose(NULL, &allocator, NULL);
    rig.buffers = mw_allocate(&allocator, all_buffers_bytes + pose_bytes, error);
    if (!rig.buffers)
        return MW_ERROR_MEMORY;
    mw_status status = mw_pose_init(settings->asset, rig.buffers + all_buffers_bytes, pose_bytes,
                                    &rig.pose, error);
    if (status == MW_OK)
        status = time_stages(&rig, figures);
    mw_release(&allocator, rig.buffers, all_buffers_bytes + pose_bytes);
    return status;
}
