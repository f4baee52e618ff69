#include "tools/export/materials.h"

#include "tools/export/maps.h"

/* OpenGL's numbers. */
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    LINEAR_MIPMAP_LINEAR = 9987,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648
};

struct material_table {
    exporter *work;
    image_table *images;
    uint32_t *indices; /* in the file, plus one */
};

material_table *material_table_create(exporter *work) {
    material_table *materials = ARENA_NEW(work->memory, material_table, 1);
    *materials = (material_table){work, image_table_create(work),
                                  ARENA_NEW(work->memory, uint32_t, work->info->material_count)};
    return materials;
}

/* Takes the newest item of a list back if an earlier one equals it. Gives the index to use. */
static size_t merge_newest(glb_file *file, const char *key) {
    json_t *list = glb_list(file, file->root, key);
    size_t newest = json_array_size(list) - 1;
    for (size_t i = 0; i < newest; i++)
        if (json_equal(json_array_get(list, i), json_array_get(list, newest))) {
            json_array_remove(list, newest);
            return i;
        }
    return newest;
}

static size_t add_texture(glb_file *file, image_entry image, const mw_map_use *use) {
    json_t *sampler = glb_add(file, file->root, "samplers", NULL);
    glb_put_index(file, sampler, "magFilter", use->flags & MW_MAP_USE_NEAREST ? NEAREST : LINEAR);
    glb_put_index(file, sampler, "minFilter", LINEAR_MIPMAP_LINEAR);
    for (int axis = 0; axis < 2; axis++)
        glb_put_index(file, sampler, axis ? "wrapT" : "wrapS",
                      use->wraps[axis] == MW_MAP_WRAP_CLAMP    ? CLAMP_TO_EDGE
                      : use->wraps[axis] == MW_MAP_WRAP_MIRROR ? MIRRORED_REPEAT
                                                               : REPEAT);
    json_t *texture = glb_add(file, file->root, "textures", NULL);
    glb_put_index(file, texture, "sampler", merge_newest(file, "samplers"));
    glb_put_index(file,
                  image.extension ? glb_extension(file, texture, image.extension, true) : texture,
                  "source", image.index);
    return merge_newest(file, "textures");
}

/* glTF scales, turns, then moves, with v running down. */
static void put_transform(const map_source *from, const float rows[2][3], json_t *info) {
    glb_file *file = &from->work->file;
    double sign = from->work->space.flips_v ? -1 : 1;
    double along_u[2] = {rows[0][0], sign * rows[1][0]};
    double along_v[2] = {sign * rows[0][1], rows[1][1]};
    double offset[2] = {rows[0][2], rows[1][2]};
    if (from->work->space.flips_v) {
        offset[0] += rows[0][1];
        offset[1] = 1 - offset[1] - rows[1][1];
    }
    if (along_u[0] == 1 && along_u[1] == 0 && along_v[0] == 0 && along_v[1] == 1 &&
        offset[0] == 0 && offset[1] == 0)
        return;
    double length = hypot(along_u[0], along_u[1]);
    double angle = length > 0 ? atan2(-along_u[1], along_u[0]) : atan2(along_v[0], along_v[1]);
    double scale[2] = {length, along_v[0] * sin(angle) + along_v[1] * cos(angle)};
    if (fabs(along_v[0] * cos(angle) - along_v[1] * sin(angle)) > 1e-4 * fabs(scale[1]))
        report_warn(from->work->log,
                    "glTF cannot shear a map, so one of the material \"%s\" will lie differently; "
                    "place its maps alike",
                    from->material->name);
    json_t *json = glb_extension(file, info, "KHR_texture_transform", false);
    glb_put_numbers(file, json, "offset", offset, 2);
    glb_put_number(file, json, "rotation", angle);
    glb_put_numbers(file, json, "scale", scale, 2);
}

/* Gives the map's object, or NULL if it has no image. */
static json_t *put_map(const map_source *from, json_t *owner, const char *key, packed_map map) {
    glb_file *file = &from->work->file;
    if (map.image.index == MW_NONE)
        return NULL;
    const mw_map_use *use = &from->material->uses[map.placed_as];
    json_t *info = glb_object(file, owner, key);
    glb_put_index(file, info, "index", add_texture(file, map.image, use));
    if (use->uv_set)
        glb_put_index(file, info, "texCoord", use->uv_set);
    put_transform(from, use->transform, info);
    return info;
}

static double share(const map_source *from, double factor) {
    if ((factor < 0 || factor > 1.001) && !report_find(from->work->log, REPORT_WARNING, "0 to 1"))
        report_warn(from->work->log,
                    "glTF's factors run from 0 to 1, so those of materials such as \"%s\" are "
                    "clamped",
                    from->material->name);
    return fmin(fmax(factor, 0), 1);
}

