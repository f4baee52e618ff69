/* Why the bound holds.
 *
 * The source puts a point p at sum(w R p), over its bindings. The runtime has its own weights v,
 * matrices R + E and point q. Both sets of weights sum to one, so for any binding A the error is
 *
 *     sum(v E q)  +  sum(v R (q - p))  +  sum((v - w) (R - A) p)  +  the kernel's rounding.
 *
 * Each part is bounded at the cluster's centre, plus what it can gain within the radius. Shapes
 * widen the radius, and add to q - p. */
#include "tools/bake/error/cluster_bound.h"

#include "tools/base/runtime_internals.h"

#include <float.h>

#define FLOAT_ROUNDING (FLT_EPSILON / 2.0)
/* Beyond one for each joint: three to unpack the point, four for the weighted differences from the
 * block's last matrix (which are up to twice a matrix), four to move the point, one for the
 * reference, and one for all that is smaller. They are relative to the cluster's largest matrix,
 * and that covers the last one, since some vertex of the block has it. */
#define KERNEL_ROUNDINGS 13
#define SQRT_3 1.7320508076

static double larger(double a, double b) {
    return a > b ? a : b;
}

/* At least the spectral norm, by Gershgorin's circles. Exact for a rotation with an even scale. */
static double gain_of(const affine *m) {
    vec3d x = affine_column(m, 0);
    vec3d y = affine_column(m, 1);
    vec3d z = affine_column(m, 2);
    double xy = fabs(vec3d_dot(x, y));
    double yz = fabs(vec3d_dot(y, z));
    double zx = fabs(vec3d_dot(z, x));
    return sqrt(larger(vec3d_dot(x, x) + xy + zx,
                       larger(vec3d_dot(y, y) + xy + yz, vec3d_dot(z, z) + yz + zx)));
}

pose_error pose_error_create(const cluster_forest *forest, const rig *skeleton,
                             const mw_asset *asset, arena *memory) {
    const scene *source = skeleton->source;
    pose_error frame = {forest, skeleton, asset->file_info,
                        ARENA_NEW(memory, mesh_error, source->mesh_count)};
    for (uint32_t i = 0; i < source->mesh_count; i++)
        frame.meshes[i] =
            (mesh_error){ARENA_NEW(memory, binding_error, source->meshes[i].binding_count),
                         ARENA_NEW(memory, shape_error, source->meshes[i].shape_count)};
    return frame;
}

void pose_error_set_source(pose_error *frame, const posed_mesh *meshes) {
    for (uint32_t i = 0; i < frame->skeleton->source->mesh_count; i++) {
        for (uint32_t k = 0; k < meshes[i].source->binding_count; k++) {
            binding_error *binding = &frame->meshes[i].bindings[k];
            binding->exact = affine_multiply(&meshes[i].pose.skin_matrices[k],
                                             &frame->forest->meshes[i].from_model);
            binding->exact_gain = gain_of(&binding->exact);
        }
        for (uint32_t k = 0; k < meshes[i].source->shape_count; k++)
            frame->meshes[i].shapes[k] = (shape_error){fabs(meshes[i].shape_weights[k]), 0};
    }
}

static void compare_binding(binding_error *binding, const mw_matrix *played) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            binding->error.rows[row][column] =
                played ? played->rows[row][column] - binding->exact.rows[row][column] : 0;
    binding->error_gain = gain_of(&binding->error);
    binding->translation_length = vec3d_length(affine_column(&binding->exact, 3)) +
                                  vec3d_length(affine_column(&binding->error, 3));
}

/* The runtime takes the weight from a line of floats, which rounds by more the steeper it is. */
static shape_error compare_shape(const posed_mesh *mesh, uint32_t shape, double morph_weight) {
    double full = mesh->source->shapes[shape].full_weight;
    double exact = mesh->shape_weights[shape];
    double played = scene_shape_weight(mesh->source, shape, morph_weight);
    double zeros[2];
    scene_shape_span(mesh->source, shape, &zeros[0], &zeros[1]);
    double rounding = 0;
    for (int i = 0; i < 2; i++)
        if (!isinf(zeros[i]) && zeros[i] != full)
            rounding +=
                4 * FLOAT_ROUNDING * (fabs(morph_weight) + fabs(zeros[i])) / fabs(full - zeros[i]);
    return (shape_error){larger(fabs(exact), fabs(played) + rounding),
                         fabs(played - exact) + rounding};
}

void pose_error_set_played(pose_error *frame, const posed_mesh *meshes, const mw_pose *pose) {
    const rig *skeleton = frame->skeleton;
    const float *morph_weights = mw_skin_job_for(pose).morph_weights;
    for (uint32_t i = 0; i < skeleton->source->mesh_count; i++) {
        const scene_mesh *mesh = meshes[i].source;
        const uint32_t *entries = frame->forest->meshes[i].entries;
        for (uint32_t k = 0; k < mesh->binding_count; k++)
            compare_binding(&frame->meshes[i].bindings[k],
                            entries[k] == SCENE_NONE ? NULL : &pose->palette[entries[k]]);
        for (uint32_t k = 0; k < mesh->shape_count; k++) {
            uint32_t morph = skeleton->source_morphs[mesh->shapes[k].morph];
            frame->meshes[i].shapes[k] =
                compare_shape(&meshes[i], k, morph_weights ? morph_weights[morph] : 0);
        }
    }
}

