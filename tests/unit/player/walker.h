/* A biped of boxes whose gaits are worked out in closed form, so that each one's velocity and
 * footfalls are known. Its nodes are named "n0" and so on. */
#ifndef TESTS_UNIT_PLAYER_WALKER_H
#define TESTS_UNIT_PLAYER_WALKER_H

#include "tests/unit/recipe/fixture.h"

#include <marrow/blend_space.h>

#define ANKLE_HEIGHT 0.08

enum {
    ROOT,
    PELVIS,
    THIGH, /* the right leg's are LEG_NODES further on */
    SHIN,
    FOOT,
    LEG_NODES = 3
};

typedef struct gait {
    const char *name;
    double x, z; /* metres a second */
    double yaw;  /* radians a second */
    double cycle_seconds;
    double duty;  /* the share of a cycle that a foot is down; 1 stands still */
    double shift; /* the left foot lands this many cycles in */
    uint32_t cycle_count;
    double skid;  /* a planted foot slides this far ahead, and back */
    double surge; /* the body runs this far ahead of its mean pace, and behind, on each step */
} gait;

enum {
    IDLE,
    WALK,
    RUN,
    BACK,
    SIDE,
    VEER,
    SKID,
    GAIT_COUNT
};
extern const gait gaits[GAIT_COUNT];

typedef struct walker_options {
    bool is_in_place;    /* otherwise it has root motion */
    bool has_loose_feet; /* they hang from the root */
    bool is_mirrored;    /* by its pelvis, whose units are centimetres too */
    bool has_hem;        /* a skirt that trails through the floor */
    const char *recipe;  /* more keys, with ' for " */
} walker_options;

rig *walker_draft(walker_options options);
/* It gives the clips a "step" event as each foot lands, with "left" or "right" for a payload. */
const char *walker_recipe(rig *made, walker_options options);
/* With the recipe applied, and baked. */
rig *walker_create(walker_options options);

uint32_t walker_joint(const mw_asset *asset, uint32_t node);

#endif
