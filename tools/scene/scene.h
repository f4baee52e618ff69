/* The neutral scene: what every importer produces and the baker reads.
 * It is in metres, right-handed and Y up, and its names are UTF-8. Everything it points to lives
 * in its arena. */
#ifndef TOOLS_SCENE_SCENE_H
#define TOOLS_SCENE_SCENE_H

#include "tools/base/arena.h"
#include "tools/scene/material.h"
#include "tools/scene/math.h"
#include "tools/scene/springs.h"

#include <stdint.h>

#define SCENE_DEFAULT_TOLERANCE_SHARE 5e-5 /* of the rest pose's diagonal */
#define SCENE_MAX_UV_SETS 8
#define SCENE_MAX_COLOR_SETS 4
/* Ends the name of a node that an importer put above another, to hold part of its transform. */
#define SCENE_HELPER_SUFFIX "$helper"

/* How a parent's scale reaches a node. It always scales the node's translation. */
typedef enum scene_inheritance {
    SCENE_INHERIT_MATRIX,        /* world = parent's world * local */
    SCENE_INHERIT_COMPONENTWISE, /* scales multiply axis by axis, after all rotations: no shear */
    SCENE_INHERIT_WITHOUT_PARENT /* like componentwise, skipping the parent's own scale */
} scene_inheritance;

typedef struct scene_node {
    const char *name; /* never NULL; may be empty or repeated */
    uint32_t parent;  /* an earlier node, or SCENE_NONE */
    scene_inheritance inheritance;
    transform rest;     /* as saved, relative to the parent */
    bool is_socket;     /* kept for attachments, whether or not it moves a vertex */
    bool is_reparented; /* a clip moves it from another parent, so its offset is no bone length */
    /* For one level of a LOD group, with all below it: 1 + the node that names the group. */
    uint32_t lod_group;
    uint32_t lod_level;
    const char
        *vrm_bone; /* the part of the body that the file says it is, in VRM's words; or NULL */
} scene_node;

/* A point at `p` goes to world(node) * inverse_bind * p. */
typedef struct scene_binding {
    uint32_t node;
    affine inverse_bind;
} scene_binding;

typedef struct scene_influence {
    uint32_t binding; /* in its mesh */
    double weight;
} scene_influence;

/* A named weight that drives shapes. 1 is fully applied. */
typedef struct scene_morph {
    const char *name;
    double rest_weight;
} scene_morph;

/* Points for which a file leaves out deltas that it gives elsewhere in the shape. */
typedef struct scene_shape_gap {
    uint32_t first_point;
    uint32_t end_point;
    bool lacks_normals;
    bool lacks_tangents;
} scene_shape_gap;

/* What a shape adds to the directions of one wedge. */
typedef struct scene_turn {
    uint32_t wedge;
    float normal_delta[3];
    float tangent_delta[3];
} scene_turn;

/* One sculpted target. Several shapes of a mesh on one morph are its in-betweens: the mesh moves
 * in straight lines from no shape at weight 0 through each shape at its `full_weight`, and on. */
typedef struct scene_shape {
    uint32_t morph;
    uint32_t point_count;
    double full_weight; /* not 0 */
    uint32_t *points;
    vec3d *position_deltas;

    /* From an importer. They hold for points that are not listed too, as zero. */
    vec3d *normal_deltas;  /* NULL: worked out from the moved surface */
    vec3d *tangent_deltas; /* NULL: turned with the normal */
    uint32_t gap_count;
    scene_shape_gap *gaps; /* ascending */

    /* What scene_tidy puts in their place. */
    uint32_t turn_count;
    scene_turn *turns;
} scene_shape;

/* Points carry what deforms; corners, three to a triangle, carry what shades.
 * Triangles are counter-clockwise in the mesh's own space, whatever mirrors act on it later. */
