/* Puts the target's soles where the source's are. With other proportions and other feet, the same
 * frames make them slip and hover. So each ankle gets a goal, the body rises or sinks to suit, and
 * the knees do the rest. Lengths are in leg lengths. */
#include "tools/retarget/motion/smooth.h"
#include "tools/retarget/motion/two_bone.h"

/* How long a lifted foot takes to give up its correction, and the body to follow its legs. */
#define RELEASE_SECONDS 0.2
#define HOLD_SECONDS 0.1
#define BODY_SECONDS 0.05
#define EASE_SECONDS 0.25
/* How much harder a planted foot holds on than a lifted one, and the floor than that. */
#define PLANTED_GRIP 2e4
#define FLOOR_PULL (100 * PLANTED_GRIP)

static double fade_with_height(const transfer *work, double height, double full, double none) {
    return number_fade(height / transfer_leg_length(work), full, none);
}

static void wish_for_floor(const transfer *work, const footwork *wanted, const footwork *actual,
                           series_wishes *wishes) {
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        double rise = wanted->heights[frame] - actual->heights[frame];
        double nearness = fade_with_height(work, wanted->heights[frame], 0.01, 0.2);
        wish_value(wishes, frame, rise, wishes->grips[frame] * (pow(FLOOR_PULL, nearness) - 1));
    }
}

/* Clips that meet end to end then agree there. A loop that turns cannot keep a correction across
 * its seam at all. */
static void wish_for_plain_ends(const transfer *work, series_wishes *wishes) {
    double pull = work->is_loop ? FLOOR_PULL * wishes->grips[0] : work->clip->frames_per_second;
    wishes->is_loop = false;
    wish_value(wishes, 0, 0, pull);
    wish_value(wishes, work->frame_count - 1, 0, pull);
}

static vec3d *find_goals(const transfer *work, const footwork *wanted) {
    footwork actual = transfer_trace_sole(work, &work->target, wanted->leg);
    uint32_t ankle = work->target.who->body.legs[wanted->leg].end;
    vec3d *goals = ARENA_NEW(work->memory, vec3d, work->frame_count);
    /* A foot that let go for only a frame or two would jump. */
    const double *held = smooth_fill_dips(work, wanted->planted, HOLD_SECONDS);
    for (int axis = 0; axis < 3; axis++) {
        series_wishes wishes = wishes_create(work, 1, RELEASE_SECONDS);
        if (axis == 1)
            wish_for_floor(work, wanted, &actual, &wishes);
        else if (!work->is_loop || work->is_turned)
            wish_for_plain_ends(work, &wishes);
        for (uint32_t frame = 0; frame < work->frame_count; frame++) {
            double slip = footwork_slip(wanted, &actual, frame).at[axis];
            wish_step(&wishes, frame, -slip * number_fade(1 - held[frame], 0.2, 0.8),
                      wishes.grips[frame] * (pow(PLANTED_GRIP, held[frame]) - 1));
        }
        const double *shifts = wishes_solve(&wishes, work->memory);
        for (uint32_t frame = 0; frame < work->frame_count; frame++)
            goals[frame].at[axis] =
                motion_pose(&work->target, frame)[ankle].place.at[axis] +
                (axis == 1 ? fmax(shifts[frame], -actual.heights[frame]) : shifts[frame]);
    }
    return goals;
}

static void raise_body(const transfer *work, const double *heights, double factor) {
    for (uint32_t frame = 0; frame < work->frame_count; frame++)
        for (uint32_t i = 0; i < work->target.who->body.joint_count; i++)
            motion_pose(&work->target, frame)[i].place.y += factor * heights[frame];
}

/* A goal at its own height, but only `share` of the way there along the floor. */
static vec3d part_way(const transfer *work, const footwork *foot, uint32_t frame, vec3d goal,
                      double share) {
    vec3d ankle =
        motion_pose(&work->target, frame)[work->target.who->body.legs[foot->leg].end].place;
    return vec3d_add_scaled(goal, direction_across(vec3d_subtract(ankle, goal), AXIS_UP),
                            1 - share);
}

/* How far the hip must rise to be that far from the goal, and how much that matters: not at all
 * for a leg that is lifted, or lies flat. */
static double rise_for(const transfer *work, const footwork *foot, uint32_t frame, vec3d goal,
                       double distance, double *weight) {
    const avatar_leg *leg = &work->target.who->body.legs[foot->leg];
    goal = part_way(work, foot, frame, goal, foot->planted[frame]);
    vec3d span = vec3d_subtract(motion_pose(&work->target, frame)[leg->upper].place, goal);
    double level = hypot(span.x, span.z);
    double steepness = span.y / fmax(vec3d_length(span), 1e-9 * distance);
    *weight = fmax(foot->planted[frame], fade_with_height(work, foot->heights[frame], 0.01, 0.1)) *
              number_fade(-steepness, -0.6, -0.3) * number_fade(level / distance, 0.8, 0.95);
    return *weight > 0 ? sqrt(distance * distance - level * level) - span.y : 0;
}

