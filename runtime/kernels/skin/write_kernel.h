/* Writes skinned vertices to the caller's streams. */
#ifndef MW_KERNELS_SKIN_WRITE_KERNEL_H
#define MW_KERNELS_SKIN_WRITE_KERNEL_H

#include "runtime/kernels/skin/encode_kernel.h"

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

/* `skinned` is vertex number `index`, and has been through measure_directions. */
MW_INLINE void write_measured(const vertex_writer *writer, mw_layout layout, lane_vertex skinned,
                              size_t index) {
    words values[MOST_VERTEX_WORDS];
    size_t count = encode_measured(values, writer, layout, skinned);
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
