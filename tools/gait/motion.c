#include "tools/gait/motion.h"

#include <stdlib.h>

/* Finer samples place a footfall better, and cost time and memory. */
#define SAMPLES_PER_SECOND 240
#define LEAST_SAMPLES 64
#define MOST_WORLDS (1u << 18)

/* A node's floor is where it is for this share of a clip, or lower. A sprinting foot is on the
 * ground for more, and a toe that dips through the floor does so for less. */
#define FLOOR_SHARE 0.1
/* A sole swings to and fro by this share of the most that anything low does. A hem does not. */
#define STRIDE_SHARE 0.5
/* In heights of the body, and those a second. The first lets in feet above a trailing hem, the
 * second keeps out a short leg's shin, and the third lets in a loosely keyed contact. */
#define LOW 0.05
#define SOLE_LEVEL 0.012
#define CONTACT_LEVEL 0.012
#define LEAST_SPEED 0.04
#define LEAST_YAW_RADIANS_PER_SECOND 0.2
/* A planted foot slips at less than this share of the body's speed. */
#define SLIP_SHARE 0.5
/* Soles move at one velocity if they are within this share of it. */
#define STEADY_SHARE 0.25
/* Of the time that soles are down: less than this at one velocity is no stance. */
#define LEAST_STEADY_SHARE 0.25
/* Velocities to try for the ground's, which keeps a long clip's cost linear. */
#define MOST_CANDIDATES 256

/* Keeps the point for each of the directions from a cube's middle in which it is the farthest. */
static void include(gait_hull *hull, vec3d point) {
    uint32_t slot = 0;
    for (int i = 0; i < 27; i++) {
        int x = i % 3 - 1;
        int y = i / 3 % 3 - 1;
        int z = i / 9 - 1;
        if (!x && !y && !z)
            continue;
        vec3d beyond = vec3d_subtract(point, hull->points[slot]);
        if (!hull->point_count || vec3d_dot(beyond, vec3d_make(x, y, z)) > 0)
            hull->points[slot] = point;
        slot++;
    }
    hull->point_count = slot;
}

static void include_mesh(const scene_mesh *mesh, gait_hull *hulls) {
    for (uint32_t i = 0; mesh->first_influence && i < mesh->point_count; i++) {
        const scene_influence *heaviest = NULL;
        for (uint32_t k = mesh->first_influence[i]; k < mesh->first_influence[i + 1]; k++)
            if (!heaviest || mesh->influences[k].weight > heaviest->weight)
                heaviest = &mesh->influences[k];
        if (!heaviest)
            continue;
        const scene_binding *binding = &mesh->bindings[heaviest->binding];
        include(&hulls[binding->node], affine_point(&binding->inverse_bind, mesh->points[i]));
    }
}

gait_body gait_body_create(const scene *source, arena *memory) {
    gait_body body = {.source = source,
                      .up_axis = source->space.z_up ? 2 : 1,
                      .hulls = ARENA_NEW(memory, gait_hull, source->node_count)};
    for (uint32_t i = 0; i < source->mesh_count; i++)
        include_mesh(&source->meshes[i], body.hulls);
    scene_pose rest = scene_pose_create(source, memory);
    box bounds = BOX_EMPTY;
    for (uint32_t node = 0; node < source->node_count; node++) {
        gait_hull *hull = &body.hulls[node];
        hull->rest_height = HUGE_VAL;
        for (uint32_t i = 0; i < hull->point_count; i++) {
            vec3d point = affine_point(&rest.worlds[node], hull->points[i]);
            box_include(&bounds, point);
            hull->rest_height = fmin(hull->rest_height, point.at[body.up_axis]);
        }
    }
    body.height = fmax(bounds.max.at[body.up_axis] - bounds.min.at[body.up_axis], 0);
    return body;
}

quatd gait_yaw(const gait_body *body, double radians) {
    return quatd_from_axis_angle(vec3d_make(0, body->up_axis == 1, body->up_axis == 2), radians);
}

static affine root_at(const gait_body *body, const scene_clip *clip, scene_moment at) {
    transform place = {.rotation = gait_yaw(body, 0), .scale = vec3d_make(1, 1, 1)};
    if (clip->root_samples) {
        const scene_root_sample *from = &clip->root_samples[at.frame];
        const scene_root_sample *to = at.share > 0 ? from + 1 : from;
        place.translation = vec3d_add_scaled(
            from->translation, vec3d_subtract(to->translation, from->translation), at.share);
        place.rotation =
            gait_yaw(body, from->yaw_radians + at.share * (to->yaw_radians - from->yaw_radians));
    }
    return affine_from_transform(&place);
}

