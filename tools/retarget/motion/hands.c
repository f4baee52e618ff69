/* Keeps forearms and hands out of the body and the floor, by the least turns of shoulder and elbow.
 * They may go as deep as the source's do into its own body, since a hull is larger than its skin.
 */
#include "tools/retarget/motion/smooth.h"

#include <string.h>

#define SLACK 0.003 /* leg lengths */
#define MOST_STEPS 8
#define MOST_STEP (12 * DEGREES)
#define MOST_PUSH (50 * DEGREES)

/* A turn of the shoulder as a vector in its parent's frame, and then the elbow's extra bend. */
typedef struct arm_push {
    double at[4];
} arm_push;

typedef struct intrusion {
    vec3d place;
    vec3d escape; /* as long as it is deep */
} intrusion;

static void keep_deeper(intrusion *deepest, vec3d place, vec3d escape) {
    if (vec3d_dot(escape, escape) > vec3d_dot(deepest->escape, deepest->escape))
        *deepest = (intrusion){place, escape};
}

/* `places` has room for the forearm's probes. */
static void find_intrusions(const performer *who, body_side side, const joint_pose *pose,
                            vec3d *places, intrusion *in_body, intrusion *in_floor) {
    probe_set arm = who->skin.hands[side];
    box bounds = BOX_EMPTY;
    *in_body = *in_floor = (intrusion){0};
    for (uint32_t i = 0; i < arm.count; i++) {
        places[i] = probe_place(&arm.probes[i], pose);
        box_include(&bounds, places[i]);
        keep_deeper(in_floor, places[i], vec3d_make(0, fmax(-places[i].y, 0), 0));
    }
    for (const skin_hull *hull = who->skin.hulls;
         hull != END_OF(who->skin.hulls, who->skin.hull_count); hull++)
        if (hull_is_near(hull, pose, &bounds))
            for (uint32_t i = 0; i < arm.count; i++)
                keep_deeper(in_body, places[i], hull_escape(hull, pose, places[i]));
}

typedef struct arm_solver {
    const transfer *work;
    const avatar *body;
    body_side side;
    uint32_t shoulder;
    vec3d *places;
    joint_pose *trial;
} arm_solver;

static vec3d elbow_hinge(const arm_solver *arm, const joint_pose *pose) {
    return quatd_rotate(pose[arm->shoulder].frame,
                        vec3d_scale(AXIS_UP, arm->side == BODY_LEFT ? -1 : 1));
}

static void apply_push(const arm_solver *arm, arm_push push, joint_pose *pose) {
    uint32_t elbow = arm->shoulder + LIMB_LOWER;
    double bend =
        direction_radians(pose_span(pose, arm->shoulder, elbow), pose_span(pose, elbow, elbow + 1));
    double more = fmin(fmax(push.at[3], -bend), fmax(150 * DEGREES - bend, 0));
    avatar_turn(arm->body, elbow, quatd_from_axis_angle(elbow_hinge(arm, pose), more), pose);
    vec3d turn = quatd_rotate(pose[arm->body->joints[arm->shoulder].parent].frame,
                              vec3d_make(push.at[0], push.at[1], push.at[2]));
    avatar_turn(arm->body, arm->shoulder, rotation_about(turn), pose);
}

static double size_of(arm_push push) {
    return hypot(hypot(push.at[0], push.at[1]), hypot(push.at[2], push.at[3]));
}

static arm_push add_push(arm_push push, arm_push more, double factor) {
    for (int i = 0; i < 4; i++)
        push.at[i] += more.at[i] * factor;
    return push;
}

/* The least push that would move the point out, if levers stayed as they are. */
static arm_push step_out(const arm_solver *arm, const joint_pose *pose, intrusion point,
                         double depth) {
    vec3d way = vec3d_normalize(point.escape);
    vec3d shoulder =
        rotation_undo(pose[arm->body->joints[arm->shoulder].parent].frame,
                      vec3d_cross(vec3d_subtract(point.place, pose[arm->shoulder].place), way));
    vec3d elbow =
        vec3d_cross(vec3d_subtract(point.place, pose[arm->shoulder + LIMB_LOWER].place), way);
    arm_push levers = {
        {shoulder.x, shoulder.y, shoulder.z, vec3d_dot(elbow, elbow_hinge(arm, pose))}};
    double lever = size_of(levers);
    return add_push((arm_push){0}, levers, lever > 0 ? fmin(depth / lever, MOST_STEP) / lever : 0);
}

