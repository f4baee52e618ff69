/* A model's many transform properties, and the one transform they come to. */
#ifndef TOOLS_IMPORT_FBX_DOCUMENT_TRANSFORMS_H
#define TOOLS_IMPORT_FBX_DOCUMENT_TRANSFORMS_H

#include "tools/import/fbx/document/objects.h"

/* Any of them can be animated. */
typedef enum fbx_term {
    FBX_TRANSLATION,
    FBX_ROTATION,
    FBX_SCALING,
    FBX_ROTATION_OFFSET,
    FBX_ROTATION_PIVOT,
    FBX_SCALING_OFFSET,
    FBX_SCALING_PIVOT,
    FBX_PRE_ROTATION,
    FBX_POST_ROTATION,
    FBX_TERM_COUNT
} fbx_term;

typedef struct fbx_placement {
    vec3d terms[FBX_TERM_COUNT]; /* rotations are Euler angles in degrees */
    uint32_t rotation_order;     /* as the file numbers them, from XYZ to ZYX */
    bool has_rotation_space;     /* whether pre- and post-rotation count */
} fbx_placement;

/* FBX_TERM_COUNT if the property is not one. */
fbx_term fbx_find_term(const char *property);

fbx_placement fbx_read_placement(const fbx_object *model);
transform fbx_local_transform(const fbx_placement *placement);

/* What moves a model's mesh but not its children. */
affine fbx_geometric_transform(const fbx_object *model);

quatd fbx_euler_to_rotation(vec3d degrees, uint32_t order);
/* The middle angle is within 90 degrees of zero. */
vec3d fbx_rotation_to_euler(quatd rotation, uint32_t order);

#endif