typedef struct scene_mesh {
    const char *name;
    uint32_t node;           /* what points without weights follow */
    uint32_t replaces;       /* 1 + the mesh of an earlier LOD that it is a version of; or 0 */
    affine geometry_to_node; /* the inverse bind for those points */
    bool is_hidden;          /* in the authoring tool; it is baked all the same, with a warning */
    uint8_t absent_lods;     /* bit i: LOD i does not draw it. Importers leave it 0. */

    uint32_t point_count;
    vec3d *points;
    /* Point i has influences [first_influence[i], first_influence[i + 1]); NULL without a skin.
     * An importer passes weights as it finds them; scene_tidy normalises them. */
    uint32_t *first_influence;
    scene_influence *influences;
    uint32_t binding_count;
    scene_binding *bindings;
    double *dual_quaternion_shares; /* per point: 0 linear, 1 dual quaternion; NULL: all 0 */
    uint32_t shape_count;
    scene_shape *shapes;

    uint32_t triangle_count;
    uint32_t *triangle_materials; /* each an index or SCENE_NONE; NULL: all SCENE_NONE */
    uint32_t *corner_points;
    float (*normals)[3];  /* per corner; NULL: scene_tidy makes flat ones */
    float (*tangents)[4]; /* bitangent = w * cross(normal, xyz); NULL: made from the UVs */
    uint32_t uv_set_count;
    float (*uvs[SCENE_MAX_UV_SETS])[2]; /* v runs up the image, unless space.uv_from_top */
    uint32_t color_set_count;
    float (*colors[SCENE_MAX_COLOR_SETS])[4];
    /* A wedge is corners of one point that every shape turns alike. scene_tidy numbers them. */
    uint32_t wedge_count;
    uint32_t *corner_wedges; /* NULL without shapes */
} scene_mesh;

/* Whether it only follows its node, before scene_tidy or after. */
static inline bool scene_mesh_is_rigid(const scene_mesh *mesh) {
    return !mesh->first_influence ||
           (mesh->binding_count == 1 && mesh->bindings[0].node == mesh->node);
}

/* Bits of `holds[f]`: that part keeps its value from frame f until it jumps at frame f + 1. */
enum {
    SCENE_HOLD_TRANSLATION = 1,
    SCENE_HOLD_ROTATION = 2,
    SCENE_HOLD_SCALE = 4,
    SCENE_HOLD_WEIGHT = 8
};

typedef struct scene_track {
    uint32_t node;
    uint32_t sample_count; /* 1, or the clip's frame count */
    transform *samples;
    uint8_t *holds; /* per sample, or NULL */
} scene_track;

typedef struct scene_morph_track {
    uint32_t morph;
    uint32_t sample_count; /* 1, or the clip's frame count */
    double *samples;
    uint8_t *holds; /* per sample, or NULL */
} scene_morph_track;

/* An animated user property: a named number that moves nothing, for the engine to read. */
typedef struct scene_curve {
    const char *name;      /* unique in its clip */
    uint32_t sample_count; /* 1, or the clip's frame count */
    double *samples;
    uint8_t *holds; /* per sample, as a morph track's; or NULL */
} scene_curve;

typedef struct scene_event {
    const char *name;
    double time_seconds;     /* within the clip */
    double duration_seconds; /* no longer than the clip */
    const char *payload;     /* or NULL */
    double value;
} scene_event;

/* Where the character has got to since frame 0: it turns about the up axis, then moves. */
typedef struct scene_root_sample {
    vec3d translation;
    double yaw_radians;
} scene_root_sample;

/* What a clip that was made for another rig came from, and how well it fits. */
typedef struct scene_retargeting {
    uint32_t root;          /* the node that carries the body along */
    uint32_t take;          /* of the clip file */
    double take_seconds;    /* its duration */
    double start_seconds;   /* in it */
    affine source_to_model; /* lays the source over the character, at the character's size */
    double slide_meters;    /* docs/retargeting.md defines these three */
    double gap_meters;
    double penetration_meters;
} scene_retargeting;

/* Frame f is at f / frames_per_second, but the last is at `duration_seconds`, which may come
 * sooner. A node or morph has at most one track; without one it stays at rest. */