typedef struct shaped_size {
    double growth; /* the furthest that shapes move a point, in the source or the runtime */
    double shift;  /* the furthest that they part the two */
} shaped_size;

static shaped_size add_shapes(const pose_error *frame, const cluster *vertices) {
    double grid_error = SQRT_3 / 2 * frame->info->grid_step;
    shaped_size sum = {0};
    for (uint32_t i = 0; i < vertices->shape_count; i++) {
        const cluster_term *term = &vertices->shapes[i];
        const shape_error *shape = &frame->meshes[vertices->mesh].shapes[term->index];
        sum.growth += shape->size * (term->high + grid_error);
        sum.shift += shape->miss * term->high + shape->size * grid_error;
    }
    sum.shift += (vertices->shape_count + 2) * FLOAT_ROUNDING * sum.growth;
    return sum;
}

/* The first part, at the centre: the middle of each weight's range gives a mean, and the ranges
 * say how far from it a vertex can be. */
static double bound_joint_error(const binding_error *bindings, const cluster *vertices) {
    const cluster_term *end = vertices->bindings + vertices->binding_count;
    vec3d mean = {{0, 0, 0}};
    double total = 0;
    for (const cluster_term *term = vertices->bindings; term < end; term++) {
        vec3d error = affine_point(&bindings[term->index].error, vertices->center);
        mean = vec3d_add_scaled(mean, error, term->low + term->high);
        total += term->low + term->high;
    }
    mean = vec3d_scale(mean, 1 / total);
    double spread = 0;
    for (const cluster_term *term = vertices->bindings; term < end; term++)
        if (term->high > term->low)
            spread +=
                (term->high - term->low) / 2 *
                vec3d_distance(affine_point(&bindings[term->index].error, vertices->center), mean);
    return vec3d_length(mean) + spread;
}

/* The third part. */
static double bound_weight_error(const binding_error *bindings, const cluster *vertices,
                                 double radius) {
    const affine *anchor = &bindings[vertices->anchor].exact;
    double sum = 0;
    for (uint32_t i = 0; i < vertices->binding_count; i++) {
        const cluster_term *term = &vertices->bindings[i];
        if (term->index == vertices->anchor || term->weight_error == 0)
            continue;
        affine difference;
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                difference.rows[row][column] =
                    bindings[term->index].exact.rows[row][column] - anchor->rows[row][column];
        sum += term->weight_error * (vec3d_length(affine_point(&difference, vertices->center)) +
                                     gain_of(&difference) * radius);
    }
    return sum;
}

double cluster_bound_error(const pose_error *frame, const cluster *vertices) {
    if (!vertices->is_bounded)
        return HUGE_VAL;
    const binding_error *bindings = frame->meshes[vertices->mesh].bindings;
    shaped_size shaped = add_shapes(frame, vertices);
    double radius = vertices->radius + shaped.growth;
    double exact_gain = 0;
    double error_gain = 0;
    double translation_length = 0;
    for (uint32_t i = 0; i < vertices->binding_count; i++) {
        const binding_error *binding = &bindings[vertices->bindings[i].index];
        exact_gain = larger(exact_gain, binding->exact_gain);
        error_gain = larger(error_gain, binding->error_gain);
        translation_length = larger(translation_length, binding->translation_length);
    }
    /* Only two of the roundings depend on the grid's origin. */
    double size = vec3d_length(vertices->center) + radius +
                  vec3d_length(vec3d_from_floats(frame->info->grid_origin)) / 4;
    double rounding = (vertices->most_joints + KERNEL_ROUNDINGS) * FLOAT_ROUNDING *
                      (SQRT_3 * (exact_gain + error_gain) * size + translation_length);
    double sum = bound_joint_error(bindings, vertices) + error_gain * radius +
                 exact_gain * (vertices->shift + shaped.shift) +
                 bound_weight_error(bindings, vertices, radius) + rounding;
    return sum * (1 + 4 * FLOAT_ROUNDING);
}

double cluster_bound_coordinate(const pose_error *frame, const cluster *vertices) {
    if (!vertices->is_bounded)
        return HUGE_VAL;
    double growth = add_shapes(frame, vertices).growth;
    double most = 0;
    for (uint32_t i = 0; i < vertices->binding_count; i++) {
        const binding_error *binding =
            &frame->meshes[vertices->mesh].bindings[vertices->bindings[i].index];
        vec3d center = affine_point(&binding->exact, vertices->center);
        for (int row = 0; row < 3; row++) {
            double coordinate = fabs(center.at[row]) + binding->exact_gain * growth;
            for (int column = 0; column < 3; column++)
                coordinate += fabs(binding->exact.rows[row][column]) * vertices->extent.at[column];
            most = larger(most, coordinate);
        }
    }
    return most;
}
