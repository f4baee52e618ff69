/* Unpacks vertices, and moves them by a blended matrix. */
#ifndef MW_KERNELS_SKIN_VERTEX_KERNEL_H
#define MW_KERNELS_SKIN_VERTEX_KERNEL_H

#include "runtime/kernels/skin/morph_kernel.h"
#include "runtime/kernels/skin/write_kernel.h"

/* The grid of the unposed positions, in every lane. */
typedef struct lane_grid {
    lanes step;
    lane_vector origin;
} lane_grid;

MW_INLINE lane_grid spread_grid(const mw_skin_job *job) {
    return (lane_grid){lanes_splat(job->info->grid_step), vector_splat(job->info->grid_origin)};
}

typedef struct vertex_reader {
    const lane_grid *grid;
    const mwf_vertex_block *vertices;
    const uint32_t *tangents;
} vertex_reader;

MW_INLINE vertex_reader start_reading(const mw_skin_job *job, const lane_grid *grid) {
    return (vertex_reader){grid, job->lod->vertices, job->lod->tangents};
}

/* `deltas` may be NULL. */
MW_INLINE lane_vertex read_vertex(const vertex_reader *reader, size_t block, size_t lane,
                                  const block_deltas *deltas, bool with_tangent) {
    lane_vertex vertex = {.handedness = lanes_splat(1)};
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t *from = reader->vertices[block].words[axis] + lane;
        lanes steps = load_position_field(from);
        vertex.normal.at[axis] = load_normal_field(from);
        if (deltas) {
            steps = lanes_add(steps, lanes_load(deltas->positions[axis] + lane));
            vertex.normal.at[axis] =
                lanes_add(vertex.normal.at[axis], lanes_load(deltas->normals[axis] + lane));
        }
        vertex.position.at[axis] =
            lanes_add_product(reader->grid->origin.at[axis], reader->grid->step, steps);
    }
    if (with_tangent) {
        const uint32_t *from = reader->tangents + block * MWF_LANES + lane;
        for (int axis = 0; axis < 3; axis++)
            vertex.tangent.at[axis] = lanes_load_field(from, 10 * axis, 10);
        vertex.handedness = lanes_load_field(from, 30, 2);
    }
    return vertex;
}

/* Sums of deltas do not keep a right angle, so the tangent loses its part along the normal. A
 * vertex that is not turned keeps its bits, whatever block it is in. */
MW_INLINE void morph_tangent(const block_deltas *deltas, size_t lane, lane_vertex *vertex) {
    lanes *tangent = vertex->tangent.at;
    const lanes *normal = vertex->normal.at;
    lanes one = lanes_splat(1);
    lanes turned = lanes_splat(0); /* in squared steps, so 1 or more unless it is nothing */
    for (int axis = 0; axis < 3; axis++) {
        lanes tangent_delta = lanes_load(deltas->tangents[axis] + lane);
        lanes normal_delta = lanes_load(deltas->normals[axis] + lane);
        tangent[axis] = lanes_add(tangent[axis], tangent_delta);
        turned = lanes_add_product(turned, tangent_delta, tangent_delta);
        turned = lanes_add_product(turned, normal_delta, normal_delta);
    }
    lanes along =
        lanes_divide(lanes_multiply(lanes_dot(tangent, normal, 3), lanes_min(turned, one)),
                     lanes_max(lanes_dot(normal, normal, 3), one));
    for (int axis = 0; axis < 3; axis++)
        tangent[axis] = lanes_subtract_product(tangent[axis], along, normal[axis]);
}

/* The inverse transpose up to scale, which is the cofactors times the determinant's sign. */
MW_INLINE void move_normal_exactly(const lane_matrix *matrix, lane_vertex *vertex) {
    lane_matrix cofactors;
    for (int column = 0; column < 3; column++) {
        lane_vector cross = vector_cross(matrix_column(matrix, (column + 1) % 3),
                                         matrix_column(matrix, (column + 2) % 3));
        for (int row = 0; row < 3; row++)
            cofactors.rows[row][column] = cross.at[row];
    }
    lanes determinant = lanes_dot(matrix->rows[0], cofactors.rows[0], 3);
    lanes side = lanes_times_sign(lanes_splat(1), determinant);
    /* Cofactors square the scale, so a long normal could overflow when it is measured. */
    lanes shorter = lanes_multiply(side, lanes_splat(TANGENT_LENGTH / NORMAL_LENGTH));
    vertex->normal = vector_scale(matrix_direction(&cofactors, vertex->normal), shorter);
    vertex->handedness = lanes_multiply(vertex->handedness, side);
}

MW_INLINE void move_by_matrix(const lane_matrix *matrix, lane_vertex *vertex, bool exact) {
    vertex->position = matrix_point(matrix, vertex->position);
    vertex->tangent = matrix_direction(matrix, vertex->tangent);
    if (exact)
        move_normal_exactly(matrix, vertex);
    else
        vertex->normal = matrix_direction(matrix, vertex->normal);
}

#endif
