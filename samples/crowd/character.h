/* A baked file, and what the demo has worked out about it: how to stand it on the stage, and which
 * clips take it anywhere. */
#ifndef CROWD_CHARACTER_H
#define CROWD_CHARACTER_H

#include <marrow/gpu.h>

#include <cglm/struct.h>

typedef struct stride {
    uint32_t clip; /* or MW_NONE */
    float seconds; /* of one loop */
    float speed;   /* on the stage, in metres a second */
} stride;

/* For clips that walk away from the origin: holds one joint over one spot. */
typedef struct tether {
    uint32_t joint; /* or MW_NONE */
    uint32_t up_axis;
    float anchor[3];
} tether;

typedef struct character {
    mw_asset *asset;
    const mw_asset_info *info;

    /* From the asset's units and axes to a person-sized figure that is Y up and faces +Z. */
    mat4s to_stage;
    float scale;
    float body_radius;
    float reach; /* no vertex is ever further than this from the point a metre above the floor */

    uint32_t idle_clip; /* or MW_NONE */
    stride walk;
    stride jog; /* the walk again, if there is none */
    bool has_root_motion;
    tether tether;

    mw_gpu_asset *gpu; /* with the idle, the walk and the jog; NULL until character_pack */
    void *gpu_memory;
} character;

/* Takes over `asset`, and prints a note for each thing that it has to make up for. */
void character_init(character *model, mw_asset *asset);
void character_free(character *model);

/* Readies the asset, as it now is, for drawing and for clips on the GPU. */
void character_pack(character *model);

/* From the asset's space to a place on the stage. */
mw_matrix character_place(const character *model, vec3s place, float heading, float stature);

/* An mw_edit_function for MW_EDIT_MODEL, whose input is a tether. */
void character_apply_tether(const mw_edit *edit);

#endif
