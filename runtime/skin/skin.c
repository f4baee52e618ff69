/* Checks a request to skin, and picks the kernel's path for it. */
#include "runtime/skin/skin.h"
#include "runtime/base/error.h"
#include "runtime/base/options.h"

#include <inttypes.h>
#include <math.h>

#define ALL_FLAGS (MW_SKIN_STREAMING | MW_SKIN_RAW_NORMALS | MW_SKIN_EXACT_NORMALS)

/* Each layout's streams, in memory order. MW_FORMAT_DEFAULT marks one that it lacks. */
static const mw_format layouts[MW_LAYOUT_ANY][MW_OUTPUT_COUNT] = {
    [MW_LAYOUT_POSITION_NORMAL] = {MW_FORMAT_FLOAT3, MW_FORMAT_FLOAT3},
    [MW_LAYOUT_POSITION] = {MW_FORMAT_FLOAT3},
    [MW_LAYOUT_POSITION_NORMAL_UV] = {MW_FORMAT_FLOAT3, MW_FORMAT_FLOAT3, MW_FORMAT_DEFAULT,
                                      MW_FORMAT_FLOAT2},
    [MW_LAYOUT_POSITION_NORMAL_TANGENT] = {MW_FORMAT_FLOAT3, MW_FORMAT_FLOAT3, MW_FORMAT_FLOAT4},
    [MW_LAYOUT_PACKED] = {MW_FORMAT_SNORM16X4, MW_FORMAT_SNORM10X3},
    [MW_LAYOUT_PACKED_TANGENT] = {MW_FORMAT_SNORM16X4, MW_FORMAT_SNORM10X3, MW_FORMAT_SNORM10X3},
};

uint32_t mw_layout_size_bytes(mw_layout layout) {
    uint32_t size_bytes = 0;
    for (int i = 0; (size_t)layout < MW_LAYOUT_ANY && i < MW_OUTPUT_COUNT; i++)
        size_bytes += mw_format_size_bytes(layouts[layout][i]);
    return size_bytes;
}

mw_status mw_skin_options_set_layout(mw_skin_options *options, mw_layout layout, void *data,
                                     size_t size_bytes, uint32_t stride_bytes, mw_error *error) {
    uint32_t vertex_bytes = mw_layout_size_bytes(layout);
    if (!options || !data || !vertex_bytes)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the options or the buffer is NULL, or the layout is unknown");
    if (size_bytes < vertex_bytes || (stride_bytes && stride_bytes < vertex_bytes))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "a vertex takes %" PRIu32 " bytes, more than the stride or the buffer",
                       vertex_bytes);
    mw_stream *streams[] = {&options->positions, &options->normals, &options->tangents,
                            &options->uvs};
    size_t offset = 0;
    for (int i = 0; i < MW_OUTPUT_COUNT; i++) {
        mw_format format = layouts[layout][i];
        mw_stream stream = {(char *)data + offset, size_bytes - offset,
                            stride_bytes ? stride_bytes : vertex_bytes, format};
        *streams[i] = format == MW_FORMAT_DEFAULT ? (mw_stream){0} : stream;
        offset += mw_format_size_bytes(format);
    }
    return MW_OK;
}

static bool has_layout(const mw_stream streams[MW_OUTPUT_COUNT], mw_layout layout) {
    uintptr_t next = (uintptr_t)streams[MW_OUTPUT_POSITIONS].data;
    for (int i = 0; i < MW_OUTPUT_COUNT; i++) {
        mw_format format = streams[i].data ? (mw_format)streams[i].format : MW_FORMAT_DEFAULT;
        if (format != layouts[layout][i])
            return false;
        if (streams[i].data && ((uintptr_t)streams[i].data != next ||
                                streams[i].stride_bytes != streams[0].stride_bytes))
            return false;
        next += mw_format_size_bytes(format);
    }
    return next - (uintptr_t)streams[0].data == streams[0].stride_bytes;
}

bool mw_matrix_distorts(const mw_matrix *m) {
    const float *x = m->rows[0];
    const float *y = m->rows[1];
    const float *z = m->rows[2];
    float xx = x[0] * x[0] + x[1] * x[1] + x[2] * x[2];
    float uneven = fabsf(y[0] * y[0] + y[1] * y[1] + y[2] * y[2] - xx) +
                   fabsf(z[0] * z[0] + z[1] * z[1] + z[2] * z[2] - xx) +
                   fabsf(x[0] * y[0] + x[1] * y[1] + x[2] * y[2]) +
                   fabsf(x[0] * z[0] + x[1] * z[1] + x[2] * z[2]) +
                   fabsf(y[0] * z[0] + y[1] * z[1] + y[2] * z[2]);
    float determinant = x[0] * (y[1] * z[2] - y[2] * z[1]) + x[1] * (y[2] * z[0] - y[0] * z[2]) +
                        x[2] * (y[0] * z[1] - y[1] * z[0]);
    return uneven > 0.004f * xx || determinant < 0;
}

