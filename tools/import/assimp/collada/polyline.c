/* A stretch between two keys is halved until its chords follow it. Angles are cut finer still,
 * since Assimp joins whole rotations by the shortest arc where Collada moves each angle by itself.
 * The cuts fall on one grid, so that the channels of a node share them, and most are on frames. */
#include "tools/import/assimp/collada/polyline.h"

#include <string.h>

/* The finest cut. Halving this grid's step gives 120, 60 and 30 a second. */
#define TICKS_PER_SECOND 240.0
/* Keys this close are one for each frame, and what lies between them was never seen. */
#define LONGEST_FRAME_SECONDS (1 / 23.0)
/* Two angles that each turn this far leave the arc by 0.1 mm at a metre. */
#define MOST_DEGREES 1.5
#define ANGLE_TOLERANCE_DEGREES 0.005
/* Of how far a channel travels between the two keys, handles included. */
#define RELATIVE_TOLERANCE 1e-4
/* A key this near an end of the range is on it: the two are written with different roundings. */
#define SNAP_SECONDS 1e-4

typedef enum segment_kind {
    SEGMENT_LINEAR,
    SEGMENT_STEP,
    SEGMENT_BEZIER
} segment_kind;

/* From one key to the next. Each number follows a Bezier curve in time and value. */
typedef struct segment {
    segment_kind kind;
    double start_seconds;
    double end_seconds;
    const double *from;
    const double *to;
    double times[COLLADA_MAX_WIDTH][4];
    double values[COLLADA_MAX_WIDTH][4];
} segment;

typedef struct tracer {
    collada_document *document;
    const collada_channel *channel;
    polyline_range range;
    uint32_t angle;       /* which number is one; past the width if none is */
    double turns_degrees; /* taken off the angle, so that no jump is over half a turn */
    polyline line;
    uint32_t value_count;
    arena *memory;
} tracer;

static double cubic(const double points[4], double s) {
    double r = 1 - s;
    return r * r * (r * points[0] + 3 * s * points[1]) +
           s * s * (3 * r * points[2] + s * points[3]);
}

static double bezier_at(const double times[4], const double values[4], double seconds) {
    double low = 0;
    double high = 1;
    for (int step = 0; step < 32; step++) {
        double middle = (low + high) / 2;
        *(cubic(times, middle) < seconds ? &low : &high) = middle;
    }
    return cubic(values, (low + high) / 2);
}

/* As the clip will join them: by their parts, which keeps a turning matrix from shrinking. */
static void blend_matrices(const double *from, const double *to, double share, double *value) {
    affine ends[2] = {collada_matrix(from), collada_matrix(to)};
    transform a = affine_to_transform(&ends[0]);
    transform b = affine_to_transform(&ends[1]);
    transform between = {
        vec3d_add_scaled(a.translation, vec3d_subtract(b.translation, a.translation), share),
        quatd_slerp(a.rotation, b.rotation, share),
        vec3d_add_scaled(a.scale, vec3d_subtract(b.scale, a.scale), share)};
    affine matrix = affine_from_transform(&between);
    memcpy(value, matrix.rows, sizeof matrix.rows);
}

/* At the end of a step, this is the value before the jump. */
static void evaluate(const segment *part, uint32_t width, double seconds, double *value) {
    bool holds = part->kind == SEGMENT_STEP || seconds <= part->start_seconds;
    memcpy(value, holds ? part->from : part->to, width * sizeof *value);
    if (holds || seconds >= part->end_seconds)
        return;
    double share = (seconds - part->start_seconds) / (part->end_seconds - part->start_seconds);
    if (part->kind == SEGMENT_LINEAR && width == 16) {
        blend_matrices(part->from, part->to, share, value);
        return;
    }
    for (uint32_t i = 0; i < width; i++)
        value[i] = part->kind == SEGMENT_BEZIER
                       ? bezier_at(part->times[i], part->values[i], seconds)
                       : part->from[i] + (part->to[i] - part->from[i]) * share;
}

/* A Bezier tangent is the handle itself, and a Hermite one is three times the way to it. Collada
 * 1.4.0 gives no time for either: the handle is a third of the way along. */
