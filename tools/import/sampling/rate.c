#include "tools/import/sampling/rate.h"

#include "tools/scene/limits.h"

#include <float.h>

/* The miss that could be seen: this many tolerances, but no more than this many default ones, which
 * is about a millimetre on a human. */
#define VISIBLE_TOLERANCES 10
/* A clip may always have the usual rate, and two frames for each key. It may have more while its
 * frames times its moving tracks stay under this, which bounds the bytes and the time that one
 * abrupt key can cost: 600 frames a second for a two-second clip of 50 joints. */
#define SPARE_SAMPLES 60000
#define SPARSE_RATE 30
/* Curves that only smooth an exporter's samples hold nothing of the artist's, and following them
 * took four times the bytes on a real jog. A miss above this share of the diagonal is more than
 * smoothing. */
#define SMOOTHING_SHARE 0.02
/* Beyond this a miss is less than the motion of a millisecond, so only hitting keys is worth more.
 */
#define HIGHEST_MULTIPLE 1000

/* Multiples keep a frame on every frame of the timeline, where keys and recipes' cuts are. */
static const double multiples[] = {1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64};

typedef struct rate_list {
    uint32_t count;
    double rates[2 * COUNT_OF(multiples) + 1]; /* ascending */
} rate_list;

rate_goal rate_set_goal(double tolerance, double diagonal) {
    double usual = SCENE_DEFAULT_TOLERANCE_SHARE * diagonal;
    tolerance = tolerance > 0 ? tolerance : usual;
    return (rate_goal){tolerance, fmax(tolerance, VISIBLE_TOLERANCES * fmin(tolerance, usual))};
}

static void add_rate(rate_list *list, double rate) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->rates[i] == rate)
            return;
    uint32_t place = list->count++;
    for (; place && list->rates[place - 1] > rate; place--)
        list->rates[place] = list->rates[place - 1];
    list->rates[place] = rate;
}

static double highest_rate(const miss_meter *meter) {
    const source_clip *source = meter->source;
    uint32_t moving_count = source_clip_count_moving(source);
    double duration = source->timeline.duration_seconds;
    double frames = fmax(fmax(duration * SAMPLER_USUAL_RATE, 2.0 * meter->moments.keys.count),
                         (double)SPARE_SAMPLES / moving_count);
    double most_frames = fmin(SCENE_MAX_FRAMES, (double)SCENE_MAX_SAMPLES / moving_count) - 2;
    return fmin(fmin(frames, most_frames) / duration, SCENE_MAX_FRAMES_PER_SECOND);
}

/* Times are stored as floats. */
static bool has_a_frame_on_every_key(const times *keys, double rate) {
    for (uint32_t i = 0; i < keys->count; i++) {
        double frames = keys->seconds[i] * rate;
        if (fabs(frames - round(frames)) > 1e-6 * rate + FLT_EPSILON * frames)
            return false;
    }
    return true;
}

static rate_list list_rates(const miss_meter *meter, double most) {
    double own = meter->source->timeline.frames_per_second;
    double highest = fmax(fmin(highest_rate(meter), most), own);
    rate_list list = {0};
    for (size_t i = 0; i < COUNT_OF(multiples); i++) {
        if (!i || own * multiples[i] <= fmin(highest, HIGHEST_MULTIPLE))
            add_rate(&list, own * multiples[i]);
        /* So fine a timeline says where keys may be, not how often anything happens. */
        if (own > SAMPLER_USUAL_RATE && SPARSE_RATE * multiples[i] < own)
            add_rate(&list, SPARSE_RATE * multiples[i]);
    }
    bool misses_keys = !has_a_frame_on_every_key(&meter->moments.keys, own);
    for (int rate = (int)own + 1; misses_keys && rate <= highest; rate++)
        if (has_a_frame_on_every_key(&meter->moments.keys, rate)) {
            add_rate(&list, rate);
            break;
        }
    return list;
}

/* The index of the first rate that is close enough, or the count. */
static uint32_t find_rate(const miss_meter *meter, const rate_list *list, rate_goal goal,
                          arena *memory) {
    for (uint32_t i = 0; i < list->count; i++) {
        bool can_afford_more = i + 1 < list->count && list->rates[i + 1] <= SAMPLER_USUAL_RATE;
        double limit = can_afford_more ? goal.tolerance : goal.visible;
        miss found = miss_measure(meter, list->rates[i], limit, memory);
        if (found.length <= limit && (found.near_a_jump <= limit || !can_afford_more))
            return i;
    }
    return list->count;
}

bool rate_misses_only_smoothing(const miss_meter *meter, arena *memory) {
    const source_clip *source = meter->source;
    for (uint32_t i = 0; i < source->track_count; i++) {
        const source_track *track = &source->tracks[i];
        if (track->moves && !track->grid && !track->is_resampled)
            return false;
    }
    double limit = SMOOTHING_SHARE * meter->rig.diagonal;
    return miss_measure(meter, source->timeline.frames_per_second, limit, memory).length <= limit;
}

double rate_choose(const miss_meter *meter, rate_goal goal, double most, arena *memory) {
    rate_list list = list_rates(meter, most);
    uint32_t index = find_rate(meter, &list, goal, memory);
    if (index < list.count)
        return list.rates[index];
    /* None is, so take the lowest that does nearly as well as the highest. */
    list.count--;
    goal.visible = 1.5 * miss_measure(meter, list.rates[list.count], HUGE_VAL, memory).length;
    return list.rates[find_rate(meter, &list, goal, memory)];
}
