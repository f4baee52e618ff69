/* Each fan follows its own triangles alone. Its normals get the rotation that best fits
 * how those move, so an artist's normal keeps its lean from the surface. Its tangents are carried
 * along by the triangles, as the texture is. */
#include "tools/scene/tidy/turns.h"

#include "tools/scene/surface.h"

/* A smaller change of a unit vector is rounding. */
#define LEAST_DELTA 1e-6
/* Faces that lie back to back, or have no area, leave less than this: no direction to follow. */
#define LEAST_DIRECTION 1e-3
#define ZERO ((vec3d){{0, 0, 0}})

/* For each key, the items that have it: items[first[key]] up to items[first[key + 1]]. */
typedef struct buckets {
    uint32_t *first;
    uint32_t *items;
} buckets;

/* Small numbers, in the order they were added. */
typedef struct number_set {
    uint32_t count;
    uint32_t *members;
    bool *holds;
} number_set;

/* Sums over a fan's corners, each weighted by its angle. */
typedef struct fan_motion {
    vec3d normal_before;
    vec3d normal_after;
    vec3d axes[3]; /* where x, y and z are carried */
} fan_motion;

/* Between shapes the sets are empty and the arrays per point zero. */
struct turn_finder {
    const scene_mesh *mesh;
    const bool *is_faceted;
    wedge_map map;
    buckets point_corners;
    buckets fan_corners;
    vec3d *moves;      /* per point */
    uint32_t *entries; /* per point: 1 + its place in the shape, or 0 */
    number_set fans;
    uint32_t turn_count;
    scene_turn *turns; /* room for every wedge */
};

static buckets make_buckets(const uint32_t *keys, uint32_t count, uint32_t end, arena *scratch) {
    buckets result = {ARENA_NEW(scratch, uint32_t, (size_t)end + 2),
                      ARENA_NEW(scratch, uint32_t, count)};
    for (uint32_t i = 0; i < count; i++)
        result.first[keys[i] + 2]++;
    for (uint32_t key = 0; key < end; key++)
        result.first[key + 2] += result.first[key + 1];
    for (uint32_t i = 0; i < count; i++)
        result.items[result.first[keys[i] + 1]++] = i;
    return result;
}

static void set_add(number_set *set, uint32_t number) {
    if (!set->holds[number])
        set->members[set->count++] = number;
    set->holds[number] = true;
}

static uint32_t set_take(number_set *set) {
    uint32_t number = set->members[--set->count];
    set->holds[number] = false;
    return number;
}

turn_finder *turns_start(scene_mesh *mesh, const bool *is_faceted, arena *memory, arena *scratch) {
    uint32_t corner_count = mesh->triangle_count * 3;
    wedge_map map = wedges_find(mesh, is_faceted, scratch);
    mesh->wedge_count = map.wedge_count;
    mesh->corner_wedges = arena_copy(memory, map.corner_wedges, corner_count, sizeof(uint32_t));
    turn_finder *finder = ARENA_NEW(scratch, turn_finder, 1);
    *finder = (turn_finder){
        .mesh = mesh,
        .is_faceted = is_faceted,
        .map = map,
        .point_corners =
            make_buckets(mesh->corner_points, corner_count, mesh->point_count, scratch),
        .fan_corners = make_buckets(map.corner_fans, corner_count, map.fan_count, scratch),
        .moves = ARENA_NEW(scratch, vec3d, mesh->point_count),
        .entries = ARENA_NEW(scratch, uint32_t, mesh->point_count),
        .fans = {0, ARENA_NEW(scratch, uint32_t, map.fan_count),
                 ARENA_NEW(scratch, bool, map.fan_count)},
        .turns = ARENA_NEW(scratch, scene_turn, map.wedge_count)};
    return finder;
}

/* Adds the map that takes one triangle's edges and normal to the other's. Its growth is divided
 * out, or a sliver that opens would outweigh its neighbours. */
