#include "tools/bake/lod/working_mesh.h"

#include "tools/base/meshopt.h"

#include <string.h>

/* Points at one spot are one place unless some pose parts them by this share of the model's size,
 * as it does closed lips. */
#define PARTING_SHARE 1e-3
#define MAX_PLACES_TRIED 16u /* at one spot */
#define FLAT_COSINE 0.99     /* between a triangle's normals and their mean */
#define CUSTOM_COSINE 0.2    /* between a triangle's plane and its mean normal */

static bool normals_match(const working_mesh *mesh, uint32_t corner, uint32_t other) {
    return mesh->triangles[corner / 3].mesh == mesh->triangles[other / 3].mesh &&
           memcmp(working_vertex(mesh, corner, mesh->corners[corner].normal_vertex)->normal,
                  working_vertex(mesh, other, mesh->corners[other].normal_vertex)->normal,
                  sizeof(int32_t[3])) == 0;
}

bool working_textures_match(const working_mesh *mesh, uint32_t corner, uint32_t other) {
    const working_triangle *first = &mesh->triangles[corner / 3];
    const working_triangle *second = &mesh->triangles[other / 3];
    if (first->mesh != second->mesh || first->material != second->material)
        return false;
    const model_vertex *a = working_vertex(mesh, corner, mesh->corners[corner].texture_vertex);
    const model_vertex *b = working_vertex(mesh, other, mesh->corners[other].texture_vertex);
    return a == b || (memcmp(a->uvs, b->uvs, sizeof a->uvs) == 0 &&
                      memcmp(a->colors, b->colors, sizeof a->colors) == 0 &&
                      memcmp(a->fine_colors, b->fine_colors, sizeof a->fine_colors) == 0);
}

uint32_t working_find_point(const working_mesh *mesh, uint32_t place, uint32_t owner) {
    EACH_CORNER_AT(corner, mesh, place) {
        if (mesh->triangles[corner / 3].mesh == owner)
            return mesh->corners[corner].point;
    }
    return SCENE_NONE;
}

vec3d working_facing(const working_mesh *mesh, uint32_t triangle) {
    const working_corner *corners = &mesh->corners[3 * triangle];
    vec3d first = working_position(mesh, corners[0].place, 0);
    return vec3d_cross(vec3d_subtract(working_position(mesh, corners[1].place, 0), first),
                       vec3d_subtract(working_position(mesh, corners[2].place, 0), first));
}

/* Each point that is used starts as a place of its own. Returns where each came from. */
static point_origin *add_triangles(working_mesh *mesh, const model_triangles *triangles,
                                   const lod_poses *poses, arena *scratch) {
    uint32_t *numbers = ARENA_NEW(scratch, uint32_t, poses->point_count); /* 0, or 1 + the place */
    point_origin *origins = ARENA_NEW(scratch, point_origin, poses->point_count);
    uint32_t corner = 0;
    for (uint32_t owner = 0; owner < mesh->baked->source->mesh_count; owner++)
        for (uint32_t i = 0; i < 3 * triangles[owner].count; i++, corner++) {
            mesh->triangles[corner / 3] =
                (working_triangle){.mesh = owner,
                                   .material = triangles[owner].materials[i / 3],
                                   .first_removed = SCENE_NONE};
            uint32_t vertex = triangles[owner].indices[i];
            uint32_t point = working_vertex(mesh, corner, vertex)->point;
            uint32_t *number = &numbers[poses->first_points[owner] + point];
            if (!*number) {
                origins[mesh->place_count] = (point_origin){owner, point};
                *number = ++mesh->place_count;
            }
            mesh->corners[corner] =
                (working_corner){*number - 1, SCENE_NONE, point, vertex, vertex};
        }
    return origins;
}

static void pose_places(working_mesh *mesh, const point_origin *origins, lod_poses *poses) {
    for (uint32_t pose = 0; pose < mesh->pose_count; pose++) {
        if (pose) {
            lod_poses_set(poses, pose - 1);
            lod_poses_skin(poses);
        }
        for (uint32_t i = 0; i < mesh->place_count; i++) {
            point_origin origin = origins[i];
            vec3d position = pose ? poses->points[poses->first_points[origin.mesh] + origin.point]
                                  : mesh->baked->grid.points[origin.mesh][origin.point].position;
            for (int axis = 0; axis < 3; axis++)
                mesh->positions[(size_t)i * mesh->pose_count + pose][axis] =
                    (float)position.at[axis];
        }
    }
}

