/* Writes skinned vertices in the caller's formats. */
#ifndef MW_KERNELS_SKIN_WRITE_KERNEL_H
#define MW_KERNELS_SKIN_WRITE_KERNEL_H

#include "runtime/kernels/lanes/geometry.h"
#include "runtime/kernels/skin/job.h"

#include <string.h>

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

MW_INLINE size_t encode_uv(words *to, const mw_skin_job *job, size_t vertex) {
    const void *uvs = job->lod->uvs[0];
    for (int i = 0; i < 2; i++) {
        lanes value = lanes_splat(0);
        if (uvs && job->info->float_uv_sets & 1) {
            size_t row = vertex / MWF_LANES * 2 + (size_t)i;
            value = lanes_load((const float *)uvs + row * MWF_LANES + vertex % MWF_LANES);
        } else if (uvs) {
            value = lanes_add_product(lanes_splat(job->info->uv_grids[0].origin[i]),
                                      lanes_splat(job->info->uv_grids[0].step[i]),
                                      lanes_load_field((const uint32_t *)uvs + vertex, 16 * i, 16));
        }
        to[i] = words_of_floats(value);
    }
    return 2;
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

/* `skinned` is vertex number `index`, and has been through measure_directions. */
MW_INLINE void write_measured(const vertex_writer *writer, mw_layout layout, lane_vertex skinned,
                              size_t index) {
    bool packed = layout_is_packed(layout);
    words values[10];
    size_t count = encode_position(values, skinned.position, packed, writer);
    if (layout != MW_LAYOUT_POSITION)
        count += encode_direction(values + count,
                                  vector_scale(skinned.normal, skinned.normal_scale), packed);
    if (layout_has_tangents(layout)) {
        skinned.tangent = vector_scale(skinned.tangent, skinned.tangent_scale);
        count += encode_tangent(values + count, &skinned, packed);
    }
    if (layout == MW_LAYOUT_POSITION_NORMAL_UV)
        count += encode_uv(values + count, writer->job, index);
    words_store_tight(writer->data + (index - writer->origin) * count * sizeof(uint32_t), values,
                      count, writer->streaming);
}

MW_INLINE void write_layout(const vertex_writer *writer, mw_layout layout, lane_vertex skinned,
                            size_t index) {
    measure_directions(writer, layout, &skinned);
    write_measured(writer, layout, skinned, index);
}

MW_INLINE void write_streams(const vertex_writer *writer, lane_vertex skinned, size_t index) {
    for (int i = 0; i < MW_OUTPUT_COUNT; i++) {
        const mw_skin_output *output = &writer->job->outputs[i];
        if (!output->data)
            continue;
        words values[4] = {0};
        size_t count;
        if (i == MW_OUTPUT_POSITIONS) {
            count = encode_position(values, skinned.position, output->packed, writer);
        } else if (i == MW_OUTPUT_NORMALS) {
            count = encode_direction(
                values, finish_direction(skinned.normal, NORMAL_LENGTH, writer->unit_normals),
                output->packed);
        } else if (i == MW_OUTPUT_TANGENTS) {
            skinned.tangent =
                finish_direction(skinned.tangent, TANGENT_LENGTH, writer->unit_normals);
            count = encode_tangent(values, &skinned, output->packed);
        } else {
            count = encode_uv(values, writer->job, index);
        }
        /* A loop, so that each store is compiled for a known count. */
        for (size_t known = 1; known <= 4; known++)
            if (count == known)
                words_store_strided(output->data + (index - writer->origin) * output->stride_bytes,
                                    output->stride_bytes, values, known);
    }
}

MW_INLINE void write_any(const vertex_writer *writer, lane_vertex skinned, size_t index) {
    /* Spelled out so that each layout is compiled on its own. */
    switch (writer->job->layout) {
    case MW_LAYOUT_POSITION_NORMAL:
        write_layout(writer, MW_LAYOUT_POSITION_NORMAL, skinned, index);
        break;
    case MW_LAYOUT_POSITION:
        write_layout(writer, MW_LAYOUT_POSITION, skinned, index);
        break;
    case MW_LAYOUT_POSITION_NORMAL_UV:
        write_layout(writer, MW_LAYOUT_POSITION_NORMAL_UV, skinned, index);
        break;
    case MW_LAYOUT_POSITION_NORMAL_TANGENT:
        write_layout(writer, MW_LAYOUT_POSITION_NORMAL_TANGENT, skinned, index);
        break;
    case MW_LAYOUT_PACKED:
        write_layout(writer, MW_LAYOUT_PACKED, skinned, index);
        break;
    case MW_LAYOUT_PACKED_TANGENT:
        write_layout(writer, MW_LAYOUT_PACKED_TANGENT, skinned, index);
        break;
    default:
        write_streams(writer, skinned, index);
    }
}

#endif
