#include "tools/import/sampling/stray_keys.h"

/* A gap is suspect if it is this long, and this many times as long as the keys on both sides. */
#define LEAST_GAP_SECONDS 60
#define LEAST_GAP_RATIO 4

void key_spread_add(key_spread *spread, const scene_clip *timeline, double clip_seconds) {
    double frame_seconds = 1 / timeline->frames_per_second;
    if (clip_seconds < -frame_seconds || clip_seconds > timeline->duration_seconds + frame_seconds)
        return;
    struct key_span *half = &spread->halves[clip_seconds > timeline->duration_seconds / 2];
    if (!half->count || clip_seconds < half->first)
        half->first = clip_seconds;
    if (!half->count++ || clip_seconds > half->last)
        half->last = clip_seconds;
}

void key_spread_warn(const key_spread *spread, const scene_clip *timeline, report *log) {
    const struct key_span *early = &spread->halves[0];
    const struct key_span *late = &spread->halves[1];
    double gap = late->first - early->last;
    double keyed = early->last - early->first + late->last - late->first;
    /* Keys at only two times are one slow motion, such as a clock's. */
    if (!early->count || !late->count || keyed == 0 || gap < LEAST_GAP_SECONDS ||
        gap < LEAST_GAP_RATIO * keyed)
        return;
    bool is_late = late->last - late->first <= early->last - early->first;
    report_warn(log,
                "clip '%s' has a key at %.6g s, %.6g seconds %s the rest, so it lasts %.6g "
                "seconds; delete the stray key, or export a shorter range",
                timeline->name, timeline->start_seconds + (is_late ? late->first : early->last),
                gap, is_late ? "after" : "before", timeline->duration_seconds);
}
