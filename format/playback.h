/* The optional records that steer playback: what events carry, and blend spaces. */
#ifndef MW_FORMAT_PLAYBACK_H
#define MW_FORMAT_PLAYBACK_H

#include "format/format.h"

/* For the events that last or carry something. They ascend by event. */
typedef struct mwf_event_detail {
    double duration_seconds; /* no longer than the event's clip */
    double value;
    uint32_t event;
    uint32_t payload; /* an offset into the strings */
} mwf_event_detail;

#define MWF_MAX_FEET 8u
#define MWF_SKID_SAMPLES 17u
/* How many cycles a contact may lie from the start of its own. */
#define MWF_MAX_CONTACT_LAG 2
/* The most that a position, a velocity or a length of a blend space may be. */
#define MWF_MAX_BLEND_VALUE 1e9f

enum {
    MWF_BLEND_SPACE_BY_VELOCITY = 1
};

/* Each space's points, cells and feet follow those of the space before it. */
typedef struct mwf_blend_space {
    uint32_t name;
    uint16_t flags;
    uint16_t dimension_count; /* 1 or 2 */
    uint32_t first_point;
    uint32_t point_count; /* at least 1 */
    uint32_t first_cell;
    uint32_t cell_count; /* at least 1 */
    uint32_t first_foot;
    uint32_t foot_count;
} mwf_blend_space;

/* A steady motion, as the character sees it: with a yaw, it goes round a circle. */
typedef struct mwf_velocity {
    float translation[3]; /* a second */
    float yaw_radians;
} mwf_velocity;

/* One clip of a space. */
typedef struct mwf_blend_point {
    uint32_t clip;
    uint32_t cycle_count;   /* of the gait, in the clip; 0: it stays out of step */
    uint32_t first_contact; /* `cycle_count` for each foot in turn, after the last point's */
    float origin_seconds;   /* where in the clip cycle 0 starts */
    float position[2];
    mwf_velocity velocity; /* over the ground */
    mwf_velocity travel;   /* the mean of its root motion */
} mwf_blend_point;

/* A triangle of a space's points. A segment, or a lone point, repeats its last. */
typedef struct mwf_blend_cell {
    uint32_t points[3];
} mwf_blend_cell;

typedef struct mwf_foot {
    uint32_t ankle;
    uint32_t knee; /* both MWF_NONE if there is no leg to bend */
    uint32_t hip;
    float pivot[3]; /* what the foot rolls on, in the ankle's space */
    float pole[3];  /* the way that the knee points, in the hip's space */
} mwf_foot;

/* A foot lands and lifts, in cycles from the start of the one that the contact belongs to. */
typedef struct mwf_contact {
    float down;
    float up;
    /* How far the clip lets the foot slide, evenly from landing to lifting: along x and the other
     * level axis, as the character faces half way through. Playback takes it out. */
    float skid[MWF_SKID_SAMPLES][2];
} mwf_contact;

#endif
