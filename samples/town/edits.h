/* What workers do to the poses of the player and of those nearby. */
#ifndef TOWN_EDITS_H
#define TOWN_EDITS_H

#include "feet.h"

/* The input of edit_posture. */
typedef struct posture {
    const cast *troupe;
    double time_seconds; /* on the crowd's clock, when the next four were so */
    vec2s position;
    float heading;
    float speed;
    float turn_rate;
    float stature;
    float weight; /* falls to 0 at the distance where edits stop, so that nothing pops there */
    bool locks_feet;
    mw_blend_space gait; /* if it does */
} posture;

/* Each instance's. The springs' state follows it. */
typedef struct edit_state {
    mw_plant_state feet;
    foot_locks locks;
    float gaze_radians;
} edit_state;

size_t edit_state_bytes(const cast *troupe);

/* For MW_EDIT_LOCAL: plants the feet on the hills, and swings hair, hats and pennants. */
void edit_posture(const mw_edit *edit);

/* The input of edit_gaze. */
typedef struct gaze {
    uint32_t head_joint;
    float radians; /* to the left */
} gaze;

/* For MW_EDIT_MODEL: eases the head round, with all that is on it. */
void edit_gaze(const mw_edit *edit);

#endif
