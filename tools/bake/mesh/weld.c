#include "tools/bake/mesh/weld.h"

#include "tools/bake/mesh/colors.h"
#include "tools/base/meshopt.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A quarter of a texel at 4096. Wider UVs than 16 bits of that can span are stored as floats. */
#define COARSEST_UV_STEP (1.0 / 16384)

/* The most that a map's transform enlarges an error along one axis of the set. */
static double find_magnification(const scene *source, uint32_t set, int axis) {
    double most = 1;
    for (uint32_t i = 0; i < source->material_count; i++)
        for (int map = 0; map < SCENE_MAP_COUNT; map++) {
            const scene_map_use *use = &source->materials[i].uses[map];
            if (source->materials[i].textures[map] != SCENE_NONE && use->uv_set == set)
                most =
                    fmax(most, fmax(fabs(use->transform[0][axis]), fabs(use->transform[1][axis])));
        }
    return most;
}

static void choose_uv_grid(const scene *source, uint32_t set, vertex_layout *layout) {
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        const scene_mesh *mesh = &source->meshes[i];
        if (set >= mesh->uv_set_count)
            box_include(&bounds, vec3d_make(0, 0, 0));
        for (uint32_t k = 0; set < mesh->uv_set_count && k < mesh->triangle_count * 3; k++)
            box_include(&bounds, vec3d_make(mesh->uvs[set][k][0], mesh->uvs[set][k][1], 0));
    }
    for (int axis = 0; axis < 2; axis++) {
        /* Powers of two keep the edges of a texture exact. */
        double steps = (bounds.max.at[axis] - bounds.min.at[axis]) / COARSEST_UV_STEP;
        double step = steps < INT16_MAX - 2 ? COARSEST_UV_STEP / 2 : COARSEST_UV_STEP;
        double origin = round(box_center(&bounds).at[axis] / step) * step;
        if (steps > UINT16_MAX - 4 || fabs(origin) > 256 ||
            step * find_magnification(source, set, axis) > COARSEST_UV_STEP)
            layout->float_uv_sets |= (uint8_t)(1u << set);
        layout->uv_grids[set].origin[axis] = (float)origin;
        layout->uv_grids[set].step[axis] = (float)step;
    }
}

static uint32_t pack_tangent(const bound_mesh *mesh, uint32_t corner, vec3d normal) {
    vec3d tangent =
        vec3d_cross(normal, fabs(normal.x) < 0.9 ? vec3d_make(1, 0, 0) : vec3d_make(0, 1, 0));
    bool right_handed = true;
    if (mesh->source->tangents) {
        const float *source = mesh->source->tangents[corner];
        tangent = affine_direction(&mesh->to_model, vec3d_from_floats(source));
        right_handed = (source[3] < 0) == (affine_determinant(&mesh->to_model) < 0);
    }
    tangent = vec3d_normalize(tangent);
    uint32_t word = right_handed ? 1u << 30 : 3u << 30;
    for (int axis = 0; axis < 3; axis++)
        word |= ((uint32_t)lround(tangent.at[axis] * MWF_NORMAL_ONE) & 0x3FF) << 10 * axis;
    return word;
}

static void pack_uv(const vertex_layout *layout, const scene_mesh *source, uint32_t set,
                    uint32_t corner, uint32_t words[2]) {
    for (int axis = 0; axis < 2; axis++) {
        float value = set < source->uv_set_count ? source->uvs[set][corner][axis] : 0;
        double offset = (double)value - layout->uv_grids[set].origin[axis];
        if (layout->float_uv_sets >> set & 1)
            memcpy(&words[axis], &value, sizeof value);
        else
            words[0] |= (uint32_t)(uint16_t)lround(offset / layout->uv_grids[set].step[axis])
                        << 16 * axis;
    }
}

static model_vertex pack_corner(const vertex_layout *layout, const bound_mesh *mesh,
                                uint32_t corner) {
    const scene_mesh *source = mesh->source;
    model_vertex vertex = {0};
    vec3d normal = affine_normal(&mesh->to_model, vec3d_from_floats(source->normals[corner]));
    for (int axis = 0; axis < 3; axis++)
        vertex.normal[axis] = (int32_t)lround(normal.at[axis] * MWF_NORMAL_ONE);
    vertex.tangent = pack_tangent(mesh, corner, normal);
    for (uint32_t set = 0; set < layout->uv_set_count; set++)
        pack_uv(layout, source, set, corner, vertex.uvs[set]);
    for (uint32_t set = 0; set < layout->color_set_count; set++)
        for (int i = 0; i < 4; i++) {
            double value = set < source->color_set_count ? source->colors[set][corner][i] : 1;
            vertex.colors[set][i] = color_byte(value);
            if (layout->fine_color_sets >> set & 1)
                vertex.fine_colors[set][i] = color_refinement(value);
        }
    return vertex;
}

