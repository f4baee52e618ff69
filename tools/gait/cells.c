/* The triangulation grows from the shortest edge: each edge takes, on either side, the point that
 * sees it under the widest angle. Clips on a grid or a ring share circles, so a point is passed
 * over if its triangle would overlap one that is already there. */
#include "tools/gait/cells.h"

#include "tools/scene/math.h"

/* A triangle whose widest angle has a smaller sine than this is a line. */
#define FLAT 1e-6

/* Measured velocities are never quite in line. A triangle with a wider angle than this cosine's
 * would blend an idle straight into a jog, past the walk between them. */
#define SLIVER_COSINE (-0.997)

typedef struct edge {
    uint32_t from;
    uint32_t to;
} edge;

static vec3d way(const scene_blend_space *space, uint32_t from, uint32_t to) {
    const float *start = space->points[from].position;
    const float *end = space->points[to].position;
    return vec3d_make((double)end[0] - start[0], (double)end[1] - start[1], 0);
}

static bool is_left_of(const scene_blend_space *space, edge line, uint32_t point) {
    vec3d first = way(space, point, line.from);
    vec3d second = way(space, point, line.to);
    return vec3d_cross(first, second).z > FLAT * vec3d_length(first) * vec3d_length(second);
}

/* Whether all of `other` is outside one side of `cell`. Both are counter-clockwise. */
static bool shuts_out(const scene_blend_space *space, mwf_blend_cell cell, mwf_blend_cell other) {
    for (int i = 0; i < 3; i++) {
        edge side = {cell.points[i], cell.points[(i + 1) % 3]};
        if (!is_left_of(space, side, other.points[0]) &&
            !is_left_of(space, side, other.points[1]) && !is_left_of(space, side, other.points[2]))
            return true;
    }
    return false;
}

static bool has_room(const scene_blend_space *space, mwf_blend_cell cell) {
    for (uint32_t i = 0; i < space->cell_count; i++)
        if (!shuts_out(space, cell, space->cells[i]) && !shuts_out(space, space->cells[i], cell))
            return false;
    return true;
}

/* Adds the triangle on the left of an edge, if there is one to add. */
static void grow(scene_blend_space *space, edge base, arena *memory) {
    mwf_blend_cell best;
    double widest = 0;
    for (uint32_t i = 0; i < space->point_count; i++) {
        vec3d first = way(space, i, base.from);
        vec3d second = way(space, i, base.to);
        double angle = atan2(vec3d_cross(first, second).z, vec3d_dot(first, second));
        mwf_blend_cell cell = {{base.from, base.to, i}};
        if (angle > widest && is_left_of(space, base, i) && has_room(space, cell)) {
            widest = angle;
            best = cell;
        }
    }
    if (widest > 0)
        *ARENA_PUSH(memory, space->cells, space->cell_count) = best;
}

static edge find_shortest(const scene_blend_space *space) {
    edge shortest = {0, 1};
    for (uint32_t i = 0; i < space->point_count; i++)
        for (uint32_t k = 0; k < i; k++)
            if (vec3d_length(way(space, k, i)) <
                vec3d_length(way(space, shortest.from, shortest.to)))
                shortest = (edge){k, i};
    return shortest;
}

/* Joins each point to the next along the line. */
static void add_segments(scene_blend_space *space, vec3d direction, arena *memory) {
    for (uint32_t i = 0; i < space->point_count; i++) {
        uint32_t next = i;
        double nearest = HUGE_VAL;
        for (uint32_t k = 0; k < space->point_count; k++) {
            double ahead = vec3d_dot(way(space, i, k), direction);
            if (ahead > 0 && ahead < nearest) {
                nearest = ahead;
                next = k;
            }
        }
        if (next != i)
            *ARENA_PUSH(memory, space->cells, space->cell_count) =
                (mwf_blend_cell){{i, next, next}};
    }
}

/* Puts a sliver's two short sides in its place. */
static void split_slivers(scene_blend_space *space, arena *memory) {
    for (uint32_t i = 0, count = space->cell_count; i < count; i++) {
        mwf_blend_cell cell = space->cells[i];
        for (int k = 0; k < 3; k++) {
            uint32_t middle = cell.points[k];
            uint32_t next = cell.points[(k + 1) % 3];
            uint32_t last = cell.points[(k + 2) % 3];
            if (vec3d_dot(vec3d_normalize(way(space, middle, next)),
                          vec3d_normalize(way(space, middle, last))) > SLIVER_COSINE)
                continue;
            space->cells[i] = (mwf_blend_cell){{middle, next, next}};
            *ARENA_PUSH(memory, space->cells, space->cell_count) =
                (mwf_blend_cell){{middle, last, last}};
        }
    }
}

void cells_build(scene_blend_space *space, arena *memory) {
    edge first = find_shortest(space);
    grow(space, first, memory);
    grow(space, (edge){first.to, first.from}, memory);
    for (uint32_t i = 0; i < space->cell_count; i++) {
        mwf_blend_cell cell = space->cells[i];
        grow(space, (edge){cell.points[2], cell.points[1]}, memory);
        grow(space, (edge){cell.points[0], cell.points[2]}, memory);
    }
    if (space->is_by_velocity)
        split_slivers(space, memory);
    if (!space->cell_count)
        add_segments(space, way(space, first.from, first.to), memory);
}
