/* Turns a material of any model in models.c into a metal-roughness one. */
#include "tools/import/common/phong.h"
#include "tools/import/fbx/materials/reading.h"

static const vec3d black = {{0, 0, 0}};
static const vec3d white = {{1, 1, 1}};

static double clamp_share(double share) {
    return fmin(fmax(share, 0), 1);
}

static double grey_level(vec3d color) {
    return (color.x + color.y + color.z) / 3;
}

static fbx_map find_map(const fbx_reading *reading, const fbx_input *input, bool is_height) {
    fbx_import *import = reading->import;
    const fbx_link *link = fbx_map_in_slot(import, reading->source, input->map);
    bool replaces_value = link != NULL;
    if (!link)
        link = fbx_map_in_slot(import, reading->source, input->weight_map);
    fbx_map map = fbx_follow_map(import, link, is_height);
    map.replaces_value = replaces_value;
    return map;
}

static double map_weight(const fbx_reading *reading, const fbx_input *input) {
    double weight = fbx_setting_number(reading->source, input->weight, 1);
    return weight == 0 && reading->model->zero_weight_is_on ? 1 : weight;
}

/* Its `scale` is the whole of it, with the material's own weight. */
static fbx_map find_relief(const fbx_reading *reading) {
    const fbx_input *input = &reading->model->inputs[SCENE_MAP_NORMAL];
    /* Maya writes its bump2d node as these two, and zeros if there is no such node. */
    double bump_depth = fbx_setting_number(reading->source, "Maya|normalCameraFactor", NAN);
    bool is_bump = fbx_setting_number(reading->source, "Maya|normalCameraUsedAs", 1) == 0;
    fbx_map map = find_map(reading, input, is_bump && bump_depth != 0);
    if (!map.link) {
        input = &reading->model->bump;
        map = find_map(reading, input, true);
    }
    map.scale *= bump_depth == 0 ? 1 : map_weight(reading, input);
    return map;
}

static void read_maps(fbx_reading *reading) {
    bool has_specular = fbx_setting_number(reading->source, "|enableSpecular", 1) != 0;
    for (scene_map map = 0; map < SCENE_MAP_COUNT; map++) {
        fbx_map *found = &reading->maps[map];
        *found = map == SCENE_MAP_NORMAL ? find_relief(reading)
                                         : find_map(reading, &reading->model->inputs[map], false);
        if (map == SCENE_MAP_SPECULAR && !has_specular)
            *found = (fbx_map){.link = found->link};
        if (!found->image)
            continue;
        reading->result.textures[map] = fbx_convert_image(reading->import, found->image);
        reading->result.uses[map] = fbx_read_map_use(reading, found->image);
    }
    const fbx_map *relief = &reading->maps[SCENE_MAP_NORMAL];
    if (relief->image) {
        reading->result.normal_scale = relief->scale;
        reading->result.uses[SCENE_MAP_NORMAL].is_height = relief->is_height;
    }
}

/* What multiplies the map, or stands alone without one. */
static vec3d read_factor(const fbx_reading *reading, scene_map map, vec3d fallback) {
    const fbx_input *input = &reading->model->inputs[map];
    const fbx_map *found = &reading->maps[map];
    vec3d value = fbx_setting_vector(reading->source, input->value, fallback);
    if (!found->image)
        return vec3d_scale(value, fbx_setting_number(reading->source, input->weight, 1));
    if (!found->replaces_value)
        return value;
    /* A weight with a map of its own means nothing, though that map is not carried. */
    bool has_weight = !fbx_map_in_slot(reading->import, reading->source, input->weight_map);
    return vec3d_scale(white, has_weight ? map_weight(reading, input) : 1);
}

static void read_colors(fbx_reading *reading) {
    const fbx_object *source = reading->source;
    const fbx_material_model *model = reading->model;
    /* The oldest materials have only these products of colour and factor. */
    vec3d color =
        read_factor(reading, SCENE_MAP_BASE_COLOR, fbx_property_vector(source, "Diffuse", white));
    vec3d emissive =
        read_factor(reading, SCENE_MAP_EMISSIVE, fbx_property_vector(source, "Emissive", black));
    double strength = 1;
    if (model->luminance)
        strength =
            fbx_setting_number(source, model->luminance, model->white_nits) / model->white_nits;
    for (int channel = 0; channel < 3; channel++) {
        reading->result.base_color[channel] = color.at[channel];
        reading->result.emissive[channel] = fmax(emissive.at[channel] * strength, 0);
    }
}

static double unmapped_roughness(const fbx_reading *reading, fbx_roughness_unit unit) {
    const char *name = reading->model->inputs[SCENE_MAP_ROUGHNESS].value;
    double value = fbx_setting_number(reading->source, name, NAN);
    if (isnan(value) && name && fbx_is_standard_model(reading->model))
        value = fbx_property_number(reading->source, "Shininess", NAN);
    if (isnan(value))
        return 1;
    switch (unit) {
    case FBX_GLOSSINESS:
        return 1 - value;
    case FBX_BLENDER_SHININESS:
        return 1 - sqrt(fmax(value, 0)) / 10;
    case FBX_PHONG_EXPONENT:
        return grey_level(read_factor(reading, SCENE_MAP_SPECULAR, white)) > 0
                   ? phong_roughness(value)
                   : 1;
    default:
        return value;
    }
}

