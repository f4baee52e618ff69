/* Materials: their factors, and which of their textures is which map. */
#include "tools/import/gltf/materials.h"

#include <string.h>

/* What a surface that is not metal reflects, seen head on. */
#define DIELECTRIC_SPECULAR 0.04

static bool read_alpha(gltf_document *document, const json_t *json, scene_material *material) {
    const char *mode = gltf_text(json, "alphaMode");
    const json_t *cutoff = json_object_get(json, "alphaCutoff");
    material->alpha_mode = strcmp(mode, "MASK") == 0    ? SCENE_ALPHA_MASK
                           : strcmp(mode, "BLEND") == 0 ? SCENE_ALPHA_BLEND
                                                        : SCENE_ALPHA_OPAQUE;
    material->alpha_cutoff = cutoff ? json_number_value(cutoff) : SCENE_DEFAULT_ALPHA_CUTOFF;
    if (material->alpha_mode == SCENE_ALPHA_OPAQUE && json_object_get(json, "alphaMode") &&
        strcmp(mode, "OPAQUE") != 0)
        return gltf_refuse(document, "a material's alphaMode is not OPAQUE, MASK or BLEND");
    if (cutoff && !json_is_number(cutoff))
        return gltf_refuse(document, "a material's alphaCutoff is not a number");
    return true;
}

static void read_map(gltf_document *document, const json_t *owner, const char *key,
                     scene_material *material, scene_map map) {
    gltf_convert_map(document, json_object_get(owner, key), material, map);
}

static void read_metal_roughness(gltf_document *document, const json_t *json,
                                 scene_material *material) {
    const json_t *metal = json_object_get(json, "pbrMetallicRoughness");
    gltf_numbers(metal, "baseColorFactor", material->base_color, 4);
    material->metalness = gltf_factor(metal, "metallicFactor", 1);
    material->roughness = gltf_factor(metal, "roughnessFactor", 1);
    read_map(document, metal, "baseColorTexture", material, SCENE_MAP_BASE_COLOR);
    read_map(document, metal, "metallicRoughnessTexture", material, SCENE_MAP_ROUGHNESS);
    read_map(document, metal, "metallicRoughnessTexture", material, SCENE_MAP_METALNESS);
    read_map(document, gltf_extension(json, "KHR_materials_specular"), "specularColorTexture",
             material, SCENE_MAP_SPECULAR);
}

/* A plain colour that only reflects is exactly a metal. Anything else is taken as not metal, and
 * this gives false if that loses its specular colour. */
static bool convert_specular(const double specular[3], scene_material *material) {
    bool has_map = material->textures[SCENE_MAP_SPECULAR] != SCENE_NONE;
    bool is_kept = true;
    bool is_black = true;
    bool is_mirror = true; /* which leaves no light for the diffuse colour */
    for (int i = 0; i < 3; i++) {
        is_kept &= fabs(specular[i] - (has_map ? 1 : DIELECTRIC_SPECULAR)) < 0.02;
        is_black &= material->base_color[i] < 0.02;
        is_mirror &= specular[i] == 1 && material->base_color[i] == 1;
    }
    if (is_kept || has_map || material->textures[SCENE_MAP_BASE_COLOR] != SCENE_NONE ||
        !(is_black || is_mirror))
        return is_kept;
    memcpy(material->base_color, specular, 3 * sizeof *specular);
    material->metalness = 1;
    return true;
}

static void read_specular_glossiness(gltf_document *document, const json_t *gloss, bool is_drawn,
                                     scene_material *material) {
    double specular[3] = {1, 1, 1};
    gltf_numbers(gloss, "specularFactor", specular, 3);
    gltf_numbers(gloss, "diffuseFactor", material->base_color, 4);
    material->roughness = 1 - gltf_factor(gloss, "glossinessFactor", 1);
    read_map(document, gloss, "diffuseTexture", material, SCENE_MAP_BASE_COLOR);
    read_map(document, gloss, "specularGlossinessTexture", material, SCENE_MAP_SPECULAR);
    read_map(document, gloss, "specularGlossinessTexture", material, SCENE_MAP_ROUGHNESS);
    scene_map_use *use = &material->uses[SCENE_MAP_ROUGHNESS];
    use->is_glossiness = use->is_in_alpha = material->textures[SCENE_MAP_ROUGHNESS] != SCENE_NONE;
    if (!convert_specular(specular, material) && is_drawn &&
        !report_find(document->log, REPORT_WARNING, "specularFactor"))
        report_warn(document->log,
                    "the specularFactor of KHR_materials_pbrSpecularGlossiness is not kept, so "
                    "materials such as '%s' may shine differently; export them as metal-roughness",
                    material->name);
}

static bool convert_material(gltf_document *document, const json_t *json, bool is_drawn,
                             scene_material *material) {
    const json_t *gloss = gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    const json_t *glow = gltf_extension(json, "KHR_materials_emissive_strength");
    *material = scene_material_create(gltf_name(document, json));
    material->is_double_sided = json_is_true(json_object_get(json, "doubleSided"));
    material->is_unlit = gltf_extension(json, "KHR_materials_unlit") != NULL;
    material->vertex_colors = SCENE_VERTEX_COLORS_RGBA;
    material->normal_scale = gltf_factor(json_object_get(json, "normalTexture"), "scale", 1);
    material->occlusion_strength =
        gltf_factor(json_object_get(json, "occlusionTexture"), "strength", 1);
    gltf_numbers(json, "emissiveFactor", material->emissive, 3);
    for (int i = 0; i < 3; i++)
        material->emissive[i] *= gltf_factor(glow, "emissiveStrength", 1);
    if (is_drawn)
        gltf_warn_of_material(document, json);
    if (gloss)
        read_specular_glossiness(document, gloss, is_drawn, material);
    else
        read_metal_roughness(document, json, material);
    read_map(document, json, "normalTexture", material, SCENE_MAP_NORMAL);
    read_map(document, json, "occlusionTexture", material, SCENE_MAP_OCCLUSION);
    read_map(document, json, "emissiveTexture", material, SCENE_MAP_EMISSIVE);
    return read_alpha(document, json, material);
}

/* For each material, whether some primitive has it. */
static const bool *find_drawn(gltf_document *document, size_t material_count) {
    bool *is_drawn = ARENA_NEW(&document->scratch, bool, material_count);
    const json_t *meshes = gltf_list(document, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t k = 0; k < json_array_size(primitives); k++) {
            uint32_t material = gltf_member(json_array_get(primitives, k), "material", SCENE_NONE);
            if (material < material_count)
                is_drawn[material] = true;
        }
    }
    return is_drawn;
}

bool gltf_convert_materials(gltf_document *document) {
    scene *result = document->result;
    const json_t *materials = gltf_list(document, "materials");
    const bool *is_drawn = find_drawn(document, json_array_size(materials));
    gltf_warn_of_variants(document);
    if (!gltf_convert_images(document))
        return false;
    for (size_t i = 0; i < json_array_size(materials); i++)
        if (!convert_material(
                document, json_array_get(materials, i), is_drawn[i],
                ARENA_PUSH(&result->memory, result->materials, result->material_count)))
            return false;
    return true;
}