static void add_motion(const surface_triangle *before, const surface_triangle *after, double weight,
                       vec3d axes[3]) {
    vec3d first = vec3d_cross(before->edges[1], before->normal);
    vec3d second = vec3d_cross(before->normal, before->edges[0]);
    vec3d carried[3];
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        carried[axis] = vec3d_add_scaled(vec3d_scale(after->edges[0], first.at[axis]),
                                         after->edges[1], second.at[axis]);
        squares += vec3d_dot(carried[axis], carried[axis]);
    }
    for (int axis = 0; squares > 0 && axis < 3; axis++) {
        vec3d whole = vec3d_add_scaled(vec3d_scale(after->normal, before->normal.at[axis]),
                                       carried[axis], 1 / sqrt(squares / 2));
        axes[axis] = vec3d_add_scaled(axes[axis], whole, weight);
    }
}

static fan_motion measure_fan(const turn_finder *finder, uint32_t fan) {
    const buckets *corners = &finder->fan_corners;
    fan_motion motion = {0};
    for (uint32_t i = corners->first[fan]; i < corners->first[fan + 1]; i++) {
        uint32_t corner = corners->items[i];
        surface_triangle before = surface_measure(finder->mesh, corner / 3, NULL);
        surface_triangle after = surface_measure(finder->mesh, corner / 3, finder->moves);
        motion.normal_before =
            vec3d_add_scaled(motion.normal_before, before.normal, before.angles[corner % 3]);
        motion.normal_after =
            vec3d_add_scaled(motion.normal_after, after.normal, after.angles[corner % 3]);
        add_motion(&before, &after, before.angles[corner % 3], motion.axes);
    }
    return motion;
}

static vec3d carry(const fan_motion *motion, vec3d direction) {
    vec3d carried = ZERO;
    for (int axis = 0; axis < 3; axis++)
        carried = vec3d_add_scaled(carried, motion->axes[axis], direction.at[axis]);
    return carried;
}

/* The unit part of `direction` that is square to a unit normal; zero when there is little. */
static vec3d square_to(vec3d normal, vec3d direction) {
    vec3d unit = vec3d_normalize(direction);
    vec3d flat = vec3d_add_scaled(unit, normal, -vec3d_dot(unit, normal));
    return vec3d_length(flat) > LEAST_DIRECTION ? vec3d_normalize(flat) : ZERO;
}

static vec3d follow_surface(const fan_motion *motion, vec3d normal) {
    if (fmin(vec3d_length(motion->normal_before), vec3d_length(motion->normal_after)) <
        LEAST_DIRECTION)
        return normal;
    vec3d before = vec3d_normalize(motion->normal_before);
    vec3d after = vec3d_normalize(motion->normal_after);
    double height = vec3d_dot(normal, before);
    vec3d lean = vec3d_add_scaled(normal, before, -height);
    /* In a plane, a map's nearest rotation is its mean with itself seen a quarter turn away. */
    vec3d across = vec3d_cross(carry(motion, vec3d_cross(before, lean)), after);
    vec3d turned = square_to(after, vec3d_add(carry(motion, lean), across));
    return vec3d_normalize(
        vec3d_add_scaled(vec3d_scale(after, height), turned, vec3d_length(lean)));
}

/* Which deltas the file leaves out at a point. */
static scene_shape_gap find_gap(const scene_shape *shape, uint32_t point) {
    uint32_t low = 0;
    for (uint32_t high = shape->gap_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (shape->gaps[middle].end_point <= point)
            low = middle + 1;
        else
            high = middle;
    }
    scene_shape_gap gap = {0};
    if (low < shape->gap_count && shape->gaps[low].first_point <= point)
        gap = shape->gaps[low];
    gap.lacks_normals |= !shape->normal_deltas;
    gap.lacks_tangents |= !shape->tangent_deltas;
    return gap;
}

/* `motion` is NULL where the file gives the normal. */
static vec3d turn_tangent(const fan_motion *motion, vec3d tangent, vec3d normal, vec3d new_normal) {
    vec3d unit_normal = vec3d_normalize(new_normal);
    vec3d carried = motion ? square_to(unit_normal, carry(motion, tangent)) : ZERO;
    return vec3d_length(carried) > 0 ? carried : vec3d_turn_with(tangent, normal, unit_normal);
}

