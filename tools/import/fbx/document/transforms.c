#include "tools/import/fbx/document/transforms.h"

#include <string.h>

#define ORDER_XYZ 0
#define ZERO ((vec3d){{0, 0, 0}})
#define ONE ((vec3d){{1, 1, 1}})

static const char *const term_names[FBX_TERM_COUNT] = {
    "Lcl Translation", "Lcl Rotation", "Lcl Scaling", "RotationOffset", "RotationPivot",
    "ScalingOffset",   "ScalingPivot", "PreRotation", "PostRotation"};

/* The axes of each order, the first to act first. */
static const int order_axes[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                    {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};

fbx_term fbx_find_term(const char *property) {
    fbx_term term = 0;
    while (term < FBX_TERM_COUNT && strcmp(term_names[term], property) != 0)
        term++;
    return term;
}

fbx_placement fbx_read_placement(const fbx_object *model) {
    fbx_placement placement = {.rotation_order = ORDER_XYZ};
    for (int term = 0; term < FBX_TERM_COUNT; term++)
        placement.terms[term] =
            fbx_property_vector(model, term_names[term], term == FBX_SCALING ? ONE : ZERO);
    placement.has_rotation_space = fbx_property_number(model, "RotationActive", 1) != 0 &&
                                   fbx_property_number(model, "RotationSpaceForLimitOnly", 0) == 0;
    uint32_t order =
        fbx_index(fbx_property_number(model, "RotationOrder", ORDER_XYZ), COUNT_OF(order_axes));
    if (placement.has_rotation_space && order != SCENE_NONE)
        placement.rotation_order = order;
    return placement;
}

quatd fbx_euler_to_rotation(vec3d degrees, uint32_t order) {
    quatd rotation = QUATD_IDENTITY;
    for (int step = 0; step < 3; step++) {
        int axis = order_axes[order][step];
        if (degrees.at[axis] == 0)
            continue;
        quatd turn = quatd_from_axis_angle(vec3d_make(axis == 0, axis == 1, axis == 2),
                                           degrees.at[axis] * (PI / 180));
        rotation = quatd_multiply(turn, rotation);
    }
    return rotation;
}

vec3d fbx_rotation_to_euler(quatd rotation, uint32_t order) {
    int first = order_axes[order][0];
    int middle = order_axes[order][1];
    int last = order_axes[order][2];
    double sign = middle == (first + 1) % 3 ? 1 : -1;
    affine m = affine_from_transform(&(transform){ZERO, rotation, ONE});
    double middle_cosine = hypot(m.rows[first][first], m.rows[middle][first]);
    vec3d radians = ZERO;
    radians.at[middle] = atan2(-sign * m.rows[last][first], middle_cosine);
    if (middle_cosine > 1e-9) {
        radians.at[first] = atan2(sign * m.rows[last][middle], m.rows[last][last]);
        radians.at[last] = atan2(sign * m.rows[middle][first], m.rows[first][first]);
    } else {
        /* In gimbal lock the first and last axes are one, so the first takes the whole turn. */
        radians.at[first] = atan2(-sign * m.rows[middle][last], m.rows[middle][middle]);
    }
    return vec3d_scale(radians, 180 / PI);
}

/* A point is scaled about the scaling pivot, moved by the scaling offset, turned about the rotation
 * pivot, and moved by the rotation offset and the translation. */
transform fbx_local_transform(const fbx_placement *placement) {
    const vec3d *terms = placement->terms;
    quatd rotation = fbx_euler_to_rotation(terms[FBX_ROTATION], placement->rotation_order);
    if (placement->has_rotation_space) {
        quatd pre = fbx_euler_to_rotation(terms[FBX_PRE_ROTATION], ORDER_XYZ);
        quatd post = fbx_euler_to_rotation(terms[FBX_POST_ROTATION], ORDER_XYZ);
        rotation = quatd_multiply(pre, quatd_multiply(rotation, quatd_conjugate(post)));
    }
    vec3d origin =
        vec3d_multiply(terms[FBX_SCALING_PIVOT], vec3d_subtract(ONE, terms[FBX_SCALING]));
    origin = vec3d_add(origin, terms[FBX_SCALING_OFFSET]);
    origin = quatd_rotate(rotation, vec3d_subtract(origin, terms[FBX_ROTATION_PIVOT]));
    origin = vec3d_add(origin, vec3d_add(terms[FBX_ROTATION_PIVOT], terms[FBX_ROTATION_OFFSET]));
    return (transform){vec3d_add(origin, terms[FBX_TRANSLATION]), rotation, terms[FBX_SCALING]};
}

affine fbx_geometric_transform(const fbx_object *model) {
    transform geometric = {
        fbx_property_vector(model, "GeometricTranslation", ZERO),
        fbx_euler_to_rotation(fbx_property_vector(model, "GeometricRotation", ZERO), ORDER_XYZ),
        fbx_property_vector(model, "GeometricScaling", ONE)};
    return affine_from_transform(&geometric);
}
