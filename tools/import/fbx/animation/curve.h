/* One number's keys over time. */
#ifndef TOOLS_IMPORT_FBX_ANIMATION_CURVE_H
#define TOOLS_IMPORT_FBX_ANIMATION_CURVE_H

#include "tools/import/fbx/syntax/record.h"

/* A key's flags, as files from 7000 on store them. Linear is what remains. */
enum {
    FBX_KEY_CONSTANT = 0x2,
    FBX_KEY_CUBIC = 0x8,
    FBX_KEY_STEPS_AT_ONCE = 0x100, /* of a constant key: it takes the next key's value */
    FBX_KEY_TCB = 0x200,           /* of a cubic key, which without this or the next is automatic */
    FBX_KEY_USER = 0x400,
    FBX_KEY_FLAT_BESIDE_EQUAL = 0x1000,
    FBX_KEY_TIME_INDEPENDENT = 0x2000,
    FBX_KEY_NO_OVERSHOOT = 0x4000,
    FBX_KEY_WEIGHTED_START = 0x1000000,
    FBX_KEY_WEIGHTED_END = 0x2000000
};

#define FBX_PLAIN_WEIGHT (1.0 / 3)

/* A key, and the span from it to the next. */
typedef struct fbx_key {
    double seconds;
    double value;
    uint32_t flags;
    /* At the span's start and end, per second. Until fbx_solve_tangents, those of an automatic key
     * hold its bias. */
    double slopes[2];
    double weights[2]; /* the share of the span that each handle reaches over */
    double tension;
    double continuity;
    double bias;
} fbx_key;

typedef struct fbx_extrapolation {
    uint32_t mode; /* the file's letter: Constant, Repeat, Mirror, Keep slope or Accumulate */
    double cycle_count;
} fbx_extrapolation;

typedef struct fbx_curve {
    uint32_t key_count;
    fbx_key *keys; /* in order of time */
    fbx_extrapolation before;
    fbx_extrapolation after;
    bool has_steps;
} fbx_curve;

/* Whether an AnimationCurve, or a Channel of an older file, has any. NULL has none. */
bool fbx_has_keys(const fbx_record *record);

/* Reads either kind of record. After a fault the curve has no keys. */
fbx_curve fbx_read_curve(fbx_file *file, const fbx_record *record, double ticks_per_second,
                         arena *memory);

/* Gives every key its real slopes. */
void fbx_solve_tangents(fbx_curve *curve);

/* `fallback` if it has no keys. */
double fbx_curve_value(const fbx_curve *curve, double seconds, double fallback);

#endif