static void put_surface(const map_source *from, json_t *json) {
    glb_file *file = &from->work->file;
    const mw_material_info *material = from->material;
    json_t *surface = glb_object(file, json, "pbrMetallicRoughness");
    double color[4];
    for (int i = 0; i < 4; i++)
        color[i] = share(from, material->base_color[i]);
    glb_put_numbers(file, surface, "baseColorFactor", color, 4);
    put_map(from, surface, "baseColorTexture", maps_base_color(from));
    packed_map finish = maps_metal_roughness(from);
    put_map(from, surface, "metallicRoughnessTexture", finish);
    /* Without its map, the whole surface would be metal. */
    bool lost_metal = material->textures[MW_MAP_METALNESS] != MW_NONE && !finish.holds_metalness;
    glb_put_number(file, surface, "metallicFactor",
                   lost_metal ? 0 : share(from, material->metalness));
    glb_put_number(file, surface, "roughnessFactor",
                   finish.holds_factor ? 1 : share(from, material->roughness));
}

static void put_emission(const map_source *from, json_t *json) {
    glb_file *file = &from->work->file;
    vec3d color = vec3d_from_floats(from->material->emissive);
    /* Without its map, the whole surface would glow. */
    if (!put_map(from, json, "emissiveTexture", maps_plain(from, MW_MAP_EMISSIVE)) &&
        from->material->textures[MW_MAP_EMISSIVE] != MW_NONE)
        return;
    double strength = fmax(1, fmax(color.x, fmax(color.y, color.z)));
    for (int i = 0; i < 3; i++)
        color.at[i] = share(from, color.at[i] / strength);
    if (vec3d_length(color) > 0)
        glb_put_numbers(file, json, "emissiveFactor", color.at, 3);
    if (strength > 1 && !(from->material->shading & MW_SHADING_UNLIT))
        glb_put_number(file, glb_extension(file, json, "KHR_materials_emissive_strength", false),
                       "emissiveStrength", strength);
}

static void put_lighting(const map_source *from, json_t *json) {
    glb_file *file = &from->work->file;
    const mw_material_info *material = from->material;
    packed_map bumps = maps_normal(from);
    json_t *normal = put_map(from, json, "normalTexture", bumps);
    if (normal && !bumps.holds_factor)
        glb_put_number(file, normal, "scale", material->normal_scale);
    json_t *occlusion = put_map(from, json, "occlusionTexture", maps_plain(from, MW_MAP_OCCLUSION));
    if (occlusion)
        glb_put_number(file, occlusion, "strength", share(from, material->occlusion_strength));
    put_emission(from, json);
    if (material->shading & MW_SHADING_UNLIT) {
        glb_extension(file, json, "KHR_materials_unlit", false);
        return;
    }
    packed_map specular = maps_plain(from, MW_MAP_SPECULAR);
    if (specular.image.index != MW_NONE)
        put_map(from, glb_extension(file, json, "KHR_materials_specular", false),
                "specularColorTexture", specular);
}

/* glTF forbids a map on a mesh without UVs. */
static void drop_maps(const exporter *work, mw_material_info *material) {
    bool had_maps = false;
    for (uint32_t map = 0; map < MW_MAP_COUNT; map++) {
        had_maps |= material->textures[map] != MW_NONE;
        material->textures[map] = MW_NONE;
    }
    if (had_maps)
        report_warn(work->log, "no mesh has UVs, so the maps of the material \"%s\" are left out",
                    material->name);
}

uint32_t material_table_add(material_table *materials, uint32_t material) {
    exporter *work = materials->work;
    glb_file *file = &work->file;
    if (materials->indices[material])
        return materials->indices[material] - 1;
    mw_material_info info = *mw_asset_get_material(work->asset, material);
    if (!work->info->uv_set_count)
        drop_maps(work, &info);
    map_source from = {work, materials->images, &info};
    uint32_t index;
    json_t *json = glb_add(file, file->root, "materials", &index);
    materials->indices[material] = index + 1;
    glb_put_text(file, json, "name", info.name);
    put_surface(&from, json);
    put_lighting(&from, json);
    if (info.alpha_mode != MW_ALPHA_OPAQUE)
        glb_put_text(file, json, "alphaMode", info.alpha_mode == MW_ALPHA_MASK ? "MASK" : "BLEND");
    if (info.alpha_mode == MW_ALPHA_MASK)
        glb_put_number(file, json, "alphaCutoff", fmaxf(info.alpha_cutoff, 0));
    if (info.flags & MW_MATERIAL_DOUBLE_SIDED)
        glb_put(file, json, "doubleSided", json_true());
    return index;
}
