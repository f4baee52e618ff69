/* The sections that the LODs share: the palette and the meshes' names. */
#include "tools/bake/write/model_steps.h"

#include <string.h>

_Static_assert(SCENE_MAP_COUNT == MWF_MAP_COUNT && SCENE_MAX_UV_SETS == MWF_MAX_UV_SETS &&
                   SCENE_MAX_COLOR_SETS == MWF_MAX_COLOR_SETS,
               "the file holds whatever a scene can");

static void write_info(const model *baked, mwf_info *info) {
    const vertex_layout *layout = &baked->welded.layout;
    info->flags |= baked->bound.needs_exact_normals ? MWF_INFO_EXACT_NORMALS : 0;
    info->flags |= baked->weights.is_wide ? MWF_INFO_WIDE_WEIGHTS : 0;
    info->grid_step = baked->grid.step;
    memcpy(info->grid_origin, baked->grid.origin, sizeof info->grid_origin);
    info->uv_set_count = layout->uv_set_count;
    info->color_set_count = layout->color_set_count;
    info->float_uv_sets = layout->float_uv_sets;
    _Static_assert(sizeof info->uv_grids == sizeof layout->uv_grids, "they are laid out alike");
    memcpy(info->uv_grids, layout->uv_grids, sizeof info->uv_grids);
}

static void write_lod_record(const model_writer *whole, uint32_t lod) {
    double meters_per_unit = scene_meters_per_unit(whole->baked->source);
    mwf_lod *record = sections_append(whole->file, 0, MWF_LODS, NULL, 1);
    record->binding_count = whole->palette->lod_sizes[lod];
    record->error_meters = (float)(whole->lods->levels[lod].error * meters_per_unit);
    for (uint32_t i = 0; i < whole->skeleton->joint_count; i++)
        record->joint_count += whole->skeleton->joints[i].lod_count > lod;
}

static void write_palette(const model_writer *whole) {
    const model *baked = whole->baked;
    const box *boxes = whole->boxes;
    mwf_binding *records =
        sections_append(whole->file, 0, MWF_BINDINGS, NULL, whole->palette->lod_sizes[0]);
    for (uint32_t i = 0; i < baked->bound.binding_count; i++) {
        uint32_t index = whole->palette->entries[i];
        if (index == SCENE_NONE)
            continue;
        mwf_binding *record = &records[index];
        record->joint = whole->skeleton->node_joints[baked->bound.bindings[i].node];
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 4; column++)
                record->inverse_bind[row][column] =
                    (float)baked->bound.bindings[i].inverse_bind.rows[row][column];
            record->center[row] = (float)box_center(&boxes[index]).at[row];
            record->extent[row] =
                (float)((boxes[index].max.at[row] - boxes[index].min.at[row]) / 2);
        }
    }
}

const point_origin *write_model(const model *baked, const lod_chain *lods,
                                const palette_order *palette, const rig *skeleton, sections *file,
                                report *log) {
    const scene *source = baked->source;
    uint32_t palette_count = palette->lod_sizes[0];
    if (palette_count > MWF_MAX_BINDINGS) {
        report_add(log, REPORT_ERROR,
                   "it binds its joints in %u ways, and a file holds %u; merge its meshes",
                   palette_count, MWF_MAX_BINDINGS);
        return NULL;
    }
    model_writer whole = {.baked = baked,
                          .lods = lods,
                          .palette = palette,
                          .skeleton = skeleton,
                          .file = file,
                          .boxes = ARENA_NEW(file->memory, box, palette_count)};
    for (uint32_t i = 0; i < palette_count; i++)
        whole.boxes[i] = BOX_EMPTY;
    write_info(baked, sections_info(file));
    for (uint32_t lod = 0; lod < lods->count; lod++) {
        write_lod_record(&whole, lod);
        if (!write_lod(&whole, lod, log))
            return NULL;
    }
    write_palette(&whole);
    for (uint32_t lod = 0; lod < lods->count; lod++)
        write_morph_radii(baked, lod, file);
    for (uint32_t i = 0; i < lods->mesh_count; i++) {
        const char *name = source->meshes[lods->levels[0].meshes[i]].name;
        sections_append(file, 0, MWF_MESHES, &(mwf_named){sections_add_string(file, name)}, 1);
    }
    write_materials(source, file);
    return whole.origins;
}
