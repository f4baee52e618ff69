/* An asset's materials and textures, as dictionaries. Their keys follow mw_material_info. */
#include "asset.h"

static gd_variant describe_map(const mw_asset *asset, uint32_t texture, const mw_map_use *use) {
    /* As Godot's UVs are: with v running down, in and out. */
    bool flips = !(mw_asset_get_info(asset)->flags & MW_ASSET_UV_FROM_TOP);
    const float *u = use->transform[0];
    const float *v = use->transform[1];
    float sign = flips ? -1.0f : 1.0f;
    float placing[3][2] = {{u[0], sign * v[0]},
                           {sign * u[1], v[1]},
                           {flips ? u[2] + u[1] : u[2], flips ? 1 - v[1] - v[2] : v[2]}};
    gd_variant map = gd_empty(GD_TYPE(DICTIONARY));
    gd_put(&map, "texture", gd_int(texture));
    gd_put(&map, "uv_set", gd_int(use->uv_set));
    gd_put(&map, "transform", gd_wrap(GD_TYPE(TRANSFORM2D), placing));
    gd_put(&map, "clamps", gd_bool(use->wraps[0] == MW_MAP_WRAP_CLAMP));
    gd_put(&map, "wraps_oddly",
           gd_bool(use->wraps[0] != use->wraps[1] || use->wraps[0] == MW_MAP_WRAP_MIRROR));
    gd_put(&map, "is_glossiness", gd_bool(use->flags & MW_MAP_USE_GLOSSINESS));
    gd_put(&map, "is_height", gd_bool(use->flags & MW_MAP_USE_HEIGHT));
    gd_put(&map, "is_in_alpha", gd_bool(use->flags & MW_MAP_USE_ALPHA));
    gd_put(&map, "is_nearest", gd_bool(use->flags & MW_MAP_USE_NEAREST));
    return map;
}

static gd_variant describe_material(const mw_asset *asset, const mw_material_info *material) {
    static const char *const map_names[MW_MAP_COUNT] = {"base_color", "normal",    "specular",
                                                        "roughness",  "metalness", "occlusion",
                                                        "emissive",   "opacity"};
    gd_variant maps = gd_empty(GD_TYPE(DICTIONARY));
    for (uint32_t i = 0; i < MW_MAP_COUNT; i++)
        if (material->textures[i] != MW_NONE)
            gd_put(&maps, map_names[i],
                   describe_map(asset, material->textures[i], &material->uses[i]));
    gd_variant result = gd_empty(GD_TYPE(DICTIONARY));
    gd_put(&result, "name", gd_text(material->name));
    gd_put(&result, "maps", maps);
    gd_put(&result, "base_color", gd_wrap(GD_TYPE(COLOR), material->base_color));
    gd_put(&result, "emissive", gd_wrap(GD_TYPE(VECTOR3), material->emissive));
    gd_put(&result, "metalness", gd_float(material->metalness));
    gd_put(&result, "roughness", gd_float(material->roughness));
    gd_put(&result, "normal_scale", gd_float(material->normal_scale));
    gd_put(&result, "occlusion_strength", gd_float(material->occlusion_strength));
    gd_put(&result, "alpha_cutoff", gd_float(material->alpha_cutoff));
    gd_put(&result, "is_masked", gd_bool(material->alpha_mode == MW_ALPHA_MASK));
    gd_put(&result, "is_blended", gd_bool(material->alpha_mode == MW_ALPHA_BLEND));
    gd_put(&result, "is_double_sided", gd_bool(material->flags & MW_MATERIAL_DOUBLE_SIDED));
    gd_put(&result, "is_unlit", gd_bool(material->shading & MW_SHADING_UNLIT));
    gd_put(&result, "uses_vertex_color",
           gd_bool(material->shading & MW_SHADING_VERTEX_COLOR &&
                   mw_asset_get_info(asset)->color_set_count));
    return result;
}

static gd_variant describe_materials(const gd_call *call) {
    gd_variant materials = gd_empty(GD_TYPE(ARRAY));
    for (uint32_t i = 0; i < mw_asset_get_info(call->self)->material_count; i++)
        gd_append(&materials, describe_material(call->self, mw_asset_get_material(call->self, i)));
    return materials;
}

static gd_variant describe_texture(const gd_call *call) {
    const mw_texture_info *texture = mw_asset_get_texture(call->self, gd_index_at(call, 0));
    if (!texture)
        return gd_fail(call, "the asset has no such texture");
    gd_variant result = gd_empty(GD_TYPE(DICTIONARY));
    gd_put(&result, "path", gd_text(texture->path));
    gd_put(&result, "image", gd_bytes(texture->image, texture->image_bytes));
    return result;
}

const gd_method asset_material_methods[] = {
    {"_describe_materials() -> Array", describe_materials},
    {"_describe_texture(texture: int) -> Dictionary", describe_texture},
    {0}};
