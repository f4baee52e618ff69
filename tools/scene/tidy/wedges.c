/* Finds which corners of a mesh turn together under its shapes. */
#include "tools/scene/tidy/turns.h"

#include "tools/base/meshopt.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Half a degree. Normals that are closer differ by an exporter's rounding, not by a hard edge. */
#define SAME_NORMAL 0.0087
/* Keeps the search linear where thousands of flat faces meet at one place. */
#define MOST_FANS_SEARCHED 64

typedef struct fan_link {
    uint32_t corner;  /* its first */
    uint32_t earlier; /* 1 + the fan before it at the same place, or 0 */
} fan_link;

/* Floats, because meshoptimizer's hash is made for them. Adding zero turns -0 into 0. */
static void store_key(float key[3], vec3d value) {
    for (int axis = 0; axis < 3; axis++)
        key[axis] = (float)value.at[axis] + 0.0F;
}

/* Numbers the points that are together at rest and in every shape. Closed lips are not. */
static uint32_t *number_places(const scene_mesh *mesh, arena *scratch) {
    uint64_t *keys = ARENA_NEW(scratch, uint64_t, mesh->point_count);
    float values[3];
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        store_key(values, mesh->points[i]);
        keys[i] = XXH64(values, sizeof values, 0);
    }
    for (uint32_t i = 0; i < mesh->shape_count; i++) {
        const scene_shape *shape = &mesh->shapes[i];
        for (uint32_t k = 0; k < shape->point_count; k++) {
            uint64_t *key = &keys[shape->points[k]];
            store_key(values, shape->position_deltas[k]);
            if (vec3d_length(shape->position_deltas[k]) > 0)
                *key = XXH64(values, sizeof values, *key + i);
        }
    }
    uint32_t *places = ARENA_NEW(scratch, uint32_t, mesh->point_count);
    meshopt_number_keys(scratch, places, keys, mesh->point_count, sizeof *keys);
    return places;
}

/* Gives 1 + the fan that has the corner's normal, from `latest` back; or 0. */
static uint32_t find_fan(const scene_mesh *mesh, const fan_link *links, uint32_t latest,
                         uint32_t corner) {
    vec3d normal = vec3d_from_floats(mesh->normals[corner]);
    for (int i = 0; latest && i < MOST_FANS_SEARCHED; i++, latest = links[latest - 1].earlier)
        if (vec3d_distance(normal, vec3d_from_floats(mesh->normals[links[latest - 1].corner])) <
            SAME_NORMAL)
            return latest;
    return 0;
}

static void number_fans(const scene_mesh *mesh, const bool *is_faceted, wedge_map *map,
                        arena *scratch) {
    uint32_t corner_count = mesh->triangle_count * 3;
    const uint32_t *places = number_places(mesh, scratch);
    uint32_t *latest_fans = ARENA_NEW(scratch, uint32_t, mesh->point_count); /* plus one */
    fan_link *links = ARENA_NEW(scratch, fan_link, corner_count);
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        uint32_t *latest = &latest_fans[places[mesh->corner_points[corner]]];
        uint32_t fan = is_faceted[corner] ? 0 : find_fan(mesh, links, *latest, corner);
        if (!fan) {
            links[map->fan_count] = (fan_link){corner, *latest};
            fan = ++map->fan_count;
            *latest = is_faceted[corner] ? *latest : fan;
        }
        map->corner_fans[corner] = fan - 1;
    }
}

wedge_map wedges_find(const scene_mesh *mesh, const bool *is_faceted, arena *scratch) {
    uint32_t corner_count = mesh->triangle_count * 3;
    wedge_map map = {.corner_fans = ARENA_NEW(scratch, uint32_t, corner_count),
                     .corner_wedges = ARENA_NEW(scratch, uint32_t, corner_count)};
    number_fans(mesh, is_faceted, &map, scratch);
    struct {
        uint32_t point;
        uint32_t fan;
        float normal[3];
        float tangent[3];
    } *keys = arena_allocate(scratch, corner_count, sizeof *keys);
    for (uint32_t i = 0; i < corner_count; i++) {
        keys[i].point = mesh->corner_points[i];
        keys[i].fan = map.corner_fans[i];
        memcpy(keys[i].normal, mesh->normals[i], sizeof keys->normal);
        if (mesh->tangents)
            memcpy(keys[i].tangent, mesh->tangents[i], sizeof keys->tangent);
    }
    map.wedge_count =
        meshopt_number_keys(scratch, map.corner_wedges, keys, corner_count, sizeof *keys);
    map.first_corners = ARENA_NEW(scratch, uint32_t, map.wedge_count);
    for (uint32_t i = corner_count; i-- > 0;)
        map.first_corners[map.corner_wedges[i]] = i;
    return map;
}
