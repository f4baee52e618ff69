/* A flat-shaded triangle that has moved gets the normal of its new plane, since none that the
 * source has would suit it. A smooth corner keeps the source's normal, which has the lost detail in
 * it, unless that would mislead: a hem's normal points down, and must not shade the whole shirt. */
#include "tools/bake/lod/shading.h"

#include "tools/base/meshopt.h"

#include <string.h>

/* Flat triangles at one place share a vertex if their normals are within about 20 degrees. Without
 * that, each would need three of its own, and a LOD would save little skinning. */
#define SHARING_COSINE 0.94
#define KEEPING_COSINE 0.85 /* between a smooth normal and the LOD's own there */
#define LEAST_COSINE 0.1    /* between a normal and its triangle's */

/* The tangent is made square to the new normal. */
static void set_normal(model_vertex *vertex, vec3d normal) {
    vec3d tangent;
    for (int axis = 0; axis < 3; axis++)
        tangent.at[axis] = (int32_t)(vertex->tangent << (22 - 10 * axis)) >> 22;
    vec3d square = vec3d_add_scaled(tangent, normal, -vec3d_dot(tangent, normal));
    square = vec3d_normalize(vec3d_length(square) > 1 ? square : vertex_normal(vertex));
    vertex->tangent &= 3u << 30;
    for (int axis = 0; axis < 3; axis++) {
        vertex->normal[axis] = (int32_t)lround(normal.at[axis] * MWF_NORMAL_ONE);
        vertex->tangent |= ((uint32_t)lround(square.at[axis] * MWF_NORMAL_ONE) & 0x3FF)
                           << 10 * axis;
    }
}

static const model_vertex *normal_vertex(const working_mesh *mesh, uint32_t corner) {
    return working_vertex(mesh, corner, mesh->corners[corner].normal_vertex);
}

/* A flat part of a smooth surface is not flat-shaded. Its corners find normals where they go. */
static bool is_faceted(const working_mesh *mesh, uint32_t triangle) {
    for (uint32_t i = 3 * triangle; mesh->triangles[triangle].is_flat && i < 3 * triangle + 3; i++)
        if (normal_vertex(mesh, i)->point != mesh->corners[i].point)
            return true;
    return false;
}

static vec3d choose_smooth_normal(const working_mesh *mesh, uint32_t corner) {
    vec3d given = vertex_normal(normal_vertex(mesh, corner));
    vec3d sum = {{0, 0, 0}};
    bool has_moved = false;
    EACH_CORNER_AT(other, mesh, mesh->corners[corner].place) {
        const working_triangle *triangle = &mesh->triangles[other / 3];
        if (vec3d_dot(given, vertex_normal(normal_vertex(mesh, other))) < SHARING_COSINE)
            continue;
        sum = vec3d_add(sum, working_outward(mesh, other / 3));
        has_moved |= triangle->has_moved && !triangle->has_custom_normals;
    }
    bool misleads = has_moved && vec3d_dot(given, sum) < KEEPING_COSINE * vec3d_length(sum);
    return misleads ? vec3d_normalize(sum) : given;
}

/* Each earlier corner of its mesh has the vertex `vertices[numbers[corner]]`. */
static model_vertex shade_corner(const working_mesh *mesh, uint32_t corner,
                                 const model_vertex *vertices, const uint32_t *numbers) {
    const working_corner *own = &mesh->corners[corner];
    const working_triangle *triangle = &mesh->triangles[corner / 3];
    model_vertex vertex = *working_vertex(mesh, corner, own->texture_vertex);
    vertex.point = own->point;
    vec3d normal = choose_smooth_normal(mesh, corner);
    vec3d outward = working_outward(mesh, corner / 3);
    if (triangle->has_moved && !triangle->has_custom_normals && vec3d_length(outward) > 0 &&
        (is_faceted(mesh, corner / 3) ||
         vec3d_dot(normal, outward) < LEAST_COSINE * vec3d_length(outward))) {
        normal = vec3d_normalize(outward);
        EACH_CORNER_AT(other, mesh, own->place) {
            if (other < corner && working_textures_match(mesh, corner, other) &&
                vec3d_dot(vertex_normal(&vertices[numbers[other]]), normal) > SHARING_COSINE)
                return vertices[numbers[other]];
        }
    }
    if (vec3d_distance(normal, vertex_normal(&vertex)) > 0)
        set_normal(&vertex, normal);
    return vertex;
}

/* The working mesh's triangles from `first` to `end` are one mesh's. `numbers` is room for a number
 * for each corner. */
static model_triangles take_mesh(const working_mesh *mesh, uint32_t first, uint32_t end,
                                 uint32_t *numbers, welded_mesh *welded, arena *memory) {
    model_triangles taken = {0};
    for (uint32_t i = first; i < end; i++)
        taken.count += !mesh->triangles[i].is_removed;
    taken.indices = ARENA_NEW(memory, uint32_t, 3 * (size_t)taken.count);
    taken.materials = ARENA_NEW(memory, uint32_t, taken.count);
    arena scratch = arena_beside(memory);
    /* The vertices so far come first and are distinct, so they keep their numbers. */
    uint32_t old_count = welded->vertex_count;
    uint32_t count = old_count;
    model_vertex *vertices = ARENA_NEW(&scratch, model_vertex, count + 3 * (size_t)taken.count);
    memcpy(vertices, welded->vertices, count * sizeof *vertices);
    for (uint32_t corner = 3 * first; corner < 3 * end; corner++) {
        if (mesh->triangles[corner / 3].is_removed)
            continue;
        taken.materials[(count - old_count) / 3] = mesh->triangles[corner / 3].material;
        vertices[count] = shade_corner(mesh, corner, vertices, numbers);
        numbers[corner] = count++;
    }
    uint32_t *merged = ARENA_NEW(&scratch, uint32_t, count);
    welded->vertex_count = meshopt_number_keys(&scratch, merged, vertices, count, sizeof *vertices);
    memcpy(taken.indices, merged + old_count, (count - old_count) * sizeof *merged);
    welded->vertices = ARENA_NEW(memory, model_vertex, welded->vertex_count);
    for (uint32_t i = 0; i < count; i++)
        welded->vertices[merged[i]] = vertices[i];
    arena_free(&scratch);
    return taken;
}

model_triangles *lod_take_triangles(const working_mesh *mesh, welded_model *welded, arena *memory) {
    model_triangles *triangles =
        ARENA_NEW(memory, model_triangles, mesh->baked->source->mesh_count);
    arena scratch = arena_beside(memory);
    uint32_t *numbers = ARENA_NEW(&scratch, uint32_t, 3 * (size_t)mesh->triangle_count);
    for (uint32_t first = 0, end = 0; first < mesh->triangle_count; first = end) {
        uint32_t owner = mesh->triangles[first].mesh;
        while (end < mesh->triangle_count && mesh->triangles[end].mesh == owner)
            end++;
        triangles[owner] = take_mesh(mesh, first, end, numbers, &welded->meshes[owner], memory);
    }
    arena_free(&scratch);
    return triangles;
}
