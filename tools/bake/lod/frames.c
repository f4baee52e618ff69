#include "tools/bake/lod/frames.h"

#define PARTS 3u          /* of a transform */
#define LEAST_CHANGE 1e-3 /* less is an exporter's noise */

typedef struct extreme {
    double change;
    clip_frame when;
} extreme;

static void note_change(extreme *farthest, double change, clip_frame when) {
    if (change > LEAST_CHANGE && change > farthest->change)
        *farthest = (extreme){change, when};
}

/* `extremes` has PARTS for each node, then one for each morph. */
static void scan_clip(const scene *source, const scene_clip *clip, extreme *extremes) {
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const scene_track *track = &clip->tracks[i];
        const transform *rest = &source->nodes[track->node].rest;
        extreme *parts = &extremes[PARTS * (size_t)track->node];
        for (uint32_t frame = 0; frame < track->sample_count; frame++) {
            const transform *sample = &track->samples[frame];
            clip_frame when = {clip, frame};
            note_change(&parts[0], vec3d_distance(sample->translation, rest->translation), when);
            note_change(&parts[1], 1 - fabs(quatd_dot(sample->rotation, rest->rotation)), when);
            note_change(&parts[2], vec3d_length(sample->scale) - vec3d_length(rest->scale), when);
        }
    }
    for (uint32_t i = 0; i < clip->morph_track_count; i++) {
        const scene_morph_track *track = &clip->morph_tracks[i];
        for (uint32_t frame = 0; frame < track->sample_count; frame++)
            note_change(&extremes[PARTS * (size_t)source->node_count + track->morph],
                        fabs(track->samples[frame] - source->morphs[track->morph].rest_weight),
                        (clip_frame){clip, frame});
    }
}

static uint32_t add_extremes(const scene *source, uint32_t wanted, clip_frame *frames) {
    arena scratch = arena_beside(&source->memory);
    size_t slot_count = PARTS * (size_t)source->node_count + source->morph_count;
    extreme *extremes = ARENA_NEW(&scratch, extreme, slot_count);
    for (uint32_t i = 0; i < source->clip_count; i++)
        scan_clip(source, &source->clips[i], extremes);
    size_t found = 0;
    for (size_t i = 0; i < slot_count; i++)
        if (extremes[i].when.clip)
            extremes[found++] = extremes[i];
    uint32_t count = found < wanted ? (uint32_t)found : wanted;
    for (uint32_t i = 0; i < count; i++)
        frames[i] = extremes[(uint64_t)i * found / count].when;
    arena_free(&scratch);
    return count;
}

clip_frame *lod_choose_frames(const scene *source, uint32_t wanted, uint32_t *count,
                              arena *memory) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < source->clip_count; i++)
        total += source->clips[i].frame_count;
    clip_frame *frames = ARENA_NEW(memory, clip_frame, 2 * (size_t)wanted);
    *count = total < wanted ? (uint32_t)total : wanted;
    for (uint32_t i = 0; i < *count; i++) {
        uint64_t frame = (i + 1) * total / *count - 1;
        const scene_clip *clip = source->clips;
        for (; frame >= clip->frame_count; clip++)
            frame -= clip->frame_count;
        frames[i] = (clip_frame){clip, (uint32_t)frame};
    }
    if (total > wanted)
        *count += add_extremes(source, wanted, frames + *count);
    return frames;
}
