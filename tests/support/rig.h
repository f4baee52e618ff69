/* Seeded random characters, baked in memory and opened. Every test of the tools links this.
 *
 *     rig *made = rig_create(&(rig_options){.seed = 7, .clip_count = 3});
 *     ... made->asset, made->source, made->file ...
 *     rig_destroy(made);
 *
 * To change the scene before it is baked, call rig_draft and rig_bake instead of rig_create.
 * A failure in any of these ends the test. */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include "tools/bake/bake.h"
#include "tools/scene/evaluate.h"

#include <marrow/skin.h>

typedef enum rig_motion {
    RIG_SMOOTH,
    RIG_NOISY,    /* smooth, plus a new random offset on every frame */
    RIG_STEPPED,  /* held for RIG_STEP_FRAMES at a time */
    RIG_SPINNING, /* several whole turns, with the quaternions' signs scrambled */
    RIG_MIXED,    /* any of those, or none, for each joint */
    RIG_MOTION_COUNT
} rig_motion;

#define RIG_STEP_FRAMES 4u

typedef enum rig_scale {
    RIG_UNSCALED,
    RIG_UNIFORM,
    RIG_NON_UNIFORM,
    RIG_MIRRORED, /* a mirror on the root, and even scales below it */
    RIG_SCALE_COUNT
} rig_scale;

/* Zero selects each default. The character is about 2 m tall. */
typedef struct rig_options {
    uint64_t seed;
    uint32_t joint_count;      /* 16, named "joint0" and so on */
    uint32_t depth;            /* the most joints from the root to a leaf, at least 2; 0: 6 */
    uint32_t mesh_count;       /* 1, named "mesh0" and so on */
    uint32_t point_count;      /* in each mesh, at least 3; 0: 100. Seams add about a fifth. */
    uint32_t influence_count;  /* points have from 1 to this many; 0: 4 */
    uint32_t clip_count;       /* 1, named "clip0" and so on */
    uint32_t frame_count;      /* of each clip, at 30 a second; 0: 20 */
    uint32_t morph_count;      /* named "morph0" and so on; odd ones have in-betweens */
    uint32_t uv_set_count;     /* with any, there are tangents too */
    uint32_t extra_color_sets; /* after set 0, which always holds what rig_vertices reads */
    rig_motion motion;
    rig_scale scale;
    double last_interval;   /* in frames, for clips that end between two; 0: 1 */
    bool loops;             /* clips end as they start */
    bool mixed_inheritance; /* each joint gets any of the three kinds */
    bool dual_quaternions;  /* points get shares of 0, 1 and in between */
    bool rigid_mesh;        /* the last mesh has no skin */
    bool shared_points;     /* every third point is the same in all meshes, weights included */
    bool huge_uvs;          /* too far apart for 16 bits */
    bool extras; /* a mask; clips get events, a curve and root motion; the last is additive */
    bake_options bake;
} rig_options;

typedef struct rig {
    scene source; /* its arena holds the rest of this too */
    report log;
    bake_options bake;
    baked_file file;
    mw_asset *asset; /* on the fastest instruction set */
} rig;

/* Only the scene, not yet tidy. */
rig *rig_draft(const rig_options *options);
/* Checks and tidies the scene, bakes it with `made->bake` and opens the result. */
void rig_bake(rig *made);
/* Both. */
rig *rig_create(const rig_options *options);
void rig_destroy(rig *made);

/* Another asset over the same bytes. Close it before rig_destroy. */
mw_asset *rig_open(const rig *made, mw_isa isa);

/* A pose of any asset, in the rig's arena. */
mw_pose *rig_pose(rig *made, const mw_asset *asset);

/* Where a baked vertex came from. */
typedef struct rig_vertex {
    uint32_t mesh;
    uint32_t corner;
    uint32_t point;
} rig_vertex;

/* One for each vertex of a LOD, in the rig's arena. They are read back from colour set 0, so they
 * do not depend on how well positions were baked. */
rig_vertex *rig_vertices(rig *made, uint32_t lod);

#endif