typedef struct scene_clip {
    const char *name;
    double frames_per_second;
    double duration_seconds;
    double start_seconds; /* where time 0 lies on the source's timeline */
    /* The rate at which that timeline, and so a recipe, counts frames; 0: `frames_per_second`. */
    double timeline_frames_per_second;
    bool has_curves;      /* in the source it does more than go straight from frame to frame */
    uint32_t frame_count; /* scene_frame_count of the duration and rate */
    /* NULL, except in a clip that `verify` has had sampled between those frames: then the time of
     * each of its own `frame_count`, ascending. */
    const double *frame_seconds;
    uint32_t track_count;
    scene_track *tracks;
    uint32_t morph_track_count;
    scene_morph_track *morph_tracks;
    uint32_t curve_count;
    scene_curve *curves;
    /* 0, except in an outline: a clip without its tracks, which are only counted. */
    uint32_t outlined_track_count;

    /* Importers leave the rest zero. */
    bool loops; /* even if it does not end as it starts */
    uint32_t event_count;
    scene_event *events;                /* in order of time */
    scene_root_sample *root_samples;    /* per frame, already taken out of the tracks; or NULL */
    const struct scene_clip *reference; /* an additive clip is measured from frame 0 of this */
    /* A clip of another rig is an outline with this, until it is retargeted. */
    const struct foreign_take *foreign;
    const scene_retargeting *retargeting; /* and has this afterwards */
} scene_clip;

typedef struct scene_mask {
    const char *name;
    double *node_weights;  /* per node */
    double *morph_weights; /* per morph */
} scene_mask;

/* The space that a scene has been converted to. Zero is metres, right-handed, Y up. */
typedef struct scene_space {
    double meters_per_unit;
    bool z_up;
    bool left_handed;
    bool uv_from_top;
    uint32_t quarter_turns; /* 0 to 3, about Y: after the mirror, and before Z goes up */
} scene_space;

/* Add to its lists with ARENA_PUSH, so that later passes can too. */
typedef struct scene {
    arena memory;
    uint32_t node_count;
    scene_node *nodes;
    uint32_t mesh_count;
    scene_mesh *meshes;
    uint32_t material_count;
    scene_material *materials;
    uint32_t texture_count;
    scene_texture *textures;
    uint32_t morph_count;
    scene_morph *morphs;
    uint32_t clip_count;
    scene_clip *clips;
    uint32_t mask_count;
    uint32_t blend_space_count;
    scene_mask *masks;
    struct scene_blend_space *blend_spaces; /* see blend_space.h */
    scene_springs springs;
    scene_space space;
} scene;

static inline scene scene_create(arena memory) {
    return (scene){.memory = memory};
}

static inline double scene_meters_per_unit(const scene *source) {
    return source->space.meters_per_unit > 0 ? source->space.meters_per_unit : 1;
}

/* A time this close to a frame, in frames, is on it. */
#define SCENE_SAME_FRAME 1e-3

/* Frames needed to cover a duration. */
static inline double scene_frame_count(double duration_seconds, double frames_per_second) {
    return fmax(ceil(duration_seconds * frames_per_second - SCENE_SAME_FRAME), 0) + 1;
}

static inline double scene_frame_seconds(const scene_clip *clip, uint32_t frame) {
    if (clip->frame_seconds)
        return clip->frame_seconds[frame];
    return frame + 1 < clip->frame_count ? frame / clip->frames_per_second : clip->duration_seconds;
}

/* Whether it travels or turns by more than an exporter's rounding. */
static inline bool scene_track_moves(const scene_track *track) {
    const transform *first = track->samples;
    for (uint32_t i = 1; i < track->sample_count; i++)
        if (vec3d_distance(track->samples[i].translation, first->translation) > 1e-5 ||
            quatd_radians_between(track->samples[i].rotation, first->rotation) > 1e-4)
            return true;
    return false;
}

static inline void scene_free(scene *source) {
    arena_free(&source->memory);
    *source = scene_create(source->memory);
}

#endif
