/* The materials in `marrow info`, as text and as JSON. */
#include "tools/cli/commands/info.h"

static const char *const alpha_names[] = {"opaque", "mask", "blend"};
static const char *const wrap_names[] = {"repeat", "clamp", "mirror"};
static const char *const map_names[MW_MAP_COUNT] = {"base_color", "normal",    "specular",
                                                    "roughness",  "metalness", "occlusion",
                                                    "emissive",   "opacity"};
static const struct {
    uint32_t flag;
    const char *key;
    const char *words;
} use_flags[] = {{MW_MAP_USE_GLOSSINESS, "glossiness", "glossiness"},
                 {MW_MAP_USE_HEIGHT, "height", "height"},
                 {MW_MAP_USE_ALPHA, "in_alpha", "in alpha"},
                 {MW_MAP_USE_NEAREST, "nearest", "nearest"}};

/* Says only what is unusual. */
static void print_use(const mw_map_use *use) {
    if (use->uv_set)
        printf(", UV set %u", use->uv_set);
    if (use->wraps[0] != MW_MAP_WRAP_REPEAT || use->wraps[1] != MW_MAP_WRAP_REPEAT)
        printf(", %s u, %s v", wrap_names[use->wraps[0]], wrap_names[use->wraps[1]]);
    for (size_t i = 0; i < COUNT_OF(use_flags); i++)
        if (use->flags & use_flags[i].flag)
            printf(", %s", use_flags[i].words);
    const float *u = use->transform[0];
    const float *v = use->transform[1];
    if (u[0] != 1 || u[1] != 0 || u[2] != 0 || v[0] != 0 || v[1] != 1 || v[2] != 0)
        printf(", transform [%g %g %g; %g %g %g]", u[0], u[1], u[2], v[0], v[1], v[2]);
}

static void print_factors(const mw_material_info *material) {
    const float *color = material->base_color;
    const float *glow = material->emissive;
    printf("    colour %.3g %.3g %.3g %.3g, metalness %.3g, roughness %.3g", color[0], color[1],
           color[2], color[3], material->metalness, material->roughness);
    if (glow[0] != 0 || glow[1] != 0 || glow[2] != 0)
        printf(", emissive %.3g %.3g %.3g", glow[0], glow[1], glow[2]);
    if (material->normal_scale != 1)
        printf(", normal scale %.3g", material->normal_scale);
    if (material->occlusion_strength != 1)
        printf(", occlusion strength %.3g", material->occlusion_strength);
    putchar('\n');
}

void info_print_materials(const mw_asset *asset, arena *memory) {
    const mw_material_info *material;
    for (uint32_t i = 0; (material = mw_asset_get_material(asset, i)); i++) {
        printf("%s  %s (%s", i ? "" : "\nMaterials\n", cli_printable(memory, material->name),
               alpha_names[material->alpha_mode]);
        if (material->alpha_mode == MW_ALPHA_MASK)
            printf(" at %g", material->alpha_cutoff);
        printf("%s%s%s)\n", material->flags & MW_MATERIAL_DOUBLE_SIDED ? ", double-sided" : "",
               material->shading & MW_SHADING_UNLIT ? ", unlit" : "",
               material->shading & MW_SHADING_VERTEX_COLOR ? ", vertex colours" : "");
        print_factors(material);
        for (size_t map = 0; map < MW_MAP_COUNT; map++) {
            const mw_texture_info *texture = mw_asset_get_texture(asset, material->textures[map]);
            if (!texture)
                continue;
            printf("    %-12s%s%s", map_names[map], cli_printable(memory, texture->path),
                   texture->image ? " (embedded)" : "");
            print_use(&material->uses[map]);
            putchar('\n');
        }
    }
}

static json_t *floats_json(const float *values, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, cli_json_number(values[i]));
    return list;
}

static json_t *map_json(const mw_texture_info *texture, const mw_map_use *use) {
    json_t *entry =
        json_pack("{so sI si s[ss] s[oo]}", "path", cli_json_text(texture->path), "embedded_bytes",
                  (json_int_t)texture->image_bytes, "uv_set", (int)use->uv_set, "wrap",
                  wrap_names[use->wraps[0]], wrap_names[use->wraps[1]], "transform",
                  floats_json(use->transform[0], 3), floats_json(use->transform[1], 3));
    for (size_t i = 0; i < COUNT_OF(use_flags); i++)
        json_object_set_new(entry, use_flags[i].key, json_boolean(use->flags & use_flags[i].flag));
    return entry;
}

static json_t *material_json(const mw_asset *asset, const mw_material_info *material) {
    json_t *textures = json_object();
    for (size_t map = 0; map < MW_MAP_COUNT; map++) {
        const mw_texture_info *texture = mw_asset_get_texture(asset, material->textures[map]);
        if (texture)
            json_object_set_new(textures, map_names[map], map_json(texture, &material->uses[map]));
    }
    const struct {
        const char *key;
        json_t *value;
    } members[] = {{"name", cli_json_text(material->name)},
                   {"base_color", floats_json(material->base_color, 4)},
                   {"alpha_mode", json_string(alpha_names[material->alpha_mode])},
                   {"alpha_cutoff", cli_json_number(material->alpha_cutoff)},
                   {"double_sided", json_boolean(material->flags & MW_MATERIAL_DOUBLE_SIDED)},
                   {"metalness", cli_json_number(material->metalness)},
                   {"roughness", cli_json_number(material->roughness)},
                   {"emissive", floats_json(material->emissive, 3)},
                   {"normal_scale", cli_json_number(material->normal_scale)},
                   {"occlusion_strength", cli_json_number(material->occlusion_strength)},
                   {"unlit", json_boolean(material->shading & MW_SHADING_UNLIT)},
                   {"vertex_color", json_boolean(material->shading & MW_SHADING_VERTEX_COLOR)},
                   {"vertex_alpha", json_boolean(material->shading & MW_SHADING_VERTEX_ALPHA)},
                   {"textures", textures}};
    json_t *item = json_object();
    for (size_t i = 0; i < COUNT_OF(members); i++)
        json_object_set_new(item, members[i].key, members[i].value);
    return item;
}

json_t *info_materials_json(const mw_asset *asset) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < mw_asset_get_info(asset)->material_count; i++)
        json_array_append_new(list, material_json(asset, mw_asset_get_material(asset, i)));
    return list;
}
