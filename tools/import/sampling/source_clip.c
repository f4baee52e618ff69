#include "tools/import/sampling/source_clip.h"

#include "tools/scene/between.h"

#define ALL_PARTS (SCENE_HOLD_TRANSLATION | SCENE_HOLD_ROTATION | SCENE_HOLD_SCALE)

uint32_t source_clip_count_moving(const source_clip *source) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->track_count; i++)
        count += source->tracks[i].moves;
    return count;
}

transform source_track_at(const source_track *track, double clip_seconds) {
    return track->grid ? scene_track_at(&track->frames, scene_moment_at(track->grid, clip_seconds))
                       : track->evaluate(track->keys, clip_seconds);
}

static bool all_equal(const double *a, const double *b, int count) {
    while (count && a[count - 1] == b[count - 1])
        count--;
    return !count;
}

/* As SCENE_HOLD bits. */
static unsigned equal_parts(const transform *a, const transform *b) {
    return (all_equal(a->translation.at, b->translation.at, 3) ? SCENE_HOLD_TRANSLATION : 0u) |
           (all_equal(a->rotation.at, b->rotation.at, 4) ? SCENE_HOLD_ROTATION : 0u) |
           (all_equal(a->scale.at, b->scale.at, 3) ? SCENE_HOLD_SCALE : 0u);
}

/* A step between two frames is put off until the second. */
unsigned source_track_holds(const source_track *track, double start, double end,
                            const transform *from, const transform *to) {
    unsigned changing = ALL_PARTS & ~equal_parts(from, to);
    if (!changing || !track->has_steps)
        return 0;
    transform early = source_track_at(track, start + (end - start) / 100);
    transform late = source_track_at(track, end - fmin(SOURCE_STEP_SECONDS, (end - start) / 2));
    return changing & equal_parts(from, &early) &
           (equal_parts(from, &late) | equal_parts(&late, to));
}

static uint8_t *find_holds(const source_track *source, const scene_clip *grid,
                           const scene_track *track, arena *memory) {
    uint8_t *holds = NULL;
    for (uint32_t frame = 0; frame + 1 < track->sample_count; frame++) {
        const transform *sample = &track->samples[frame];
        unsigned held =
            source_track_holds(source, scene_frame_seconds(grid, frame),
                               scene_frame_seconds(grid, frame + 1), sample, sample + 1);
        if (held && !holds)
            holds = ARENA_NEW(memory, uint8_t, track->sample_count);
        if (held)
            holds[frame] = (uint8_t)held;
    }
    return holds;
}

scene_track source_track_sample(const source_track *track, const scene_clip *grid, arena *memory) {
    uint32_t count = track->moves ? grid->frame_count : 1;
    arena own = arena_beside(memory);
    scene_track sampled = {track->target, 1, ARENA_NEW(&own, transform, count), NULL};
    for (uint32_t frame = 0; frame < count; frame++) {
        sampled.samples[frame] = source_track_at(track, scene_frame_seconds(grid, frame));
        if (equal_parts(sampled.samples, &sampled.samples[frame]) != ALL_PARTS)
            sampled.sample_count = count;
    }
    sampled.samples = arena_copy(memory, sampled.samples, sampled.sample_count, sizeof(transform));
    sampled.holds = find_holds(track, grid, &sampled, memory);
    arena_free(&own);
    return sampled;
}

void source_track_keep_frames(source_track *track, const scene_clip *grid, arena *memory) {
    scene_track frames = source_track_sample(track, grid, memory);
    *track = (source_track){.kind = track->kind,
                            .target = track->target,
                            .name = track->name,
                            .moves = frames.sample_count > 1,
                            .has_steps = frames.holds != NULL,
                            .grid = grid,
                            .frames = frames};
}

scene_clip source_clip_grid(const scene_clip *timeline, double frames_per_second) {
    scene_clip grid = *timeline;
    grid.frames_per_second = frames_per_second;
    grid.frame_count = (uint32_t)scene_frame_count(grid.duration_seconds, frames_per_second);
    return grid;
}
