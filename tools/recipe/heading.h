/* The heading of a character's path, from the twist of its hips. Hips swing from side to side with
 * every step; if that were root motion, each fade would keep part of a swing as a turn. */
#ifndef TOOLS_RECIPE_HEADING_H
#define TOOLS_RECIPE_HEADING_H

#include "tools/scene/scene.h"

typedef struct hip_path {
    const scene_clip *clip;
    const vec3d *places;  /* per frame, on the ground */
    const double *twists; /* per frame, about the up axis: from 0, and on through whole turns */
    double body_size;     /* from the hips to the farthest joint */
    /* How far, in radians, the other joints end from how they start; infinite if that is unknown.
     */
    double seam_radians;
} hip_path;

/* A heading for each frame, from 0. */
double *heading_follow(const hip_path *path, arena *memory);

#endif