static void read_finish(fbx_reading *reading) {
    scene_material *result = &reading->result;
    const fbx_material_model *model = reading->model;
    fbx_roughness_unit unit = model->roughness_unit;
    if (fbx_setting(reading->source, model->uses_glossiness))
        unit = fbx_setting_number(reading->source, model->uses_glossiness, 0) == 1 ? FBX_GLOSSINESS
                                                                                   : FBX_ROUGHNESS;
    if (reading->maps[SCENE_MAP_ROUGHNESS].image) {
        bool is_glossiness = unit == FBX_GLOSSINESS || unit == FBX_PHONG_EXPONENT;
        result->uses[SCENE_MAP_ROUGHNESS].is_glossiness = is_glossiness;
        result->roughness = is_glossiness ? 0 : 1;
    } else {
        result->roughness = clamp_share(unmapped_roughness(reading, unit));
    }
    result->metalness = clamp_share(read_factor(reading, SCENE_MAP_METALNESS, black).x);
    if (reading->maps[SCENE_MAP_OCCLUSION].image)
        result->occlusion_strength =
            clamp_share(read_factor(reading, SCENE_MAP_OCCLUSION, white).x);
}

static double read_opacity(const fbx_reading *reading) {
    const fbx_object *source = reading->source;
    const fbx_material_model *model = reading->model;
    double opacity = 1;
    if (fbx_is_standard_model(model))
        opacity -= fbx_property_number(source, "TransparencyFactor", 0) *
                   grey_level(fbx_property_vector(source, "TransparentColor", black));
    if (fbx_setting(source, model->inputs[SCENE_MAP_OPACITY].value))
        opacity =
            grey_level(fbx_setting_vector(source, model->inputs[SCENE_MAP_OPACITY].value, white));
    if (reading->maps[SCENE_MAP_OPACITY].image)
        opacity = 1;
    return clamp_share(opacity) *
           clamp_share(1 - fbx_setting_number(source, model->transmission, 0));
}

static void read_alpha(fbx_reading *reading) {
    const fbx_object *source = reading->source;
    scene_material *result = &reading->result;
    result->base_color[3] = read_opacity(reading);
    if (reading->maps[SCENE_MAP_OPACITY].image)
        result->alpha_mode = reading->model->cuts_out ? SCENE_ALPHA_MASK : SCENE_ALPHA_BLEND;
    if (result->base_color[3] < 1)
        result->alpha_mode = SCENE_ALPHA_BLEND;
    /* Stingray's transparent and masked presets can use the colour map's alpha. */
    const fbx_record *threshold = fbx_setting(source, "Maya|mask_threshold");
    if (fbx_setting_number(source, "Maya|use_opacity_map", 0) != 0) {
        result->base_color[3] = 1;
        result->alpha_mode = threshold ? SCENE_ALPHA_MASK : SCENE_ALPHA_BLEND;
    }
    /* 3ds Max's glTF material counts glTF's modes from 1. */
    uint32_t stated = fbx_index(fbx_setting_number(source, "|main|alphaMode", 0) - 1, 3);
    if (stated != SCENE_NONE)
        result->alpha_mode = (scene_alpha_mode)stated;
    result->alpha_cutoff = fbx_setting_number(
        source, threshold ? "Maya|mask_threshold" : "|main|alphaCutoff", result->alpha_cutoff);
}

/* The material as if the polygons' textures were connected to it, after its own. */
static fbx_object with_textures(const fbx_object *material, fbx_links textures, arena *memory) {
    fbx_object joined = *material;
    if (!textures.first)
        return joined;
    fbx_link **end = &joined.parts.first;
    for (const fbx_link *link = material->parts.first; link; link = link->next) {
        *end = arena_copy(memory, link, 1, sizeof *link);
        end = &(*end)->next;
    }
    *end = textures.first;
    joined.parts.last = textures.last;
    return joined;
}

/* Whether two readings of one material agree. Its factors follow from which maps it has. */
static bool has_same_maps(const scene_material *a, const scene_material *b) {
    for (int map = 0; map < SCENE_MAP_COUNT; map++) {
        const scene_map_use *left = &a->uses[map];
        const scene_map_use *right = &b->uses[map];
        bool is_same = a->textures[map] == b->textures[map] && left->uv_set == right->uv_set &&
                       left->is_height == right->is_height;
        for (int axis = 0; axis < 2; axis++) {
            is_same &= left->wraps[axis] == right->wraps[axis];
            for (int column = 0; column < 3; column++)
                is_same &= left->transform[axis][column] == right->transform[axis][column];
        }
        if (!is_same)
            return false;
    }
    return true;
}

uint32_t fbx_convert_material(fbx_import *import, fbx_object *material,
                              const fbx_material_user *user) {
    scene *result = import->result;
    bool is_new = material->index == SCENE_NONE;
    if (!is_new && !user->is_drawn)
        return material->index;
    fbx_object source = with_textures(material, user->textures, &import->file.memory);
    const char *name =
        is_new ? fbx_keep_text(import, material->name) : result->materials[material->index].name;
    fbx_reading reading = {.import = import,
                           .source = &source,
                           .model = fbx_model_of(import, &source),
                           .user = user,
                           .result = scene_material_create(name)};
    read_maps(&reading);
    read_colors(&reading);
    read_finish(&reading);
    read_alpha(&reading);
    reading.result.is_double_sided =
        fbx_setting_number(material, reading.model->double_sided, 0) != 0;
    reading.result.is_unlit = fbx_setting_number(material, "|extension|unlit", 0) != 0;
    fbx_warn_of_unread_parts(&reading);
    if (is_new)
        material->index = result->material_count;
    /* Readings of one material share the very text of their name. */
    for (uint32_t i = material->index; i < result->material_count; i++)
        if (result->materials[i].name == name &&
            has_same_maps(&result->materials[i], &reading.result))
            return i;
    *ARENA_PUSH(&result->memory, result->materials, result->material_count) = reading.result;
    return result->material_count - 1;
}
