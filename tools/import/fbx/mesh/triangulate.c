/* Cuts polygons into triangles: convex ones as fans, concave ones by clipping ears. */
#include "tools/import/fbx/mesh/polygons.h"

/* The corners of one polygon that have not been cut off yet. */
typedef struct outline {
    const fbx_polygons *polygons;
    vec3d normal;
    uint32_t *before; /* per corner of the mesh */
    uint32_t *after;
} outline;

static vec3d position(const fbx_polygons *polygons, uint32_t corner) {
    return polygons->points[polygons->corner_points[corner]];
}

vec3d fbx_polygon_normal(const fbx_polygons *polygons, uint32_t polygon) {
    uint32_t first = polygons->first_corners[polygon];
    vec3d origin = position(polygons, first);
    vec3d normal = vec3d_make(0, 0, 0);
    for (uint32_t i = first + 1; i + 1 < polygons->first_corners[polygon + 1]; i++)
        normal = vec3d_add(normal, vec3d_cross(vec3d_subtract(position(polygons, i), origin),
                                               vec3d_subtract(position(polygons, i + 1), origin)));
    return normal;
}

/* Positive when the way from `a` through `b` to `c` bends as the polygon does. */
static double bend(const outline *shape, vec3d a, vec3d b, vec3d c) {
    return vec3d_dot(shape->normal, vec3d_cross(vec3d_subtract(b, a), vec3d_subtract(c, b)));
}

static double bend_at(const outline *shape, uint32_t corner) {
    return bend(shape, position(shape->polygons, shape->before[corner]),
                position(shape->polygons, corner), position(shape->polygons, shape->after[corner]));
}

static bool same_place(vec3d a, vec3d b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_ear(const outline *shape, uint32_t corner) {
    if (!(bend_at(shape, corner) > 0))
        return false;
    uint32_t before = shape->before[corner];
    uint32_t after = shape->after[corner];
    vec3d a = position(shape->polygons, before);
    vec3d b = position(shape->polygons, corner);
    vec3d c = position(shape->polygons, after);
    for (uint32_t other = shape->after[after]; other != before; other = shape->after[other]) {
        vec3d point = position(shape->polygons, other);
        /* The bridge to a hole passes through its ends twice. */
        if (bend(shape, c, a, point) >= 0 && bend(shape, a, b, point) >= 0 &&
            bend(shape, b, c, point) >= 0 && !same_place(point, a) && !same_place(point, b) &&
            !same_place(point, c))
            return false;
    }
    return true;
}

/* Gives the corner after it. */
static uint32_t cut_off(outline *shape, uint32_t corner, fbx_polygons *polygons) {
    uint32_t *triangle = polygons->triangle_corners + (size_t)polygons->triangle_count++ * 3;
    uint32_t before = shape->before[corner];
    uint32_t after = shape->after[corner];
    triangle[0] = before;
    triangle[1] = corner;
    triangle[2] = after;
    shape->after[before] = after;
    shape->before[after] = before;
    return after;
}

static bool cut_polygon(outline *shape, uint32_t polygon, fbx_polygons *polygons) {
    uint32_t first = polygons->first_corners[polygon];
    uint32_t count = polygons->first_corners[polygon + 1] - first;
    for (uint32_t i = 0; i < count; i++) {
        shape->before[first + i] = first + (i ? i : count) - 1;
        shape->after[first + i] = first + (i + 1 < count ? i + 1 : 0);
    }
    bool needs_ears = false;
    if (count > 3) {
        shape->normal = fbx_polygon_normal(polygons, polygon);
        for (uint32_t i = 0; i < count; i++)
            needs_ears |= bend_at(shape, first + i) <= 0;
    }
    if (needs_ears && count > FBX_MAX_CONCAVE_CORNERS)
        return fbx_fail(polygons->file,
                        "mesh '%s' has a concave polygon over the limit of %u corners; "
                        "triangulate it when exporting",
                        polygons->name, FBX_MAX_CONCAVE_CORNERS);
    uint32_t corner = first + 1;
    /* An outline that crosses itself runs out of ears, and what is left becomes a fan. */
    for (uint32_t misses = 0; needs_ears && count > 3 && misses < count;) {
        if (is_ear(shape, corner)) {
            corner = cut_off(shape, corner, polygons);
            count--;
            misses = 0;
        } else {
            corner = shape->after[corner];
            misses++;
        }
    }
    for (; count > 2; count--)
        corner = cut_off(shape, corner, polygons);
    return true;
}

bool fbx_triangulate(fbx_polygons *polygons) {
    arena *scratch = polygons->scratch;
    outline shape = {.polygons = polygons,
                     .before = ARENA_NEW(scratch, uint32_t, polygons->corner_count),
                     .after = ARENA_NEW(scratch, uint32_t, polygons->corner_count)};
    polygons->triangle_corners = ARENA_NEW(scratch, uint32_t, (size_t)polygons->corner_count * 3);
    bool has_lines = false;
    for (uint32_t polygon = 0; polygon < polygons->count; polygon++) {
        has_lines |= polygons->first_corners[polygon + 1] - polygons->first_corners[polygon] < 3;
        if (!cut_polygon(&shape, polygon, polygons))
            return false;
    }
    if (has_lines)
        report_warn(polygons->file->log,
                    "mesh '%s' has points or lines, and only triangles are baked; give them a "
                    "surface, or delete them",
                    polygons->name);
    return true;
}
