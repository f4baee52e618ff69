/* How a body and its parts become an outfit. It is planned in scratch memory (joints.c,
 * bindings.c), and then written (lods.c, vertices.c, clips.c, springs.c).
 *
 * The meshes are copied into one ordinary asset, so that nothing else need know of parts. */
#ifndef MW_PARTS_PLAN_H
#define MW_PARTS_PLAN_H

#include "runtime/asset/asset.h"
#include "runtime/asset/carver.h"
#include "runtime/ik/chain.h"

#include <marrow/parts.h>

#include <cglm/mat4.h>
#include <string.h>

/* What becomes of one of a part's joints. */
typedef struct mw_part_joint {
    uint32_t joint; /* the outfit's that it follows, or MW_NONE */
    mw_matrix fold; /* to that joint's space, for one that is not kept as a joint */
    bool is_matched;
    bool is_in_skin; /* it, or one above it, matches a joint that is in the body's skin */
    bool is_bound;
    bool has_spring;
    bool is_mesh_node; /* it is there only to hold a rigid mesh */
    bool is_kept;      /* as a new joint */
} mw_part_joint;

/* The body, or one part. */
typedef struct mw_outfit_source {
    const mw_asset *asset;
    const mw_part *part;   /* NULL for the body */
    mw_part_joint *joints; /* not for the body */
    uint32_t *morphs;      /* the outfit's, for each of its own */
    uint32_t *bindings;    /* the plan's, for each of its own */
    mw_matrix space;       /* takes its unposed vertices to the outfit's: no shear or mirror */
    float scale;           /* of `space` */
    uint32_t first_mesh;
    uint32_t first_material;
    uint32_t first_collider;
} mw_outfit_source;

typedef struct mw_outfit_spring {
    const mw_outfit_source *source;
    const mwf_spring *record; /* in the source; NULL if the joint has no spring */
    uint32_t first_contact;   /* there too */
} mw_outfit_spring;

typedef struct mw_outfit_joint {
    const char *name; /* to match by; NULL in a held part, whose names mean nothing to the others */
    mw_transform rest;
    mw_outfit_spring spring;
    uint32_t nearest_spring; /* on it or above it, or MW_NONE */
    uint32_t first_binding;  /* or MW_NONE */
    bool is_in_skin;         /* it, or one above it, moves a vertex of the body */
} mw_outfit_joint;

typedef struct mw_outfit_binding {
    mwf_binding record;
    uint32_t next;      /* of the same joint, or MW_NONE */
    uint32_t lod_count; /* how many LODs, from the first, need it */
    uint32_t entry;     /* in the outfit's palette */
} mw_outfit_binding;

typedef struct mw_outfit_plan {
    const mw_asset *body;
    mw_outfit_source *sources; /* the body first */
    uint32_t source_count;
    /* The outfit's `info`, `joints` and `morphs` so far, and the counts of its springs' spans. */
    mw_asset draft;
    mw_outfit_joint *joints;
    mw_outfit_binding *bindings;
    mwf_info file_info;
    uint32_t first_body_collider; /* from here on, the colliders are the body's capsules */
    mw_error *error;
} mw_outfit_plan;

/* One with fewer LODs than the outfit keeps its last. */
static inline const mw_lod *mw_source_get_lod(const mw_outfit_source *source, uint32_t lod) {
    uint32_t count = source->asset->info.lod_count;
    return &source->asset->lods[lod < count ? lod : count - 1];
}

static inline void mw_matrix_to_columns(const float rows[3][4], mat4 columns) {
    glm_mat4_identity(columns);
    memcpy(columns, rows, sizeof(mw_matrix));
    glm_mat4_transpose(columns);
}

static inline void mw_matrix_from_columns(mat4 columns, float rows[3][4]) {
    mat4 transposed;
    glm_mat4_transpose_to(columns, transposed);
    memcpy(rows, transposed, sizeof(mw_matrix));
}

/* ---- joints.c ---- */

void mw_outfit_start_skeleton(mw_outfit_plan *plan);

/* Matches a part's joints and morphs, and adds those that are new. */
mw_status mw_outfit_add_skeleton(mw_outfit_plan *plan, mw_outfit_source *source);

/* ---- bindings.c ---- */

/* Chooses the source's `space`, and shares or adds each of its bindings. */
void mw_outfit_add_bindings(mw_outfit_plan *plan, mw_outfit_source *source);

/* Orders the palette, so that each LOD needs only its start. The grid has been chosen. */
void mw_outfit_write_bindings(mw_outfit_plan *plan, mwf_binding *bindings);

/* ---- vertices.c ---- */

/* Sets the grid in `file_info` to one that holds every source. */
void mw_outfit_choose_grid(mw_outfit_plan *plan);

/* Writes the attributes of a source's vertices from a block on, or its deltas from an entry on. */
void mw_outfit_write_vertices(const mw_outfit_plan *plan, const mw_outfit_source *source,
                              const mw_lod *from, mw_lod *to, uint32_t first_block);
void mw_outfit_write_deltas(const mw_outfit_plan *plan, const mw_outfit_source *source,
                            const mw_lod *from, mw_lod *to, uint32_t first_entry);

static inline uint32_t mw_lod_count_deltas(const mw_lod *lod) {
    if (lod->shape_count == 0)
        return 0;
    const mwf_shape *last = &lod->shapes[lod->shape_count - 1];
    return last->first_entry + last->entry_count;
}

/* ---- lods.c ---- */

/* MW_OK if each LOD fits what a file could hold. */
mw_status mw_outfit_check_lods(const mw_outfit_plan *plan);

void mw_outfit_carve_lod(const mw_outfit_plan *plan, uint32_t index, carver *memory, mw_lod *lod);

/* The palette has been written. */
void mw_outfit_write_lod(const mw_outfit_plan *plan, uint32_t index, mw_lod *lod);

/* ---- clips.c ---- */

/* MW_OK unless one of the part's clips has motion that the outfit would lose. */
mw_status mw_outfit_check_clips(const mw_outfit_plan *plan, const mw_outfit_source *source);

/* Carves the rest pose, the clips and the masks for the longer skeleton, and fills them in if the
 * memory is there. */
void mw_outfit_carve_poses(const mw_outfit_plan *plan, carver *memory, mw_asset *outfit);

/* ---- springs.c ---- */

/* Gives joints their springs, and counts the capsules, colliders and contacts. */
mw_status mw_outfit_plan_springs(mw_outfit_plan *plan);

void mw_outfit_carve_springs(const mw_outfit_plan *plan, carver *memory, mw_asset *outfit);

/* `rest` is the model stage of the outfit's rest pose. */
void mw_outfit_write_springs(mw_outfit_plan *plan, const mw_matrix *rest, mw_asset *outfit);

#endif