/* How far the part that moves least has moved. */
static double measure_drift(const gait_body *body, const affine *start, const affine *end) {
    double least = HUGE_VAL;
    for (uint32_t node = 0; node < body->source->node_count; node++) {
        vec3d way = vec3d_subtract(affine_column(&end[node], 3), affine_column(&start[node], 3));
        way.at[body->up_axis] = 0;
        if (body->hulls[node].point_count)
            least = fmin(least, vec3d_length(way));
    }
    return isfinite(least) ? least : 0;
}

static double measure_seam(const gait_body *body, const affine *start, const affine *end) {
    double most = 0;
    for (uint32_t node = 0; node < body->source->node_count; node++)
        for (uint32_t i = 0; i < body->hulls[node].point_count; i++) {
            vec3d point = body->hulls[node].points[i];
            most = fmax(most, vec3d_distance(affine_point(&start[node], point),
                                             affine_point(&end[node], point)));
        }
    return most;
}

static void sample_clip(const scene_clip *clip, gait_motion *motion, arena *memory) {
    const scene *source = motion->body->source;
    uint32_t most = MOST_WORLDS / source->node_count;
    motion->sample_count = (uint32_t)fmax(
        fmin(round(clip->duration_seconds * SAMPLES_PER_SECOND), most), LEAST_SAMPLES);
    motion->sample_seconds = clip->duration_seconds / motion->sample_count;
    affine *world = ARENA_NEW(memory, affine, (motion->sample_count + 1) * source->node_count);
    motion->worlds = world;
    scene_pose pose = scene_pose_create(source, memory);
    for (uint32_t i = 0; i <= motion->sample_count; i++) {
        scene_moment at = scene_moment_at(clip, i * motion->sample_seconds);
        scene_pose_set_moment(&pose, clip, at);
        affine root = root_at(motion->body, clip, at);
        for (uint32_t node = 0; node < source->node_count; node++)
            *world++ = affine_multiply(&root, &pose.worlds[node]);
    }
    motion->drift = measure_drift(motion->body, motion->worlds, pose.worlds);
    motion->seam = measure_seam(motion->body, motion->worlds, pose.worlds);
}

/* The steady motion that ends where the root motion does. With a yaw, it follows the arc. */
static mwf_velocity mean_travel(const gait_body *body, const scene_clip *clip) {
    if (!clip->root_samples)
        return (mwf_velocity){{0, 0, 0}, 0};
    scene_root_sample end = clip->root_samples[clip->frame_count - 1];
    double half = end.yaw_radians / 2;
    vec3d way = quatd_rotate(gait_yaw(body, -half), end.translation);
    /* A whole turn ends where it began, so its chord says nothing of its arc. */
    way = vec3d_scale(way, fabs(sin(half)) > 1e-2 ? half / sin(half) : 1);
    way.at[body->up_axis] = end.translation.at[body->up_axis];
    way = vec3d_scale(way, 1 / clip->duration_seconds);
    return (mwf_velocity){{(float)way.x, (float)way.y, (float)way.z},
                          (float)(end.yaw_radians / clip->duration_seconds)};
}

double gait_height(const gait_motion *motion, uint32_t sample, uint32_t node, vec3d point) {
    int up = motion->body->up_axis;
    return affine_point(gait_world(motion, sample, node), point).at[up] -
           motion->travel.translation[up] * (sample * motion->sample_seconds);
}

vec3d gait_slip(const gait_motion *motion, uint32_t sample, uint32_t node, vec3d point) {
    vec3d way = vec3d_subtract(affine_point(gait_world(motion, sample + 1, node), point),
                               affine_point(gait_world(motion, sample, node), point));
    way.at[motion->body->up_axis] = 0;
    return vec3d_subtract(vec3d_scale(way, 1 / motion->sample_seconds), motion->treadmill);
}

/* Of a node that has skin. */
static vec3d find_lowest(const gait_motion *motion, uint32_t sample, uint32_t node) {
    const gait_hull *hull = &motion->body->hulls[node];
    vec3d lowest = hull->points[0];
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < hull->point_count; i++) {
        double height = gait_height(motion, sample, node, hull->points[i]);
        lowest = height < least ? hull->points[i] : lowest;
        least = fmin(least, height);
    }
    return lowest;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double quantile(double *values, uint32_t count, double share) {
    qsort(values, count, sizeof *values, compare);
    return values[(uint32_t)(count * share)];
}