/* For each point, the first that moves exactly as it does. Many formats repeat points. */
static uint32_t *find_twins(const bound_mesh *mesh, arena *scratch) {
    const scene_mesh *source = mesh->source;
    struct {
        vec3d position;
        uint64_t hash;
    } *keys = arena_allocate(scratch, source->point_count, sizeof *keys);
    for (uint32_t i = 0; i < source->point_count; i++) {
        keys[i].position = source->points[i];
        if (source->dual_quaternion_shares)
            keys[i].hash = XXH64(&source->dual_quaternion_shares[i], sizeof(double), 0);
        /* Summed, because their order does not matter. */
        for (uint32_t k = source->first_influence[i]; k < source->first_influence[i + 1]; k++)
            keys[i].hash += XXH64(&source->influences[k].weight, sizeof(double),
                                  source->influences[k].binding + 1);
    }
    for (uint32_t i = 0; i < source->shape_count; i++) {
        const scene_shape *shape = &source->shapes[i];
        for (uint32_t k = 0; k < shape->point_count; k++) {
            uint64_t *hash = &keys[shape->points[k]].hash;
            *hash = XXH64(&shape->position_deltas[k], sizeof(vec3d), *hash + i);
        }
    }
    uint32_t *twins = ARENA_NEW(scratch, uint32_t, source->point_count);
    size_t distinct = meshopt_number_keys(scratch, twins, keys, source->point_count, sizeof *keys);
    uint32_t *firsts = ARENA_NEW(scratch, uint32_t, distinct);
    for (uint32_t i = source->point_count; i-- > 0;)
        firsts[twins[i]] = i;
    for (uint32_t i = 0; i < source->point_count; i++)
        twins[i] = firsts[twins[i]];
    return twins;
}

/* Gives one number to the wedges whose turns are equal in every shape, once rounded. */
static uint32_t *number_turns(const scene_mesh *source, arena *scratch) {
    uint64_t *hashes = ARENA_NEW(scratch, uint64_t, source->wedge_count);
    for (uint32_t i = 0; i < source->shape_count; i++)
        for (uint32_t k = 0; k < source->shapes[i].turn_count; k++) {
            const scene_turn *turn = &source->shapes[i].turns[k];
            int32_t steps[2][3];
            bool is_seen = false;
            for (int axis = 0; axis < 3; axis++) {
                steps[0][axis] = (int32_t)lroundf(turn->normal_delta[axis] * MWF_DELTA_NORMAL_ONE);
                steps[1][axis] = (int32_t)lroundf(turn->tangent_delta[axis] * MWF_DELTA_NORMAL_ONE);
                is_seen |= steps[0][axis] || steps[1][axis];
            }
            if (is_seen)
                hashes[turn->wedge] = XXH64(steps, sizeof steps, hashes[turn->wedge] + i);
        }
    uint32_t *numbers = ARENA_NEW(scratch, uint32_t, source->wedge_count);
    meshopt_number_keys(scratch, numbers, hashes, source->wedge_count, sizeof *hashes);
    return numbers;
}

static welded_mesh weld_mesh(const vertex_layout *layout, const bound_mesh *mesh, arena *memory) {
    arena scratch = arena_beside(memory);
    const scene_mesh *source = mesh->source;
    uint32_t corner_count = source->triangle_count * 3;
    uint32_t *twins = find_twins(mesh, &scratch);
    const uint32_t *turns = source->corner_wedges ? number_turns(source, &scratch) : NULL;
    model_vertex *corners = ARENA_NEW(&scratch, model_vertex, corner_count);
    for (uint32_t i = 0; i < corner_count; i++) {
        corners[i] = pack_corner(layout, mesh, i);
        corners[i].point = twins[source->corner_points[i]];
        corners[i].turns = turns ? turns[source->corner_wedges[i]] : 0;
    }
    welded_mesh welded = {0};
    model_triangles *triangles = &welded.triangles;
    *triangles =
        (model_triangles){source->triangle_count, ARENA_NEW(memory, uint32_t, corner_count),
                          ARENA_NEW(memory, uint32_t, source->triangle_count)};
    welded.vertex_count =
        meshopt_number_keys(&scratch, triangles->indices, corners, corner_count, sizeof *corners);
    welded.vertices = ARENA_NEW(memory, model_vertex, welded.vertex_count);
    for (uint32_t i = corner_count; i-- > 0;) {
        corners[i].corner = i;
        welded.vertices[triangles->indices[i]] = corners[i];
    }
    for (uint32_t i = 0; i < triangles->count; i++) {
        uint32_t *indices = &triangles->indices[3 * i];
        triangles->materials[i] =
            source->triangle_materials ? source->triangle_materials[i] : SCENE_NONE;
        if (mesh->is_mirrored) {
            uint32_t second = indices[1];
            indices[1] = indices[2];
            indices[2] = second;
        }
    }
    arena_free(&scratch);
    return welded;
}

welded_model mesh_weld(const bound_model *bound, arena *memory) {
    const scene *source = bound->source;
    welded_model welded = {.meshes = ARENA_NEW(memory, welded_mesh, source->mesh_count)};
    vertex_layout *layout = &welded.layout;
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        if (source->meshes[i].uv_set_count > layout->uv_set_count)
            layout->uv_set_count = (uint8_t)source->meshes[i].uv_set_count;
        if (source->meshes[i].color_set_count > layout->color_set_count)
            layout->color_set_count = (uint8_t)source->meshes[i].color_set_count;
    }
    for (uint32_t set = 0; set < layout->uv_set_count; set++)
        choose_uv_grid(source, set, layout);
    for (uint32_t set = 0; set < layout->color_set_count; set++)
        layout->fine_color_sets |= (uint8_t)(colors_need_refining(source, set) << set);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        welded.meshes[i] = weld_mesh(layout, &bound->meshes[i], memory);
    return welded;
}