static double lowest_hand(const motion *of, uint32_t frame) {
    return fmin(probes_lowest(of->who->skin.hands[BODY_LEFT], motion_pose(of, frame)),
                probes_lowest(of->who->skin.hands[BODY_RIGHT], motion_pose(of, frame)));
}

static double lowest_trunk(const motion *of, uint32_t frame) {
    return probes_lowest(of->who->skin.trunk, motion_pose(of, frame));
}

/* A toy's knee brushes the floor with every step, so a touch must last to count. */
static void wish_to_touch(const transfer *work, double (*lowest)(const motion *, uint32_t),
                          double pull, series_wishes *wishes) {
    double *heights = transfer_numbers(work);
    double *away = transfer_numbers(work);
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        heights[frame] = fmax(lowest(&work->source, frame) * work->scale, 0);
        away[frame] = 1 - fade_with_height(work, heights[frame], 0.03, 0.1);
    }
    const double *mostly_away = smooth_fill_dips(work, away, EASE_SECONDS);
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        double touch = 1 - mostly_away[frame];
        double gap = touch > 0 ? lowest(&work->target, frame) - heights[frame] : 0;
        if (isfinite(gap))
            wish_value(wishes, frame, -fmax(gap, 0), pull * touch);
    }
}

/* The legs stay about as bent as the source's, unless the source lies, kneels or leans on a hand:
 * then the target comes down to the floor too. */
static void carry_body(const transfer *work, vec3d *const *goals) {
    series_wishes wishes = wishes_create(work, 0.02, BODY_SECONDS);
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        const joint_pose *pose = motion_pose(&work->target, frame);
        for (uint32_t i = 0; i < work->foot_count; i++) {
            const avatar_leg *leg = &work->target.who->body.legs[work->feet[i].leg];
            double weight;
            double rise = rise_for(work, &work->feet[i], frame, goals[i][frame],
                                   vec3d_length(pose_span(pose, leg->upper, leg->end)), &weight);
            wish_value(&wishes, frame, rise, weight);
        }
    }
    wish_to_touch(work, lowest_hand, 10, &wishes);
    wish_to_touch(work, lowest_trunk, 100, &wishes);
    raise_body(work, wishes_solve(&wishes, work->memory), 1);
}

static void sink_into_reach(const transfer *work, vec3d *const *goals) {
    double *needs = transfer_numbers(work);
    for (uint32_t frame = 0; frame < work->frame_count; frame++)
        for (uint32_t i = 0; i < work->foot_count; i++) {
            const avatar_leg *leg = &work->target.who->body.legs[work->feet[i].leg];
            double weight;
            double rise =
                rise_for(work, &work->feet[i], frame, goals[i][frame],
                         two_bone_longest(leg, motion_pose(&work->target, frame)), &weight);
            needs[frame] = fmax(needs[frame], -rise * weight);
        }
    raise_body(work, smooth_envelope(work, needs, EASE_SECONDS), -1);
}

/* Only where the source is near the floor. A big head that dips into it in a bow is reported. */
static void lift_off_floor(const transfer *work, const double *source_lows) {
    double *needs = transfer_numbers(work);
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        double nearness = fade_with_height(work, source_lows[frame], 0.15, 0.35);
        if (nearness > 0)
            needs[frame] = nearness * fmax(-lowest_trunk(&work->target, frame), 0);
    }
    raise_body(work, smooth_envelope(work, needs, EASE_SECONDS), 1);
}

/* A foot that cannot get to its goal gives way along the floor before it leaves it. */
static void reach_for(const transfer *work, const footwork *foot, uint32_t frame, vec3d goal) {
    const avatar *body = &work->target.who->body;
    const avatar_leg *leg = &body->legs[foot->leg];
    joint_pose *pose = motion_pose(&work->target, frame);
    double longest = two_bone_longest(leg, pose);
    double shares[2] = {foot->planted[frame], 1};
    for (int i = 0; i < 12; i++) {
        double share = i ? (shares[0] + shares[1]) / 2 : 1;
        shares[vec3d_distance(part_way(work, foot, frame, goal, share), pose[leg->upper].place) >
               longest] = share;
    }
    two_bone_reach(body, leg, part_way(work, foot, frame, goal, shares[0]), pose);
}

void transfer_plant_feet(transfer *work) {
    double *source_lows = transfer_numbers(work);
    for (uint32_t frame = 0; frame < work->frame_count; frame++)
        source_lows[frame] = lowest_trunk(&work->source, frame) * work->scale;
    vec3d **goals = ARENA_NEW(work->memory, vec3d *, work->foot_count);
    /* Bending a knee moves the skin of the heel a little, and the knee itself a lot. */
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < work->foot_count; i++)
            goals[i] = find_goals(work, &work->feet[i]);
        if (round == 0)
            carry_body(work, goals);
        sink_into_reach(work, goals);
        lift_off_floor(work, source_lows);
        for (uint32_t frame = 0; frame < work->frame_count; frame++)
            for (uint32_t i = 0; i < work->foot_count; i++)
                reach_for(work, &work->feet[i], frame, goals[i][frame]);
    }
}
