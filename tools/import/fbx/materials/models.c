/* Most of these names and class ids are facts recorded in ufbx (github.com/ufbx/ufbx) and in the
 * exports that it is tested with. */
#include "tools/import/fbx/materials/models.h"

#include "tools/base/ascii.h"
#include "tools/import/fbx/materials/settings.h"

#include <stdlib.h>

#define LAMBERT_INPUTS                                                                             \
    [SCENE_MAP_BASE_COLOR] = {"DiffuseColor", "DiffuseColor", "DiffuseFactor", "DiffuseFactor"},   \
    [SCENE_MAP_NORMAL] = {NULL, "NormalMap", "BumpFactor", NULL},                                  \
    [SCENE_MAP_SPECULAR] = {"SpecularColor", "SpecularColor", "SpecularFactor", "SpecularFactor"}, \
    [SCENE_MAP_EMISSIVE] = {"EmissiveColor", "EmissiveColor", "EmissiveFactor", "EmissiveFactor"}, \
    [SCENE_MAP_OPACITY] = {"Opacity", "TransparentColor", NULL, "TransparencyFactor"}

static const fbx_material_model lambert = {.inputs = {LAMBERT_INPUTS},
                                           .bump = {NULL, "Bump", "BumpFactor", NULL},
                                           .zero_weight_is_on = true};

/* Maya's Blinn and 3ds Max's Standard are written as this too. */
static const fbx_material_model phong = {
    .inputs = {LAMBERT_INPUTS, [SCENE_MAP_ROUGHNESS] = {"ShininessExponent", "ShininessExponent",
                                                        NULL, "Shininess"}},
    .bump = {NULL, "Bump", "BumpFactor", NULL},
    .roughness_unit = FBX_PHONG_EXPONENT,
    .zero_weight_is_on = true};

/* Blender 2.80 and later write a Principled BSDF into Phong's slots. */
static const fbx_material_model blender = {
    .inputs = {LAMBERT_INPUTS,
               [SCENE_MAP_ROUGHNESS] = {"ShininessExponent", "ShininessExponent", NULL,
                                        "Shininess"},
               [SCENE_MAP_METALNESS] = {"ReflectionFactor", "ReflectionFactor", NULL, NULL}},
    .bump = {NULL, "Bump", "BumpFactor", NULL},
    .roughness_unit = FBX_BLENDER_SHININESS};

static const fbx_material_model max_openpbr = {
    .max_class = {0xf1551e33, 0x37fb1337},
    .signs = {"|Parameters|base_metalness", "|Parameters|base_metalness_map"},
    .inputs = {[SCENE_MAP_BASE_COLOR] = {"|base_color", "|base_color_map", "|base_weight",
                                         "|base_weight_map"},
               [SCENE_MAP_NORMAL] = {NULL, "|geometry_normal_map", NULL, NULL},
               [SCENE_MAP_SPECULAR] = {NULL, "|specular_color_map", NULL, "|specular_weight_map"},
               [SCENE_MAP_ROUGHNESS] = {"|specular_roughness", "|specular_roughness_map", NULL,
                                        NULL},
               [SCENE_MAP_METALNESS] = {"|base_metalness", "|base_metalness_map", NULL, NULL},
               [SCENE_MAP_EMISSIVE] = {"|emission_color", "|emission_color_map", "|emission_weight",
                                       "|emission_weight_map"},
               [SCENE_MAP_OPACITY] = {"|geometry_opacity", "|geometry_opacity_map", NULL, NULL}},
    .bump = {NULL, "|bump_map", "|bump_map_amt", NULL},
    .transmission = "|transmission_weight",
    .luminance = "|emission_luminance",
    .white_nits = 1000,
    .double_sided = "|geometry_thin_walled"};

static const fbx_material_model max_physical = {
    .max_class = {0x3d6b1cec, 0xdeadc001},
    .signs = {"|Parameters|base_color", "|Parameters|base_color_map"},
    .inputs = {[SCENE_MAP_BASE_COLOR] = {"|base_color", "|base_color_map", "|base_weight",
                                         "|base_weight_map"},
               [SCENE_MAP_SPECULAR] = {NULL, "|refl_color_map", NULL, "|reflectivity_map"},
               [SCENE_MAP_ROUGHNESS] = {"|roughness", "|roughness_map", NULL, NULL},
               [SCENE_MAP_METALNESS] = {"|metalness", "|metalness_map", NULL, NULL},
               [SCENE_MAP_EMISSIVE] = {"|emit_color", "|emit_color_map", "|emission",
                                       "|emission_map"},
               [SCENE_MAP_OPACITY] = {NULL, "|cutout_map", NULL, NULL}},
    .bump = {NULL, "|bump_map", "|bump_map_amt", NULL},
    .uses_glossiness = "|roughness_inv",
    .transmission = "|transparency",
    .luminance = "|emit_luminance",
    .white_nits = 1500,
    .double_sided = "|thin_walled",
    .cuts_out = true};

