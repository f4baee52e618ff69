/* Materials and textures. What a reader would take for granted is left out. */
#include "format/materials.h"
#include "tools/bake/write/model_steps.h"

#include <ctype.h>
#include <string.h>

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

static void write_textures(const scene *source, sections *file) {
    for (uint32_t i = 0; i < source->texture_count; i++) {
        const scene_texture *texture = &source->textures[i];
        mwf_texture record = {sections_add_string(file, portable_path(texture->path, file->memory)),
                              sections_count(file, 0, MWF_IMAGES),
                              texture->bytes ? (uint32_t)texture->size_bytes : 0};
        sections_append(file, 0, MWF_IMAGES, texture->bytes, record.image_bytes);
        sections_append(file, 0, MWF_TEXTURES, &record, 1);
    }
}

static mwf_material pack_material(const scene_material *material, sections *file) {
    static const uint16_t alpha_modes[] = {[SCENE_ALPHA_OPAQUE] = MWF_ALPHA_OPAQUE,
                                           [SCENE_ALPHA_MASK] = MWF_ALPHA_MASK,
                                           [SCENE_ALPHA_BLEND] = MWF_ALPHA_BLEND};
    mwf_material record = {.name = sections_add_string(file, material->name),
                           .alpha_mode = alpha_modes[material->alpha_mode],
                           .flags = material->is_double_sided ? MWF_MATERIAL_DOUBLE_SIDED : 0};
    if (material->alpha_mode == SCENE_ALPHA_MASK)
        record.alpha_cutoff = (float)material->alpha_cutoff;
    for (int k = 0; k < 4; k++)
        record.base_color[k] = (float)material->base_color[k];
    memcpy(record.textures, material->textures, sizeof record.textures);
    return record;
}

static mwf_shading pack_shading(const scene_material *material, const mwf_info *info) {
    mwf_shading shading = {.metalness = (float)material->metalness,
                           .roughness = (float)material->roughness,
                           .normal_scale = (float)material->normal_scale,
                           .occlusion_strength = (float)material->occlusion_strength,
                           .flags = material->is_unlit ? MWF_SHADING_UNLIT : 0};
    for (int k = 0; k < 3; k++)
        shading.emissive[k] = (float)material->emissive[k];
    if (info->color_set_count && material->vertex_colors != SCENE_VERTEX_COLORS_UNUSED)
        shading.flags |= MWF_SHADING_VERTEX_COLOR;
    if (info->color_set_count && material->vertex_colors == SCENE_VERTEX_COLORS_RGBA)
        shading.flags |= MWF_SHADING_VERTEX_ALPHA;
    return shading;
}

static bool is_same_shading(const mwf_shading *a, const mwf_shading *b) {
    for (int k = 0; k < 3; k++)
        if (a->emissive[k] != b->emissive[k])
            return false;
    return a->metalness == b->metalness && a->roughness == b->roughness &&
           a->normal_scale == b->normal_scale && a->occlusion_strength == b->occlusion_strength &&
           a->flags == b->flags;
}

static void write_map_use(const scene_map_use *use, uint32_t material, uint8_t map,
                          sections *file) {
    static const uint8_t wraps[] = {[SCENE_WRAP_REPEAT] = MWF_WRAP_REPEAT,
                                    [SCENE_WRAP_CLAMP] = MWF_WRAP_CLAMP,
                                    [SCENE_WRAP_MIRROR] = MWF_WRAP_MIRROR};
    mwf_map_use record = {material, map, .wraps = {wraps[use->wraps[0]], wraps[use->wraps[1]]}};
    /* A material that no baked mesh with UVs has may name any set. */
    if (use->uv_set < sections_info(file)->uv_set_count)
        record.uv_set = (uint8_t)use->uv_set;
    record.flags |= use->is_glossiness ? MWF_USE_GLOSSINESS : 0;
    record.flags |= use->is_height ? MWF_USE_HEIGHT : 0;
    record.flags |= use->is_in_alpha ? MWF_USE_ALPHA : 0;
    record.flags |= use->is_nearest ? MWF_USE_NEAREST : 0;
    bool is_needed = record.uv_set || record.wraps[0] || record.wraps[1] || record.flags;
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 3; column++) {
            record.transform[row][column] = (float)use->transform[row][column] + 0.0F;
            is_needed |= record.transform[row][column] != (row == column ? 1.0F : 0.0F);
        }
    sections_append(file, 0, MWF_MAP_USES, &record, is_needed);
}

void write_materials(const scene *source, sections *file) {
    mwf_shading *shadings = ARENA_NEW(file->memory, mwf_shading, source->material_count);
    bool needs_shading = false;
    for (uint32_t i = 0; i < source->material_count; i++) {
        const scene_material *material = &source->materials[i];
        mwf_material record = pack_material(material, file);
        sections_append(file, 0, MWF_MATERIALS, &record, 1);
        mwf_shading usual = mwf_default_shading(sections_info(file), &record);
        shadings[i] = pack_shading(material, sections_info(file));
        needs_shading |= !is_same_shading(&shadings[i], &usual);
        for (int map = 0; map < SCENE_MAP_COUNT; map++)
            if (material->textures[map] != SCENE_NONE)
                write_map_use(&material->uses[map], i, (uint8_t)map, file);
    }
    if (needs_shading)
        sections_append(file, 0, MWF_SHADING, shadings, source->material_count);
    write_textures(source, file);
}
