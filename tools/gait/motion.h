/* How a clip moves a character over the ground. Names play no part: a sole is whatever skin rests
 * on the floor, and keeps still there. */
#ifndef TOOLS_GAIT_MOTION_H
#define TOOLS_GAIT_MOTION_H

#include "format/playback.h"
#include "tools/scene/evaluate.h"

/* The outermost points of the skin that one node moves most, in that node's space. */
typedef struct gait_hull {
    uint32_t point_count;
    vec3d points[26];
    double rest_height; /* of the lowest, in the rest pose */
} gait_hull;

typedef struct gait_body {
    const scene *source;
    int up_axis;
    double height;    /* at rest */
    gait_hull *hulls; /* per node */
} gait_body;

gait_body gait_body_create(const scene *source, arena *memory);

quatd gait_yaw(const gait_body *body, double radians);

typedef struct gait_motion {
    const gait_body *body;
    uint32_t sample_count; /* evenly through the clip. One more follows, at its end. */
    double sample_seconds;
    affine *worlds;        /* per sample, then per node; with the root motion put back */
    double *floors;        /* per node: how high its skin is when it is down */
    bool *is_sole;         /* per node: it comes down to the floor, and strides */
    vec3d treadmill;       /* how the ground moves under a clip that stays in place */
    mwf_velocity velocity; /* these two as in mwf_blend_point */
    mwf_velocity travel;
    bool is_moving;
    bool is_doubtful; /* its soles do not agree on the treadmill */
    double drift;     /* how far the body ends from where it starts, besides the root motion */
    double seam;      /* the farthest that any skin does */
} gait_motion;

gait_motion gait_measure(const gait_body *body, const scene_clip *clip, arena *memory);

static inline const affine *gait_world(const gait_motion *motion, uint32_t sample, uint32_t node) {
    return &motion->worlds[(size_t)sample * motion->body->source->node_count + node];
}

/* How fast a point of a node moves along the ground, from this sample to the next. */
vec3d gait_slip(const gait_motion *motion, uint32_t sample, uint32_t node, vec3d point);

/* Above the path of the root, which may climb. */
double gait_height(const gait_motion *motion, uint32_t sample, uint32_t node, vec3d point);

/* Whether some of a node's skin is near the height `floor`, and keeps still there. */
bool gait_is_planted(const gait_motion *motion, uint32_t sample, uint32_t node, double floor);

#endif
