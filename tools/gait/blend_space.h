/* Makes a blend space of a scene's clips: measures how each moves and steps, and places it. */
#ifndef TOOLS_GAIT_BLEND_SPACE_H
#define TOOLS_GAIT_BLEND_SPACE_H

#include "tools/base/report.h"
#include "tools/scene/blend_space.h"
#include "tools/scene/scene.h"

/* Triangulating is cubic in this, and a character's every frame is linear. */
#define BLEND_SPACE_MAX_CLIPS 64u

typedef enum blend_pacing {
    BLEND_MEASURED, /* in step if it moves over the ground */
    BLEND_IN_STEP,
    BLEND_OUT_OF_STEP
} blend_pacing;

typedef struct blend_point_request {
    uint32_t clip;
    blend_pacing pacing;
    double position[2]; /* unless the space is by velocity */
} blend_point_request;

typedef struct blend_space_request {
    const char *name;
    bool is_by_velocity;
    bool keeps_skids;         /* a foot that slides in its own clip is left to */
    uint32_t dimension_count; /* 0: as many as the velocities need */
    uint32_t point_count;
    blend_point_request *points;
} blend_space_request;

/* `source` is tidy, and its root motion has been taken out. */
bool blend_space_add(const blend_space_request *request, scene *source, report *log);

#endif
