#include "tools/bake/error/reference.h"

static point_deltas list_by_point(const scene_mesh *mesh, arena *memory) {
    /* Counted two places up, so that filling leaves each start in its place. */
    uint32_t *first = ARENA_NEW(memory, uint32_t, (size_t)mesh->point_count + 2);
    for (uint32_t i = 0; i < mesh->shape_count; i++)
        for (uint32_t k = 0; k < mesh->shapes[i].point_count; k++)
            first[mesh->shapes[i].points[k] + 2]++;
    for (uint32_t i = 0; i < mesh->point_count; i++)
        first[i + 2] += first[i + 1];
    point_delta *deltas = ARENA_NEW(memory, point_delta, first[mesh->point_count + 1]);
    for (uint32_t i = 0; i < mesh->shape_count; i++) {
        const scene_shape *shape = &mesh->shapes[i];
        for (uint32_t k = 0; k < shape->point_count; k++)
            deltas[first[shape->points[k] + 1]++] = (point_delta){i, shape->position_deltas[k]};
    }
    return (point_deltas){first, deltas};
}

point_deltas *point_deltas_create(const scene *source, arena *memory) {
    point_deltas *lists = ARENA_NEW(memory, point_deltas, source->mesh_count);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        lists[i] = list_by_point(&source->meshes[i], memory);
    return lists;
}

posed_mesh *reference_pose_meshes(scene_pose *pose, const point_deltas *deltas, arena *memory) {
    posed_mesh *meshes = ARENA_NEW(memory, posed_mesh, pose->source->mesh_count);
    for (uint32_t i = 0; i < pose->source->mesh_count; i++) {
        const scene_mesh *mesh = &pose->source->meshes[i];
        posed_mesh *kept = &meshes[i];
        *kept = (posed_mesh){.source = mesh,
                             .deltas = &deltas[i],
                             .shape_weights = ARENA_NEW(memory, double, mesh->shape_count)};
        scene_prepare_mesh(pose, mesh);
        kept->pose.skin_matrices =
            arena_copy(memory, pose->skin_matrices, mesh->binding_count, sizeof(affine));
        if (mesh->dual_quaternion_shares)
            kept->pose.skin_parts =
                arena_copy(memory, pose->skin_parts, mesh->binding_count, sizeof(transform));
        for (uint32_t k = 0; k < mesh->shape_count; k++)
            kept->shape_weights[k] =
                scene_shape_weight(mesh, k, pose->morph_weights[mesh->shapes[k].morph]);
    }
    return meshes;
}

vec3d reference_point(const posed_mesh *mesh, uint32_t point) {
    vec3d shaped = mesh->source->points[point];
    for (uint32_t i = mesh->deltas->first[point]; i < mesh->deltas->first[point + 1]; i++) {
        const point_delta *entry = &mesh->deltas->deltas[i];
        if (mesh->shape_weights[entry->shape] != 0)
            shaped = vec3d_add_scaled(shaped, entry->delta, mesh->shape_weights[entry->shape]);
    }
    return scene_skin_point(&mesh->pose, mesh->source, point, shaped);
}
