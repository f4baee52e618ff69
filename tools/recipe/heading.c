/* The twist is split into a steady turn, which takes it from its first value to its last, and a
 * wobble about that. The wobble is dropped, or smoothed until only the bends of the path remain. */
#include "tools/recipe/heading.h"

#define DEGREE (PI / 180)
/* Hips stay within this of the heading. It keeps smoothing from blurring a sharp turn. */
#define MAX_SWAY (30 * DEGREE)
/* How far apart two moments of mere sway can be: on the move, and on the spot. */
#define MOVING_SWAY (45 * DEGREE)
#define STANDING_SWAY (10 * DEGREE)
/* Turning back by less than this is noise. */
#define NO_SWAY (2 * DEGREE)
/* In body sizes: how far hips stray from a straight path, and how far they go on the spot. */
#define STRAIGHT_WIDTH 0.15
#define STANDING_RADIUS 0.5
/* A loop this short is one stride, so it has no bends. */
#define STRIDE_SECONDS 2.0
/* A Gaussian of this deviation leaves 3% of a 1.2 s stride, and 73% of a 4 s slalom. */
#define SMOOTHING_SECONDS 0.5

static double net_twist(const hip_path *path) {
    return path->twists[path->clip->frame_count - 1];
}

static double steady_turn(const hip_path *path, uint32_t frame) {
    const scene_clip *clip = path->clip;
    return net_twist(path) * (scene_frame_seconds(clip, frame) / clip->duration_seconds);
}

/* ---- What kind of clip it is ---- */

/* Whether it ends in the pose that it starts in, nearly enough for the net twist to be meant. */
static bool is_cycle(const hip_path *path) {
    return path->seam_radians <= fmin(fabs(net_twist(path)) / 2, NO_SWAY) + 1e-6;
}

static bool stays_on_the_spot(const hip_path *path) {
    for (uint32_t frame = 0; frame < path->clip->frame_count; frame++)
        if (vec3d_distance(path->places[frame], path->places[0]) >
            STANDING_RADIUS * path->body_size)
            return false;
    return true;
}

static bool goes_straight(const hip_path *path) {
    uint32_t count = path->clip->frame_count;
    vec3d chord = vec3d_subtract(path->places[count - 1], path->places[0]);
    double squared = vec3d_dot(chord, chord);
    for (uint32_t frame = 0; frame < count; frame++) {
        vec3d offset = vec3d_subtract(path->places[frame], path->places[0]);
        double along = squared > 0 ? fmin(fmax(vec3d_dot(offset, chord) / squared, 0), 1) : 0;
        if (vec3d_length(vec3d_add_scaled(offset, chord, -along)) >
            STRAIGHT_WIDTH * path->body_size)
            return false;
    }
    return true;
}

/* From rest to rest, without turning back. */
static bool is_one_sweep(const hip_path *path) {
    uint32_t last = path->clip->frame_count - 1;
    uint32_t edge = last / 20 + 1;
    double at_edges = fabs(path->twists[edge]) + fabs(net_twist(path) - path->twists[last - edge]);
    if (at_edges > fabs(steady_turn(path, edge)))
        return false;
    double sign = net_twist(path) < 0 ? -1 : 1;
    double farthest = 0;
    for (uint32_t frame = 0; frame < path->clip->frame_count; frame++) {
        farthest = fmax(farthest, sign * path->twists[frame]);
        if (sign * path->twists[frame] < farthest - NO_SWAY)
            return false;
    }
    return true;
}

/* ---- Smoothing ---- */

/* The wobble on any frame, in the clip or out of it. A loop repeats. Any other clip is turned about
 * its ends, which keeps them where they are. */
static double extended(const double *wobble, int64_t last, bool repeats, int64_t frame) {
    if (frame >= 0 && frame <= last)
        return wobble[frame];
    int64_t period = repeats ? last : 2 * last;
    frame = (frame % period + period) % period;
    return frame <= last ? wobble[frame] : -wobble[period - frame];
}

static void smooth(const scene_clip *clip, const double *wobble, bool repeats, double *smoothed,
                   arena *memory) {
    double deviation = SMOOTHING_SECONDS * clip->frames_per_second;
    int64_t radius = (int64_t)ceil(4 * deviation);
    double *weights = ARENA_NEW(memory, double, (size_t)radius + 1);
    double total = 0;
    for (int64_t i = 0; i <= radius; i++) {
        weights[i] = exp(-0.5 * pow((double)i / deviation, 2));
        total += i ? 2 * weights[i] : weights[i];
    }
    int64_t last = clip->frame_count - 1;
    for (int64_t frame = 0; frame <= last; frame++) {
        double sum = weights[0] * wobble[frame];
        for (int64_t i = 1; i <= radius; i++)
            sum += weights[i] * (extended(wobble, last, repeats, frame - i) +
                                 extended(wobble, last, repeats, frame + i));
        smoothed[frame] = sum / total;
    }
}

static void level(const double *wobble, uint32_t count, double *levelled) {
    double sum = 0;
    for (uint32_t frame = 1; frame < count; frame++)
        sum += wobble[frame];
    for (uint32_t frame = 0; frame < count; frame++)
        levelled[frame] = sum / (count - 1);
}

/* Both ends keep their twist, so a loop's baked pose ends as it starts. */
static void follow_bends(const hip_path *path, double *headings, arena *memory) {
    const scene_clip *clip = path->clip;
    double *wobble = ARENA_NEW(memory, double, clip->frame_count);
    double *bends = ARENA_NEW(memory, double, clip->frame_count);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++)
        wobble[frame] = path->twists[frame] - steady_turn(path, frame);
    bool repeats = clip->loops || is_cycle(path);
    if (repeats && clip->duration_seconds <= STRIDE_SECONDS)
        level(wobble, clip->frame_count, bends);
    else
        smooth(clip, wobble, repeats, bends, memory);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        bends[frame] = fmin(fmax(bends[frame], wobble[frame] - MAX_SWAY), wobble[frame] + MAX_SWAY);
        headings[frame] = steady_turn(path, frame) + (bends[frame] - bends[0]);
    }
}

double *heading_follow(const hip_path *path, arena *memory) {
    uint32_t count = path->clip->frame_count;
    double *headings = ARENA_NEW(memory, double, count);
    if (count < 2)
        return headings;
    bool stands = stays_on_the_spot(path);
    double net = fabs(net_twist(path));
    if (stands ? net <= STANDING_SWAY : net <= MOVING_SWAY && goes_straight(path)) {
        /* It only sways, unless it is a stride of a curve that is too gentle to see in its path. */
        for (uint32_t frame = 0; is_cycle(path) && frame < count; frame++)
            headings[frame] = steady_turn(path, frame);
    } else if (stands && !path->clip->loops && is_one_sweep(path)) {
        /* A plain turn on the spot keeps its timing. */
        for (uint32_t frame = 0; frame < count; frame++)
            headings[frame] = path->twists[frame];
    } else {
        follow_bends(path, headings, memory);
    }
    return headings;
}