static void start_places(working_mesh *mesh, const point_origin *origins, const lod_poses *poses,
                         arena *scratch) {
    const scene *source = mesh->baked->source;
    bool *is_morphed = ARENA_NEW(scratch, bool, poses->point_count);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        for (uint32_t k = 0; k < source->meshes[i].shape_count; k++) {
            const scene_shape *shape = &source->meshes[i].shapes[k];
            for (uint32_t n = 0; n < shape->point_count; n++)
                is_morphed[poses->first_points[i] + shape->points[n]] = true;
        }
    for (uint32_t i = 0; i < mesh->place_count; i++) {
        const point_weights *point =
            &mesh->baked->weights.points[origins[i].mesh][origins[i].point];
        const scene_influence *heaviest = point->influences;
        for (uint32_t k = 1; k < point->influence_count; k++)
            if (point->influences[k].weight > heaviest->weight)
                heaviest = &point->influences[k];
        bool is_rigid = point->influence_count == 1 &&
                        !is_morphed[poses->first_points[origins[i].mesh] + origins[i].point];
        mesh->places[i] = (working_place){SCENE_NONE, SCENE_NONE, heaviest->binding, is_rigid};
    }
}

static bool stay_together(const working_mesh *mesh, uint32_t a, uint32_t b, double distance) {
    for (uint32_t pose = 1; pose < mesh->pose_count; pose++)
        if (vec3d_distance(working_position(mesh, a, pose), working_position(mesh, b, pose)) >
            distance)
            return false;
    return true;
}

static void join_places(working_mesh *mesh, const point_origin *origins, arena *scratch) {
    uint32_t count = mesh->place_count;
    int32_t(*steps)[3] = arena_allocate(scratch, count, sizeof *steps);
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        memcpy(steps[i], mesh->baked->grid.points[origins[i].mesh][origins[i].point].steps,
               sizeof *steps);
        box_include(&bounds, working_position(mesh, i, 0));
    }
    uint32_t *spots = ARENA_NEW(scratch, uint32_t, count);
    meshopt_number_keys(scratch, spots, steps, count, sizeof *steps);
    /* Lists of the places at each spot. Each link is 1 + a place, or 0. */
    uint32_t *firsts = ARENA_NEW(scratch, uint32_t, count);
    uint32_t *nexts = ARENA_NEW(scratch, uint32_t, count);
    uint32_t *joined = ARENA_NEW(scratch, uint32_t, count);
    double parting = PARTING_SHARE * box_diagonal(&bounds);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = firsts[spots[i]];
        for (uint32_t tried = 1; other && !stay_together(mesh, i, other - 1, parting); tried++)
            other = tried < MAX_PLACES_TRIED ? nexts[other - 1] : 0;
        joined[i] = other ? other - 1 : i;
        if (!other) {
            nexts[i] = firsts[spots[i]];
            firsts[spots[i]] = i + 1;
        }
    }
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        mesh->corners[i].place = joined[mesh->corners[i].place];
}

static void link_corner(working_mesh *mesh, uint32_t corner) {
    working_place *place = &mesh->places[mesh->corners[corner].place];
    mesh->corners[corner].next = place->first_corner;
    place->first_corner = corner;
}

static void link_triangle(working_mesh *mesh, uint32_t index) {
    working_triangle *triangle = &mesh->triangles[index];
    uint32_t first = 3 * index;
    for (uint32_t corner = first; corner < first + 3; corner++)
        triangle->is_removed |=
            mesh->corners[corner].place == mesh->corners[corner_after(corner, 1)].place;
    if (triangle->is_removed)
        return;
    mesh->remaining_count++;
    for (uint32_t corner = first; corner < first + 3; corner++)
        link_corner(mesh, corner);
}

