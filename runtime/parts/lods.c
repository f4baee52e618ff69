/* One of the outfit's LODs: each source's, end to end, with its indices moved along. The arrays are
 * the outfit's own, so this writes through pointers that are const to everything else. */
#include "runtime/base/error.h"
#include "runtime/parts/plan.h"

#include <inttypes.h>
#include <math.h>

/* What some sources have in one LOD, which is also where the next one's goes. */
typedef struct lod_totals {
    uint64_t blocks, block_bindings, indices, meshes, submeshes, shapes, deltas;
    bool has_shape_tangents;
    bool has_fine_colors[MWF_MAX_COLOR_SETS];
} lod_totals;

static void add_up(lod_totals *totals, const mw_outfit_source *source, const mw_lod *lod) {
    totals->blocks += lod->block_count;
    totals->block_bindings += lod->block_starts[lod->block_count];
    totals->indices += lod->info.index_count;
    totals->meshes += source->asset->info.mesh_count;
    totals->submeshes += lod->info.submesh_count;
    totals->shapes += lod->shape_count;
    totals->deltas += mw_lod_count_deltas(lod);
    totals->has_shape_tangents |= lod->shape_tangents != NULL;
    for (uint32_t set = 0; set < MWF_MAX_COLOR_SETS; set++)
        totals->has_fine_colors[set] |= lod->fine_colors[set] != NULL;
}

static lod_totals measure(const mw_outfit_plan *plan, uint32_t index) {
    lod_totals totals = {0};
    for (uint32_t i = 0; i < plan->source_count; i++)
        add_up(&totals, &plan->sources[i], mw_source_get_lod(&plan->sources[i], index));
    return totals;
}

mw_status mw_outfit_check_lods(const mw_outfit_plan *plan) {
    for (uint32_t i = 0; i < plan->draft.info.lod_count; i++) {
        lod_totals all = measure(plan, i);
        if (all.blocks > MWF_MAX_BLOCKS || (all.block_bindings | all.indices | all.submeshes |
                                            all.shapes | all.deltas) > UINT32_MAX)
            return mw_fail(plan->error, MW_ERROR_LIMIT,
                           "LOD %" PRIu32 ", with %" PRIu64
                           " vertices, is too large for one asset; attach fewer parts",
                           i, all.blocks * MWF_LANES);
    }
    return MW_OK;
}

static void carve_attributes(const mw_asset_info *info, const lod_totals *all, carver *memory,
                             mw_lod *lod) {
    uint64_t count = all->blocks * MWF_LANES;
    lod->vertices = carve_aligned(memory, all->blocks, sizeof *lod->vertices);
    if (info->flags & MW_ASSET_HAS_TANGENTS)
        lod->tangents = carve_aligned(memory, count, sizeof *lod->tangents);
    if (info->flags & MW_ASSET_HAS_DUAL_QUATERNIONS)
        lod->dual_shares = carve_aligned(memory, count, sizeof *lod->dual_shares);
    for (uint32_t set = 0; set < info->uv_set_count; set++)
        lod->uvs[set] = carve_aligned(memory, count, sizeof(float[2]));
    for (uint32_t set = 0; set < info->color_set_count; set++) {
        lod->colors[set] = carve(memory, count, 4);
        lod->fine_colors[set] = all->has_fine_colors[set] ? carve(memory, count, 4) : NULL;
    }
}

static bool has_wide_weights(const mwf_info *info) {
    return info->flags & MWF_INFO_WIDE_WEIGHTS;
}

void mw_outfit_carve_lod(const mw_outfit_plan *plan, uint32_t index, carver *memory, mw_lod *lod) {
    lod_totals all = measure(plan, index);
    uint32_t vertex_count = (uint32_t)all.blocks * MWF_LANES;
    *lod = (mw_lod){.info = {.index_count = (uint32_t)all.indices,
                             /* Index 65,535 would restart the primitive. */
                             .index_size_bytes = vertex_count <= UINT16_MAX ? 2 : 4,
                             .vertex_count = vertex_count,
                             .submesh_count = (uint32_t)all.submeshes},
                    .block_count = (uint32_t)all.blocks,
                    .shape_count = (uint32_t)all.shapes};
    lod->info.indices = carve_aligned(memory, all.indices, lod->info.index_size_bytes);
    lod->meshes = carve(memory, all.meshes, sizeof *lod->meshes);
    lod->submeshes = carve(memory, all.submeshes, sizeof *lod->submeshes);
    lod->block_starts = carve(memory, all.blocks + 1, sizeof *lod->block_starts);
    lod->block_bindings = carve(memory, all.block_bindings, sizeof *lod->block_bindings);
    lod->weights =
        carve_aligned(memory, (all.block_bindings - all.blocks) * MWF_LANES,
                      has_wide_weights(&plan->file_info) ? sizeof(float) : sizeof(uint16_t));
    lod->shapes = carve(memory, all.shapes, sizeof *lod->shapes);
    lod->shape_blocks = carve(memory, all.deltas, sizeof *lod->shape_blocks);
    lod->shape_deltas = carve_aligned(memory, all.deltas, sizeof *lod->shape_deltas);
    if (all.has_shape_tangents)
        lod->shape_tangents = carve_aligned(memory, all.deltas * MWF_LANES, sizeof(uint32_t));
    carve_attributes(&plan->draft.info, &all, memory, lod);
}

