#include "tools/scene/evaluate.h"

#include <string.h>

scene_pose scene_pose_create(const scene *source, arena *memory) {
    uint32_t most_bindings = 0;
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (source->meshes[i].binding_count > most_bindings)
            most_bindings = source->meshes[i].binding_count;
    scene_pose pose = {
        .source = source,
        .locals = ARENA_NEW(memory, transform, source->node_count),
        .morph_weights = ARENA_NEW(memory, double, source->morph_count),
        .worlds = ARENA_NEW(memory, affine, source->node_count),
        .splits = ARENA_NEW(memory, scene_split_world, source->node_count),
        .skin_matrices = ARENA_NEW(memory, affine, most_bindings),
        .skin_parts = ARENA_NEW(memory, transform, most_bindings),
    };
    scene_pose_set_frame(&pose, NULL, 0);
    return pose;
}

void scene_pose_set_frame(scene_pose *pose, const scene_clip *clip, uint32_t frame) {
    scene_pose_set_moment(pose, clip, (scene_moment){frame, 0});
}

void scene_pose_set_moment(scene_pose *pose, const scene_clip *clip, scene_moment at) {
    const scene *source = pose->source;
    for (uint32_t i = 0; i < source->node_count; i++)
        pose->locals[i] = source->nodes[i].rest;
    for (uint32_t i = 0; i < source->morph_count; i++)
        pose->morph_weights[i] = source->morphs[i].rest_weight;
    for (uint32_t i = 0; clip && i < clip->track_count; i++) {
        const scene_track *track = &clip->tracks[i];
        pose->locals[track->node] = scene_track_at(track, at);
    }
    for (uint32_t i = 0; clip && i < clip->morph_track_count; i++) {
        const scene_morph_track *track = &clip->morph_tracks[i];
        pose->morph_weights[track->morph] = scene_weight_at(track, at);
    }
    scene_pose_update(pose);
}

bool scene_pose_next(scene_pose *pose, scene_walk *walk) {
    const scene *source = pose->source;
    if (walk->started && (!walk->clip || ++walk->frame == walk->clip->frame_count)) {
        size_t next = walk->clip ? (size_t)(walk->clip - source->clips) + 1 : 0;
        if (next == source->clip_count)
            return false;
        walk->clip = &source->clips[next];
        walk->frame = 0;
    }
    walk->started = true;
    scene_pose_set_frame(pose, walk->clip, walk->frame);
    return true;
}

static affine scale_columns(const affine *m, vec3d scale) {
    return affine_from_columns(vec3d_scale(affine_column(m, 0), scale.x),
                               vec3d_scale(affine_column(m, 1), scale.y),
                               vec3d_scale(affine_column(m, 2), scale.z), affine_column(m, 3));
}

void scene_pose_update_node(scene_pose *pose, uint32_t index) {
    const vec3d one = {{1, 1, 1}};
    const scene_node *node = &pose->source->nodes[index];
    transform rigid = {pose->locals[index].translation, pose->locals[index].rotation, one};
    scene_split_world *split = &pose->splits[index];
    affine above = AFFINE_IDENTITY;
    split->inherited_scale = one;
    if (node->parent != SCENE_NONE && node->inheritance == SCENE_INHERIT_MATRIX) {
        above = pose->worlds[node->parent];
    } else if (node->parent != SCENE_NONE) {
        const scene_split_world *parent = &pose->splits[node->parent];
        above = parent->unscaled;
        rigid.translation = vec3d_multiply(rigid.translation, parent->scale);
        split->inherited_scale = node->inheritance == SCENE_INHERIT_COMPONENTWISE
                                     ? parent->scale
                                     : parent->inherited_scale;
    }
    affine local = affine_from_transform(&rigid);
    split->unscaled = affine_multiply(&above, &local);
    split->scale = vec3d_multiply(split->inherited_scale, pose->locals[index].scale);
    pose->worlds[index] = scale_columns(&split->unscaled, split->scale);
}

void scene_pose_update(scene_pose *pose) {
    for (uint32_t i = 0; i < pose->source->node_count; i++)
        scene_pose_update_node(pose, i);
}

const affine *scene_bind_pose(const scene *source, const scene_pose *rest, arena *memory) {
    affine *binds = ARENA_NEW(memory, affine, source->node_count);
    const scene_mesh *most = NULL;
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (!most || source->meshes[i].binding_count > most->binding_count)
            most = &source->meshes[i];
    for (uint32_t i = 0; most && i < most->binding_count; i++) {
        uint32_t node = most->bindings[i].node;
        if (affine_invert(&most->bindings[i].inverse_bind, &binds[node]) &&
            affine_determinant(&binds[node]) * affine_determinant(&rest->worlds[node]) < 0)
            for (int column = 0; column < 4; column++)
                binds[node].rows[0][column] *= -1;
    }
    return binds;
}

