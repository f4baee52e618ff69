/* A foot that rolls onto its toes lifts its ankle by its own length. Where the two bodies' feet
 * differ much for their legs, as a toy's and a person's do, copying that roll folds the one leg or
 * overstretches the other. Lengths are in leg lengths. */
#include "tools/retarget/motion/motion.h"

/* A foot is big if it is this many times the other's. */
#define BIG_FOOT 1.2
/* A leg can stretch this much further than the source's without the hips sinking visibly. */
#define SPARE_REACH 0.06

static double foot_size(const performer *who) {
    return who->skin.foot_size / who->body.leg_length;
}

/* A big foot rolls less. */
static void calm_big_foot(const transfer *work, const footwork *foot) {
    const avatar *body = &work->target.who->body;
    uint32_t ankle = body->legs[foot->leg].end;
    double excess = 1 - BIG_FOOT * foot_size(work->source.who) / foot_size(work->target.who);
    if (!(excess > 0 && excess < 1) || body->joints[ankle].kind != JOINT_MAPPED)
        return;
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        joint_pose *pose = motion_pose(&work->target, frame);
        vec3d shin = pose_span(pose, ankle, ankle - 1);
        double share = excess * number_fade(foot->heights[frame] / body->leg_length, 0.05, 0.4) *
                       number_fade(direction_radians(shin, AXIS_UP), 50 * DEGREES, 100 * DEGREES);
        for (uint32_t i = ankle; i < body->joint_count; i++)
            if (avatar_holds(body, ankle, i))
                pose[i].frame = quatd_slerp(pose[i].frame,
                                            rotation_aim(pose[i].frame, AXIS_UP, AXIS_UP), share);
        avatar_place(body, pose);
    }
}

/* A small foot does not drag its toes after a big one, provided that another is on the floor or
 * about to land. */
static void release_small_feet(const transfer *work) {
    double length = transfer_leg_length(work);
    double *shortfalls = ARENA_NEW(work->memory, double, work->foot_count);
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        double lowest = HUGE_VAL;
        double least = HUGE_VAL;
        for (uint32_t i = 0; i < work->foot_count; i++) {
            const footwork *foot = &work->feet[i];
            double height = probes_lowest(work->target.who->skin.soles[foot->leg],
                                          motion_pose(&work->target, frame));
            shortfalls[i] = (1 - foot->planted[frame]) *
                            fmax((height - foot->heights[frame]) / length - SPARE_REACH, 0);
            lowest = fmin(lowest, foot->heights[frame] / length);
            least = fmin(least, shortfalls[i] + foot->heights[frame] / length);
        }
        for (uint32_t i = 0; i < work->foot_count; i++) {
            double *height = &work->feet[i].heights[frame];
            double lift = shortfalls[i] - (least - lowest);
            *height += lift * length * (lift > 0 ? 1 : number_fade(*height / length, 0.04, 0.12));
        }
    }
}

void transfer_allow_for_foot_size(transfer *work) {
    for (uint32_t i = 0; i < work->foot_count; i++)
        calm_big_foot(work, &work->feet[i]);
    release_small_feet(work);
}