static void find_floors(gait_motion *motion, arena *memory) {
    uint32_t node_count = motion->body->source->node_count;
    double *heights = ARENA_NEW(memory, double, motion->sample_count);
    motion->floors = ARENA_NEW(memory, double, node_count);
    for (uint32_t node = 0; node < node_count; node++) {
        bool has_skin = motion->body->hulls[node].point_count;
        for (uint32_t i = 0; has_skin && i < motion->sample_count; i++)
            heights[i] = gait_height(motion, i, node, find_lowest(motion, i, node));
        motion->floors[node] =
            has_skin ? quantile(heights, motion->sample_count, FLOOR_SHARE) : HUGE_VAL;
    }
}

/* Keeps the soles that come within `level` of the lowest, in the clip or at rest. */
static void keep_lowest(gait_motion *motion, double level) {
    const gait_body *body = motion->body;
    double floor = HUGE_VAL;
    double rest_floor = HUGE_VAL;
    for (uint32_t node = 0; node < body->source->node_count; node++)
        if (motion->is_sole[node]) {
            floor = fmin(floor, motion->floors[node]);
            rest_floor = fmin(rest_floor, body->hulls[node].rest_height);
        }
    for (uint32_t node = 0; node < body->source->node_count; node++)
        motion->is_sole[node] &= motion->floors[node] < floor + level * body->height ||
                                 body->hulls[node].rest_height < rest_floor + level * body->height;
}

/* How far a node's lowest skin swings to and fro, about the path of the root. */
static double measure_stride(const gait_motion *motion, const scene_clip *clip, uint32_t node) {
    vec3d point = find_lowest(motion, 0, node);
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < motion->sample_count; i++) {
        affine root =
            root_at(motion->body, clip, scene_moment_at(clip, i * motion->sample_seconds));
        vec3d place = vec3d_subtract(affine_point(gait_world(motion, i, node), point),
                                     affine_column(&root, 3));
        place.at[motion->body->up_axis] = 0;
        box_include(&bounds, place);
    }
    return box_diagonal(&bounds);
}

static void find_soles(gait_motion *motion, const scene_clip *clip, arena *memory) {
    uint32_t node_count = motion->body->source->node_count;
    motion->is_sole = ARENA_NEW(memory, bool, node_count);
    for (uint32_t node = 0; node < node_count; node++)
        motion->is_sole[node] = motion->body->hulls[node].point_count;
    keep_lowest(motion, LOW);
    double *strides = ARENA_NEW(memory, double, node_count);
    double longest = 0;
    for (uint32_t node = 0; node < node_count; node++) {
        strides[node] = motion->is_sole[node] ? measure_stride(motion, clip, node) : 0;
        longest = fmax(longest, strides[node]);
    }
    for (uint32_t node = 0; node < node_count; node++)
        motion->is_sole[node] &= strides[node] >= STRIDE_SHARE * longest;
    keep_lowest(motion, SOLE_LEVEL);
}

/* A sole, at a sample when it may be on the ground. */
typedef struct touch {
    uint32_t node;
    double height;
    vec3d slip;
} touch;

typedef struct touch_list {
    uint32_t count;
    touch *items;
} touch_list;

/* A sole that sinks below where it stands at rest may be on the ground anywhere up to there. */
static touch_list find_touches(const gait_motion *motion, bool is_lowest_only, arena *memory) {
    const gait_body *body = motion->body;
    double margin = CONTACT_LEVEL / 2 * body->height;
    touch_list found = {0};
    for (uint32_t node = 0; node < body->source->node_count; node++) {
        double level = motion->floors[node];
        if (!is_lowest_only)
            level = fmax(level + margin,
                         fmin(body->hulls[node].rest_height, level + LOW * body->height));
        for (uint32_t i = 0; motion->is_sole[node] && i < motion->sample_count; i++) {
            vec3d point = find_lowest(motion, i, node);
            double height = gait_height(motion, i, node, point);
            if (height < level + margin)
                *ARENA_PUSH(memory, found.items, found.count) =
                    (touch){node, height, gait_slip(motion, i, node, point)};
        }
    }
    return found;
}

static vec3d median_slip(touch_list touches, arena *memory) {
    double *values = ARENA_NEW(memory, double, touches.count);
    vec3d median = {0};
    for (int axis = 0; touches.count && axis < 3; axis++) {
        for (uint32_t i = 0; i < touches.count; i++)
            values[i] = touches.items[i].slip.at[axis];
        median.at[axis] = quantile(values, touches.count, 0.5);
    }
    return median;
}

