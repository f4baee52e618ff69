#include "tools/retarget/motion/two_bone.h"

/* The sine of the bend from which a knee's own plane counts for more than the body's. */
#define TELLING_BEND 0.3

double two_bone_longest(const avatar_leg *leg, const joint_pose *pose) {
    return (vec3d_length(pose_span(pose, leg->upper, leg->end)) +
            vec3d_length(pose_span(pose, leg->upper, leg->lower)) +
            vec3d_length(pose_span(pose, leg->lower, leg->end))) /
           2;
}

static void bend_knee(const avatar *body, const avatar_leg *leg, double distance,
                      joint_pose *pose) {
    vec3d thigh = pose_span(pose, leg->upper, leg->lower);
    vec3d shin = pose_span(pose, leg->lower, leg->end);
    vec3d bent = vec3d_cross(vec3d_normalize(thigh), vec3d_normalize(shin));
    vec3d usual = quatd_rotate(pose[leg->upper].frame, AXIS_LEFT);
    double sign = vec3d_dot(bent, usual) < -TELLING_BEND ? -1 : 1;
    vec3d hinge = vec3d_normalize(vec3d_add_scaled(
        vec3d_scale(bent, vec3d_length(bent) / TELLING_BEND), usual, sign * TELLING_BEND));
    vec3d upper = direction_across(thigh, hinge);
    vec3d lower = direction_across(shin, hinge);
    double sideways = vec3d_dot(vec3d_add(thigh, shin), hinge);
    double cosine = (distance * distance - sideways * sideways - vec3d_dot(upper, upper) -
                     vec3d_dot(lower, lower)) /
                    (2 * vec3d_length(upper) * vec3d_length(lower));
    double now = atan2(vec3d_dot(vec3d_cross(upper, lower), hinge), vec3d_dot(upper, lower));
    if (isfinite(cosine))
        avatar_turn(body, leg->lower,
                    quatd_from_axis_angle(hinge, acos(fmax(-0.99, fmin(1, cosine))) - now), pose);
}

void two_bone_reach(const avatar *body, const avatar_leg *leg, vec3d goal, joint_pose *pose) {
    quatd foot = pose[leg->end].frame;
    vec3d wanted = vec3d_subtract(goal, pose[leg->upper].place);
    bend_knee(body, leg, fmin(vec3d_length(wanted), two_bone_longest(leg, pose)), pose);
    avatar_turn(body, leg->upper, rotation_swing(pose_span(pose, leg->upper, leg->end), wanted),
                pose);
    if (body->joints[leg->end].kind == JOINT_MAPPED)
        avatar_turn(body, leg->end, quatd_multiply(foot, quatd_conjugate(pose[leg->end].frame)),
                    pose);
}
