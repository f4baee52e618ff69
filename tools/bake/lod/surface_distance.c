/* Only the maximum is wanted, so a point is done as soon as any triangle is nearer than that. With
 * a good first guess, nearly every point is done at once and no spatial index is needed. */
#include "tools/bake/lod/surface_distance.h"

static double squared_distance_to_edge(vec3d from_start, vec3d edge) {
    double length = vec3d_dot(edge, edge);
    double along = length > 0 ? vec3d_dot(from_start, edge) / length : 0;
    vec3d gap = vec3d_add_scaled(from_start, edge, along < 0 ? 0 : along > 1 ? -1 : -along);
    return vec3d_dot(gap, gap);
}

/* May return `enough` instead of anything larger. */
static double squared_distance_to_triangle(const surface *to, uint32_t triangle, vec3d point,
                                           double enough) {
    vec3d offsets[3];
    for (uint32_t i = 0; i < 3; i++)
        offsets[i] = vec3d_subtract(point, to->vertices[to->indices[3 * triangle + i]]);
    for (int axis = 0; axis < 3; axis++) {
        bool is_beyond = true;
        for (int i = 0; i < 3; i++) {
            double gap = offsets[i].at[axis];
            is_beyond &= gap * gap >= enough && (gap < 0) == (offsets[0].at[axis] < 0);
        }
        if (is_beyond)
            return enough;
    }
    vec3d edges[3];
    for (int i = 0; i < 3; i++)
        edges[i] = vec3d_subtract(offsets[i], offsets[(i + 1) % 3]);
    vec3d normal = vec3d_cross(edges[0], edges[1]);
    double nearest = enough;
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        is_over = is_over && vec3d_dot(vec3d_cross(edges[i], offsets[i]), normal) > 0;
        nearest = fmin(nearest, squared_distance_to_edge(offsets[i], edges[i]));
    }
    double height = vec3d_dot(offsets[0], normal);
    return is_over ? fmin(nearest, height * height / vec3d_dot(normal, normal)) : nearest;
}

double surface_distance(const surface *to, const vec3d *points, uint32_t point_count,
                        uint32_t *hints, double at_least) {
    double farthest = at_least * at_least;
    for (uint32_t i = 0; i < point_count; i++) {
        /* Neighbours in a list tend to be neighbours in space, so search outwards from a guess. */
        uint32_t start = hints[i] || i == 0 ? hints[i] : hints[i - 1];
        double nearest = HUGE_VAL;
        for (uint32_t step = 0; step < to->triangle_count && nearest > farthest; step++) {
            uint32_t away = step % 2 ? to->triangle_count - (step + 1) / 2 : step / 2;
            uint32_t triangle = (start + away) % to->triangle_count;
            double squared = squared_distance_to_triangle(to, triangle, points[i], nearest);
            if (squared < nearest) {
                nearest = squared;
                hints[i] = triangle;
            }
        }
        farthest = fmax(farthest, nearest);
    }
    return sqrt(farthest);
}
