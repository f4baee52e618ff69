#include "tools/retarget/avatar/sole.h"

#include "tools/retarget/avatar/numbers.h"

/* Less than these is the shape of a shoe, or a way of walking. */
#define CLEAR_TILT (10 * DEGREES)
#define CLEAR_ROLL (8 * DEGREES)
#define CLEAR_PITCH (30 * DEGREES)

/* `up` is in the foot's frame. */
static void level(avatar *body, const avatar_leg *leg, vec3d up) {
    vec3d ahead = avatar_ahead(body, leg->end);
    quatd frame = quatd_multiply(
        body->stance[leg->end].frame,
        rotation_align(AXIS_UP, AXIS_FORWARD, up, ahead.z > 0 ? ahead : AXIS_FORWARD));
    for (uint32_t i = leg->end; i < body->joint_count; i++)
        if (avatar_holds(body, leg->end, i))
            avatar_set_frame(body, i, frame);
}

static double height_over_floor(const vec3d *points, uint32_t count, vec3d center, vec3d up) {
    double height = -HUGE_VAL;
    for (uint32_t i = 0; i < count; i++)
        height = fmax(height, vec3d_dot(vec3d_subtract(center, points[i]), up));
    return height;
}

/* Around the points that are within `height` of the floor. */
static box bound_low_points(const vec3d *points, uint32_t count, vec3d up, double height) {
    up = vec3d_normalize(up);
    double floor_depth = height_over_floor(points, count, vec3d_make(0, 0, 0), up);
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        if (vec3d_dot(points[i], up) + floor_depth <= height)
            box_include(&bounds, points[i]);
    return bounds;
}

static double footprint(const vec3d *points, uint32_t count, vec3d up, double height) {
    box bounds = bound_low_points(points, count, up, height);
    return (bounds.max.x - bounds.min.x) * (bounds.max.z - bounds.min.z);
}

/* A foot that is let go settles where its middle is lowest. With up as (x, 1, z) that height is
 * convex, so a grid that closes in finds it. */
void sole_level_by_skin(avatar *body, const avatar_leg *leg, point_cloud foot, arena *memory) {
    enum {
        GRID = 4,
        ROUNDS = 7
    };
    vec3d *points = ARENA_NEW(memory, vec3d, foot.count);
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < foot.count; i++) {
        points[i] = avatar_local(body, leg->end, foot.points[i].place);
        box_include(&bounds, points[i]);
    }
    double size = box_diagonal(&bounds);
    box low = bound_low_points(points, foot.count, AXIS_UP, size / 2);
    vec3d center = box_center(&low);
    center.y = low.min.y;
    vec3d best = AXIS_UP;
    double lowest = height_over_floor(points, foot.count, center, best);
    for (int round = 0; round < ROUNDS; round++) {
        vec3d around = best;
        double step = 0.2 * pow(0.4, round);
        for (int x = -GRID; x <= GRID; x++)
            for (int z = -GRID; z <= GRID; z++) {
                vec3d up = vec3d_add_scaled(around, vec3d_make(x, 0, z), step);
                double height = height_over_floor(points, foot.count, center, up);
                best = height < lowest ? up : best;
                lowest = fmin(lowest, height);
            }
    }
    /* A round foot settles anywhere, so it must stand on much more than it did. */
    double area = footprint(points, foot.count, best, size / 100);
    if (body->origin == STANCE_MOTION ||
        (direction_radians(best, AXIS_UP) > CLEAR_TILT && area > 0.05 * size * size &&
         area > 3 * footprint(points, foot.count, AXIS_UP, size / 100)))
        level(body, leg, best);
}

/* A foot is flat when its ankle is at its lowest. */
void sole_level_by_motion(avatar *body, const avatar_leg *leg, arena *memory) {
    uint32_t count;
    const joint_pose *poses = avatar_sample_clips(body, &count, memory);
    double *heights = ARENA_NEW(memory, double, count);
    for (uint32_t i = 0; i < count; i++)
        heights[i] = poses[i * body->joint_count + leg->end].place.y;
    double low = numbers_quantile(heights, count, 0.05, memory) + 0.015 * body->leg_length;
    vec3d up = {{0, 0, 0}};
    for (uint32_t i = 0; i < count; i++)
        if (heights[i] <= low)
            up = vec3d_add(up,
                           rotation_undo(poses[i * body->joint_count + leg->end].frame, AXIS_UP));
    /* Someone who lies or swims shows nothing. */
    if (!count || direction_radians(up, AXIS_UP) > 60 * DEGREES)
        return;
    if (body->origin != STANCE_MOTION) {
        up.x = fabs(atan2(up.x, up.y)) > CLEAR_ROLL ? up.x : 0;
        up.z = fabs(atan2(up.z, up.y)) > CLEAR_PITCH ? up.z : 0;
    }
    level(body, leg, up);
}
