#include "tools/import/sampling/probes.h"

#include <stdlib.h>

#define SAME_SECONDS 1e-6
/* Each stretch this long is searched for one jump in each part of a track. */
#define SEARCH_SECONDS (1.0 / 30)
/* A jump takes at most twice this, and goes this many times as far as the motion on either side. */
#define JUMP_HALF_SECONDS (1.0 / 470)
#define JUMP_CONTRAST 4
/* A step may be written as two keys 2 ms apart, and its time may be rounded to a millisecond. */
#define BEFORE_JUMP_SECONDS 0.003
#define AFTER_JUMP_SECONDS 0.001

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static void add_time(times *list, double seconds, const scene_clip *clip, arena *memory) {
    if (seconds >= 0 && seconds <= clip->duration_seconds)
        *ARENA_PUSH(memory, list->seconds, list->count) = seconds;
}

static void sort_times(times *list) {
    if (!list->count)
        return;
    qsort(list->seconds, list->count, sizeof(double), compare_times);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < list->count; i++)
        if (list->seconds[i] - list->seconds[kept - 1] > SAME_SECONDS)
            list->seconds[kept++] = list->seconds[i];
    list->count = kept;
}

/* One part of one track. */
typedef struct searched {
    const source_track *track;
    unsigned part; /* a SCENE_HOLD bit */
    double duration_seconds;
} searched;

static transform value_at(const searched *what, double seconds) {
    return source_track_at(what->track, fmin(fmax(seconds, 0), what->duration_seconds));
}

static double change(const searched *what, transform a, transform b) {
    return what->part == SCENE_HOLD_TRANSLATION ? vec3d_distance(a.translation, b.translation)
           : what->part == SCENE_HOLD_ROTATION  ? quatd_radians_between(a.rotation, b.rotation)
                                                : vec3d_distance(a.scale, b.scale);
}

/* `sudden` is the change right at that time, which may be undone at once. */
static bool jumps_at(const searched *what, double seconds, double sudden) {
    transform values[4];
    for (int i = 0; i < 4; i++)
        values[i] = value_at(what, seconds + (2 * i - 3) * JUMP_HALF_SECONDS);
    double beside = fmax(change(what, values[0], values[1]), change(what, values[2], values[3]));
    return fmax(sudden, change(what, values[1], values[2])) > JUMP_CONTRAST * beside + 1e-9;
}

/* Halves a stretch towards where most changes, and gives the time of a jump there, or -1. Jumps are
 * found rather than asked for, since cycles and layers make some where no key is. */
static double find_jump(const searched *what, double start, double end) {
    transform first = value_at(what, start);
    transform last = value_at(what, end);
    bool is_known_to_jump = false;
    while (end - start > SAME_SECONDS && change(what, first, last) > 0) {
        double half = (start + end) / 2;
        if (!is_known_to_jump && end - start < JUMP_HALF_SECONDS / 16) {
            if (!jumps_at(what, half, change(what, first, last)))
                return -1;
            is_known_to_jump = true;
        }
        transform middle = value_at(what, half);
        /* On a steep line the halves are alike. Its end is where the key is. */
        if (change(what, first, middle) > 1.1 * change(what, middle, last)) {
            end = half;
            last = middle;
        } else {
            start = half;
            first = middle;
        }
    }
    return is_known_to_jump ? end : -1;
}

static void add_jumps(const source_track *track, const scene_clip *clip, times *jumps,
                      arena *memory) {
    for (unsigned part = SCENE_HOLD_TRANSLATION; part <= SCENE_HOLD_SCALE; part *= 2) {
        searched what = {track, part, clip->duration_seconds};
        for (uint32_t i = 0; i * SEARCH_SECONDS < clip->duration_seconds; i++) {
            double end = fmin((i + 1) * SEARCH_SECONDS, clip->duration_seconds);
            add_time(jumps, find_jump(&what, i * SEARCH_SECONDS, end), clip, memory);
        }
    }
}

landmarks probes_find_landmarks(const source_clip *source, arena *memory) {
    const scene_clip *clip = &source->timeline;
    const scene_clip *grid = NULL;
    landmarks found = {0};
    for (uint32_t i = 0; i < source->track_count; i++) {
        const source_track *track = &source->tracks[i];
        if (!track->moves)
            continue;
        grid = track->grid ? track->grid : grid;
        for (uint32_t key = 0; key < track->key_count; key++)
            add_time(&found.keys, track->key_seconds[key], clip, memory);
        if (track->has_steps)
            add_jumps(track, clip, &found.jumps, memory);
    }
    for (uint32_t frame = 0; grid && frame < grid->frame_count; frame++)
        add_time(&found.keys, scene_frame_seconds(grid, frame), clip, memory);
    sort_times(&found.keys);
    sort_times(&found.jumps);
    return found;
}

static bool has_time_between(const times *list, double start, double end) {
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (list->seconds[middle] <= start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list->count && list->seconds[low] < end;
}

bool probes_near_jump(const landmarks *source, double seconds) {
    return has_time_between(&source->jumps, seconds - PROBES_JUMP_SECONDS,
                            seconds + PROBES_JUMP_SECONDS);
}

times probes_list(const landmarks *source, const scene_clip *grid, arena *memory) {
    times list = {0};
    for (uint32_t frame = 0; frame + 1 < grid->frame_count; frame++) {
        double start = scene_frame_seconds(grid, frame);
        double length = scene_frame_seconds(grid, frame + 1) - start;
        for (int quarter = 0; quarter < 4; quarter++)
            add_time(&list, start + length * quarter / 4, grid, memory);
    }
    add_time(&list, grid->duration_seconds, grid, memory);
    const double *keys = source->keys.seconds;
    for (uint32_t i = 0; i < source->keys.count; i++) {
        add_time(&list, keys[i], grid, memory);
        if (i)
            add_time(&list, (keys[i - 1] + keys[i]) / 2, grid, memory);
    }
    for (uint32_t i = 0; i < source->jumps.count; i++) {
        add_time(&list, source->jumps.seconds[i] - 1.01 * BEFORE_JUMP_SECONDS, grid, memory);
        add_time(&list, source->jumps.seconds[i] + 1.01 * AFTER_JUMP_SECONDS, grid, memory);
    }
    sort_times(&list);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list.count; i++)
        if (!has_time_between(&source->jumps, list.seconds[i] - AFTER_JUMP_SECONDS,
                              list.seconds[i] + BEFORE_JUMP_SECONDS))
            list.seconds[kept++] = list.seconds[i];
    list.count = kept;
    return list;
}
