#include "tools/bake/lod/surface_tree.h"

#include <stdlib.h>

#define LEAF_TRIANGLES 4u

double squared_distance_to_edge(vec3d point, vec3d start, vec3d end) {
    vec3d edge = vec3d_subtract(end, start);
    vec3d gap = vec3d_subtract(point, start);
    double length = vec3d_dot(edge, edge);
    double along = vec3d_dot(gap, edge);
    if (along > 0)
        gap = vec3d_add_scaled(gap, edge, along < length ? -along / length : -1);
    return vec3d_dot(gap, gap);
}

/* A point that is not over the triangle is nearest to an edge that it lies outside. */
double squared_distance_to_triangle(vec3d point, const vec3d corners[3]) {
    vec3d first = vec3d_subtract(corners[1], corners[0]);
    vec3d second = vec3d_subtract(corners[2], corners[0]);
    vec3d offset = vec3d_subtract(point, corners[0]);
    vec3d normal = vec3d_cross(first, second);
    double area = vec3d_dot(normal, normal);
    vec3d across = vec3d_cross(offset, normal);
    double shares[3] = {0, -vec3d_dot(across, second), vec3d_dot(across, first)};
    shares[0] = area - shares[1] - shares[2];
    double nearest = HUGE_VAL;
    for (int i = 0; i < 3; i++) {
        if (shares[i] > 0)
            continue;
        double gap = squared_distance_to_edge(point, corners[(i + 1) % 3], corners[(i + 2) % 3]);
        nearest = gap < nearest ? gap : nearest;
    }
    double height = vec3d_dot(offset, normal);
    return nearest < HUGE_VAL ? nearest : height * height / area;
}

typedef struct tree_node {
    size_t index;
    uint32_t first; /* in `order` */
    uint32_t count;
} tree_node;

static tree_node half_of(tree_node node, uint32_t side) {
    uint32_t half = node.count / 2;
    return (tree_node){2 * node.index + side, node.first + side * half,
                       side ? node.count - half : half};
}

typedef struct placed_triangle {
    double key;
    uint32_t index;
} placed_triangle;

static int compare_places(const void *left, const void *right) {
    const placed_triangle *a = left;
    const placed_triangle *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void split(const surface_tree *tree, placed_triangle *all, tree_node node) {
    if (node.count <= LEAF_TRIANGLES)
        return;
    placed_triangle *placed = all + node.first;
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < node.count; i++)
        box_include(&bounds, tree->points[tree->corners[3 * (size_t)placed[i].index]]);
    int axis = box_longest_axis(&bounds);
    for (uint32_t i = 0; i < node.count; i++)
        placed[i].key = tree->points[tree->corners[3 * (size_t)placed[i].index]].at[axis];
    qsort(placed, node.count, sizeof *placed, compare_places);
    split(tree, all, half_of(node, 0));
    split(tree, all, half_of(node, 1));
}

surface_tree surface_tree_create(const vec3d *points, const uint32_t *corners,
                                 uint32_t triangle_count, arena *memory) {
    surface_tree tree = {points, corners, triangle_count,
                         ARENA_NEW(memory, uint32_t, triangle_count),
                         ARENA_NEW(memory, box, (size_t)triangle_count + 2)};
    arena scratch = arena_beside(memory);
    placed_triangle *placed = ARENA_NEW(&scratch, placed_triangle, triangle_count);
    for (uint32_t i = 0; i < triangle_count; i++)
        placed[i].index = i;
    split(&tree, placed, (tree_node){1, 0, triangle_count});
    for (uint32_t i = 0; i < triangle_count; i++)
        tree.order[i] = placed[i].index;
    arena_free(&scratch);
    return tree;
}

/* Unlike box_include, this calls no fmin, which is most of a refit's time. */
static void widen(box *bounds, vec3d low, vec3d high) {
    for (int i = 0; i < 3; i++) {
        bounds->min.at[i] = low.at[i] < bounds->min.at[i] ? low.at[i] : bounds->min.at[i];
        bounds->max.at[i] = high.at[i] > bounds->max.at[i] ? high.at[i] : bounds->max.at[i];
    }
}

static const box *refit(surface_tree *tree, tree_node node) {
    box bounds = BOX_EMPTY;
    for (uint32_t side = 0; node.count > LEAF_TRIANGLES && side < 2; side++) {
        const box *half = refit(tree, half_of(node, side));
        widen(&bounds, half->min, half->max);
    }
    for (uint32_t i = 0; node.count <= LEAF_TRIANGLES && i < node.count; i++)
        for (uint32_t k = 0; k < 3; k++) {
            vec3d point = tree->points[tree->corners[3 * (size_t)tree->order[node.first + i] + k]];
            widen(&bounds, point, point);
        }
    tree->boxes[node.index] = bounds;
    return &tree->boxes[node.index];
}

void surface_tree_refit(surface_tree *tree) {
    refit(tree, (tree_node){1, 0, tree->triangle_count});
}

typedef struct search {
    const surface_tree *tree;
    vec3d point;
    double enough;
    double nearest;
    uint32_t triangle;
} search;

static void try_triangle(search *state, uint32_t triangle) {
    const vec3d *points = state->tree->points;
    const uint32_t *corner = &state->tree->corners[3 * (size_t)triangle];
    double gap = squared_distance_to_triangle(
        state->point, (const vec3d[]){points[corner[0]], points[corner[1]], points[corner[2]]});
    if (gap < state->nearest) {
        state->nearest = gap;
        state->triangle = triangle;
    }
}

static double squared_distance_to_box(vec3d point, const box *bounds) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        double below = bounds->min.at[i] - point.at[i];
        double above = point.at[i] - bounds->max.at[i];
        double gap = below > above ? below : above;
        sum += gap > 0 ? gap * gap : 0;
    }
    return sum;
}

static void descend(search *state, tree_node node) {
    if (node.count <= LEAF_TRIANGLES) {
        for (uint32_t i = 0; i < node.count; i++)
            try_triangle(state, state->tree->order[node.first + i]);
        return;
    }
    const box *halves = &state->tree->boxes[2 * node.index];
    double gaps[] = {squared_distance_to_box(state->point, &halves[0]),
                     squared_distance_to_box(state->point, &halves[1])};
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t side = i ^ (gaps[1] < gaps[0]);
        if (state->nearest > state->enough && gaps[side] < state->nearest)
            descend(state, half_of(node, side));
    }
}

double surface_tree_measure(const surface_tree *tree, vec3d point, double enough,
                            uint32_t *triangle) {
    search state = {tree, point, enough, HUGE_VAL, *triangle};
    try_triangle(&state, *triangle);
    if (state.nearest > enough)
        descend(&state, (tree_node){1, 0, tree->triangle_count});
    *triangle = state.triangle;
    return state.nearest;
}