void scene_shape_span(const scene_mesh *mesh, uint32_t shape, double *below, double *above) {
    double full = mesh->shapes[shape].full_weight;
    uint32_t morph = mesh->shapes[shape].morph;
    *below = full > 0 ? 0 : -HUGE_VAL;
    *above = full < 0 ? 0 : HUGE_VAL;
    if (shape > 0 && mesh->shapes[shape - 1].morph == morph)
        *below = fmax(*below, mesh->shapes[shape - 1].full_weight);
    if (shape + 1 < mesh->shape_count && mesh->shapes[shape + 1].morph == morph)
        *above = fmin(*above, mesh->shapes[shape + 1].full_weight);
}

double scene_shape_weight(const scene_mesh *mesh, uint32_t shape, double morph_weight) {
    uint32_t morph = mesh->shapes[shape].morph;
    uint32_t first = shape;
    uint32_t last = shape;
    while (first > 0 && mesh->shapes[first - 1].morph == morph)
        first--;
    while (last + 1 < mesh->shape_count && mesh->shapes[last + 1].morph == morph)
        last++;
    double lowest = fmin(mesh->shapes[first].full_weight, 0);
    double highest = fmax(mesh->shapes[last].full_weight, 0);
    double full = mesh->shapes[shape].full_weight;
    double below;
    double above;
    scene_shape_span(mesh, shape, &below, &above);
    /* Past the outermost stop, the outermost line carries on. */
    bool on_lower_line = isinf(above) || (morph_weight < full && !isinf(below));
    double zero_at = on_lower_line ? below : above;
    if (zero_at == full)
        return 0;
    double weight = (morph_weight - zero_at) / (full - zero_at);
    return zero_at == (on_lower_line ? lowest : highest) ? weight : fmax(weight, 0);
}

static void add_scaled(affine *sum, const affine *m, double factor) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            sum->rows[row][column] += m->rows[row][column] * factor;
}

/* Blends the rigid parts as dual quaternions, and what is left of each matrix linearly. */
static affine blend_dual_quaternions(const scene_pose *pose, const scene_influence *influences,
                                     uint32_t count) {
    uint32_t heaviest = 0;
    for (uint32_t i = 1; i < count; i++)
        if (influences[i].weight > influences[heaviest].weight)
            heaviest = i;
    quatd pivot = pose->skin_parts[influences[heaviest].binding].rotation;
    quatd real = {{0, 0, 0, 0}};
    quatd dual = real;
    affine stretch = {{{0}}};
    for (uint32_t i = 0; i < count; i++) {
        const transform *part = &pose->skin_parts[influences[i].binding];
        double weight = influences[i].weight * (quatd_dot(pivot, part->rotation) < 0 ? -1 : 1);
        quatd moved = {{part->translation.x, part->translation.y, part->translation.z, 0}};
        real = quatd_add_scaled(real, part->rotation, weight);
        dual = quatd_add_scaled(dual, quatd_multiply(moved, part->rotation), weight);
        transform undo = TRANSFORM_IDENTITY;
        undo.rotation = quatd_conjugate(part->rotation);
        undo.translation = quatd_rotate(undo.rotation, vec3d_scale(part->translation, -1));
        affine undo_matrix = affine_from_transform(&undo);
        affine rest = affine_multiply(&undo_matrix, &pose->skin_matrices[influences[i].binding]);
        add_scaled(&stretch, &rest, influences[i].weight);
    }
    quatd moved =
        quatd_scale(quatd_multiply(dual, quatd_conjugate(real)), 1 / quatd_dot(real, real));
    transform rigid = {{{moved.x, moved.y, moved.z}}, quatd_normalize(real), {{1, 1, 1}}};
    affine rigid_matrix = affine_from_transform(&rigid);
    return affine_multiply(&rigid_matrix, &stretch);
}

static affine point_matrix(const scene_pose *pose, const scene_mesh *mesh, uint32_t point) {
    const scene_influence *influences = &mesh->influences[mesh->first_influence[point]];
    uint32_t count = mesh->first_influence[point + 1] - mesh->first_influence[point];
    double share = mesh->dual_quaternion_shares ? mesh->dual_quaternion_shares[point] : 0;
    affine sum = {{{0}}};
    for (uint32_t i = 0; i < count; i++)
        add_scaled(&sum, &pose->skin_matrices[influences[i].binding],
                   influences[i].weight * (1 - share));
    if (share != 0) {
        affine blended = blend_dual_quaternions(pose, influences, count);
        add_scaled(&sum, &blended, share);
    }
    return sum;
}

