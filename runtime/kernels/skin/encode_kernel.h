/* Turns skinned vertices into words of the caller's formats. */
#ifndef MW_KERNELS_SKIN_ENCODE_KERNEL_H
#define MW_KERNELS_SKIN_ENCODE_KERNEL_H

#include "runtime/kernels/lanes/geometry.h"
#include "runtime/kernels/skin/job.h"

#define MOST_VERTEX_WORDS 10

/* How long the directions of a vertex are when it is read. */
#define NORMAL_LENGTH ((float)MWF_NORMAL_ONE * (1u << (32 - MWF_NORMAL_BITS)))
#define TANGENT_LENGTH ((float)MWF_NORMAL_ONE)

typedef struct lane_vertex {
    lane_vector position;
    lane_vector normal;
    lane_vector tangent;
    lanes handedness;
    lanes normal_scale; /* these bring the directions to length; see measure_directions */
    lanes tangent_scale;
} lane_vertex;

/* A job's mw_packing, in every lane. */
typedef struct lane_packing {
    lane_vector center;
    lanes steps_per_unit;
} lane_packing;

MW_INLINE lane_packing spread_packing(const mw_skin_job *job) {
    bool packed = job->outputs[MW_OUTPUT_POSITIONS].packed;
    return (lane_packing){vector_splat(job->packing.center),
                          lanes_splat(packed ? INT16_MAX / job->packing.scale : 0)};
}

/* What writing needs from a job. As a local copy, it need not be read again after each store. */
typedef struct vertex_writer {
    const lane_packing *packing;
    const mw_skin_job *job;
    char *data;
    size_t origin; /* the vertex that goes at `data` */
    bool streaming;
    bool unit_normals;
} vertex_writer;

MW_INLINE vertex_writer start_writing(const mw_skin_job *job, const lane_packing *packing) {
    return (vertex_writer){.packing = packing,
                           .job = job,
                           .data = job->outputs[MW_OUTPUT_POSITIONS].data,
                           .origin = (size_t)job->origin_block * MWF_LANES,
                           .streaming = job->streaming,
                           .unit_normals = job->unit_normals};
}

MW_INLINE lanes find_scale(lane_vector v, float read_length, bool unit) {
    if (!unit)
        return lanes_splat(1 / read_length);
    lanes squared = lanes_splat(TINY_SQUARED_LENGTH);
    for (int axis = 0; axis < 3; axis++)
        squared = lanes_add_product(squared, v.at[axis], v.at[axis]);
    return lanes_inverse_sqrt(squared);
}

MW_INLINE lane_vector finish_direction(lane_vector v, float read_length, bool unit) {
    return vector_scale(v, find_scale(v, read_length, unit));
}

/* Each `encode_` appends one attribute's words and returns how many. */
MW_INLINE size_t encode_floats(words *to, lane_vector v) {
    for (int i = 0; i < 3; i++)
        to[i] = words_of_floats(v.at[i]);
    return 3;
}

MW_INLINE lanes clamp_to(lanes value, float limit) {
    return lanes_min(lanes_max(value, lanes_splat(-limit)), lanes_splat(limit));
}

MW_INLINE size_t encode_position(words *to, lane_vector v, bool packed,
                                 const vertex_writer *writer) {
    if (!packed)
        return encode_floats(to, v);
    for (int i = 0; i < 3; i++) {
        lanes offset = lanes_subtract(v.at[i], writer->packing->center.at[i]);
        v.at[i] = clamp_to(lanes_multiply(offset, writer->packing->steps_per_unit), INT16_MAX);
    }
    to[0] = words_with_field(words_with_field(words_splat(0), v.at[0], 0, 16), v.at[1], 16, 16);
    to[1] = words_with_field(words_splat((uint32_t)INT16_MAX << 16), v.at[2], 0, 16);
    return 2;
}

MW_INLINE size_t encode_direction(words *to, lane_vector v, bool packed) {
    if (!packed)
        return encode_floats(to, v);
    *to = words_splat(0);
    /* A unit vector may be a hair too long. If the engine rounds upward, 511 would then wrap. */
    for (int i = 0; i < 3; i++) {
        lanes steps = clamp_to(lanes_multiply(v.at[i], lanes_splat(511)), 511);
        *to = words_with_field(*to, steps, 10 * i, 10);
    }
    return 1;
}

MW_INLINE size_t encode_tangent(words *to, const lane_vertex *vertex, bool packed) {
    encode_direction(to, vertex->tangent, packed);
    if (packed)
        to[0] = words_with_field(to[0], vertex->handedness, 30, 2);
    else
        to[3] = words_of_floats(vertex->handedness);
    return packed ? 1 : 4;
}

MW_INLINE bool layout_has_tangents(mw_layout layout) {
    return layout == MW_LAYOUT_POSITION_NORMAL_TANGENT || layout == MW_LAYOUT_PACKED_TANGENT;
}

MW_INLINE bool layout_is_packed(mw_layout layout) {
    return layout == MW_LAYOUT_PACKED || layout == MW_LAYOUT_PACKED_TANGENT;
}

MW_INLINE void measure_directions(const vertex_writer *writer, mw_layout layout,
                                  lane_vertex *skinned) {
    bool unit = layout_is_packed(layout) || writer->unit_normals;
    skinned->normal_scale = find_scale(skinned->normal, NORMAL_LENGTH, unit);
    skinned->tangent_scale = find_scale(skinned->tangent, TANGENT_LENGTH, unit);
}

/* All of a tuned layout but its UV. `skinned` has been through measure_directions. */
MW_INLINE size_t encode_measured(words *values, const vertex_writer *writer, mw_layout layout,
                                 lane_vertex skinned) {
    bool packed = layout_is_packed(layout);
    size_t count = encode_position(values, skinned.position, packed, writer);
    if (layout != MW_LAYOUT_POSITION)
        count += encode_direction(values + count,
                                  vector_scale(skinned.normal, skinned.normal_scale), packed);
    if (layout_has_tangents(layout)) {
        skinned.tangent = vector_scale(skinned.tangent, skinned.tangent_scale);
        count += encode_tangent(values + count, &skinned, packed);
    }
    return count;
}

#endif
