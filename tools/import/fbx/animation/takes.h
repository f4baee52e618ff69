/* A take: layers of curves that drive nodes and morphs, the same for both layouts. */
#ifndef TOOLS_IMPORT_FBX_ANIMATION_TAKES_H
#define TOOLS_IMPORT_FBX_ANIMATION_TAKES_H

#include "tools/import/fbx/animation/curve.h"
#include "tools/import/fbx/document/import.h"
#include "tools/import/fbx/document/transforms.h"

typedef enum fbx_blend {
    FBX_BLEND_ADD,
    FBX_BLEND_REPLACE,
    FBX_BLEND_MIX /* replaces as far as its weight goes */
} fbx_blend;

typedef struct fbx_layer {
    fbx_blend blend;
    bool composes_rotations; /* rather than blending each Euler angle */
    bool multiplies_scales;
    double weight_percent; /* where the curve has no keys */
    fbx_curve weight_curve;
} fbx_layer;

/* What one layer does to one property. */
typedef struct fbx_driver {
    const fbx_layer *layer;
    fbx_term term;                /* a morph's percentage is the x of FBX_TRANSLATION */
    const fbx_record *records[3]; /* each axis's curve, or NULL */
    double defaults[3];           /* for an axis without keys; NaN if the layer leaves it alone */
    fbx_curve curves[3];          /* read only while the target is being sampled */
    struct fbx_driver *next;      /* in this layer or a higher one */
} fbx_driver;

typedef struct fbx_drivers {
    fbx_driver *first;
    fbx_driver *last;
} fbx_drivers;

/* A property that a user has added to a node, and keyed. */
typedef struct fbx_user_property {
    const fbx_object *owner;
    const char *name;
    fbx_drivers drivers; /* its numbers are those of FBX_TRANSLATION */
} fbx_user_property;

typedef struct fbx_take {
    const char *name;
    arena memory;
    bool has_keys;  /* on anything at all */
    bool has_range; /* stated in the file */
    double start_seconds;
    double stop_seconds;
    fbx_drivers *targets; /* per node, then per morph */
    uint32_t user_property_count;
    fbx_user_property *user_properties;
} fbx_take;

/* From 7000 on, a take is an AnimationStack. */
void fbx_read_stack(fbx_import *import, const fbx_object *stack, fbx_take *take);
/* Before, it is a Take record. */
void fbx_read_take(fbx_import *import, const fbx_record *record, fbx_take *take);

/* Applies a target's drivers, from the lowest layer up. */
void fbx_apply_drivers(const fbx_driver *driver, double seconds, fbx_placement *placement);

#endif