static const fbx_material_model max_gltf = {
    .max_class = {0x38420192, 0x45fe4e1b},
    .signs = {"|main|alphaMode", "|main|baseColorMap"},
    .inputs = {[SCENE_MAP_BASE_COLOR] = {"|baseColor", "|baseColorMap", NULL, NULL},
               [SCENE_MAP_NORMAL] = {NULL, "|normalMap", "|normal", NULL},
               [SCENE_MAP_SPECULAR] = {NULL, "|specularColorMap", NULL, "|specularMap"},
               [SCENE_MAP_ROUGHNESS] = {"|roughness", "|roughnessMap", NULL, NULL},
               [SCENE_MAP_METALNESS] = {"|metalness", "|metalnessMap", NULL, NULL},
               [SCENE_MAP_OCCLUSION] = {NULL, "|ambientOcclusionMap", "|ambientOcclusion", NULL},
               [SCENE_MAP_EMISSIVE] = {"|emissionColor", "|emissionMap", NULL, NULL},
               [SCENE_MAP_OPACITY] = {NULL, "|AlphaMap", NULL, NULL}},
    .double_sided = "|DoubleSided"};

#define MAX_PBR_INPUTS                                                                             \
    [SCENE_MAP_BASE_COLOR] = {"|baseColor", "|base_color_map", NULL, NULL},                        \
    [SCENE_MAP_NORMAL] = {NULL, "|norm_map", "|bump_map_amt", NULL},                               \
    [SCENE_MAP_OCCLUSION] = {NULL, "|ao_map", NULL, NULL},                                         \
    [SCENE_MAP_EMISSIVE] = {"|emit_color", "|emit_color_map", NULL, NULL},                         \
    [SCENE_MAP_OPACITY] = {NULL, "|opacity_map", NULL, NULL}

static const fbx_material_model max_specular_glossiness = {
    .max_class = {0xd00f1e00, 0x01dbad33},
    .signs = {"|main|glossiness", "|main|glossiness_map"},
    .inputs = {MAX_PBR_INPUTS, [SCENE_MAP_SPECULAR] = {"|Specular", "|specular_map", NULL, NULL},
               [SCENE_MAP_ROUGHNESS] = {"|glossiness", "|glossiness_map", NULL, NULL}},
    .roughness_unit = FBX_GLOSSINESS,
    .uses_glossiness = "|useGlossiness"};

static const fbx_material_model max_metal_roughness = {
    .max_class = {0xd00f1e00, 0xbe77e500},
    .signs = {"|main|baseColor", "|main|base_color_map"},
    .inputs = {MAX_PBR_INPUTS, [SCENE_MAP_ROUGHNESS] = {"|roughness", "|roughness_map", NULL, NULL},
               [SCENE_MAP_METALNESS] = {"|metalness", "|metalness_map", NULL, NULL}},
    .uses_glossiness = "|useGlossiness"};

static const fbx_material_model max_arnold = {
    .signs = {"Parameters/Connections|base_color", "Parameters/Connections|base_color.shader"},
    .inputs = {[SCENE_MAP_BASE_COLOR] = {"|base_color", "|base_color.shader", "|base",
                                         "|base.shader"},
               [SCENE_MAP_NORMAL] = {NULL, "|normal.shader", NULL, NULL},
               [SCENE_MAP_SPECULAR] = {NULL, "|specular_color.shader", NULL, "|specular.shader"},
               [SCENE_MAP_ROUGHNESS] = {"|specular_roughness", "|specular_roughness.shader", NULL,
                                        NULL},
               [SCENE_MAP_METALNESS] = {"|metalness", "|metalness.shader", NULL, NULL},
               [SCENE_MAP_EMISSIVE] = {"|emission_color", "|emission_color.shader", "|emission",
                                       "|emission.shader"},
               [SCENE_MAP_OPACITY] = {"|opacity", "|opacity.shader", NULL, NULL}},
    .transmission = "|transmission",
    .double_sided = "|thin_walled"};

static const fbx_material_model maya_stingray = {
    .signs = {"Maya|TEX_color_map", "Maya|base_color"},
    .inputs = {[SCENE_MAP_BASE_COLOR] = {"|base_color", "|TEX_color_map", NULL, NULL},
               [SCENE_MAP_NORMAL] = {NULL, "|TEX_normal_map", NULL, NULL},
               [SCENE_MAP_ROUGHNESS] = {"|roughness", "|TEX_roughness_map", NULL, NULL},
               [SCENE_MAP_METALNESS] = {"|metallic", "|TEX_metallic_map", NULL, NULL},
               [SCENE_MAP_OCCLUSION] = {NULL, "|TEX_ao_map", NULL, NULL},
               [SCENE_MAP_EMISSIVE] = {"|emissive", "|TEX_emissive_map", "|emissive_intensity",
                                       NULL},
               [SCENE_MAP_OPACITY] = {"|opacity", "|TEX_mask_map", NULL, NULL}},
    .cuts_out = true};