void scene_prepare_mesh(scene_pose *pose, const scene_mesh *mesh) {
    for (uint32_t i = 0; i < mesh->binding_count; i++) {
        const scene_binding *binding = &mesh->bindings[i];
        pose->skin_matrices[i] =
            affine_multiply(&pose->worlds[binding->node], &binding->inverse_bind);
        if (mesh->dual_quaternion_shares)
            pose->skin_parts[i] = affine_to_transform(&pose->skin_matrices[i]);
    }
}

static void add_shapes(const scene_pose *pose, const scene_mesh *mesh, vec3d *sums) {
    for (uint32_t i = 0; i < mesh->shape_count; i++) {
        const scene_shape *shape = &mesh->shapes[i];
        const vec3d *deltas = shape->position_deltas;
        double weight = scene_shape_weight(mesh, i, pose->morph_weights[shape->morph]);
        for (uint32_t k = 0; weight != 0 && k < shape->point_count; k++)
            sums[shape->points[k]] = vec3d_add_scaled(sums[shape->points[k]], deltas[k], weight);
    }
}

vec3d scene_skin_point(const scene_pose *pose, const scene_mesh *mesh, uint32_t point,
                       vec3d shaped) {
    uint32_t first = mesh->first_influence[point];
    if (mesh->first_influence[point + 1] == first + 1)
        return affine_point(&pose->skin_matrices[mesh->influences[first].binding], shaped);
    affine blended = point_matrix(pose, mesh, point);
    return affine_point(&blended, shaped);
}

void scene_skin_points(scene_pose *pose, const scene_mesh *mesh, vec3d *points) {
    scene_prepare_mesh(pose, mesh);
    memcpy(points, mesh->points, mesh->point_count * sizeof *points);
    add_shapes(pose, mesh, points);
    for (uint32_t i = 0; i < mesh->point_count; i++)
        points[i] = scene_skin_point(pose, mesh, i, points[i]);
}

typedef struct direction_deltas {
    vec3d normal;
    vec3d tangent;
} direction_deltas;

/* One for each wedge. */
static direction_deltas *sum_turns(const scene_pose *pose, const scene_mesh *mesh, arena *scratch) {
    direction_deltas *sums = ARENA_NEW(scratch, direction_deltas, mesh->wedge_count);
    for (uint32_t i = 0; i < mesh->shape_count; i++) {
        const scene_shape *shape = &mesh->shapes[i];
        double weight = scene_shape_weight(mesh, i, pose->morph_weights[shape->morph]);
        for (uint32_t k = 0; weight != 0 && k < shape->turn_count; k++) {
            const scene_turn *turn = &shape->turns[k];
            direction_deltas *sum = &sums[turn->wedge];
            sum->normal =
                vec3d_add_scaled(sum->normal, vec3d_from_floats(turn->normal_delta), weight);
            sum->tangent =
                vec3d_add_scaled(sum->tangent, vec3d_from_floats(turn->tangent_delta), weight);
        }
    }
    return sums;
}

void scene_skin_corners(scene_pose *pose, const scene_mesh *mesh, bool exact_normals,
                        scene_corner *corners) {
    arena scratch = arena_beside(&pose->source->memory);
    vec3d *points = ARENA_NEW(&scratch, vec3d, mesh->point_count);
    const direction_deltas *turns = sum_turns(pose, mesh, &scratch);
    scene_skin_points(pose, mesh, points);
    affine *matrices = ARENA_NEW(&scratch, affine, mesh->point_count);
    for (uint32_t i = 0; i < mesh->point_count; i++)
        matrices[i] = point_matrix(pose, mesh, i);
    for (uint32_t i = 0; i < mesh->triangle_count * 3; i++) {
        uint32_t point = mesh->corner_points[i];
        const affine *blended = &matrices[point];
        direction_deltas turn =
            mesh->corner_wedges ? turns[mesh->corner_wedges[i]] : (direction_deltas){0};
        vec3d normal = vec3d_normalize(vec3d_add(vec3d_from_floats(mesh->normals[i]), turn.normal));
        corners[i] = (scene_corner){
            .position = points[point],
            .normal = exact_normals ? affine_normal(blended, normal)
                                    : vec3d_normalize(affine_direction(blended, normal)),
        };
        if (!mesh->tangents)
            continue;
        bool mirrored = exact_normals && affine_determinant(blended) < 0;
        vec3d tangent = vec3d_add(vec3d_from_floats(mesh->tangents[i]), turn.tangent);
        tangent = vec3d_add_scaled(tangent, normal, -vec3d_dot(tangent, normal));
        corners[i].tangent = vec3d_normalize(affine_direction(blended, tangent));
        corners[i].handedness = mirrored ? -mesh->tangents[i][3] : mesh->tangents[i][3];
    }
    arena_free(&scratch);
}
