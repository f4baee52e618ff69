#include "tools/cli/bench/bench.h"

#include "tools/cli/common/commands.h"

#include <string.h>

#define MAX_FRAMES 10000000u

static struct {
    char *clip, *instances, *workers, *frames, *interval, *isa;
    int json;
} given;

static struct poptOption options[] = {
    {"clip", 0, POPT_ARG_STRING, &given.clip, 0, "the clip to play (default: the longest)", "NAME"},
    {"instances", 0, POPT_ARG_STRING, &given.instances, 0, "characters to animate (default: 101)",
     "N"},
    {"workers", 0, POPT_ARG_STRING, &given.workers, 0,
     "threads besides this one (default: one fewer than the processors)", "N"},
    {"frames", 0, POPT_ARG_STRING, &given.frames, 0, "frames to time (default: 600)", "N"},
    {"interval", 0, POPT_ARG_STRING, &given.interval, 0,
     "animate each character every N frames (default: 1)", "N"},
    {"isa", 0, POPT_ARG_STRING, &given.isa, 0,
     "auto, scalar, sse2, avx2, avx512 or neon (default: auto)", "SET"},
    {"json", 0, POPT_ARG_NONE, &given.json, 0, "print JSON", NULL},
    POPT_TABLEEND};

static bool read_isa(const cli *call, mw_isa *isa) {
    for (*isa = MW_ISA_AUTO; mw_isa_name(*isa); (*isa)++)
        if (!given.isa || strcmp(given.isa, mw_isa_name(*isa)) == 0)
            return true;
    cli_misuse(call, "--isa takes auto, scalar, sse2, avx2, avx512 or neon, not \"%s\"", given.isa);
    return false;
}

static uint32_t longest_clip(const mw_asset *asset) {
    uint32_t longest = MW_NONE;
    double longest_seconds = -1;
    const mw_clip_info *clip;
    for (uint32_t i = 0; (clip = mw_asset_get_clip(asset, i)); i++) {
        if (clip->duration_seconds > longest_seconds && !(clip->flags & MW_CLIP_ADDITIVE)) {
            longest = i;
            longest_seconds = clip->duration_seconds;
        }
    }
    return longest;
}

static const char *isa_of(const mw_asset *asset) {
    return mw_isa_name((mw_isa)mw_asset_get_info(asset)->isa);
}

static const char *stores_of(const bench_figures *figures) {
    return figures->is_streaming ? "streaming" : "cached";
}