static void place_handle(const tracer *work, segment *part, uint32_t key, bool is_hermite,
                         int side) {
    const collada_channel *channel = work->channel;
    const collada_array *tangents = side ? &channel->in_tangents : &channel->out_tangents;
    const double *tangent = tangents->numbers + (size_t)(key + (uint32_t)side) * tangents->stride;
    bool has_times = tangents->stride >= 2 * channel->width;
    double seconds = side ? part->end_seconds : part->start_seconds;
    double third = side ? -1 / 3.0 : 1 / 3.0;
    for (size_t i = 0; i < channel->width; i++) {
        double own = side ? part->to[i] : part->from[i];
        double value = tangent[has_times ? 2 * i + 1 : i];
        double time = !has_times   ? seconds + third * (part->end_seconds - part->start_seconds)
                      : is_hermite ? seconds + third * tangent[2 * i]
                                   : tangent[2 * i];
        part->times[i][side ? 3 : 0] = seconds;
        part->values[i][side ? 3 : 0] = own;
        part->times[i][1 + side] = fmin(fmax(time, part->start_seconds), part->end_seconds);
        part->values[i][1 + side] = is_hermite ? own + third * value : value;
    }
}

static double snapped_seconds(const tracer *work, uint32_t key) {
    double seconds = collada_key_seconds(work->channel, key);
    if (fabs(seconds - work->range.start_seconds) < SNAP_SECONDS)
        return work->range.start_seconds;
    return fabs(seconds - work->range.end_seconds) < SNAP_SECONDS ? work->range.end_seconds
                                                                  : seconds;
}

static void read_segment(const tracer *work, uint32_t key, segment *part) {
    const collada_channel *channel = work->channel;
    const collada_array *kinds = &channel->kinds;
    uint32_t listed = key < kinds->count ? key : kinds->count - 1;
    const char *kind = kinds->words ? kinds->words[(size_t)listed * kinds->stride] : "LINEAR";
    part->kind = strcmp(kind, "STEP") == 0 ? SEGMENT_STEP : SEGMENT_LINEAR;
    part->start_seconds = snapped_seconds(work, key);
    part->end_seconds = snapped_seconds(work, key + 1);
    part->from = collada_key_value(channel, key);
    part->to = collada_key_value(channel, key + 1);
    bool is_hermite = !strcmp(kind, "HERMITE");
    if ((is_hermite || !strcmp(kind, "BEZIER")) && channel->in_tangents.count &&
        channel->out_tangents.count) {
        part->kind = SEGMENT_BEZIER;
        place_handle(work, part, key, is_hermite, 0);
        place_handle(work, part, key, is_hermite, 1);
    } else if (part->kind == SEGMENT_LINEAR && strcmp(kind, "LINEAR") != 0 &&
               part->end_seconds - part->start_seconds > LONGEST_FRAME_SECONDS &&
               memcmp(part->from, part->to, channel->width * sizeof(double)) != 0) {
        collada_warn_of_channel(work->document, channel,
                                "on cardinal or B-spline curves, or on curves without tangents, "
                                "which are joined with straight lines; export it with a key on "
                                "every frame");
    }
}

/* Makes room for a jump at `seconds` by moving the last key back, or dropping it. */
static void prepare_jump(tracer *work, double seconds, const double *value) {
    polyline *line = &work->line;
    const double *last = line->values + (size_t)(line->count - 1) * line->width;
    if (work->angle < line->width)
        work->turns_degrees = 360 * round((value[work->angle] - last[work->angle]) / 360);
    double before = seconds - collada_jump_seconds(seconds);
    if (line->count > 1 && line->seconds[line->count - 2] < before &&
        memcmp(last, value, line->width * sizeof *value) != 0) {
        line->seconds[line->count - 1] = before;
    } else {
        line->count--;
        work->value_count -= line->width;
    }
}

static void append(tracer *work, double timeline_seconds, const double *value) {
    polyline *line = &work->line;
    double seconds = timeline_seconds - work->range.origin_seconds;
    if (line->values && line->count &&
        seconds - line->seconds[line->count - 1] < collada_jump_seconds(seconds))
        prepare_jump(work, seconds, value);
    double axis = work->angle == 3 ? vec3d_length(vec3d_make(value[0], value[1], value[2])) : 0;
    *ARENA_PUSH(work->memory, line->seconds, line->count) = seconds;
    for (uint32_t i = 0; i < line->width; i++)
        *ARENA_PUSH(work->memory, line->values, work->value_count) =
            i == work->angle ? value[i] - work->turns_degrees
            : axis > 0       ? value[i] / axis
                             : value[i];
}