static void add_turn(turn_finder *finder, const scene_shape *shape, uint32_t corner,
                     const fan_motion *motion) {
    const scene_mesh *mesh = finder->mesh;
    uint32_t entry = finder->entries[mesh->corner_points[corner]];
    scene_shape_gap gap = find_gap(shape, mesh->corner_points[corner]);
    vec3d normal = vec3d_normalize(vec3d_from_floats(mesh->normals[corner]));
    vec3d new_normal;
    if (!gap.lacks_normals)
        new_normal = vec3d_add(normal, entry ? shape->normal_deltas[entry - 1] : ZERO);
    else if (finder->is_faceted[corner] && vec3d_length(motion->normal_after) > 0)
        new_normal = vec3d_normalize(motion->normal_after);
    else
        new_normal = follow_surface(motion, normal);

    vec3d tangent = mesh->tangents ? vec3d_from_floats(mesh->tangents[corner]) : ZERO;
    vec3d new_tangent = ZERO;
    if (mesh->tangents && !gap.lacks_tangents)
        new_tangent = vec3d_add(tangent, entry ? shape->tangent_deltas[entry - 1] : ZERO);
    /* A given tangent that lies along the normal is no use either. */
    if (mesh->tangents && vec3d_length(square_to(vec3d_normalize(new_normal), new_tangent)) == 0)
        new_tangent = turn_tangent(gap.lacks_normals ? motion : NULL, tangent, normal, new_normal);

    if (!(vec3d_distance(new_normal, normal) + vec3d_distance(new_tangent, tangent) >= LEAST_DELTA))
        return;
    scene_turn *turn = &finder->turns[finder->turn_count++];
    turn->wedge = finder->map.corner_wedges[corner];
    for (int axis = 0; axis < 3; axis++) {
        turn->normal_delta[axis] = (float)(new_normal.at[axis] - normal.at[axis]);
        turn->tangent_delta[axis] = (float)(new_tangent.at[axis] - tangent.at[axis]);
    }
}

static void turn_fan(turn_finder *finder, const scene_shape *shape, uint32_t fan) {
    const buckets *corners = &finder->fan_corners;
    bool follows_surface = false;
    for (uint32_t i = corners->first[fan]; i < corners->first[fan + 1]; i++)
        follows_surface |=
            find_gap(shape, finder->mesh->corner_points[corners->items[i]]).lacks_normals;
    fan_motion motion = follows_surface ? measure_fan(finder, fan) : (fan_motion){0};
    for (uint32_t i = corners->first[fan]; i < corners->first[fan + 1]; i++) {
        uint32_t corner = corners->items[i];
        if (finder->map.first_corners[finder->map.corner_wedges[corner]] == corner)
            add_turn(finder, shape, corner, &motion);
    }
}

void turns_find(turn_finder *finder, scene_shape *shape, arena *memory) {
    const buckets *corners = &finder->point_corners;
    for (uint32_t i = 0; i < shape->point_count; i++) {
        uint32_t point = shape->points[i];
        finder->moves[point] = shape->position_deltas[i];
        finder->entries[point] = i + 1;
        for (uint32_t k = corners->first[point]; k < corners->first[point + 1]; k++)
            for (uint32_t side = 0; side < 3; side++)
                set_add(&finder->fans, finder->map.corner_fans[corners->items[k] / 3 * 3 + side]);
    }
    finder->turn_count = 0;
    while (finder->fans.count)
        turn_fan(finder, shape, set_take(&finder->fans));
    for (uint32_t i = 0; i < shape->point_count; i++) {
        finder->moves[shape->points[i]] = ZERO;
        finder->entries[shape->points[i]] = 0;
    }
    shape->turn_count = finder->turn_count;
    shape->turns = arena_copy(memory, finder->turns, finder->turn_count, sizeof *finder->turns);
}