static void print_json(const bench_settings *settings, const bench_figures *figures) {
    const mw_lod_info *lod = mw_asset_get_lod(settings->asset, 0);
    const mw_clip_info *clip = mw_asset_get_clip(settings->asset, settings->clip);
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"isa", json_string(isa_of(settings->asset))},
        {"clip", clip ? cli_json_text(clip->name) : json_null()},
        {"instances", json_integer(settings->instance_count)},
        {"workers", json_integer(figures->worker_count)},
        {"frames", json_integer(settings->frame_count)},
        {"interval", json_integer(settings->interval)},
        {"vertices", json_integer(lod->vertex_count)},
        {"joints", json_integer(lod->joint_count)},
        {"stores", json_string(stores_of(figures))},
        {"memory_bytes", json_integer((json_int_t)figures->memory_bytes)},
        {"frame_ms_mean", cli_json_number(figures->frame_ms_mean)},
        {"frame_ms_median", cli_json_number(figures->frame_ms_median)},
        {"frame_ms_p99", cli_json_number(figures->frame_ms_p99)},
        {"vertices_per_frame_mean", cli_json_number(figures->vertices_per_frame_mean)},
        {"vertices_per_frame_max", json_integer((json_int_t)figures->vertices_per_frame_max)},
        {"pose_ns_per_joint", cli_json_number(figures->pose_ns_per_joint)},
        {"skin_ns_per_vertex", cli_json_number(figures->skin_ns_per_vertex)},
        {"fill_ns_per_vertex", cli_json_number(figures->fill_ns_per_vertex)},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        json_object_set_new(object, fields[i].key, fields[i].value);
    cli_print_json(object);
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static void print_text(cli *call, const bench_settings *settings, const bench_figures *figures) {
    const mw_lod_info *lod = mw_asset_get_lod(settings->asset, 0);
    const mw_clip_info *clip = mw_asset_get_clip(settings->asset, settings->clip);
    printf("Crowd    %u instance%s of %u vertices and %u joints, %s %s\n", settings->instance_count,
           plural(settings->instance_count), lod->vertex_count, lod->joint_count,
           clip ? "playing" : "in",
           clip ? cli_printable(&call->memory, clip->name) : "the rest pose");
    printf("Run      %u frame%s at interval %u, on this thread and %u worker%s; %s, %s stores\n",
           settings->frame_count, plural(settings->frame_count), settings->interval,
           figures->worker_count, plural(figures->worker_count), isa_of(settings->asset),
           stores_of(figures));
    printf("Frame    %.3f ms mean, %.3f ms median, %.3f ms at the 99th percentile\n",
           figures->frame_ms_mean, figures->frame_ms_median, figures->frame_ms_p99);
    printf("Load     %.0f vertices a frame, %.0f at most; %.1f MB of buffers\n",
           figures->vertices_per_frame_mean, (double)figures->vertices_per_frame_max,
           (double)figures->memory_bytes / 1e6);
    printf("\nOn one thread, at best:\n");
    printf("Pose     %.2f ns a joint\n", figures->pose_ns_per_joint);
    printf("Skin     %.2f ns a vertex\n", figures->skin_ns_per_vertex);
    printf("Fill     %.2f ns a vertex, only writing the same buffers\n",
           figures->fill_ns_per_vertex);
}

static bool measure_and_print(cli *call, const bench_settings *settings) {
    if (!mw_asset_get_lod(settings->asset, 0))
        return report_fail(&call->log, "it is a clip library, with no mesh to skin");
    bench_figures figures = {0};
    mw_error error;
    mw_status status = bench_crowd(settings, &call->memory, &figures, &error);
    if (status == MW_OK)
        status = bench_stages(settings, &figures, &error);
    if (status == MW_ERROR_MEMORY)
        return report_fail(&call->log, "there is not enough memory for %u; lower --instances",
                           settings->instance_count);
    if (status != MW_OK)
        return report_fail(&call->log, "%s", error.message);
    if (given.json)
        print_json(settings, &figures);
    else
        print_text(call, settings, &figures);
    return true;
}

static int run(cli *call) {
    bench_settings settings = {.instance_count = 101, .frame_count = 600, .interval = 1};
    mw_isa isa;
    if (!cli_count(call, "--instances", given.instances, 1, MW_CROWD_MAX_INSTANCES,
                   &settings.instance_count) ||
        !cli_count(call, "--workers", given.workers, 0, MW_POOL_MAX_THREADS - 1,
                   &settings.worker_count) ||
        !cli_count(call, "--frames", given.frames, 1, MAX_FRAMES, &settings.frame_count) ||
        !cli_count(call, "--interval", given.interval, 1, MW_CROWD_MAX_INTERVAL,
                   &settings.interval) ||
        !read_isa(call, &isa))
        return CLI_USAGE;
    if (given.workers)
        settings.worker_count = MW_POOL_WORKERS(settings.worker_count);
    if (!cli_open(call, isa))
        return CLI_FAILURE;
    settings.asset = call->asset;
    settings.clip = longest_clip(call->asset);
    if (given.clip && !cli_find_clip(call, given.clip, &settings.clip))
        return CLI_FAILURE;
    return measure_and_print(call, &settings) ? CLI_SUCCESS : CLI_FAILURE;
}

const cli_command bench_command = {
    "bench",
    "FILE [--clip NAME] [--instances N] [--workers N] [--frames N] [--interval N] [--isa SET] "
    "[--json]",
    "Time posing and skinning a crowd",
    options,
    1,
    1,
    run};
