/* Base colours and maps, from FBX's own materials and the physical ones of 3ds Max and Maya. */
#include "tools/import/fbx/materials/materials.h"
#include "tools/base/ascii.h"

#include <string.h>

#define MAX_SLOTS 6

/* The properties that each map may be connected to, the best first. A tool's own properties have
 * a path before these names, as in "3dsMax|Parameters|base_color_map". */
static const char *const map_slots[SCENE_MAP_COUNT][MAX_SLOTS] = {
    [SCENE_MAP_BASE_COLOR] = {"base_color_map", "baseColorMap", "baseColor", "TEX_color_map",
                              "DiffuseColor"},
    [SCENE_MAP_NORMAL] = {"norm_map", "normalCamera", "TEX_normal_map", "NormalMap", "bump_map",
                          "Bump"},
    [SCENE_MAP_SPECULAR] = {"refl_color_map", "specular_map", "SpecularColor", "SpecularFactor"},
    [SCENE_MAP_ROUGHNESS] = {"roughness_map", "specularRoughness", "TEX_roughness_map"},
    [SCENE_MAP_METALNESS] = {"metalness_map", "metalness", "TEX_metallic_map"},
    [SCENE_MAP_OCCLUSION] = {"ao_map", "TEX_ao_map"},
    [SCENE_MAP_EMISSIVE] = {"emit_color_map", "emissionColor", "TEX_emissive_map", "EmissiveColor"},
    [SCENE_MAP_OPACITY] = {"cutout_map", "opacity_map", "opacity", "transparency_map",
                           "TransparentColor", "TransparencyFactor"}};

static const char *const physical_colors[] = {"3dsMax|Parameters|base_color",
                                              "3dsMax|main|basecolor", "3dsMax|main|baseColor",
                                              "Maya|baseColor", "Maya|base_color"};

/* In the tools that write FBX, a map replaces the value it is plugged into. */
void fbx_set_map(scene_material *material, scene_map map, uint32_t texture) {
    if (texture == SCENE_NONE || material->textures[map] != SCENE_NONE)
        return;
    material->textures[map] = texture;
    for (int channel = 0; map == SCENE_MAP_BASE_COLOR && channel < 3; channel++)
        material->base_color[channel] = 1;
    if (map == SCENE_MAP_OPACITY) {
        material->base_color[3] = 1;
        material->alpha_mode = SCENE_ALPHA_BLEND;
    }
}

static uint32_t texture_in_slot(fbx_import *import, const fbx_object *material, const char *slot) {
    for (const fbx_link *link = material->parts.first; link; link = link->next) {
        const char *path_end = strrchr(link->property, '|');
        if (!ascii_same(path_end ? path_end + 1 : link->property, slot))
            continue;
        const char *switch_name = arena_format(&import->file.memory, "%s_on", link->property);
        if (fbx_property_number(material, switch_name, 1) != 0)
            return fbx_convert_texture(import, link->object);
    }
    return SCENE_NONE;
}

static vec3d base_color(const fbx_object *material) {
    const vec3d white = {{1, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(physical_colors); i++)
        if (fbx_property(material, physical_colors[i]))
            return fbx_property_vector(material, physical_colors[i], white);
    vec3d diffuse = fbx_property_vector(material, "Diffuse", white);
    return vec3d_scale(fbx_property_vector(material, "DiffuseColor", diffuse),
                       fbx_property_number(material, "DiffuseFactor", 1));
}

static double opacity(const fbx_object *material) {
    vec3d color = fbx_property_vector(material, "TransparentColor", vec3d_make(0, 0, 0));
    double factor = fbx_property_number(material, "TransparencyFactor", 0);
    double classic =
        fbx_property_number(material, "Opacity", 1 - factor * (color.x + color.y + color.z) / 3);
    double clearness = fbx_property_number(material, "3dsMax|Parameters|transparency", 1 - classic);
    return fmin(fmax(1 - clearness, 0), 1);
}

uint32_t fbx_convert_material(fbx_import *import, fbx_object *material) {
    scene *result = import->result;
    if (material->index != SCENE_NONE)
        return material->index;
    vec3d color = base_color(material);
    scene_material converted = {.name = fbx_keep_text(import, material->name),
                                .base_color = {color.x, color.y, color.z, opacity(material)},
                                .alpha_cutoff = SCENE_DEFAULT_ALPHA_CUTOFF};
    bool is_see_through = converted.base_color[3] < 1;
    converted.alpha_mode = is_see_through ? SCENE_ALPHA_BLEND : SCENE_ALPHA_OPAQUE;
    for (scene_map map = 0; map < SCENE_MAP_COUNT; map++) {
        const char *const *slots = map_slots[map];
        converted.textures[map] = SCENE_NONE;
        for (int i = 0; i < MAX_SLOTS && slots[i] && converted.textures[map] == SCENE_NONE; i++)
            fbx_set_map(&converted, map, texture_in_slot(import, material, slots[i]));
    }
    if (!is_see_through && texture_in_slot(import, material, "cutout_map") != SCENE_NONE)
        converted.alpha_mode = SCENE_ALPHA_MASK;
    material->index = result->material_count;
    *ARENA_PUSH(&result->memory, result->materials, result->material_count) = converted;
    return material->index;
}
