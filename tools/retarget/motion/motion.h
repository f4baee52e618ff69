/* One clip on its way from one body to another, and the steps that take it there, in order. */
#ifndef TOOLS_RETARGET_MOTION_MOTION_H
#define TOOLS_RETARGET_MOTION_MOTION_H

#include "tools/retarget/avatar/numbers.h"
#include "tools/retarget/avatar/skin.h"

typedef struct performer {
    avatar body;
    avatar_skin skin;
    vec3d origin; /* where it stands, in ground space: on the floor, between its feet */
} performer;

performer performer_create(const mapped_rig *rig, const quatd *lent, arena *memory);

/* The height of the floor in one of its takes. Captures and clip files seldom agree with the rest
 * pose exactly. */
double performer_find_floor(const performer *who, const scene_clip *take, arena *memory);

/* Places are measured from the performer's origin, so the floor is at 0. */
typedef struct motion {
    const performer *who;
    joint_pose *poses; /* frame after frame */
} motion;

static inline joint_pose *motion_pose(const motion *of, uint32_t frame) {
    return of->poses + (size_t)frame * of->who->body.joint_count;
}

/* What one of the source's feet does, at the target's size. */
typedef struct footwork {
    uint32_t leg; /* the target's */
    uint32_t source_leg;
    double *heights; /* of the sole, per frame; 0 while it is down */
    vec3d *steps;    /* of the part of the sole that is lowest, from each frame to the next */
    vec3d *ankle_steps;
    double *pivots;  /* per step: from 0 if it turns about the sole, to 1 about the ankle */
    double *planted; /* per step: from 0 in the air to 1 on firm ground */
} footwork;

typedef struct transfer {
    const scene_clip *clip; /* the source's */
    uint32_t frame_count;
    uint32_t first_frame; /* 1 if the source opens with a T, which that frame then replaces */
    motion source;
    motion target;
    double scale;   /* the target's legs over the source's */
    bool is_loop;   /* it ends as it starts, and so must whatever is added */
    bool is_turned; /* it ends facing another way */
    uint32_t foot_count;
    footwork *feet;
    arena *memory;
} transfer;

/* Reads the source's poses, which are measured from `origin`. */
transfer transfer_start(const performer *from, const performer *to, const scene_clip *clip,
                        vec3d origin, arena *memory);
/* Gives the target the source's frames, and its pelvis the source's path. */
void transfer_copy_frames(transfer *work);
void transfer_read_footwork(transfer *work);
void transfer_allow_for_foot_size(transfer *work);
void transfer_plant_feet(transfer *work);
void transfer_free_hands(transfer *work);
void transfer_spread_twists(transfer *work);
/* Fills in the slide, the gap and the penetration. */
void transfer_measure(const transfer *work, scene_retargeting *result);

/* The height of a sole on each frame, and the steps of its lowest part. */
footwork transfer_trace_sole(const transfer *work, const motion *of, uint32_t leg);

/* How much farther the target's foot goes in one step than the source's, where that is stillest. */
vec3d footwork_slip(const footwork *wanted, const footwork *actual, uint32_t frame);

static inline void transfer_pose_source(const transfer *work, uint32_t frame, scene_pose *nodes) {
    scene_pose_set_frame(nodes, work->clip, frame < work->first_frame ? work->first_frame : frame);
}

static inline double transfer_leg_length(const transfer *work) {
    return work->target.who->body.leg_length;
}

static inline double *transfer_numbers(const transfer *work) {
    return ARENA_NEW(work->memory, double, work->frame_count);
}

#endif
