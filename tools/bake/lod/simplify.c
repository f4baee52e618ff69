/* One call of meshoptimizer's simplifier on one piece, and the repairs that its result needs.
 * Twins are vertices at one point that differ in normal or UV; a line of them is a seam. */
#include "tools/bake/lod/steps.h"
#include "tools/base/meshopt.h"

#include <meshoptimizer.h>
#include <string.h>

#define MAX_TWINS_TRIED 6

lod_area lod_measure_area(const lod_piece *piece, const uint32_t *indices,
                          uint32_t triangle_count) {
    lod_area area = {0};
    for (const uint32_t *corner = indices; corner < indices + 3 * (size_t)triangle_count;
         corner += 3) {
        uint32_t index = piece->vertices[corner[0]].mesh;
        const bound_mesh *mesh = &piece->baked->bound.meshes[index];
        const model_vertex *vertices = piece->baked->welded.meshes[index].vertices;
        vec3d points[3];
        vec3d normal = {{0, 0, 0}};
        for (int i = 0; i < 3; i++) {
            const model_vertex *vertex = &vertices[piece->vertices[corner[i]].vertex];
            points[i] = piece->baked->grid.points[index][vertex->point].position;
            normal = vec3d_add(normal,
                               vec3d_make(vertex->normal[0], vertex->normal[1], vertex->normal[2]));
        }
        vec3d facing =
            vec3d_cross(vec3d_subtract(points[1], points[0]), vec3d_subtract(points[2], points[0]));
        bool is_turned_over = mesh->is_mirrored != (affine_determinant(&mesh->to_model) < 0);
        if ((vec3d_dot(facing, normal) < 0) == is_turned_over)
            area.outward += vec3d_length(facing) / 2;
        else
            area.inward += vec3d_length(facing) / 2;
    }
    return area;
}

/* The set that the base colour is drawn with, if the mesh has UVs. */
static uint32_t visible_uv_set(const scene *source, uint32_t material) {
    if (material == SCENE_NONE ||
        source->materials[material].textures[SCENE_MAP_BASE_COLOR] == SCENE_NONE)
        return 0;
    return source->materials[material].uses[SCENE_MAP_BASE_COLOR].uv_set;
}

/* How unlike two vertices are shaded. A jump in UV shows far more than one in the normal. */
static double shading_gap(const lod_piece *piece, uint32_t a, uint32_t b) {
    const welded_mesh *mesh = &piece->baked->welded.meshes[piece->vertices[a].mesh];
    const scene_mesh *source = &piece->baked->source->meshes[piece->vertices[a].mesh];
    uint32_t first = mesh->vertices[piece->vertices[a].vertex].corner;
    uint32_t second = mesh->vertices[piece->vertices[b].vertex].corner;
    double gap = vec3d_distance(vec3d_from_floats(source->normals[first]),
                                vec3d_from_floats(source->normals[second])) /
                 100;
    uint32_t set = visible_uv_set(piece->baked->source, piece->vertices[a].material);
    for (int axis = 0; set < source->uv_set_count && axis < 2; axis++)
        gap += fabsf(source->uvs[set][first][axis] - source->uvs[set][second][axis]);
    return gap;
}

static uint32_t list_twins(const lod_piece *piece, uint32_t first,
                           uint32_t twins[MAX_TWINS_TRIED]) {
    uint32_t count = 0;
    for (uint32_t twin = first; twin != SCENE_NONE && count < MAX_TWINS_TRIED;
         twin = piece->next_twins[twin])
        twins[count++] = twin;
    return count;
}

/* Of the vertices at each corner, picks the three that are most alike. */
static void restore_shading(const lod_piece *piece, uint32_t triangle[3]) {
    uint32_t twins[3][MAX_TWINS_TRIED];
    uint32_t counts[3];
    for (int i = 0; i < 3; i++)
        counts[i] = list_twins(piece, triangle[i], twins[i]);
    double least = HUGE_VAL;
    for (uint32_t choice = 0; choice < counts[0] * counts[1] * counts[2]; choice++) {
        uint32_t trial[] = {twins[0][choice % counts[0]], twins[1][choice / counts[0] % counts[1]],
                            twins[2][choice / counts[0] / counts[1]]};
        double gap = 0;
        for (int i = 0; i < 3; i++)
            gap += shading_gap(piece, trial[i], trial[(i + 1) % 3]);
        if (gap < least) {
            least = gap;
            memcpy(triangle, trial, sizeof trial);
        }
    }
}

/* A collapse can leave a triangle between two meshes, where it has no place. */
static uint32_t drop_strays(const lod_piece *piece, uint32_t *indices, size_t index_count) {
    uint32_t kept = 0;
    for (size_t i = 0; i < index_count; i += 3) {
        const lod_vertex *first = &piece->vertices[indices[i]];
        bool is_stray = false;
        for (size_t k = 1; k < 3; k++)
            is_stray |= piece->vertices[indices[i + k]].mesh != first->mesh;
        if (!is_stray)
            memmove(&indices[3 * (size_t)kept++], &indices[i], sizeof(uint32_t[3]));
    }
    return kept;
}

/* The simplifier finds seams by position, so it must not see the twins at all. */
static size_t simplify_across_seams(const lod_piece *piece, float (*positions)[3], size_t wanted,
                                    uint32_t *indices, arena *scratch) {
    for (uint32_t i = 0; i < piece->index_count; i++)
        indices[i] = piece->first_twins[piece->indices[i]];
    uint32_t *kept = ARENA_NEW(scratch, uint32_t, piece->vertex_count);
    uint32_t *places = ARENA_NEW(scratch, uint32_t, piece->vertex_count);
    size_t count =
        meshopt_optimizeVertexFetchRemap(places, indices, piece->index_count, piece->vertex_count);
    for (uint32_t i = 0; i < piece->vertex_count; i++)
        if (places[i] != UINT32_MAX)
            kept[places[i]] = i;
    meshopt_remapIndexBuffer(indices, indices, piece->index_count, places);
    meshopt_move_items(scratch, positions, piece->vertex_count, sizeof *positions, places);
    size_t reached = meshopt_simplify_triangles(scratch, indices, indices, piece->index_count,
                                                positions[0], count, wanted);
    meshopt_remapIndexBuffer(indices, indices, reached, kept);
    return reached;
}

uint32_t lod_simplify(const lod_piece *piece, const vec3d *positions, uint32_t triangle_count,
                      bool crosses_seams, uint32_t *indices) {
    arena scratch = arena_beside(&piece->baked->source->memory);
    float(*floats)[3] = arena_allocate(&scratch, piece->vertex_count, sizeof *floats);
    for (uint32_t i = 0; i < piece->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++)
            floats[i][axis] = (float)positions[i].at[axis];
    size_t wanted = 3 * (size_t)triangle_count;
    size_t reached = crosses_seams ? simplify_across_seams(piece, floats, wanted, indices, &scratch)
                                   : meshopt_simplify_triangles(&scratch, indices, piece->indices,
                                                                piece->index_count, floats[0],
                                                                piece->vertex_count, wanted);
    uint32_t count = drop_strays(piece, indices, reached);
    for (uint32_t i = 0; crosses_seams && i < count; i++)
        restore_shading(piece, &indices[3 * (size_t)i]);
    arena_free(&scratch);
    return count;
}
