/* Vectors, quaternions and matrices, one to a lane. Include an instruction set's header first. */
#ifndef MW_KERNELS_LANES_GEOMETRY_H
#define MW_KERNELS_LANES_GEOMETRY_H

typedef struct lane_vector {
    lanes at[3];
} lane_vector;

typedef struct lane_quaternion {
    lanes at[4]; /* x, y, z, w */
} lane_quaternion;

typedef struct lane_matrix {
    lanes rows[3][4];
} lane_matrix;

/* Keeps a zero vector from becoming NaN when it is normalised. */
#define TINY_SQUARED_LENGTH 1e-36f

MW_INLINE lanes lanes_dot(const lanes *a, const lanes *b, int count) {
    lanes sum = lanes_multiply(a[0], b[0]);
    for (int i = 1; i < count; i++)
        sum = lanes_add_product(sum, a[i], b[i]);
    return sum;
}

/* Exact, so that positions, and with them baked files, are the same on every processor. */
MW_INLINE lanes lanes_inverse_length(const lanes *a, int count) {
    lanes squared = lanes_max(lanes_dot(a, a, count), lanes_splat(TINY_SQUARED_LENGTH));
    return lanes_divide(lanes_splat(1), lanes_sqrt(squared));
}

MW_INLINE lane_vector vector_splat(const float values[3]) {
    return (lane_vector){{lanes_splat(values[0]), lanes_splat(values[1]), lanes_splat(values[2])}};
}

MW_INLINE lane_vector vector_scale(lane_vector a, lanes factor) {
    for (int i = 0; i < 3; i++)
        a.at[i] = lanes_multiply(a.at[i], factor);
    return a;
}

MW_INLINE lane_vector vector_cross(lane_vector a, lane_vector b) {
    lane_vector cross;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        int last = (i + 2) % 3;
        cross.at[i] =
            lanes_subtract_product(lanes_multiply(a.at[next], b.at[last]), a.at[last], b.at[next]);
    }
    return cross;
}

MW_INLINE lane_quaternion quaternion_scale(lane_quaternion a, lanes factor) {
    for (int i = 0; i < 4; i++)
        a.at[i] = lanes_multiply(a.at[i], factor);
    return a;
}

MW_INLINE lane_quaternion quaternion_normalize(lane_quaternion a) {
    return quaternion_scale(a, lanes_inverse_length(a.at, 4));
}

MW_INLINE lane_quaternion quaternion_conjugate(lane_quaternion a) {
    for (int i = 0; i < 3; i++)
        a.at[i] = lanes_times_sign(a.at[i], lanes_splat(-1));
    return a;
}

/* Rotates by `b`, then by `a`. */
MW_INLINE lane_quaternion quaternion_multiply(lane_quaternion a, lane_quaternion b) {
    lane_quaternion product;
    product.at[3] = lanes_multiply(a.at[3], b.at[3]);
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        int last = (i + 2) % 3;
        lanes sum = lanes_add_product(lanes_multiply(a.at[3], b.at[i]), a.at[i], b.at[3]);
        sum = lanes_add_product(sum, a.at[next], b.at[last]);
        product.at[i] = lanes_subtract_product(sum, a.at[last], b.at[next]);
        product.at[3] = lanes_subtract_product(product.at[3], a.at[i], b.at[i]);
    }
    return product;
}

MW_INLINE void matrix_splat(lane_matrix *m, const mw_matrix *source) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            m->rows[row][column] = lanes_splat(source->rows[row][column]);
}

/* Sets the first three columns from a unit quaternion. */
MW_INLINE void matrix_set_rotation(lane_matrix *m, lane_quaternion q) {
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        int last = (i + 2) % 3;
        lanes twice_next = lanes_add(q.at[next], q.at[next]);
        lanes twice_last = lanes_add(q.at[last], q.at[last]);
        lanes diagonal = lanes_subtract_product(lanes_splat(1), twice_next, q.at[next]);
        m->rows[i][i] = lanes_subtract_product(diagonal, twice_last, q.at[last]);
        lanes shared = lanes_multiply(twice_next, q.at[i]);
        m->rows[next][i] = lanes_add_product(shared, twice_last, q.at[3]);
        m->rows[i][next] = lanes_subtract_product(shared, twice_last, q.at[3]);
    }
}

MW_INLINE lane_vector matrix_column(const lane_matrix *m, int column) {
    return (lane_vector){{m->rows[0][column], m->rows[1][column], m->rows[2][column]}};
}

MW_INLINE lane_vector matrix_direction(const lane_matrix *m, lane_vector v) {
    lane_vector moved;
    for (int row = 0; row < 3; row++)
        moved.at[row] = lanes_dot(m->rows[row], v.at, 3);
    return moved;
}

MW_INLINE lanes row_point(const lanes row[4], lane_vector v) {
    lanes sum = row[3];
    for (int column = 0; column < 3; column++)
        sum = lanes_add_product(sum, row[column], v.at[column]);
    return sum;
}

MW_INLINE lane_vector matrix_point(const lane_matrix *m, lane_vector v) {
    return (lane_vector){
        {row_point(m->rows[0], v), row_point(m->rows[1], v), row_point(m->rows[2], v)}};
}

#endif
