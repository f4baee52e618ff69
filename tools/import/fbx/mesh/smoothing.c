/* Normals for a geometry that has none: corners that meet across a soft edge share one. */
#include "tools/import/fbx/mesh/polygons.h"

#include <stdlib.h>
#include <string.h>

/* One polygon's side of an edge, from `corner` to the next. */
typedef struct side {
    uint64_t edge; /* its two points, the lower first */
    uint32_t corner;
} side;

static uint32_t step_corner(const fbx_polygons *polygons, uint32_t corner, bool forwards) {
    const uint32_t *range = polygons->first_corners + polygons->corner_polygons[corner];
    if (forwards)
        return corner + 1 < range[1] ? corner + 1 : range[0];
    return (corner > range[0] ? corner : range[1]) - 1;
}

static int compare_sides(const void *left, const void *right) {
    const side *a = left;
    const side *b = right;
    if (a->edge != b->edge)
        return a->edge < b->edge ? -1 : 1;
    return (a->corner > b->corner) - (a->corner < b->corner);
}

static side *sorted_sides(const fbx_polygons *polygons) {
    side *sides = ARENA_NEW(polygons->scratch, side, polygons->corner_count);
    for (uint32_t corner = 0; corner < polygons->corner_count; corner++) {
        uint64_t from = polygons->corner_points[corner];
        uint64_t to = polygons->corner_points[step_corner(polygons, corner, true)];
        sides[corner] = (side){from < to ? from << 32 | to : to << 32 | from, corner};
    }
    qsort(sides, polygons->corner_count, sizeof *sides, compare_sides);
    return sides;
}

/* Per side: its polygon's smoothing groups, or by edge, whether it is marked soft. */
static uint32_t *read_marks(const fbx_polygons *polygons, const fbx_record *record, bool by_edge) {
    arena *scratch = polygons->scratch;
    uint32_t *marks = ARENA_NEW(scratch, uint32_t, polygons->corner_count);
    if (by_edge) {
        fbx_numbers edges = fbx_child_numbers(polygons->file, polygons->record, "Edges", scratch);
        fbx_numbers soft = fbx_child_numbers(polygons->file, record, "Smoothing", scratch);
        for (uint32_t i = 0; i < edges.count && i < soft.count; i++) {
            uint32_t corner = fbx_index(edges.at[i], polygons->corner_count);
            if (corner != SCENE_NONE)
                marks[corner] = soft.at[i] != 0;
        }
        return marks;
    }
    fbx_element groups = fbx_read_element(polygons, record, "Smoothing", NULL, 1);
    for (uint32_t corner = 0; corner < polygons->corner_count; corner++) {
        const double *bits = fbx_element_at(&groups, corner);
        marks[corner] = bits ? fbx_bits(*bits) : 0;
    }
    return marks;
}

static uint32_t find_leader(uint32_t *leaders, uint32_t corner) {
    for (; leaders[corner] != corner; corner = leaders[corner])
        leaders[corner] = leaders[leaders[corner]];
    return corner;
}

static void join_sides(const fbx_polygons *polygons, uint32_t a, uint32_t b, uint32_t *leaders) {
    const uint32_t a_ends[] = {a, step_corner(polygons, a, true)};
    const uint32_t b_ends[] = {b, step_corner(polygons, b, true)};
    bool opposed = polygons->corner_points[a] != polygons->corner_points[b];
    for (int end = 0; end < 2; end++) {
        uint32_t leader = find_leader(leaders, b_ends[end ^ opposed]);
        leaders[find_leader(leaders, a_ends[end])] = leader;
    }
}

static double angle_at(const fbx_polygons *polygons, uint32_t corner) {
    vec3d arms[2];
    for (int i = 0; i < 2; i++)
        arms[i] = vec3d_subtract(
            polygons->points[polygons->corner_points[step_corner(polygons, corner, i)]],
            polygons->points[polygons->corner_points[corner]]);
    return atan2(vec3d_length(vec3d_cross(arms[0], arms[1])), vec3d_dot(arms[0], arms[1]));
}

/* Leaves every corner pointing straight at its leader, which holds the sum. */
static fbx_numbers sum_normals(const fbx_polygons *polygons, uint32_t *leaders) {
    double *sums = ARENA_NEW(polygons->scratch, double, (size_t)polygons->corner_count * 3);
    for (uint32_t polygon = 0; polygon < polygons->count; polygon++) {
        vec3d normal = vec3d_normalize(fbx_polygon_normal(polygons, polygon));
        const uint32_t *range = polygons->first_corners + polygon;
        for (uint32_t corner = range[0]; corner < range[1]; corner++) {
            leaders[corner] = find_leader(leaders, corner);
            double angle = angle_at(polygons, corner);
            for (size_t axis = 0; axis < 3; axis++)
                sums[(size_t)leaders[corner] * 3 + axis] += normal.at[axis] * angle;
        }
    }
    return (fbx_numbers){sums, polygons->corner_count * 3};
}

fbx_element fbx_smooth_normals(const fbx_polygons *polygons) {
    const fbx_record *record = fbx_child(polygons->record, "LayerElementSmoothing");
    if (!record)
        return (fbx_element){0};
    bool by_edge = !strcmp(fbx_child_text(record, "MappingInformationType"), "ByEdge");
    const uint32_t *marks = read_marks(polygons, record, by_edge);
    const side *sides = sorted_sides(polygons);
    uint32_t *leaders = ARENA_NEW(polygons->scratch, uint32_t, polygons->corner_count);
    for (uint32_t corner = 0; corner < polygons->corner_count; corner++)
        leaders[corner] = corner;
    for (uint32_t i = 1; i < polygons->corner_count; i++) {
        uint32_t a = sides[i - 1].corner;
        uint32_t b = sides[i].corner;
        /* The file lists an edge once, by either of its sides. */
        bool is_soft = by_edge ? marks[a] | marks[b] : marks[a] & marks[b];
        if (sides[i - 1].edge == sides[i].edge && is_soft)
            join_sides(polygons, a, b, leaders);
    }
    return (fbx_element){sum_normals(polygons, leaders), 3, leaders};
}