static void describe_normals(working_mesh *mesh, uint32_t index) {
    working_triangle *triangle = &mesh->triangles[index];
    const bound_mesh *owner = &mesh->baked->bound.meshes[triangle->mesh];
    triangle->is_turned_over = owner->is_mirrored != (affine_determinant(&owner->to_model) < 0);
    vec3d sum = {{0, 0, 0}};
    for (uint32_t i = 3 * index; i < 3 * index + 3; i++)
        sum =
            vec3d_add(sum, vertex_normal(working_vertex(mesh, i, mesh->corners[i].normal_vertex)));
    vec3d outward = working_outward(mesh, index);
    triangle->is_flat = vec3d_length(sum) > 3 * FLAT_COSINE;
    triangle->has_custom_normals =
        vec3d_dot(sum, outward) < CUSTOM_COSINE * vec3d_length(sum) * vec3d_length(outward);
}

working_mesh working_mesh_create(const model_triangles *triangles, lod_poses *poses,
                                 arena *memory) {
    working_mesh mesh = {.baked = poses->baked, .pose_count = 1 + poses->count};
    for (uint32_t i = 0; i < mesh.baked->source->mesh_count; i++)
        mesh.triangle_count += triangles[i].count;
    mesh.triangles = ARENA_NEW(memory, working_triangle, mesh.triangle_count);
    mesh.corners = ARENA_NEW(memory, working_corner, 3 * (size_t)mesh.triangle_count);
    arena scratch = arena_beside(memory);
    const point_origin *origins = add_triangles(&mesh, triangles, poses, &scratch);
    mesh.places = ARENA_NEW(memory, working_place, mesh.place_count);
    mesh.positions =
        arena_allocate(memory, (size_t)mesh.place_count * mesh.pose_count, sizeof *mesh.positions);
    start_places(&mesh, origins, poses, &scratch);
    pose_places(&mesh, origins, poses);
    join_places(&mesh, origins, &scratch);
    for (uint32_t i = 0; i < mesh.triangle_count; i++) {
        link_triangle(&mesh, i);
        describe_normals(&mesh, i);
    }
    arena_free(&scratch);
    return mesh;
}

static void unlink_corner(working_mesh *mesh, uint32_t corner) {
    uint32_t *link = &mesh->places[mesh->corners[corner].place].first_corner;
    while (*link != corner)
        link = &mesh->corners[*link].next;
    *link = mesh->corners[corner].next;
}

static uint32_t morph_turns(const working_mesh *mesh, uint32_t corner) {
    return working_vertex(mesh, corner, mesh->corners[corner].texture_vertex)->turns;
}

/* The triangles on the edge show how the shading at `from` runs on to `to`. Where morphs turn the
 * two differently, the corner stays on its own side of that crease. */
static void move_corner(working_mesh *mesh, uint32_t corner, uint32_t to) {
    working_corner moved = mesh->corners[corner];
    moved.point = working_find_point(mesh, to, mesh->triangles[corner / 3].mesh);
    bool has_own_side = false;
    EACH_CORNER_AT(there, mesh, to) {
        uint32_t here = working_find_corner(mesh, there / 3, moved.place);
        if (here != SCENE_NONE && working_textures_match(mesh, corner, here)) {
            bool is_own_side = morph_turns(mesh, here) == morph_turns(mesh, corner);
            if (is_own_side || !has_own_side) {
                moved.texture_vertex = mesh->corners[there].texture_vertex;
                moved.point = mesh->corners[there].point;
            }
            has_own_side |= is_own_side;
        }
        if (here != SCENE_NONE && normals_match(mesh, corner, here))
            moved.normal_vertex = mesh->corners[there].normal_vertex;
    }
    moved.place = to;
    mesh->corners[corner] = moved;
    mesh->triangles[corner / 3].has_moved = true;
}

void working_mesh_collapse(working_mesh *mesh, uint32_t from, uint32_t to) {
    EACH_CORNER_AT(corner, mesh, from) {
        if (working_find_corner(mesh, corner / 3, to) == SCENE_NONE)
            move_corner(mesh, corner, to);
    }
    for (uint32_t corner; (corner = mesh->places[from].first_corner) != SCENE_NONE;) {
        mesh->places[from].first_corner = mesh->corners[corner].next;
        if (mesh->corners[corner].place == to) {
            link_corner(mesh, corner);
            continue;
        }
        unlink_corner(mesh, corner_after(corner, 1));
        unlink_corner(mesh, corner_after(corner, 2));
        mesh->triangles[corner / 3].is_removed = true;
        mesh->remaining_count--;
    }
}
