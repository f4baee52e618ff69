/* The sections that the LODs share: the palette, the meshes' names and the materials. */
#include "tools/bake/mesh/model.h"

#include <ctype.h>
#include <string.h>

_Static_assert(SCENE_MAP_COUNT == MWF_MAP_COUNT && SCENE_MAX_UV_SETS == MWF_MAX_UV_SETS &&
                   SCENE_MAX_COLOR_SETS == MWF_MAX_COLOR_SETS,
               "the file holds whatever a scene can");

/* For each binding, how many LODs from the first need it. */
static uint32_t *count_lods(const model *baked) {
    uint32_t *lod_counts = ARENA_NEW(baked->memory, uint32_t, baked->binding_count);
    for (uint32_t lod = 0; lod < baked->lod_count; lod++)
        for (uint32_t i = 0; i < baked->source->mesh_count; i++) {
            const model_mesh *mesh = &baked->meshes[i];
            for (uint32_t k = 0; k < mesh->triangles[lod].count * 3; k++) {
                const model_point *point =
                    &mesh->points[mesh->vertices[mesh->triangles[lod].indices[k]].point];
                for (uint32_t n = 0; n < point->influence_count; n++)
                    lod_counts[baked->lods[lod].binding_map[point->influences[n].binding]] =
                        lod + 1;
            }
        }
    return lod_counts;
}

/* Bindings that more LODs need come first, so that each LOD computes only a prefix. */
static uint32_t order_palette(model *baked, const uint32_t *lod_counts, mwf_lod *lods) {
    uint32_t count = 0;
    baked->palette_indices = ARENA_NEW(baked->memory, uint32_t, baked->binding_count);
    memset(baked->palette_indices, 0xFF, baked->binding_count * sizeof(uint32_t));
    for (uint32_t lod = baked->lod_count; lod-- > 0;) {
        for (uint32_t i = 0; i < baked->binding_count; i++)
            if (lod_counts[i] == lod + 1)
                baked->palette_indices[i] = count++;
        lods[lod].binding_count = count;
        lods[lod].error_meters =
            (float)(baked->lods[lod].error * scene_meters_per_unit(baked->source));
    }
    return count;
}

static void write_palette(const model *baked, const rig *skeleton, const box *boxes, uint32_t count,
                          sections *file) {
    mwf_binding *records = sections_append(file, 0, MWF_BINDINGS, NULL, count);
    for (uint32_t i = 0; i < baked->binding_count; i++) {
        uint32_t index = baked->palette_indices[i];
        if (index == SCENE_NONE)
            continue;
        mwf_binding *record = &records[index];
        record->joint = skeleton->node_joints[baked->bindings[i].node];
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 4; column++)
                record->inverse_bind[row][column] =
                    (float)baked->bindings[i].inverse_bind.rows[row][column];
            record->center[row] = (float)box_center(&boxes[index]).at[row];
            record->extent[row] =
                (float)((boxes[index].max.at[row] - boxes[index].min.at[row]) / 2);
        }
    }
}

/* An absolute path names the artist's disk, so only the file's own name is of use to an engine. */
static const char *portable_path(const char *path, arena *memory) {
    char *copy = arena_text(memory, path, strlen(path));
    for (char *letter = copy; *letter; letter++)
        if (*letter == '\\')
            *letter = '/';
    bool has_drive = isalpha((unsigned char)copy[0]) && copy[1] == ':';
    if (copy[0] != '/' && !has_drive && !strstr(copy, "://"))
        return copy;
    const char *slash = strrchr(copy, '/');
    return slash ? slash + 1 : copy + 2;
}

static void write_materials(const scene *source, sections *file) {
    static const uint16_t alpha_modes[] = {[SCENE_ALPHA_OPAQUE] = MWF_ALPHA_OPAQUE,
                                           [SCENE_ALPHA_MASK] = MWF_ALPHA_MASK,
                                           [SCENE_ALPHA_BLEND] = MWF_ALPHA_BLEND};
    for (uint32_t i = 0; i < source->material_count; i++) {
        const scene_material *material = &source->materials[i];
        mwf_material record = {.name = sections_add_string(file, material->name),
                               .alpha_mode = alpha_modes[material->alpha_mode],
                               .flags = material->is_double_sided ? MWF_MATERIAL_DOUBLE_SIDED : 0,
                               .alpha_cutoff = material->alpha_mode == SCENE_ALPHA_MASK
                                                   ? (float)material->alpha_cutoff
                                                   : 0};
        for (int k = 0; k < 4; k++)
            record.base_color[k] = (float)material->base_color[k];
        memcpy(record.textures, material->textures, sizeof record.textures);
        sections_append(file, 0, MWF_MATERIALS, &record, 1);
    }
    for (uint32_t i = 0; i < source->texture_count; i++) {
        const scene_texture *texture = &source->textures[i];
        mwf_texture record = {sections_add_string(file, portable_path(texture->path, file->memory)),
                              sections_count(file, 0, MWF_IMAGES),
                              texture->bytes ? (uint32_t)texture->size_bytes : 0};
        sections_append(file, 0, MWF_IMAGES, texture->bytes, record.image_bytes);
        sections_append(file, 0, MWF_TEXTURES, &record, 1);
    }
}

bool model_write(model *baked, rig *skeleton, sections *file, report *log) {
    const scene *source = baked->source;
    uint32_t *lod_counts = count_lods(baked);
    uint32_t *node_lod_counts = ARENA_NEW(baked->memory, uint32_t, source->node_count);
    for (uint32_t i = 0; i < baked->binding_count; i++)
        if (lod_counts[i] > node_lod_counts[baked->bindings[i].node])
            node_lod_counts[baked->bindings[i].node] = lod_counts[i];
    if (!rig_build(source, node_lod_counts, skeleton, baked->memory, log))
        return false;
    rig_write(skeleton, file);

    mwf_lod *lods = sections_append(file, 0, MWF_LODS, NULL, baked->lod_count);
    uint32_t palette_count = order_palette(baked, lod_counts, lods);
    if (palette_count > MWF_MAX_BINDINGS)
        return report_fail(log,
                           "it binds its joints in %u ways, and a file holds %u; merge its meshes",
                           palette_count, MWF_MAX_BINDINGS);
    box *boxes = ARENA_NEW(baked->memory, box, palette_count);
    for (uint32_t i = 0; i < palette_count; i++)
        boxes[i] = BOX_EMPTY;
    for (uint32_t lod = 0; lod < baked->lod_count; lod++) {
        for (uint32_t i = 0; i < skeleton->joint_count; i++)
            lods[lod].joint_count += skeleton->joints[i].lod_count > lod;
        if (!model_write_lod(baked, lod, skeleton, boxes, file, log))
            return false;
    }
    write_palette(baked, skeleton, boxes, palette_count, file);
    for (uint32_t lod = 0; lod < baked->lod_count; lod++)
        write_morph_radii(baked, lod, file);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        sections_append(file, 0, MWF_MESHES,
                        &(mwf_named){sections_add_string(file, source->meshes[i].name)}, 1);
    write_materials(source, file);
    return true;
}
