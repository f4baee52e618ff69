/* An open asset: typed pointers into the file, and the records that the API hands out. */
#ifndef MW_ASSET_ASSET_H
#define MW_ASSET_ASSET_H

#include "format/playback.h"
#include "format/springs.h"
#include "format/validate.h"
#include "runtime/kernels/kernels.h"
#include "runtime/platform/file.h"

#include <marrow/asset.h>

typedef struct mw_clip_curves {
    uint32_t count;
    const mwf_named_curve *records;
    const mwf_curve_key *keys; /* the whole file's, like the next */
    const char *strings;
    const float *references; /* what an additive clip measures each from; NULL: 0 */
} mw_clip_curves;

/* slots[slot] = slots[slot] * factor + offset */
typedef struct mw_slot_change {
    uint32_t slot;
    float factor;
    float offset;
} mw_slot_change;

/* One file's blend spaces. Each of its clips points here, so a library's are linked with them. */
typedef struct mw_blend_tables {
    uint32_t clip_count; /* the file's, which stay together and in order */
    uint32_t space_count;
    const mwf_blend_space *spaces;
    const mwf_blend_point *points;
    const mwf_blend_cell *cells;
    const mwf_foot *feet;
    const mwf_contact *contacts;
    const char *strings;
} mw_blend_tables;

/* Everything that playing a clip reads, so that a clip may come from another file. */
typedef struct mw_clip {
    mw_clip_info info;
    const mwf_clip *record;
    const mwf_segment *segments; /* from the clip's first */
    const uint8_t *tracks;
    const uint8_t *keys;
    const float *base_pose;
    const float *reference_pose;         /* NULL unless additive */
    const mwf_root_sample *root_samples; /* NULL without root motion */
    const mw_event_info *events;
    mw_clip_curves curves;
    const mw_blend_tables *blend_tables;
    const uint16_t *slot_map; /* the file's pose slots to this asset's; NULL when they agree */
    /* Made after sampling, to fit it to a character of another size. */
    const mw_slot_change *changes;
    uint32_t change_count;
    uint32_t file_slot_count;
} mw_clip;

static inline void mw_clip_change_slots(const mw_clip *clip, float *slots) {
    for (uint32_t i = 0; i < clip->change_count; i++) {
        const mw_slot_change *change = &clip->changes[i];
        slots[change->slot] = slots[change->slot] * change->factor + change->offset;
    }
}

/* What an asset must give back when it closes. */
typedef struct mw_asset_storage {
    mw_allocator allocator;
    mw_file_bytes mapped;
    mw_file_bytes copied;
    mw_file_bytes unpacked;
} mw_asset_storage;

typedef struct mw_mesh_range {
    uint32_t first;
    uint32_t count;
} mw_mesh_range;

struct mw_asset {
    mw_asset_info info;
    const mw_kernels *kernels;
    const mwf_info *file_info;
    const mwf_joint *file_joints;
    const mwf_binding *bindings;
    const float *rest_pose;
    uint32_t pose_slots;
    uint32_t pose_count; /* in the file, from the rest pose on */
    mw_lod *lods;
    mw_clip *clips;
    mw_joint_info *joints;
    mw_binding_info *binding_infos;
    mw_morph_info *morphs;
    mw_mask_info *masks;
    mw_material_info *materials;
    mw_texture_info *textures;
    mw_event_info *events;
    mwf_span capsules; /* format/springs.h has the records of these four */
    mwf_span springs;
    mwf_span spring_colliders;
    mwf_span spring_contacts;
    mw_mesh_range *capsule_meshes; /* in an outfit, those that each capsule may stand for */
    mw_blend_tables blend_tables;
    mw_asset_storage storage;
    size_t size_bytes; /* of the one allocation that holds this and its arrays */
};

/* Builds the asset over checked contents, leaving `storage`, `kernels` and the facts about the
 * file in `info` to the caller. NULL if the allocator refuses. */
mw_asset *mw_asset_describe(const mwf_contents *contents, const mw_allocator *allocator,
                            mw_error *error);

/* The part of that which fills in the materials and textures. */
void mw_asset_describe_materials(const mwf_span *spans, mw_asset *asset);

/* The meshes that must all be hidden to hide a capsule. */
static inline mw_mesh_range mw_asset_get_capsule_meshes(const mw_asset *asset, uint32_t capsule) {
    if (asset->capsule_meshes)
        return asset->capsule_meshes[capsule];
    uint32_t mesh = ((const mwf_capsule *)asset->capsules.records)[capsule].mesh;
    return mesh == MWF_NONE ? (mw_mesh_range){0, asset->info.mesh_count} : (mw_mesh_range){mesh, 1};
}

/* The part that fills in `binding_infos`, from `bindings`. */
void mw_asset_describe_bindings(mw_asset *asset);

/* Finds `from[index]` among `to` by name, or gives MW_NONE. Where a name repeats, the second is
 * matched with the second, and so on. Both are arrays of records that start with their name. */
uint32_t mw_match_name(const void *from, uint32_t index, const void *to, uint32_t to_count,
                       size_t record_bytes);

/* The part that adds event details and blend spaces to the clips. */
void mw_asset_describe_playback(const mwf_span *spans, mw_asset *asset);

/* Checks a whole file and finds its sections. Those under zstd are unpacked into `*unpacked`,
 * which the caller releases, after a failure too. */
mw_status mw_contents_load(mw_file_bytes file, const mw_asset_options *options,
                           const mw_allocator *allocator, mwf_contents *contents,
                           mw_file_bytes *unpacked, mw_error *error);

#endif
