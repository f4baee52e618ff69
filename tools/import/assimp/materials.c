/* Turns Assimp's materials into metal-roughness ones. */
#include "tools/import/assimp/materials.h"

#include "tools/base/path.h"
#include "tools/import/common/phong.h"

#include <assimp/GltfMaterial.h>
#include <assimp/ObjMaterial.h>

#include <string.h>

/* The `illum` models under which Blender writes metalness as the ambient colour. */
#define ILLUM_MIRROR 3
#define ILLUM_CLEAR_MIRROR 6

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

static assimp_dialect find_dialect(const import_source *source) {
    source_format format = source->format;
    const char *text = (const char *)source->bytes;
    assimp_dialect dialect = {.is_gltf = format == SOURCE_GLTF || format == SOURCE_GLB,
                              .is_obj = path_has_extension(source->path, " obj "),
                              .map_replaces_color = source_is_fbx(source) ||
                                                    format == SOURCE_COLLADA ||
                                                    format == SOURCE_ASE || format == SOURCE_3DS};
    dialect.is_blender_obj = dialect.is_obj && starts_with(text, "# Blender");
    if (starts_with(text, "# Blender v2.8") || starts_with(text, "# Blender v2.9"))
        dialect.blender_shininess = 900;
    else if (starts_with(text, "# Blender v3") ||
             (dialect.is_blender_obj && text[9] == ' ' && text[10] != 'v'))
        dialect.blender_shininess = 1000;
    if (format == SOURCE_COLLADA) {
        dialect.bumps_are_heights =
            strstr(text, "\"HEIGHTFIELD\"") && !strstr(text, "\"NORMALMAP\"");
        dialect.first_uv_set = (strstr(text, " set=\"1\"") && !strstr(text, " set=\"0\"")) ||
                               (strstr(text, "\"CHANNEL1\"") && !strstr(text, "\"CHANNEL0\""));
    }
    return dialect;
}

static double clamp_share(double share) {
    return fmin(fmax(share, 0), 1);
}

static bool has_map(const assimp_material *material, scene_map map) {
    return material->result.textures[map] != SCENE_NONE;
}

static vec3d read_color(const assimp_material *material, const char *key, unsigned type,
                        unsigned index, float fallback) {
    struct aiColor4D color = {fallback, fallback, fallback, 1};
    aiGetMaterialColor(material->from, key, type, index, &color);
    return vec3d_make(color.r, color.g, color.b);
}

static void read_base_color(assimp_material *material) {
    const struct aiMaterial *from = material->from;
    struct aiColor4D color = {1, 1, 1, 1};
    if (aiGetMaterialColor(from, AI_MATKEY_BASE_COLOR, &color) != aiReturn_SUCCESS) {
        aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
        aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &color.a, NULL);
    }
    /* Many exporters write Collada's transparency the wrong way round. */
    if (material->import->source->format == SOURCE_COLLADA && color.a == 0 &&
        !has_map(material, SCENE_MAP_OPACITY)) {
        color.a = 1;
        assimp_warn_of_loss(material, "an opacity of 0, taken to mean a transparency of 0");
    }
    bool map_replaces = material->dialect->map_replaces_color;
    bool white = map_replaces && has_map(material, SCENE_MAP_BASE_COLOR);
    double *result = material->result.base_color;
    result[0] = white ? 1 : color.r;
    result[1] = white ? 1 : color.g;
    result[2] = white ? 1 : color.b;
    result[3] = map_replaces && has_map(material, SCENE_MAP_OPACITY) ? 1 : color.a;
}

/* Outside glTF, exporters leave the colour black beside a map. */
static void read_emissive(assimp_material *material) {
    vec3d color = read_color(material, AI_MATKEY_COLOR_EMISSIVE, 0);
    if (has_map(material, SCENE_MAP_EMISSIVE) && !material->dialect->is_gltf &&
        (material->dialect->map_replaces_color || vec3d_length(color) == 0))
        color = vec3d_make(1, 1, 1);
    double strength = assimp_number(material, AI_MATKEY_EMISSIVE_INTENSITY, 1);
    for (int channel = 0; channel < 3; channel++)
        material->result.emissive[channel] = fmax(color.at[channel] * strength, 0);
}

static bool has_highlight(const assimp_material *material) {
    int shading = assimp_integer(material, AI_MATKEY_SHADING_MODEL, aiShadingMode_Phong);
    /* Assimp gives a Collada Lambert material the highlight of a default Phong one. */
    if (material->import->source->format == SOURCE_COLLADA && shading != aiShadingMode_Phong &&
        shading != aiShadingMode_Blinn)
        return false;
    return has_map(material, SCENE_MAP_SPECULAR) ||
           vec3d_length(read_color(material, AI_MATKEY_COLOR_SPECULAR, 1)) > 0;
}

static double read_roughness(const assimp_material *material) {
    const assimp_dialect *dialect = material->dialect;
    double roughness = assimp_number(material, AI_MATKEY_ROUGHNESS_FACTOR, 1);
    if (dialect->is_gltf)
        return 1 - assimp_number(material, AI_MATKEY_GLOSSINESS_FACTOR, 1 - roughness);
    if (has_map(material, SCENE_MAP_ROUGHNESS))
        return material->result.uses[SCENE_MAP_ROUGHNESS].is_glossiness ? 0 : 1;
    /* Assimp 5 says 1 for an OBJ that does not say. */
    if (roughness != 1)
        return roughness;
    double shininess = fmax(assimp_number(material, AI_MATKEY_SHININESS, 0), 0);
    if (dialect->blender_shininess > 0)
        return 1 - sqrt(shininess / dialect->blender_shininess);
    return has_highlight(material) ? phong_roughness(shininess) : 1;
}

