/* When and where the source's feet are down. Lengths are in leg lengths. */
#include "tools/retarget/motion/smooth.h"

#include <string.h>

/* Parts of a sole this far above its lowest have a say in how it moves, as it rolls. */
#define SOLE_SOFTNESS 0.006
/* A sole is down below the first height, and in the air above the second. */
#define DOWN_HEIGHT 0.02
#define UP_HEIGHT 0.06
#define SHORTEST_PLANT_SECONDS 0.08

static vec3d lowest_step(const vec3d *before, const vec3d *after, uint32_t count, double softness) {
    double lowest = HUGE_VAL;
    for (uint32_t i = 0; i < count; i++)
        lowest = fmin(lowest, before[i].y + after[i].y);
    vec3d sum = {{0, 0, 0}};
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        double weight = number_fade(before[i].y + after[i].y - lowest, 0, 2 * softness);
        sum = vec3d_add_scaled(sum, vec3d_subtract(after[i], before[i]), weight);
        total += weight;
    }
    return vec3d_scale(sum, 1 / total);
}

footwork transfer_trace_sole(const transfer *work, const motion *of, uint32_t leg) {
    probe_set sole = of->who->skin.soles[leg];
    footwork traced = {.heights = transfer_numbers(work),
                       .steps = ARENA_NEW(work->memory, vec3d, work->frame_count),
                       .ankle_steps = ARENA_NEW(work->memory, vec3d, work->frame_count)};
    uint32_t ankle = of->who->body.legs[leg].end;
    vec3d *places[2] = {ARENA_NEW(work->memory, vec3d, sole.count),
                        ARENA_NEW(work->memory, vec3d, sole.count)};
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        vec3d *now = places[frame % 2];
        traced.heights[frame] = HUGE_VAL;
        for (uint32_t i = 0; i < sole.count; i++) {
            now[i] = probe_place(&sole.probes[i], motion_pose(of, frame));
            traced.heights[frame] = fmin(traced.heights[frame], now[i].y);
        }
        if (!frame)
            continue;
        traced.ankle_steps[frame - 1] = vec3d_subtract(motion_pose(of, frame)[ankle].place,
                                                       motion_pose(of, frame - 1)[ankle].place);
        traced.steps[frame - 1] = lowest_step(places[!(frame % 2)], now, sole.count,
                                              SOLE_SOFTNESS * of->who->body.leg_length);
    }
    return traced;
}

vec3d footwork_slip(const footwork *wanted, const footwork *actual, uint32_t frame) {
    vec3d sole = vec3d_subtract(actual->steps[frame], wanted->steps[frame]);
    vec3d ankle = vec3d_subtract(actual->ankle_steps[frame], wanted->ankle_steps[frame]);
    return vec3d_add_scaled(sole, vec3d_subtract(ankle, sole), wanted->pivots[frame]);
}

static vec3d velocity_of(const transfer *work, const vec3d *steps, uint32_t frame) {
    double seconds =
        scene_frame_seconds(work->clip, frame + 1) - scene_frame_seconds(work->clip, frame);
    return vec3d_scale(steps[frame], 1 / (seconds * transfer_leg_length(work)));
}

static double lowness(const transfer *work, double height) {
    return number_fade(height / transfer_leg_length(work), DOWN_HEIGHT, UP_HEIGHT);
}

static const footwork *lowest_foot(const transfer *work, uint32_t frame) {
    const footwork *lowest = work->feet;
    for (const footwork *foot = work->feet; foot != END_OF(work->feet, work->foot_count); foot++)
        lowest = foot->heights[frame] < lowest->heights[frame] ? foot : lowest;
    return lowest;
}

static double step_lowness(const transfer *work, const footwork *foot, uint32_t frame) {
    return lowness(work, fmax(foot->heights[frame], foot->heights[frame + 1]));
}

/* How fast a foot's sole, and then its ankle, go against a floor. */
static void measure_speeds(const transfer *work, const footwork *foot, uint32_t frame,
                           vec3d floor_velocity, double speeds[2]) {
    speeds[0] = vec3d_distance(direction_across(velocity_of(work, foot->steps, frame), AXIS_UP),
                               floor_velocity);
    speeds[1] = vec3d_distance(velocity_of(work, foot->ankle_steps, frame), floor_velocity);
}

static double usual_slip(const transfer *work, vec3d floor_velocity) {
    double *slips = transfer_numbers(work);
    uint32_t count = 0;
    for (uint32_t frame = 0; frame + 1 < work->frame_count; frame++) {
        double speeds[2];
        measure_speeds(work, lowest_foot(work, frame), frame, floor_velocity, speeds);
        slips[count] = fmin(speeds[0], speeds[1]);
        count += step_lowness(work, lowest_foot(work, frame), frame) > 0.5;
    }
    return numbers_quantile(slips, count, 0.5, work->memory);
}

