#include "format/check.h"

static bool check_record(const mwf_span *asset, uint32_t index, mwf_fault *fault) {
    const mwf_lod *lod = (const mwf_lod *)asset[MWF_LODS].records + index;
    if (lod->joint_count > asset[MWF_JOINTS].count ||
        lod->binding_count > asset[MWF_BINDINGS].count)
        return mwf_damaged(fault, MWF_LODS, index, "it uses more joints or bindings than exist");
    if (index == 0 && (lod->joint_count != asset[MWF_JOINTS].count ||
                       lod->binding_count != asset[MWF_BINDINGS].count))
        return mwf_damaged(fault, MWF_LODS, index, "it leaves out joints or bindings");
    if (lod->index_bytes != 2 && lod->index_bytes != 4)
        return mwf_damaged(fault, MWF_LODS, index, "its indices are neither 2 nor 4 bytes");
    const mwf_binding *bindings = asset[MWF_BINDINGS].records;
    for (uint32_t i = 0; i < lod->binding_count; i++)
        if (bindings[i].joint >= lod->joint_count)
            return mwf_damaged(fault, MWF_LODS, index, "it binds a joint that it leaves out");
    const mwf_joint *joints = asset[MWF_JOINTS].records;
    for (uint32_t i = lod->joint_count; i < asset[MWF_JOINTS].count; i++)
        if (joints[i].flags & MWF_JOINT_SOCKET)
            return mwf_damaged(fault, MWF_LODS, index, "it leaves out a socket");
    return true;
}

static bool check_blocks(const mwf_info *info, const mwf_lod *lod, const mwf_span *spans,
                         mwf_fault *fault) {
    uint32_t block_count = spans[MWF_VERTICES].count;
    if (block_count == 0 || block_count > MWF_MAX_BLOCKS)
        return mwf_damaged(fault, MWF_VERTICES, MWF_NONE, "it is missing or too large");
    const uint32_t *starts = spans[MWF_BLOCK_STARTS].records;
    uint32_t entry_count = spans[MWF_BLOCK_BINDINGS].count;
    if (spans[MWF_BLOCK_STARTS].count != block_count + 1 || starts[0] != 0 ||
        starts[block_count] != entry_count)
        return mwf_damaged(fault, MWF_BLOCK_STARTS, MWF_NONE, "it does not span the bindings");
    for (uint32_t i = 0; i < block_count; i++)
        if (starts[i] >= starts[i + 1])
            return mwf_damaged(fault, MWF_BLOCK_STARTS, i, "the block has no bindings");
    if (mwf_max_u16(spans[MWF_BLOCK_BINDINGS].records, entry_count) >= lod->binding_count)
        return mwf_damaged(fault, MWF_BLOCK_BINDINGS, MWF_NONE, "a binding does not exist");
    uint64_t row_bytes = info->flags & MWF_INFO_WIDE_WEIGHTS ? 4 * MWF_LANES : 2 * MWF_LANES;
    if (spans[MWF_WEIGHTS].count != (entry_count - block_count) * row_bytes)
        return mwf_damaged(fault, MWF_WEIGHTS, MWF_NONE, "its size does not fit the blocks");
    return true;
}

static bool check_attributes(const mwf_info *info, const mwf_span *spans, const mwf_span *first_lod,
                             mwf_fault *fault) {
    const char *problem = "its size does not fit the vertices";
    uint32_t block_count = spans[MWF_VERTICES].count;
    uint32_t vertex_count = block_count * MWF_LANES;
    for (mwf_kind kind = MWF_TANGENTS; kind <= MWF_DUAL_SHARES; kind++)
        if (spans[kind].count != (first_lod[kind].count ? block_count : 0))
            return mwf_damaged(fault, kind, MWF_NONE, problem);
    for (uint32_t set = 0; set < info->uv_set_count; set++)
        if (spans[MWF_UVS + set].count != vertex_count * (info->float_uv_sets >> set & 1 ? 8 : 4))
            return mwf_damaged(fault, MWF_UVS + set, MWF_NONE, problem);
    for (uint32_t set = 0; set < info->color_set_count; set++) {
        if (spans[MWF_COLORS + set].count != vertex_count)
            return mwf_damaged(fault, MWF_COLORS + set, MWF_NONE, problem);
        uint32_t fine_count = spans[MWF_FINE_COLORS + set].count;
        if (fine_count && fine_count != vertex_count)
            return mwf_damaged(fault, MWF_FINE_COLORS + set, MWF_NONE, problem);
    }
    return true;
}