static double read_metalness(const assimp_material *material) {
    if (has_map(material, SCENE_MAP_METALNESS) && !material->dialect->is_gltf)
        return 1;
    /* Assimp gives glTF's default of 1 to a specular-glossiness material too. */
    if (assimp_number(material, AI_MATKEY_GLOSSINESS_FACTOR, -1) >= 0)
        return 0;
    double metalness = assimp_number(material, AI_MATKEY_METALLIC_FACTOR, 0);
    int illum = assimp_integer(material, AI_MATKEY_OBJ_ILLUM, 0);
    if (metalness == 0 && material->dialect->blender_shininess > 0 &&
        (illum == ILLUM_MIRROR || illum == ILLUM_CLEAR_MIRROR))
        return read_color(material, AI_MATKEY_COLOR_AMBIENT, 0).x;
    return metalness;
}

static void read_map_strengths(assimp_material *material) {
    enum aiTextureType relief = material->types[SCENE_MAP_NORMAL];
    enum aiTextureType occlusion = material->types[SCENE_MAP_OCCLUSION];
    if (has_map(material, SCENE_MAP_NORMAL))
        material->result.normal_scale =
            assimp_number(material, AI_MATKEY_GLTF_TEXTURE_SCALE(relief, 0), 1) *
            assimp_number(material, AI_MATKEY_OBJ_BUMPMULT(relief, 0), 1) *
            assimp_number(material, AI_MATKEY_BUMPSCALING, 1);
    /* Assimp files it under a longer key than its header names. */
    double strength = assimp_number(material, _AI_MATKEY_TEXTURE_BASE ".strength", occlusion, 0, 1);
    if (has_map(material, SCENE_MAP_OCCLUSION))
        material->result.occlusion_strength = clamp_share(
            assimp_number(material, AI_MATKEY_GLTF_TEXTURE_STRENGTH(occlusion, 0), strength));
}

/* Only glTF states a mode. Elsewhere, whatever is not solid blends. */
static void read_alpha(const struct aiMaterial *from, scene_material *material) {
    struct aiString mode = {0};
    ai_real cutoff = SCENE_DEFAULT_ALPHA_CUTOFF;
    aiGetMaterialString(from, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    aiGetMaterialFloatArray(from, AI_MATKEY_GLTF_ALPHACUTOFF, &cutoff, NULL);
    bool is_solid =
        material->base_color[3] >= 1 && material->textures[SCENE_MAP_OPACITY] == SCENE_NONE;
    bool blends = mode.length ? strcmp(mode.data, "BLEND") == 0 : !is_solid;
    material->alpha_mode = strcmp(mode.data, "MASK") == 0 ? SCENE_ALPHA_MASK
                           : blends                       ? SCENE_ALPHA_BLEND
                                                          : SCENE_ALPHA_OPAQUE;
    material->alpha_cutoff = cutoff;
}

static void warn_of_layers(const assimp_material *material) {
    if (assimp_number(material, AI_MATKEY_CLEARCOAT_FACTOR, 0) > 0)
        assimp_warn_of_loss(material, "a coat, which is ignored");
    if (assimp_number(material, AI_MATKEY_TRANSMISSION_FACTOR, 0) > 0)
        assimp_warn_of_loss(material, "transmission, which is ignored");
    /* Assimp 5 gives every OBJ material a white one. */
    if (!material->dialect->is_obj &&
        vec3d_length(read_color(material, AI_MATKEY_SHEEN_COLOR_FACTOR, 0)) > 0)
        assimp_warn_of_loss(material, "sheen, which is ignored");
}

static void convert_material(assimp_material *material) {
    struct aiString name = {0};
    aiGetMaterialString(material->from, AI_MATKEY_NAME, &name);
    scene_material *result = &material->result;
    *result = scene_material_create(assimp_text(material->import, &name));
    assimp_read_maps(material);
    read_base_color(material);
    read_emissive(material);
    result->roughness = clamp_share(read_roughness(material));
    result->metalness = clamp_share(read_metalness(material));
    read_map_strengths(material);
    read_alpha(material->from, result);
    result->is_double_sided = assimp_integer(material, AI_MATKEY_TWOSIDED, 0) != 0;
    result->is_unlit = material->dialect->is_gltf &&
                       assimp_integer(material, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Unlit;
    warn_of_layers(material);
}

void assimp_convert_materials(assimp_import *import) {
    const struct aiScene *from = import->from;
    scene *result = import->result;
    assimp_dialect dialect = find_dialect(import->source);
    assimp_material *materials = ARENA_NEW(&import->scratch, assimp_material, from->mNumMaterials);
    for (uint32_t i = 0; i < from->mNumMeshes; i++) {
        const struct aiMesh *mesh = from->mMeshes[i];
        if (mesh->mMaterialIndex >= from->mNumMaterials)
            continue;
        assimp_material *used = &materials[mesh->mMaterialIndex];
        used->is_drawn = true;
        while (used->uv_set_count < SCENE_MAX_UV_SETS && mesh->mTextureCoords[used->uv_set_count])
            used->uv_set_count++;
    }
    for (uint32_t i = 0; i < from->mNumMaterials; i++) {
        materials[i].import = import;
        materials[i].dialect = &dialect;
        materials[i].from = from->mMaterials[i];
        convert_material(&materials[i]);
        *ARENA_PUSH(&result->memory, result->materials, result->material_count) =
            materials[i].result;
    }
    if (dialect.is_obj)
        assimp_warn_of_mtl_placement(import);
}