/* A clip that walks on the spot has a floor that moves, as a treadmill's does. */
static vec3d find_floor_velocity(const transfer *work) {
    double *speeds[2] = {transfer_numbers(work), transfer_numbers(work)};
    uint32_t count = 0;
    for (uint32_t frame = 0; frame + 1 < work->frame_count; frame++) {
        const footwork *foot = lowest_foot(work, frame);
        speeds[0][count] = velocity_of(work, foot->steps, frame).x;
        speeds[1][count] = velocity_of(work, foot->steps, frame).z;
        count += step_lowness(work, foot, frame) > 0.5;
    }
    vec3d none = {{0, 0, 0}};
    vec3d belt = vec3d_make(numbers_quantile(speeds[0], count, 0.5, work->memory), 0,
                            numbers_quantile(speeds[1], count, 0.5, work->memory));
    return usual_slip(work, belt) < 0.5 * usual_slip(work, none) ? belt : none;
}

/* A foot is planted if it is low and goes with the floor, or is still at any height, as on a stair.
 */
static void find_plants(const transfer *work, footwork *foot, vec3d floor_velocity) {
    foot->planted = transfer_numbers(work);
    foot->pivots = transfer_numbers(work);
    double slack = 0.25 + 0.25 * vec3d_length(floor_velocity);
    for (uint32_t frame = 0; frame + 1 < work->frame_count; frame++) {
        double speeds[2];
        measure_speeds(work, foot, frame, floor_velocity, speeds);
        double ankle_speed = vec3d_length(velocity_of(work, foot->ankle_steps, frame));
        foot->pivots[frame] = 1 - number_fade(speeds[0] / (speeds[0] + speeds[1] + 1e-3), 0.3, 0.7);
        foot->planted[frame] = fmax(step_lowness(work, foot, frame) *
                                        number_fade(fmin(speeds[0], speeds[1]), slack, 2.4 * slack),
                                    number_fade(ankle_speed, 0.1, 0.25));
    }
    if (work->frame_count > 1)
        foot->planted[work->frame_count - 1] =
            foot->planted[work->is_loop ? 0 : work->frame_count - 2];
    /* Any foot goes with the floor for an instant, as it turns round. */
    double *lifted = transfer_numbers(work);
    for (uint32_t frame = 0; frame < work->frame_count; frame++)
        lifted[frame] = 1 - foot->planted[frame];
    lifted = smooth_fill_dips(work, lifted, SHORTEST_PLANT_SECONDS);
    for (uint32_t frame = 0; frame < work->frame_count; frame++)
        foot->planted[frame] = 1 - lifted[frame];
}

/* How surely a foot rests on the floor: planted, low, and neither landing nor leaving. */
static double restfulness(const transfer *work, const footwork *foot, uint32_t frame) {
    uint32_t before = frame ? frame - 1 : frame;
    uint32_t after = frame + 1 < work->frame_count ? frame + 1 : frame;
    double height = foot->heights[frame];
    double sinking = (height - fmin(foot->heights[before], foot->heights[after])) *
                     work->clip->frames_per_second / transfer_leg_length(work);
    return lowness(work, height) * fmax(foot->planted[before], foot->planted[frame]) *
           number_fade(sinking, 0.05, 0.15);
}

/* Sources hover a little. The sole is put on the floor where it rests, and the difference
 * is let out gently while it is in the air. */
static void settle(const transfer *work, footwork *foot) {
    series_wishes hover = wishes_create(work, 1, 0.2);
    for (uint32_t frame = 0; frame < work->frame_count; frame++)
        wish_value(&hover, frame, foot->heights[frame],
                   hover.grips[frame] * (pow(1e4, restfulness(work, foot, frame)) - 1));
    const double *hovers = wishes_solve(&hover, work->memory);
    for (uint32_t frame = 0; frame < work->frame_count; frame++)
        foot->heights[frame] = fmax(foot->heights[frame] - hovers[frame], 0);
}

void transfer_read_footwork(transfer *work) {
    const avatar *source = &work->source.who->body;
    const avatar *target = &work->target.who->body;
    for (uint32_t leg = 0; leg < target->leg_count; leg++)
        for (uint32_t twin = 0; twin < source->leg_count; twin++) {
            if (strcmp(target->legs[leg].name, source->legs[twin].name) != 0)
                continue;
            footwork foot = transfer_trace_sole(work, &work->source, twin);
            foot.leg = leg;
            foot.source_leg = twin;
            for (uint32_t frame = 0; frame < work->frame_count; frame++) {
                foot.heights[frame] = fmax(foot.heights[frame], 0) * work->scale;
                foot.steps[frame] = vec3d_scale(foot.steps[frame], work->scale);
                foot.ankle_steps[frame] = vec3d_scale(foot.ankle_steps[frame], work->scale);
            }
            *ARENA_PUSH(work->memory, work->feet, work->foot_count) = foot;
        }
    if (!work->foot_count)
        return;
    vec3d floor_velocity = find_floor_velocity(work);
    for (uint32_t i = 0; i < work->foot_count; i++)
        find_plants(work, &work->feet[i], floor_velocity);
    for (uint32_t i = 0; i < work->foot_count; i++)
        settle(work, &work->feet[i]);
}