static bool check_indices(const mwf_lod *lod, const mwf_span *spans, mwf_fault *fault) {
    if (spans[MWF_INDICES].count % (3 * lod->index_bytes))
        return mwf_damaged(fault, MWF_INDICES, MWF_NONE, "it ends inside a triangle");
    uint32_t index_count = spans[MWF_INDICES].count / lod->index_bytes;
    uint32_t largest = 0;
    if (lod->index_bytes == 2) {
        largest = mwf_max_u16(spans[MWF_INDICES].records, index_count);
    } else {
        const uint32_t *indices = spans[MWF_INDICES].records;
        for (uint32_t i = 0; i < index_count; i++)
            largest = indices[i] > largest ? indices[i] : largest;
    }
    if (largest >= spans[MWF_VERTICES].count * MWF_LANES)
        return mwf_damaged(fault, MWF_INDICES, MWF_NONE, "a vertex does not exist");
    return true;
}

static bool check_parts(const mwf_span *asset, const mwf_lod *lod, const mwf_span *spans,
                        mwf_fault *fault) {
    const mwf_submesh *submeshes = spans[MWF_SUBMESHES].records;
    for (uint32_t i = 0; i < spans[MWF_SUBMESHES].count; i++) {
        const mwf_submesh *submesh = &submeshes[i];
        if (submesh->first_index % 3 || submesh->index_count % 3 ||
            !mwf_range_fits(submesh->first_index, submesh->index_count,
                            spans[MWF_INDICES].count / lod->index_bytes))
            return mwf_damaged(fault, MWF_SUBMESHES, i, "its triangles lie outside the indices");
        if (submesh->material != MWF_NONE && submesh->material >= asset[MWF_MATERIALS].count)
            return mwf_damaged(fault, MWF_SUBMESHES, i, "its material does not exist");
    }
    if (spans[MWF_PARTS].count != asset[MWF_MESHES].count)
        return mwf_damaged(fault, MWF_PARTS, MWF_NONE, "it does not have a record for each mesh");
    const mwf_part *parts = spans[MWF_PARTS].records;
    uint64_t block = 0;
    uint64_t submesh = 0;
    for (uint32_t i = 0; i < spans[MWF_PARTS].count; i++) {
        if (parts[i].first_block != block || parts[i].first_submesh != submesh)
            return mwf_damaged(fault, MWF_PARTS, i, "it does not follow the part before");
        block += parts[i].block_count;
        submesh += parts[i].submesh_count;
    }
    if (block != spans[MWF_VERTICES].count || submesh != spans[MWF_SUBMESHES].count)
        return mwf_damaged(fault, MWF_PARTS, MWF_NONE, "it does not span the blocks and submeshes");
    return true;
}

static bool check_shapes(const mwf_span *asset, const mwf_span *spans, mwf_fault *fault) {
    const mwf_shape *shapes = spans[MWF_SHAPES].records;
    const uint32_t *blocks = spans[MWF_SHAPE_BLOCKS].records;
    uint32_t entry_count = spans[MWF_SHAPE_BLOCKS].count;
    if (spans[MWF_SHAPE_DELTAS].count != entry_count)
        return mwf_damaged(fault, MWF_SHAPE_DELTAS, MWF_NONE, "its size does not fit the shapes");
    uint32_t tangent_count = spans[MWF_SHAPE_TANGENTS].count;
    if (tangent_count && (tangent_count != entry_count || !spans[MWF_TANGENTS].count))
        return mwf_damaged(fault, MWF_SHAPE_TANGENTS, MWF_NONE,
                           "it does not fit the shapes and tangents");
    uint32_t entry = 0;
    for (uint32_t i = 0; i < spans[MWF_SHAPES].count; i++) {
        if (shapes[i].morph >= asset[MWF_MORPHS].count)
            return mwf_damaged(fault, MWF_SHAPES, i, "its morph does not exist");
        if (shapes[i].first_entry != entry ||
            !mwf_range_fits(entry, shapes[i].entry_count, entry_count))
            return mwf_damaged(fault, MWF_SHAPES, i, "its blocks do not follow the shape before");
        for (uint32_t k = 0; k < shapes[i].entry_count; k++, entry++)
            if (blocks[entry] >= spans[MWF_VERTICES].count ||
                (k && blocks[entry] <= blocks[entry - 1]))
                return mwf_damaged(fault, MWF_SHAPE_BLOCKS, entry, "out of range or out of order");
    }
    return true;
}

bool mwf_check_lod(const mwf_contents *contents, uint32_t lod, mwf_fault *fault) {
    const mwf_span *asset = contents->spans[0];
    const mwf_span *spans = contents->spans[lod];
    const mwf_info *info = asset[MWF_INFO].records;
    const mwf_lod *record = (const mwf_lod *)asset[MWF_LODS].records + lod;
    return check_record(asset, lod, fault) && check_blocks(info, record, spans, fault) &&
           check_attributes(info, spans, asset, fault) && check_indices(record, spans, fault) &&
           check_parts(asset, record, spans, fault) && check_shapes(asset, spans, fault);
}
