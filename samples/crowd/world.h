/* The crowd and all that moves it. Start reading at world_step. There is no OpenGL here. */
#ifndef CROWD_WORLD_H
#define CROWD_WORLD_H

#include "audio.h"
#include "camera.h"
#include "character.h"
#include "gait.h"
#include "ground.h"
#include "settings.h"
#include "walkers.h"

/* The step of an unattended run. */
#define FIXED_STEP_SECONDS (1.0f / 60)

/* What the world keeps for each walker. Walkers and actors share their indices, and so do
 * instances unless some are distant. */
typedef struct actor {
    mw_instance instance;
    mw_detail detail;
    float stature; /* its size, where the character's is 1 */
    bool is_moving;
    bool is_visible;
    uint64_t change_counter; /* of the result that `placement` goes with */
    mw_matrix placement;

    pace pace;
    bool is_distant; /* it has no instance, and `on_gpu` plays in its place */
    mw_gpu_instance on_gpu;
} actor;

/* A character to draw on this frame. */
typedef struct figure {
    const mw_result *result; /* NULL for a distant actor */
    mw_matrix placement;     /* from the result's space to the stage */
    uint32_t index;
} figure;

/* What the town adds. Zeroed, it is the plain crowd. */
typedef struct world_extras {
    float hill_meters;
    /* Intervals go by size on screen, poses are shared, and results have bounds and joints. */
    bool is_large;
    uint32_t max_preset_morphs;
    size_t max_edit_state_bytes;
    mw_crowd_event_function *on_event;
    void *event_context;
} world_extras;

typedef struct world {
    const character *model;
    settings settings;
    world_extras extras;
    bool is_full_detail;
    float clip_meters; /* with the GPU method, those beyond this are distant; 0: none are */
    audio *sound;      /* or NULL */

    mw_pool *pool;
    mw_crowd *crowd;
    uint32_t generation; /* counts the crowds, whose change counters each start afresh */
    walkers walkers;
    actor *actors;
    uint32_t *owners;     /* the actor of each instance */
    uint32_t posed_count; /* the actors that are not distant */
    double time_seconds;
    camera view;

    /* As of world_step. */
    figure *figures;
    uint32_t figure_count;
    uint64_t update_count; /* poses published, ever */
    float footstep_count;  /* ever, by weight */
} world;

world *world_create(const character *model, const options *chosen);
world *world_create_with(const character *model, const options *chosen, const world_extras *extras);
void world_destroy(world *stage);

/* Everyone carries on from where they were. */
void world_configure(world *stage, const settings *wanted);

/* One frame, as seen from the latest camera_project of `view`. It returns while workers are still
 * making the poses of later frames. */
void world_step(world *stage, float seconds);

/* Its last two parts, for a program that steers the animators in its own way. */
void world_choose_detail(world *stage, uint32_t index);
void world_update(world *stage, float seconds);

/* For distant.c. */
bool world_uses_clips(const world *stage);
void world_join_crowd(world *stage, uint32_t index);
void world_leave_crowd(world *stage, actor *one);

#endif