static bool chord_follows(const tracer *work, const segment *part, double start, double end) {
    uint32_t width = work->line.width;
    double at[5][COLLADA_MAX_WIDTH];
    for (int quarter = 0; quarter < 5; quarter++)
        evaluate(part, width, start + (end - start) * quarter / 4, at[quarter]);
    for (uint32_t i = 0; i < width; i++) {
        /* A hundredth of a moving axis is about a degree of the rotation. */
        double most = i == work->angle ? MOST_DEGREES : work->angle == 3 ? 0.01 : INFINITY;
        if (fabs(at[4][i] - at[0][i]) > most)
            return false;
        /* Assimp takes a mirror apart as half a turn, which must not be spread over the chord. */
        if ((at[0][i] < 0) != (at[4][i] < 0) &&
            !strcmp(xml_name(work->channel->transform), "scale"))
            return false;
        if (part->kind != SEGMENT_BEZIER)
            continue;
        const double *v = part->values[i];
        double travel = fabs(v[1] - v[0]) + fabs(v[2] - v[1]) + fabs(v[3] - v[2]);
        double tolerance =
            i == work->angle ? ANGLE_TOLERANCE_DEGREES : RELATIVE_TOLERANCE * travel + 1e-7;
        for (int quarter = 1; quarter < 4; quarter++)
            if (fabs(at[quarter][i] - at[0][i] - (at[4][i] - at[0][i]) * quarter / 4) > tolerance)
                return false;
    }
    return true;
}

/* Appends what is needed strictly between the two times. */
static void subdivide(tracer *work, const segment *part, double start, double end) {
    double origin = work->range.origin_seconds;
    double first = ceil((start - origin) * TICKS_PER_SECOND + 0.25);
    double last = floor((end - origin) * TICKS_PER_SECOND - 0.25);
    if (first > last || chord_follows(work, part, start, end))
        return;
    double step = 1; /* becomes the largest power of two with a multiple in the range */
    while (ceil(first / (2 * step)) * 2 * step <= last)
        step *= 2;
    double cut = origin + ceil(first / step) * step / TICKS_PER_SECOND;
    double value[COLLADA_MAX_WIDTH] = {0};
    subdivide(work, part, start, cut);
    evaluate(part, work->line.width, cut, value);
    append(work, cut, value);
    work->line.added_count++;
    subdivide(work, part, cut, end);
}

static void trace_segment(tracer *work, uint32_t key) {
    segment part;
    read_segment(work, key, &part);
    double start = fmax(part.start_seconds, work->range.start_seconds);
    double end = fmin(part.end_seconds, work->range.end_seconds);
    double value[COLLADA_MAX_WIDTH] = {0};
    if (start > part.start_seconds) {
        evaluate(&part, work->line.width, start, value);
        append(work, start, value);
    }
    if (part.kind != SEGMENT_STEP && part.end_seconds - part.start_seconds > LONGEST_FRAME_SECONDS)
        subdivide(work, &part, start, end);
    if (end < part.end_seconds || part.kind == SEGMENT_STEP) {
        evaluate(&part, work->line.width, end, value);
        append(work, end, value);
    }
}

/* Until `seconds`, the line stays at `value`. */
static void hold(tracer *work, double seconds, const double *value) {
    if (!work->line.count)
        append(work, work->range.start_seconds, value);
    append(work, seconds, value);
}

polyline polyline_trace(collada_document *document, const collada_channel *const *channels,
                        uint32_t channel_count, polyline_range range, arena *memory) {
    bool turns = collada_transform_width(channels[0]->transform) == 4;
    tracer work = {.document = document,
                   .range = range,
                   .angle = turns ? 3 - channels[0]->first : COLLADA_MAX_WIDTH,
                   .line.width = channels[0]->width,
                   .memory = memory};
    work.angle = work.angle < work.line.width ? work.angle : COLLADA_MAX_WIDTH;
    const double *held = collada_key_value(channels[0], 0);
    for (uint32_t c = 0; c < channel_count; c++) {
        work.channel = channels[c];
        for (uint32_t key = 0; key < work.channel->times.count; key++) {
            double seconds = snapped_seconds(&work, key);
            if (seconds > range.end_seconds)
                break;
            if (!key && c && seconds >= range.start_seconds)
                hold(&work, seconds, held);
            held = collada_key_value(work.channel, key);
            if (seconds >= range.start_seconds)
                append(&work, seconds, held);
            if (key + 1 < work.channel->times.count &&
                snapped_seconds(&work, key + 1) > range.start_seconds)
                trace_segment(&work, key);
        }
    }
    if (!work.line.count)
        append(&work, range.start_seconds, held);
    return work.line;
}
