/* A rig's vertices at rest, sorted by the joint that moves each the most. */
#ifndef TOOLS_RETARGET_AVATAR_CLOUD_H
#define TOOLS_RETARGET_AVATAR_CLOUD_H

#include "tools/retarget/avatar/avatar.h"

typedef struct cloud_point {
    vec3d place; /* in ground space */
    const scene_mesh *mesh;
    uint32_t point;
} cloud_point;

typedef struct point_cloud {
    uint32_t count;
    cloud_point *points;
} point_cloud;

/* One for each joint. Props, hair and the like are left out. */
point_cloud *clouds_gather(const avatar *body, const scene_pose *rest, arena *memory);

/* The points that lie farthest out, in so many directions; each once. */
point_cloud cloud_outermost(point_cloud cloud, uint32_t direction_count, arena *memory);

/* The joint that a node's skin follows: a twist joint's bone stands for it. */
uint32_t cloud_joint_of(const avatar *body, uint32_t node);

/* A point's weights, whether the scene is tidy or not. An unweighted point has its mesh's node. */
uint32_t cloud_influence_count(const scene_mesh *mesh, uint32_t point);
typedef struct cloud_influence {
    uint32_t node;
    double weight;
    vec3d place; /* where that node alone puts the point at rest, in ground space */
} cloud_influence;
cloud_influence cloud_influence_at(const avatar *body, const scene_pose *rest,
                                   const scene_mesh *mesh, uint32_t point, uint32_t index);

#endif