static arm_push find_push(const arm_solver *arm, const joint_pose *pose, double allowed) {
    arm_push push = {0};
    for (int step = 0; step < MOST_STEPS && size_of(push) < MOST_PUSH; step++) {
        memcpy(arm->trial, pose, arm->body->joint_count * sizeof *pose);
        if (step)
            apply_push(arm, push, arm->trial);
        intrusion in_body;
        intrusion in_floor;
        find_intrusions(arm->work->target.who, arm->side, arm->trial, arm->places, &in_body,
                        &in_floor);
        double depth = vec3d_length(in_body.escape) - allowed;
        bool is_floor = in_floor.escape.y > depth;
        depth = fmax(depth, in_floor.escape.y);
        if (depth < 0.2 * SLACK * arm->body->leg_length)
            break;
        push = add_push(push, step_out(arm, arm->trial, is_floor ? in_floor : in_body, depth), 1);
    }
    return push;
}

static const double *find_allowances(const transfer *work, body_side side) {
    const performer *source = work->source.who;
    vec3d *places = ARENA_NEW(work->memory, vec3d, source->skin.hands[side].count);
    double *allowed = transfer_numbers(work);
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        intrusion in_body = {0};
        intrusion in_floor;
        if (source->skin.hull_count)
            find_intrusions(source, side, motion_pose(&work->source, frame), places, &in_body,
                            &in_floor);
        /* A hand that is deep inside the source is the clip's own fault, and need not stay so. */
        allowed[frame] =
            fmin(vec3d_length(in_body.escape) * work->scale, 0.05 * transfer_leg_length(work)) +
            SLACK * transfer_leg_length(work);
    }
    return allowed;
}

/* Gives false if there was nothing to do. */
static bool push_arm(const arm_solver *arm, const double *allowed, double seconds) {
    const transfer *work = arm->work;
    series_wishes wishes[4];
    for (int i = 0; i < 4; i++)
        wishes[i] = wishes_create(work, 0.1, seconds);
    bool is_pushed = false;
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        arm_push push = find_push(arm, motion_pose(&work->target, frame), allowed[frame]);
        is_pushed |= size_of(push) > 0;
        for (int i = 0; i < 4; i++)
            wish_value(&wishes[i], frame, push.at[i], size_of(push) > 0);
    }
    const double *pushes[4];
    for (int i = 0; i < 4; i++)
        pushes[i] = wishes_solve(&wishes[i], work->memory);
    for (uint32_t frame = 0; is_pushed && frame < work->frame_count; frame++)
        apply_push(
            arm,
            (arm_push){{pushes[0][frame], pushes[1][frame], pushes[2][frame], pushes[3][frame]}},
            motion_pose(&work->target, frame));
    return is_pushed;
}

void transfer_free_hands(transfer *work) {
    /* Smoothing takes the top off each push, so later rounds add what is missing, more sharply. */
    static const double seconds[] = {0.08, 0.05, 0.03};
    const performer *target = work->target.who;
    for (body_side side = BODY_LEFT; target->body.rig->is_humanoid && side <= BODY_RIGHT; side++) {
        arm_solver arm = {work,
                          &target->body,
                          side,
                          avatar_joint_of(&target->body, BODY_ARM, side, LIMB_UPPER),
                          ARENA_NEW(work->memory, vec3d, target->skin.hands[side].count),
                          ARENA_NEW(work->memory, joint_pose, target->body.joint_count)};
        const double *allowed = find_allowances(work, side);
        for (size_t round = 0; round < COUNT_OF(seconds) && push_arm(&arm, allowed, seconds[round]);
             round++)
            continue;
    }
}