static void write_draw_calls(const mw_outfit_source *source, const mw_lod *from, mw_lod *to,
                             const lod_totals *at) {
    uint32_t first_vertex = (uint32_t)at->blocks * MWF_LANES;
    for (uint32_t i = 0; i < from->info.index_count; i++) {
        uint32_t vertex = first_vertex + (from->info.index_size_bytes == 2
                                              ? ((const uint16_t *)from->info.indices)[i]
                                              : ((const uint32_t *)from->info.indices)[i]);
        if (to->info.index_size_bytes == 2)
            ((uint16_t *)to->info.indices)[at->indices + i] = (uint16_t)vertex;
        else
            ((uint32_t *)to->info.indices)[at->indices + i] = vertex;
    }
    for (uint32_t i = 0; i < source->asset->info.mesh_count; i++) {
        mw_mesh_info *mesh = &to->meshes[at->meshes + i];
        *mesh = from->meshes[i];
        mesh->first_vertex += first_vertex;
        mesh->first_submesh += (uint32_t)at->submeshes;
    }
    for (uint32_t i = 0; i < from->info.submesh_count; i++) {
        mw_submesh_info *submesh = &to->submeshes[at->submeshes + i];
        *submesh = from->submeshes[i];
        submesh->first_index += (uint32_t)at->indices;
        submesh->material += submesh->material == MW_NONE ? 0 : source->first_material;
        submesh->mesh += (uint32_t)at->meshes;
    }
}

static void write_influences(const mw_outfit_plan *plan, const mw_outfit_source *source,
                             const mw_lod *from, mw_lod *to, const lod_totals *at) {
    for (uint32_t i = 0; i <= from->block_count; i++)
        ((uint32_t *)to->block_starts)[at->blocks + i] =
            (uint32_t)at->block_bindings + from->block_starts[i];
    uint32_t count = from->block_starts[from->block_count];
    for (uint32_t i = 0; i < count; i++)
        ((uint16_t *)to->block_bindings)[at->block_bindings + i] =
            (uint16_t)plan->bindings[source->bindings[from->block_bindings[i]]].entry;
    size_t first = (size_t)(at->block_bindings - at->blocks) * MWF_LANES;
    size_t weight_count = (size_t)(count - from->block_count) * MWF_LANES;
    bool is_wide = has_wide_weights(source->asset->file_info);
    if (is_wide == has_wide_weights(&plan->file_info)) {
        size_t weight_bytes = is_wide ? sizeof(float) : sizeof(uint16_t);
        memcpy((char *)to->weights + first * weight_bytes, from->weights,
               weight_count * weight_bytes);
        return;
    }
    for (size_t i = 0; i < weight_count; i++)
        ((float *)to->weights)[first + i] =
            (float)((const uint16_t *)from->weights)[i] / MWF_WEIGHT_ONE;
}

static void write_shapes(const mw_outfit_plan *plan, const mw_outfit_source *source,
                         const mw_lod *from, mw_lod *to, const lod_totals *at) {
    for (uint32_t i = 0; i < from->shape_count; i++) {
        mwf_shape *shape = (mwf_shape *)&to->shapes[at->shapes + i];
        *shape = from->shapes[i];
        shape->morph = source->morphs[shape->morph];
        shape->first_entry += (uint32_t)at->deltas;
        shape->longest_delta = shape->longest_delta * source->scale + plan->file_info.grid_step;
    }
    for (uint32_t i = 0; i < mw_lod_count_deltas(from); i++)
        ((uint32_t *)to->shape_blocks)[at->deltas + i] =
            (uint32_t)at->blocks + from->shape_blocks[i];
    mw_outfit_write_deltas(plan, source, from, to, (uint32_t)at->deltas);
}

/* New joints come after the body's, so a LOD that needs one poses all of the body's too. */
static void count_needs(const mw_outfit_plan *plan, uint32_t index, mw_lod_info *info) {
    info->joint_count = index ? mw_source_get_lod(plan->sources, index)->info.joint_count
                              : plan->draft.info.joint_count;
    for (uint32_t i = info->joint_count; i < plan->draft.info.joint_count; i++)
        if (plan->draft.joints[i].is_socket)
            info->joint_count = i + 1;
    for (uint32_t i = 0; i < plan->draft.info.palette_count; i++) {
        const mw_outfit_binding *binding = &plan->bindings[i];
        info->palette_count += binding->lod_count > index;
        if (binding->lod_count > index && binding->record.joint >= info->joint_count)
            info->joint_count = binding->record.joint + 1;
    }
}

void mw_outfit_write_lod(const mw_outfit_plan *plan, uint32_t index, mw_lod *lod) {
    lod_totals at = {0};
    for (uint32_t i = 0; i < plan->source_count; i++) {
        const mw_outfit_source *source = &plan->sources[i];
        const mw_lod *from = mw_source_get_lod(source, index);
        write_draw_calls(source, from, lod, &at);
        write_influences(plan, source, from, lod, &at);
        write_shapes(plan, source, from, lod, &at);
        mw_outfit_write_vertices(plan, source, from, lod, (uint32_t)at.blocks);
        lod->info.error_meters = fmaxf(lod->info.error_meters, from->info.error_meters);
        add_up(&at, source, from);
    }
    count_needs(plan, index, &lod->info);
}