mw_skin_job mw_skin_job_for(const mw_pose *pose) {
    const mw_asset *asset = pose->asset;
    const float *weights = mw_pose_get_morph_weights(pose);
    int any_weight = 0;
    for (uint32_t block = 0; block < mwf_block_count(asset->info.morph_count); block++)
        for (size_t lane = 0; lane < MWF_LANES; lane++)
            any_weight |= weights[(size_t)block * MWF_LANES + lane] != 0;
    return (mw_skin_job){.lod = &asset->lods[pose->lod],
                         .info = asset->file_info,
                         .palette = pose->palette,
                         .duals = pose->rootless_duals ? pose->rootless_duals : pose->duals,
                         .dual_root = pose->rootless_duals ? &pose->model[-1] : NULL,
                         .morph_weights = any_weight ? weights : NULL,
                         .layout = MW_LAYOUT_ANY};
}

void mw_skin_positions(const mw_pose *pose, uint32_t first, uint32_t end, float (*positions)[3]) {
    mw_skin_job job = mw_skin_job_for(pose);
    job.layout = MW_LAYOUT_POSITION;
    job.origin_block = first;
    job.outputs[MW_OUTPUT_POSITIONS] =
        (mw_skin_output){(char *)positions, sizeof *positions, false};
    pose->asset->kernels->skin(&job, first, end);
}

static mw_status set_outputs(mw_skin_job *job, const mw_skin_options *options, uint32_t end_vertex,
                             mw_error *error) {
    static const struct {
        const char *name;
        mw_format formats[2];
    } kinds[MW_OUTPUT_COUNT] = {{"positions", {MW_FORMAT_FLOAT3, MW_FORMAT_SNORM16X4}},
                                {"normals", {MW_FORMAT_FLOAT3, MW_FORMAT_SNORM10X3}},
                                {"tangents", {MW_FORMAT_FLOAT4, MW_FORMAT_SNORM10X3}},
                                {"UVs", {MW_FORMAT_FLOAT2, MW_FORMAT_FLOAT2}}};
    mw_stream streams[] = {options->positions, options->normals, options->tangents, options->uvs};
    bool any = false;
    for (int i = 0; i < MW_OUTPUT_COUNT; i++) {
        if (!streams[i].data)
            continue;
        mw_status status =
            mw_stream_resolve(&streams[i], kinds[i].formats, end_vertex, kinds[i].name, error);
        if (status != MW_OK)
            return status;
        job->outputs[i] = (mw_skin_output){streams[i].data, streams[i].stride_bytes,
                                           streams[i].format != (uint32_t)kinds[i].formats[0]};
        any = true;
    }
    if (!any)
        return mw_fail(error, MW_ERROR_ARGUMENT, "every stream is NULL, so there is nothing to do");
    if (options->tangents.data && !job->lod->tangents)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the asset has no tangents; give its meshes UVs and bake it again");
    const mw_packing *packing = &options->packing;
    if (job->outputs[MW_OUTPUT_POSITIONS].packed &&
        !(packing->scale > 0 &&
          isfinite(packing->scale + packing->center[0] + packing->center[1] + packing->center[2])))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "packed positions need a packing; see mw_packing_from_bounds");
    job->layout = MW_LAYOUT_POSITION_NORMAL;
    while (job->layout < MW_LAYOUT_ANY && !has_layout(streams, job->layout))
        job->layout++;
    return MW_OK;
}

mw_status mw_skin(const mw_pose *pose, const mw_skin_options *options, mw_error *error) {
    mw_skin_options chosen;
    mw_status status = mw_pose_require(pose, MW_STAGE_PALETTE, error);
    if (status == MW_OK)
        status = mw_options_read(&chosen, sizeof chosen, options, "mw_skin_options", error);
    if (status != MW_OK)
        return status;
    if (chosen.flags & ~(uint32_t)ALL_FLAGS)
        return mw_fail(error, MW_ERROR_ARGUMENT, "mw_skin_options sets an unknown flag");
    if (pose->asset->info.lod_count == 0)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset is a clip library and has no mesh");
    mw_skin_job job = mw_skin_job_for(pose);
    uint32_t total = job.lod->info.vertex_count;
    uint32_t first = chosen.first_vertex;
    if (first > total || chosen.vertex_count > total - first ||
        (first | chosen.vertex_count) % MW_BLOCK_VERTICES)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "%" PRIu32 " vertices from %" PRIu32
                       " are not whole blocks of 8 within the LOD's %" PRIu32,
                       chosen.vertex_count, first, total);
    uint32_t end = chosen.vertex_count ? first + chosen.vertex_count : total;
    status = set_outputs(&job, &chosen, end, error);
    if (status != MW_OK)
        return status;
    job.packing = chosen.packing;
    job.streaming = chosen.flags & MW_SKIN_STREAMING && (uintptr_t)chosen.positions.data % 32 == 0;
    job.exact_normals = chosen.flags & MW_SKIN_EXACT_NORMALS ||
                        job.info->flags & MWF_INFO_EXACT_NORMALS ||
                        mw_matrix_distorts(&pose->model[-1]);
    job.unit_normals = !(chosen.flags & MW_SKIN_RAW_NORMALS) || job.exact_normals ||
                       job.outputs[MW_OUTPUT_NORMALS].packed ||
                       job.outputs[MW_OUTPUT_TANGENTS].packed;
    pose->asset->kernels->skin(&job, first / MW_BLOCK_VERTICES, end / MW_BLOCK_VERTICES);
    return MW_OK;
}
