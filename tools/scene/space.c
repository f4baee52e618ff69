#include "tools/scene/space.h"

#include <string.h>

static void scale_vectors(vec3d *vectors, uint32_t count, vec3d factors) {
    for (uint32_t i = 0; vectors && i < count; i++)
        vectors[i] = vec3d_multiply(vectors[i], factors);
}

/* `factors` differ only in sign, here and below. */
static void rescale_matrix(affine *m, vec3d factors) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            m->rows[row][column] *= factors.at[row] / factors.at[column];
        m->rows[row][3] *= factors.at[row];
    }
}

static void rescale_transform(transform *local, vec3d factors) {
    local->translation = vec3d_multiply(local->translation, factors);
    /* A turn about an axis reverses when just one of the other two does. */
    for (int axis = 0; axis < 3; axis++)
        local->rotation.at[axis] *= factors.at[(axis + 1) % 3] / factors.at[(axis + 2) % 3];
}

static void rescale_scene(scene *source, vec3d factors) {
    scene_springs_rescale(&source->springs, factors);
    for (uint32_t i = 0; i < source->node_count; i++)
        rescale_transform(&source->nodes[i].rest, factors);
    for (uint32_t c = 0; c < source->clip_count; c++)
        for (uint32_t t = 0; t < source->clips[c].track_count; t++) {
            scene_track *track = &source->clips[c].tracks[t];
            for (uint32_t i = 0; i < track->sample_count; i++)
                rescale_transform(&track->samples[i], factors);
        }
    for (uint32_t m = 0; m < source->mesh_count; m++) {
        scene_mesh *mesh = &source->meshes[m];
        rescale_matrix(&mesh->geometry_to_node, factors);
        scale_vectors(mesh->points, mesh->point_count, factors);
        for (uint32_t i = 0; i < mesh->binding_count; i++)
            rescale_matrix(&mesh->bindings[i].inverse_bind, factors);
        for (uint32_t i = 0; i < mesh->shape_count; i++)
            scale_vectors(mesh->shapes[i].position_deltas, mesh->shapes[i].point_count, factors);
    }
}

void scene_scale_lengths(scene *source, double factor) {
    if (factor != 1)
        rescale_scene(source, vec3d_make(factor, factor, factor));
}

static void turn_transform(transform *local, quatd turn) {
    local->translation = quatd_rotate(turn, local->translation);
    local->rotation = quatd_multiply(turn, local->rotation);
}

void scene_turn_roots(scene *source, quatd turn) {
    scene_springs_turn(&source->springs, turn);
    for (uint32_t i = 0; i < source->node_count; i++)
        if (source->nodes[i].parent == SCENE_NONE)
            turn_transform(&source->nodes[i].rest, turn);
    for (uint32_t c = 0; c < source->clip_count; c++)
        for (uint32_t t = 0; t < source->clips[c].track_count; t++) {
            scene_track *track = &source->clips[c].tracks[t];
            if (source->nodes[track->node].parent != SCENE_NONE)
                continue;
            for (uint32_t i = 0; i < track->sample_count; i++)
                turn_transform(&track->samples[i], turn);
        }
}

/* Swaps the last two corners of each triangle in a per-corner array, unless it is NULL. */
static void reverse_corners(void *corners, size_t item_bytes, uint32_t triangle_count) {
    for (size_t i = 0; corners && i < triangle_count; i++) {
        char *second = (char *)corners + (i * 3 + 1) * item_bytes;
        float spare[4];
        memcpy(spare, second, item_bytes);
        memcpy(second, second + item_bytes, item_bytes);
        memcpy(second + item_bytes, spare, item_bytes);
    }
}

static void mirror_directions(scene_shape *shape, int axis, vec3d factors) {
    scale_vectors(shape->normal_deltas, shape->point_count, factors);
    scale_vectors(shape->tangent_deltas, shape->point_count, factors);
    for (uint32_t i = 0; i < shape->turn_count; i++) {
        shape->turns[i].normal_delta[axis] *= -1;
        shape->turns[i].tangent_delta[axis] *= -1;
    }
}

static void mirror_surface(scene_mesh *mesh, int axis, vec3d factors) {
    uint32_t count = mesh->triangle_count;
    reverse_corners(mesh->corner_points, sizeof *mesh->corner_points, count);
    reverse_corners(mesh->corner_wedges, sizeof *mesh->corner_wedges, count);
    reverse_corners(mesh->normals, sizeof *mesh->normals, count);
    reverse_corners(mesh->tangents, sizeof *mesh->tangents, count);
    for (uint32_t set = 0; set < mesh->uv_set_count; set++)
        reverse_corners(mesh->uvs[set], sizeof *mesh->uvs[set], count);
    for (uint32_t set = 0; set < mesh->color_set_count; set++)
        reverse_corners(mesh->colors[set], sizeof *mesh->colors[set], count);
    for (uint32_t i = 0; mesh->normals && i < count * 3; i++)
        mesh->normals[i][axis] *= -1;
    for (uint32_t i = 0; mesh->tangents && i < count * 3; i++) {
        mesh->tangents[i][axis] *= -1;
        mesh->tangents[i][3] *= -1;
    }
    for (uint32_t i = 0; i < mesh->shape_count; i++)
        mirror_directions(&mesh->shapes[i], axis, factors);
}

void scene_mirror(scene *source, int axis) {
    vec3d factors = vec3d_make(1, 1, 1);
    factors.at[axis] = -1;
    rescale_scene(source, factors);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        mirror_surface(&source->meshes[i], axis, factors);
}

void scene_convert_axes(scene *source, vec3d right, vec3d up, vec3d front) {
    affine axes = affine_from_columns(right, up, front, vec3d_make(0, 0, 0));
    if (affine_determinant(&axes) < 0) {
        scene_mirror(source, 2);
        for (int column = 0; column < 3; column++)
            axes.rows[2][column] *= -1;
    }
    scene_turn_roots(source, quatd_conjugate(affine_to_transform(&axes).rotation));
}
