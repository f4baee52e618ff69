/* The runtime does not say which keys are held, so jumps are found by playing the clip. They are
 * measured at the skin, since only there can one be told from the rounding between two segments. */
#include "tools/export/key_times.h"

/* How long a jump takes in glTF: short enough not to show, and long enough that importers keep both
 * of its keys. */
#define JUMP_SECONDS 0.0005
#define JUMP_LEAST_FRAMES 0.002
#define JUMP_MOST_FRAMES 0.04
/* In tolerances. Playback steps by up to 2 between segments. */
#define LEAST_JUMP 2.5
/* Without a skin, a joint is measured this far along each of its axes. */
#define MARKER_METERS 0.1

/* Three floats for each vertex, then for three markers on each socket. */
typedef struct jump_meter {
    exporter *work;
    uint32_t clip;
    uint32_t vertex_count;
    size_t point_count;
    mw_stream moments[3];
} jump_meter;

static bool place_points(const jump_meter *meter, double seconds, mw_stream points) {
    exporter *work = meter->work;
    mw_skin_options skin = {.struct_size = sizeof skin, .positions = points};
    if (mw_pose_sample(work->pose, meter->clip, seconds, &work->error) ||
        mw_pose_compute(work->pose, work->options->lod, NULL, &work->error) ||
        (meter->vertex_count && mw_skin(work->pose, &skin, &work->error)))
        return false;
    float *markers = (float *)points.data + (size_t)meter->vertex_count * 3;
    const mw_matrix *model = mw_pose_get_model(work->pose);
    const mw_lod_info *lod = mw_asset_get_lod(work->asset, work->options->lod);
    for (uint32_t joint = 0; joint < (lod ? lod->joint_count : work->info->joint_count); joint++) {
        if (lod && !mw_asset_get_joint(work->asset, joint)->is_socket)
            continue;
        const float(*rows)[4] = model[joint].rows;
        for (int axis = 0; axis < 3; axis++) {
            vec3d along = vec3d_normalize(vec3d_make(rows[0][axis], rows[1][axis], rows[2][axis]));
            for (int i = 0; i < 3; i++)
                *markers++ = rows[i][3] + (float)(along.at[i] * MARKER_METERS / work->space.unit);
        }
    }
    return true;
}

/* How far any point is, at `seconds`, from where its last moments were leading it. */
static bool measure_jump(const jump_meter *meter, double seconds, double lead, double *meters) {
    for (int i = 0; i < 3; i++)
        if (!place_points(meter, seconds - i * lead, meter->moments[i]))
            return false;
    const float *now = meter->moments[0].data;
    const float *before = meter->moments[1].data;
    const float *earlier = meter->moments[2].data;
    double most = 0;
    for (size_t i = 0; i < meter->point_count * 3; i += 3) {
        vec3d miss = vec3d_add(vec3d_from_floats(now + i), vec3d_from_floats(earlier + i));
        miss = vec3d_add_scaled(miss, vec3d_from_floats(before + i), -2);
        most = vec3d_dot(miss, miss) > most ? vec3d_dot(miss, miss) : most;
    }
    *meters = sqrt(most) * meter->work->space.unit;
    return true;
}

static void add_key(exporter *work, key_times *times, key_time key) {
    if (!times->count || (float)key.seconds > (float)times->keys[times->count - 1].seconds)
        *ARENA_PUSH(work->memory, times->keys, times->count) = key;
}

bool key_times_find(exporter *work, uint32_t clip, key_times *times) {
    const mw_clip_info *info = mw_asset_get_clip(work->asset, clip);
    const mw_lod_info *lod = mw_asset_get_lod(work->asset, work->options->lod);
    arena scratch = arena_beside(work->memory);
    jump_meter meter = {.work = work, .clip = clip, .vertex_count = lod ? lod->vertex_count : 0};
    meter.point_count = meter.vertex_count + (size_t)work->info->joint_count * 3;
    for (int i = 0; i < 3; i++)
        meter.moments[i] = exporter_stream(&scratch, meter.point_count, 3);
    double rate = info->frames_per_second;
    double lead = fmin(fmax(JUMP_SECONDS, JUMP_LEAST_FRAMES / rate), JUMP_MOST_FRAMES / rate);
    double least = LEAST_JUMP * fmaxf(work->info->tolerance_meters, info->max_error_meters);
    *times = (key_times){0};
    add_key(work, times, (key_time){0});
    bool ok = true;
    for (uint32_t frame = 1; ok && frame < info->frame_count; frame++) {
        double seconds = frame + 1 < info->frame_count ? frame / rate : info->duration_seconds;
        double jump = 0;
        ok = measure_jump(&meter, seconds, lead, &jump);
        if (jump > least && (float)(seconds - lead) < (float)seconds)
            add_key(work, times, (key_time){seconds - lead, true});
        add_key(work, times, (key_time){seconds, false});
    }
    arena_free(&scratch);
    return ok;
}
