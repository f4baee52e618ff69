#include "tools/scene/surface.h"

#include "tools/base/meshopt.h"

surface_triangle surface_measure(const scene_mesh *mesh, uint32_t triangle, const vec3d *offsets) {
    vec3d corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t point = mesh->corner_points[triangle * 3 + i];
        corners[i] = offsets ? vec3d_add(mesh->points[point], offsets[point]) : mesh->points[point];
    }
    surface_triangle result;
    for (int i = 0; i < 3; i++)
        result.edges[i] = vec3d_subtract(corners[(i + 1) % 3], corners[i]);
    vec3d across = vec3d_cross(result.edges[0], result.edges[1]);
    double twice_area = vec3d_length(across);
    result.normal = vec3d_normalize(across);
    for (int i = 0; i < 3; i++)
        result.angles[i] =
            atan2(twice_area, -vec3d_dot(result.edges[i], result.edges[(i + 2) % 3]));
    return result;
}

/* Gives keys with equal bytes one number. */
static uint32_t *number_keys(const void *keys, size_t count, size_t key_bytes, arena *scratch) {
    uint32_t *numbers = ARENA_NEW(scratch, uint32_t, count);
    meshopt_number_keys(scratch, numbers, keys, count, key_bytes);
    return numbers;
}

static void store_vector(float *target, vec3d value) {
    for (int axis = 0; axis < 3; axis++)
        target[axis] = (float)value.at[axis] + 0.0F;
}

bool *surface_tidy_normals(scene_mesh *mesh, arena *memory, arena *scratch) {
    uint32_t corner_count = mesh->triangle_count * 3;
    bool *is_faceted = ARENA_NEW(scratch, bool, corner_count);
    if (!mesh->normals)
        mesh->normals = arena_allocate(memory, corner_count, sizeof *mesh->normals);
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        vec3d normal = vec3d_normalize(vec3d_from_floats(mesh->normals[corner]));
        is_faceted[corner] = vec3d_length(normal) == 0;
        if (is_faceted[corner])
            normal = surface_measure(mesh, corner / 3, NULL).normal;
        if (vec3d_length(normal) == 0)
            normal = vec3d_make(0, 1, 0);
        store_vector(mesh->normals[corner], normal);
    }
    return is_faceted;
}

/* The unit part of `direction` that is square to the corner's normal; zero when there is little. */
static vec3d along_surface(const scene_mesh *mesh, uint32_t corner, vec3d direction) {
    vec3d normal = vec3d_normalize(vec3d_from_floats(mesh->normals[corner]));
    vec3d unit = vec3d_normalize(direction);
    vec3d flat = vec3d_add_scaled(unit, normal, -vec3d_dot(unit, normal));
    return vec3d_length(flat) > 1e-4 ? vec3d_normalize(flat) : vec3d_make(0, 0, 0);
}

/* Where a corner reads the normal map. */
typedef struct map_place {
    float uv[2];
    uint32_t uv_set;
} map_place;

static const map_place *find_map_places(const scene_mesh *mesh, const scene_material *materials,
                                        arena *scratch) {
    static const scene_map_use unmapped = {.transform = {{1, 0, 0}, {0, 1, 0}}};
    map_place *places = ARENA_NEW(scratch, map_place, (size_t)mesh->triangle_count * 3);
    for (uint32_t i = 0; i < mesh->triangle_count * 3; i++) {
        uint32_t material = mesh->triangle_materials ? mesh->triangle_materials[i / 3] : SCENE_NONE;
        const scene_map_use *use = &unmapped;
        if (material != SCENE_NONE && materials[material].textures[SCENE_MAP_NORMAL] != SCENE_NONE)
            use = &materials[material].uses[SCENE_MAP_NORMAL];
        const float *uv = mesh->uvs[use->uv_set][i];
        places[i].uv_set = use->uv_set;
        for (int axis = 0; axis < 2; axis++) {
            const double *row = use->transform[axis];
            places[i].uv[axis] = (float)(row[0] * uv[0] + row[1] * uv[1] + row[2]);
        }
    }
    return places;
}

