#include "tools/import/sampling/miss.h"

#include "tools/scene/between.h"
#include "tools/scene/evaluate.h"

/* A track as it would be sampled, between the two frames around a probe. */
typedef struct interval {
    transform from;
    transform to;
    unsigned holds;
} interval;

typedef struct comparison {
    const miss_meter *meter;
    interval *intervals; /* per track */
    scene_pose exact;
    scene_pose sampled;
} comparison;

static void sample_interval(comparison *both, double start, double end) {
    const source_clip *source = both->meter->source;
    for (uint32_t i = 0; i < source->track_count; i++) {
        const source_track *track = &source->tracks[i];
        interval *span = &both->intervals[i];
        if (!track->moves)
            continue;
        span->from = source_track_at(track, start);
        span->to = source_track_at(track, end);
        span->holds = source_track_holds(track, start, end, &span->from, &span->to);
    }
}

static double miss_at(comparison *both, double seconds, double share) {
    const source_clip *source = both->meter->source;
    const marked_rig *rig = &both->meter->rig;
    double worst = 0;
    for (uint32_t i = 0; i < source->track_count; i++) {
        const interval *span = &both->intervals[i];
        if (!source->tracks[i].moves)
            continue;
        transform exact = source_track_at(&source->tracks[i], seconds);
        transform sampled = scene_join(&span->from, &span->to, share, span->holds);
        if (source->tracks[i].kind == SOURCE_NODE) {
            both->exact.locals[rig->places[i]] = exact;
            both->sampled.locals[rig->places[i]] = sampled;
        } else {
            worst =
                fmax(worst, rig->lengths[i] * fabs(exact.translation.x - sampled.translation.x));
        }
    }
    scene_pose_update(&both->exact);
    scene_pose_update(&both->sampled);
    for (uint32_t node = 0; node < rig->skeleton.node_count; node++)
        for (int i = 0; rig->of_nodes[node].is_marked && i < MARKER_COUNT; i++) {
            vec3d point = rig->of_nodes[node].points[i];
            worst = fmax(worst, vec3d_distance(affine_point(&both->exact.worlds[node], point),
                                               affine_point(&both->sampled.worlds[node], point)));
        }
    return worst;
}

miss miss_measure(const miss_meter *meter, double frames_per_second, double limit, arena *memory) {
    arena scratch = arena_beside(memory);
    scene_clip grid = source_clip_grid(&meter->source->timeline, frames_per_second);
    times probes = probes_list(&meter->moments, &grid, &scratch);
    comparison both = {meter, ARENA_NEW(&scratch, interval, meter->source->track_count),
                       scene_pose_create(&meter->rig.skeleton, &scratch),
                       scene_pose_create(&meter->rig.skeleton, &scratch)};
    miss worst = {0};
    uint32_t sampled_frame = SCENE_NONE;
    for (uint32_t i = 0; i < probes.count && worst.length <= limit; i++) {
        double seconds = probes.seconds[i];
        scene_moment at = scene_moment_at(&grid, seconds);
        if (at.share == 0)
            continue;
        if (at.frame != sampled_frame)
            sample_interval(&both, scene_frame_seconds(&grid, at.frame),
                            scene_frame_seconds(&grid, at.frame + 1));
        sampled_frame = at.frame;
        double length = miss_at(&both, seconds, at.share);
        if (probes_near_jump(&meter->moments, seconds))
            worst.near_a_jump = fmax(worst.near_a_jump, length);
        else if (length > worst.length)
            worst = (miss){length, seconds, worst.near_a_jump};
    }
    arena_free(&scratch);
    return worst;
}
