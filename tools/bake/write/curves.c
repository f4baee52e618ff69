/* From each key, a line is drawn as far as it can go. Every frame that it passes narrows the slopes
 * that it may have, and it ends on the last frame that one of those slopes reaches. */
#include "tools/bake/write/curves.h"

#include <string.h>

/* Of a curve's range. A curve drives effects rather than the skin, so this is already finer than
 * any use of it. Half is left for the rounding to floats. */
#define ERROR_SHARE 5e-5

static void add_key(const scene_curve *curve, uint32_t frame, uint32_t sample, sections *file) {
    sections_append(file, 0, MWF_CURVE_KEYS, &(mwf_curve_key){frame, (float)curve->samples[sample]},
                    1);
}

/* The last frame that a line from `first` can reach. It stops before a step. */
static uint32_t end_of_line(const scene_curve *curve, uint32_t first, double allowance) {
    double least = -HUGE_VAL;
    double most = HUGE_VAL;
    uint32_t end = first;
    while (end + 1 < curve->sample_count && !(curve->holds && curve->holds[end])) {
        double rise = curve->samples[end + 1] - curve->samples[first];
        double run = end + 1 - first;
        if (rise / run < least || rise / run > most)
            break;
        least = fmax(least, (rise - allowance) / run);
        most = fmin(most, (rise + allowance) / run);
        end++;
    }
    return end;
}

static void add_keys(const scene_curve *curve, double allowance, sections *file) {
    add_key(curve, 0, 0, file);
    for (uint32_t frame = 0; frame + 1 < curve->sample_count;) {
        uint32_t end = end_of_line(curve, frame, allowance);
        if (end == frame)
            add_key(curve, ++end, frame, file); /* a step is two keys on one frame */
        add_key(curve, end, end, file);
        frame = end;
    }
}

static void write_curve(const scene_curve *curve, double reference, uint32_t clip, sections *file) {
    double least = curve->samples[0];
    double most = least;
    for (uint32_t i = 1; i < curve->sample_count; i++) {
        least = fmin(least, curve->samples[i]);
        most = fmax(most, curve->samples[i]);
    }
    /* Exporters key every user property that there is, such as Maya's lock on each joint. */
    if (least == 0 && most == 0 && reference == 0)
        return;
    mwf_named_curve record = {.name = sections_add_string(file, curve->name),
                              .clip = clip,
                              .first_key = sections_count(file, 0, MWF_CURVE_KEYS)};
    add_keys(curve, ERROR_SHARE * (most - least), file);
    record.key_count = sections_count(file, 0, MWF_CURVE_KEYS) - record.first_key;
    sections_append(file, 0, MWF_NAMED_CURVES, &record, 1);
    sections_append(file, 0, MWF_CURVE_REFERENCES, &(float){(float)reference}, 1);
}

/* `clip` may be NULL. */
static const scene_curve *find_curve(const scene_clip *clip, const char *name) {
    for (uint32_t i = 0; clip && i < clip->curve_count; i++)
        if (strcmp(clip->curves[i].name, name) == 0)
            return &clip->curves[i];
    return NULL;
}

void write_curves(const scene_clip *clip, uint32_t index, sections *file) {
    const scene_clip *reference = clip->reference;
    for (uint32_t i = 0; i < clip->curve_count; i++) {
        const scene_curve *base = find_curve(reference, clip->curves[i].name);
        write_curve(&clip->curves[i], base ? base->samples[0] : 0, index, file);
    }
    /* An additive clip takes away a curve that only its reference has. */
    for (uint32_t i = 0; reference && i < reference->curve_count; i++) {
        const scene_curve *base = &reference->curves[i];
        if (!find_curve(clip, base->name))
            write_curve(&(scene_curve){base->name, 1, &(double){0}, NULL}, base->samples[0], index,
                        file);
    }
}