static const fbx_material_model maya_openpbr = {
    .signs = {"Maya|baseMetalness", "Maya|baseWeight"},
    .inputs = {[SCENE_MAP_BASE_COLOR] = {"|baseColor", "|baseColor", "|baseWeight", "|baseWeight"},
               [SCENE_MAP_NORMAL] = {NULL, "|normalCamera", "|normalCameraFactor",
                                     "|geometryNormal"},
               [SCENE_MAP_SPECULAR] = {NULL, "|specularColor", NULL, "|specularWeight"},
               [SCENE_MAP_ROUGHNESS] = {"|specularRoughness", "|specularRoughness", NULL, NULL},
               [SCENE_MAP_METALNESS] = {"|baseMetalness", "|baseMetalness", NULL, NULL},
               [SCENE_MAP_EMISSIVE] = {"|emissionColor", "|emissionColor", NULL, NULL},
               [SCENE_MAP_OPACITY] = {"|geometryOpacity", "|geometryOpacity", NULL, NULL}},
    .transmission = "|transmissionWeight",
    .luminance = "|emissionLuminance",
    .white_nits = 1000,
    .double_sided = "|geometryThinWalled"};

/* Arnold's aiStandardSurface has the same properties. */
static const fbx_material_model maya_standard_surface = {
    .signs = {"Maya|baseColor", "Maya|specularRoughness"},
    .inputs = {[SCENE_MAP_BASE_COLOR] = {"|baseColor", "|baseColor", "|base", "|base"},
               [SCENE_MAP_NORMAL] = {NULL, "|normalCamera", "|normalCameraFactor", "NormalMap"},
               [SCENE_MAP_SPECULAR] = {NULL, "|specularColor", NULL, "|specular"},
               [SCENE_MAP_ROUGHNESS] = {"|specularRoughness", "|specularRoughness", NULL, NULL},
               [SCENE_MAP_METALNESS] = {"|metalness", "|metalness", NULL, NULL},
               [SCENE_MAP_EMISSIVE] = {"|emissionColor", "|emissionColor", "|emission",
                                       "|emission"},
               [SCENE_MAP_OPACITY] = {"|opacity", "|opacity", NULL, NULL}},
    .transmission = "|transmission",
    .double_sided = "|thinWalled"};

static const fbx_material_model *const tool_models[] = {
    &max_openpbr, &max_physical,  &max_gltf,     &max_specular_glossiness, &max_metal_roughness,
    &max_arnold,  &maya_stingray, &maya_openpbr, &maya_standard_surface,   NULL};

static const char *creator_of(const fbx_import *import) {
    return fbx_child_text(fbx_child(&import->file.root, "FBXHeaderExtension"), "Creator");
}

bool fbx_is_from_blender(const fbx_import *import) {
    return ascii_same_start(creator_of(import), "Blender", strlen("Blender"));
}

/* It signs as "Blender (stable FBX IO) - 2.79 (sub 0) - 3.7.13". */
static bool is_from_principled_blender(const fbx_import *import) {
    const char *version = strstr(creator_of(import), ") - ");
    if (!version || !fbx_is_from_blender(import))
        return false;
    char *end;
    long major = strtol(version + strlen(") - "), &end, 10);
    return major > 2 || (major == 2 && *end == '.' && strtol(end + 1, NULL, 10) >= 80);
}

static bool has_max_class(const fbx_object *material, const uint32_t *id) {
    return id[0] && fbx_bits(fbx_property_number(material, "3dsMax|ClassIDa", 0)) == id[0] &&
           fbx_bits(fbx_property_number(material, "3dsMax|ClassIDb", 0)) == id[1];
}

static bool has_link(const fbx_object *material, const char *slot) {
    const fbx_link *link = material->parts.first;
    while (link && !fbx_name_matches(link->property, slot))
        link = link->next;
    return link != NULL;
}

static bool has_sign(const fbx_object *material, const char *sign) {
    return has_link(material, sign) || fbx_setting(material, sign);
}

static bool has_any_map(const fbx_object *material, const fbx_material_model *model) {
    for (int map = 0; map < SCENE_MAP_COUNT; map++)
        if (has_link(material, model->inputs[map].map))
            return true;
    return has_link(material, model->bump.map);
}

const fbx_material_model *fbx_model_of(const fbx_import *import, const fbx_object *material) {
    for (size_t i = 0; tool_models[i]; i++)
        if (has_max_class(material, tool_models[i]->max_class))
            return tool_models[i];
    for (size_t i = 0; tool_models[i]; i++)
        if (has_sign(material, tool_models[i]->signs[0]) ||
            has_sign(material, tool_models[i]->signs[1]))
            return tool_models[i];
    /* A file may keep a tool's connections and not its properties. */
    bool states_its_kind =
        fbx_property(material, "3dsMax|ClassIDa") || fbx_property(material, "Maya|TypeId");
    for (size_t i = 0; !states_its_kind && tool_models[i]; i++)
        if (has_any_map(material, tool_models[i]))
            return tool_models[i];
    if (is_from_principled_blender(import))
        return &blender;
    bool is_lambert = ascii_same(fbx_child_text(material->record, "ShadingModel"), "lambert");
    return is_lambert ? &lambert : &phong;
}