/* Numbers the corners that are equal in position, normal and place on the normal map. */
static uint32_t *number_corners(const scene_mesh *mesh, const map_place *places, arena *scratch) {
    uint32_t corner_count = mesh->triangle_count * 3;
    float(*keys)[9] = arena_allocate(scratch, corner_count, sizeof *keys);
    for (uint32_t i = 0; i < corner_count; i++) {
        store_vector(keys[i], mesh->points[mesh->corner_points[i]]);
        store_vector(keys[i] + 3, vec3d_from_floats(mesh->normals[i]));
        keys[i][6] = places[i].uv[0] + 0.0F;
        keys[i][7] = places[i].uv[1] + 0.0F;
        keys[i][8] = (float)places[i].uv_set;
    }
    return number_keys(keys, corner_count, sizeof *keys, scratch);
}

enum {
    UNMIRRORED,
    MIRRORED,
    UNMAPPED
};

/* Adds the direction in which u grows to the sums of the triangle's corners, and notes how the
 * texture lies at each. */
static void add_triangle_tangent(const scene_mesh *mesh, uint32_t triangle, const map_place *places,
                                 const uint32_t *numbers, vec3d (*sums)[2], uint8_t *sides) {
    surface_triangle face = surface_measure(mesh, triangle, NULL);
    const map_place *first_place = places + (size_t)triangle * 3;
    const float *uv[3] = {first_place[0].uv, first_place[1].uv, first_place[2].uv};
    double first[2] = {(double)uv[1][0] - uv[0][0], (double)uv[1][1] - uv[0][1]};
    double second[2] = {(double)uv[2][0] - uv[1][0], (double)uv[2][1] - uv[1][1]};
    double area = first[0] * second[1] - first[1] * second[0];
    vec3d along_u =
        vec3d_add_scaled(vec3d_scale(face.edges[0], second[1]), face.edges[1], -first[1]);
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t corner = triangle * 3 + i;
        double facing = vec3d_dot(face.normal, vec3d_from_floats(mesh->normals[corner]));
        sides[corner] = area * facing == 0 ? UNMAPPED : area * facing < 0 ? MIRRORED : UNMIRRORED;
        if (sides[corner] == UNMAPPED)
            continue;
        vec3d *sum = &sums[numbers[corner]][sides[corner]];
        vec3d tangent = along_surface(mesh, corner, vec3d_scale(along_u, area));
        *sum = vec3d_add_scaled(*sum, tangent, face.angles[i]);
    }
}

/* Fills in the tangents that are zero. */
static void generate_tangents(scene_mesh *mesh, const map_place *places, arena *scratch) {
    uint32_t corner_count = mesh->triangle_count * 3;
    const uint32_t *numbers = number_corners(mesh, places, scratch);
    vec3d(*sums)[2] = arena_allocate(scratch, corner_count, sizeof *sums);
    uint8_t *sides = ARENA_NEW(scratch, uint8_t, corner_count);
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        add_triangle_tangent(mesh, triangle, places, numbers, sums, sides);
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        if (vec3d_length(vec3d_from_floats(mesh->tangents[corner])) > 0)
            continue;
        const vec3d *sum = sums[numbers[corner]];
        int side = sides[corner];
        if (side == UNMAPPED)
            side = vec3d_length(sum[MIRRORED]) > vec3d_length(sum[UNMIRRORED]);
        vec3d tangent = along_surface(mesh, corner, sum[side]);
        for (int axis = 0; axis < 3 && vec3d_length(tangent) == 0; axis++)
            tangent = along_surface(mesh, corner, vec3d_make(axis == 0, axis == 1, axis == 2));
        store_vector(mesh->tangents[corner], tangent);
        mesh->tangents[corner][3] = side == MIRRORED ? -1.0F : 1.0F;
    }
}

void surface_tidy_tangents(scene_mesh *mesh, const scene_material *materials, arena *memory,
                           arena *scratch) {
    uint32_t corner_count = mesh->triangle_count * 3;
    if (!mesh->uv_set_count) {
        mesh->tangents = NULL;
        return;
    }
    if (!mesh->tangents)
        mesh->tangents = arena_allocate(memory, corner_count, sizeof *mesh->tangents);
    bool some_missing = false;
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        float *stored = mesh->tangents[corner];
        vec3d tangent = along_surface(mesh, corner, vec3d_from_floats(stored));
        some_missing |= vec3d_length(tangent) == 0;
        store_vector(stored, tangent);
        stored[3] = stored[3] < 0 ? -1.0F : 1.0F;
    }
    if (some_missing)
        generate_tangents(mesh, find_map_places(mesh, materials, scratch), scratch);
}
