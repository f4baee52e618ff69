/* Foot planting: fits a pose that was made on a flat floor to uneven ground. Each foot keeps its
 * height above the ground and tilts with the slope, and the pelvis moves so that both legs reach.
 * Nothing here allocates or locks, and a call that fails changes nothing. */
#ifndef MARROW_PLANT_H
#define MARROW_PLANT_H

#include <marrow/pose.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sets `*height` to that of the ground under or over `point`, along the asset's up axis. Both are
 * in the space that `root` leads to, and `point` is level with the character's floor. Returns false
 * where there is no ground within reach, as past a ledge: the foot then stays on that floor.
 * It is called up to six times for each foot, on the caller's thread. */
typedef bool mw_ground_function(void *context, const float point[3], float *height);

/* Joints between these, such as twist bones, stay rigid. */
typedef struct mw_leg {
    uint32_t hip_joint;   /* the thigh's, below the pelvis */
    uint32_t knee_joint;  /* the shin's, below that */
    uint32_t ankle_joint; /* the foot's. It may hang from elsewhere, as rigs for IK have it. */
    /* Below the ankle, to say how long the foot is. With 0 or MW_NONE, its skin says. */
    uint32_t toe_joint;
} mw_leg;

/* What smoothing remembers of one character. It holds no pointer, so it can be copied and saved.
 * Zero it to start, and after a teleport. */
typedef struct mw_plant_state {
    float pelvis_rise; /* of the last call, for a camera to follow; negative when it sinks */
    float hidden[39];
} mw_plant_state;

/* Lengths are in the space that `root` leads to, except `floor_height`. */
typedef struct mw_plant_options {
    uint32_t struct_size;
    uint32_t pelvis_joint; /* one that carries both thighs and the upper body */
    mw_leg legs[2];
    mw_ground_function *find_ground; /* required */
    void *context;
    /* With a state, a foot eases over a step in the ground, and follows slopes and lifts without
     * lag. With NULL, the result depends on this call alone. */
    mw_plant_state *state;
    double seconds;         /* since the last call with this state: any finite time */
    float smooth_seconds;   /* in which nine tenths of a step are made up; 0: 0.15 */
    float max_step;         /* the most that a foot rises or sinks; 0: half its leg's length */
    float max_tilt_radians; /* of a foot, below a right angle; 0: 0.7, which is 40 degrees */
    float floor_height;     /* of the floor that the clips stand on, in model space */
} mw_plant_options;

/* Edits the local stage, so call it on each newly animated pose before mw_pose_compute, or in a
 * crowd's MW_EDIT_LOCAL callback. `root` stands the character on the ground; NULL is model space.
 * `weight` runs from 0, which turns no joint, to 1: fade it out while the character is in the air.
 * On level ground at its floor, the pose stays as it is. A height that is not finite is an error.
 */
MW_API mw_status mw_pose_plant_feet(mw_pose *pose, const mw_plant_options *options,
                                    const mw_matrix *root, float weight, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