static bool keeps_pace(const gait_body *body, vec3d slip, vec3d ground, double share) {
    return vec3d_distance(slip, ground) <
           fmax(share * vec3d_length(ground), LEAST_SPEED * body->height);
}

static uint32_t count_at_pace(const gait_body *body, touch_list touches, vec3d ground,
                              double share) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < touches.count; i++)
        count += keeps_pace(body, touches.items[i].slip, ground, share);
    return count;
}

/* The most touches that move at one velocity. */
static touch_list find_steadiest(const gait_body *body, touch_list touches, arena *memory) {
    vec3d best = {0};
    uint32_t most = 0;
    for (uint32_t i = 0; i < touches.count; i += 1 + touches.count / MOST_CANDIDATES) {
        uint32_t count = count_at_pace(body, touches, touches.items[i].slip, STEADY_SHARE);
        best = count > most ? touches.items[i].slip : best;
        most = count > most ? count : most;
    }
    touch_list found = {0};
    for (uint32_t i = 0; i < touches.count; i++)
        if (keeps_pace(body, touches.items[i].slip, best, STEADY_SHARE))
            *ARENA_PUSH(memory, found.items, found.count) = touches.items[i];
    return found;
}

static void raise_floors(gait_motion *motion, touch_list planted, arena *memory) {
    double *heights = ARENA_NEW(memory, double, planted.count);
    for (uint32_t node = 0; node < motion->body->source->node_count; node++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < planted.count; i++)
            if (planted.items[i].node == node)
                heights[count++] = planted.items[i].height;
        if (count)
            motion->floors[node] = fmax(motion->floors[node], quantile(heights, count, 0.5));
    }
}

/* The velocity of the soles while they are down. A median ignores a foot that skims the floor. But
 * one that drags through it is at its lowest as it swings: then far more touches agree on another
 * velocity, and the floor is where those are. */
static vec3d find_ground(gait_motion *motion, touch_list touches, arena *memory) {
    vec3d ground = median_slip(find_touches(motion, true, memory), memory);
    touch_list steady = find_steadiest(motion->body, touches, memory);
    vec3d rival = median_slip(steady, memory);
    if (keeps_pace(motion->body, ground, rival, SLIP_SHARE) ||
        steady.count < LEAST_STEADY_SHARE * touches.count ||
        steady.count <= 2 * count_at_pace(motion->body, touches, ground, STEADY_SHARE))
        return ground;
    raise_floors(motion, steady, memory);
    return rival;
}

static bool is_moving(const gait_body *body, const mwf_velocity *velocity) {
    return vec3d_length(vec3d_from_floats(velocity->translation)) > LEAST_SPEED * body->height ||
           fabsf(velocity->yaw_radians) > LEAST_YAW_RADIANS_PER_SECOND;
}

gait_motion gait_measure(const gait_body *body, const scene_clip *clip, arena *memory) {
    gait_motion motion = {.body = body};
    if (clip->frame_count < 2)
        return motion;
    motion.travel = mean_travel(body, clip);
    sample_clip(clip, &motion, memory);
    find_floors(&motion, memory);
    find_soles(&motion, clip, memory);
    bool travels = is_moving(body, &motion.travel);
    touch_list touches = travels ? (touch_list){0} : find_touches(&motion, false, memory);
    vec3d ground = travels ? vec3d_make(0, 0, 0) : find_ground(&motion, touches, memory);
    mwf_velocity by_feet = {{(float)-ground.x, (float)-ground.y, (float)-ground.z}, 0};
    if (travels) {
        motion.velocity = motion.travel;
    } else if (is_moving(body, &by_feet)) {
        motion.velocity = by_feet;
        motion.treadmill = ground;
        motion.is_doubtful =
            count_at_pace(body, touches, ground, SLIP_SHARE) < LEAST_STEADY_SHARE * touches.count;
    }
    motion.is_moving = is_moving(body, &motion.velocity);
    return motion;
}

bool gait_is_planted(const gait_motion *motion, uint32_t sample, uint32_t node, double floor) {
    const gait_body *body = motion->body;
    double speed = vec3d_length(vec3d_from_floats(motion->velocity.translation));
    double most_slip = fmax(SLIP_SHARE * speed, LEAST_SPEED * body->height);
    for (uint32_t i = 0; i < body->hulls[node].point_count; i++) {
        vec3d point = body->hulls[node].points[i];
        if (gait_height(motion, sample, node, point) < floor + CONTACT_LEVEL * body->height &&
            vec3d_length(gait_slip(motion, sample, node, point)) < most_slip)
            return true;
    }
    return false;
}
