/* Which of a material's textures is which map, and where each lies on the mesh. */
#include "tools/base/decimal.h"
#include "tools/base/path.h"
#include "tools/import/assimp/materials.h"
#include "tools/import/common/load.h"

#include <assimp/GltfMaterial.h>

#include <string.h>

#define MAX_TYPES 3

/* Where Assimp may have put each map, the likeliest first. */
static const enum aiTextureType map_types[SCENE_MAP_COUNT][MAX_TYPES] = {
    [SCENE_MAP_BASE_COLOR] = {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE},
    [SCENE_MAP_NORMAL] = {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT},
    [SCENE_MAP_SPECULAR] = {aiTextureType_SPECULAR},
    [SCENE_MAP_ROUGHNESS] = {aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_SHININESS},
    [SCENE_MAP_METALNESS] = {aiTextureType_METALNESS},
    [SCENE_MAP_OCCLUSION] = {aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP},
    [SCENE_MAP_EMISSIVE] = {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE},
    [SCENE_MAP_OPACITY] = {aiTextureType_OPACITY}};

void assimp_warn_of_loss(const assimp_material *material, const char *loss) {
    report *log = material->import->log;
    if (material->is_drawn && !report_find(log, REPORT_WARNING, loss))
        report_warn(log, "material '%s' has %s; check how it and any like it look",
                    material->result.name, loss);
}

/* Empty if there is none. */
static struct aiString path_of(const assimp_material *material, enum aiTextureType type,
                               unsigned layer) {
    struct aiString path = {0};
    aiGetMaterialString(material->from, AI_MATKEY_TEXTURE(type, layer), &path);
    return path;
}

static enum aiTextureType find_type(const assimp_material *material, scene_map map) {
    for (int i = 0; i < MAX_TYPES && map_types[map][i] != aiTextureType_NONE; i++)
        if (path_of(material, map_types[map][i], 0).length)
            return map_types[map][i];
    enum aiTextureType type = aiTextureType_NONE;
    if (material->dialect->is_gltf && (map == SCENE_MAP_ROUGHNESS || map == SCENE_MAP_METALNESS))
        type = aiTextureType_UNKNOWN;
    if (material->dialect->blender_shininess > 0 && map == SCENE_MAP_METALNESS)
        type = aiTextureType_REFLECTION;
    return path_of(material, type, 0).length ? type : aiTextureType_NONE;
}

static scene_wrap convert_wrap(int mode) {
    if (mode == aiTextureMapMode_Mirror)
        return SCENE_WRAP_MIRROR;
    return mode == aiTextureMapMode_Wrap ? SCENE_WRAP_REPEAT : SCENE_WRAP_CLAMP;
}

/* Assimp has moved glTF's offset, in a way that is right only without a rotation. This gets the
 * offset back, and states glTF's transform for a v that runs up. */
static void place_as_gltf(const struct aiUVTransform *from, scene_map_use *use) {
    double cosine = cos(-(double)from->mRotation);
    double sine = sin(-(double)from->mRotation);
    double scale_u = from->mScaling.x;
    double scale_v = from->mScaling.y;
    double offset_u = from->mTranslation.x - scale_u * (1 + sine - cosine) / 2;
    double offset_v = scale_v * (sine + cosine - 1) / 2 + 1 - scale_v - from->mTranslation.y;
    const double rows[2][3] = {{cosine * scale_u, -sine * scale_v, offset_u + sine * scale_v},
                               {sine * scale_u, cosine * scale_v, 1 - offset_v - cosine * scale_v}};
    memcpy(use->transform, rows, sizeof rows);
}

static void read_transform(const assimp_material *material, enum aiTextureType type,
                           scene_map_use *use) {
    ai_real numbers[5];
    unsigned count = COUNT_OF(numbers);
    if (aiGetMaterialFloatArray(material->from, AI_MATKEY_UVTRANSFORM(type, 0), numbers, &count) !=
            aiReturn_SUCCESS ||
        count != COUNT_OF(numbers))
        return;
    struct aiUVTransform from = {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}, numbers[4]};
    if (material->dialect->is_gltf) {
        place_as_gltf(&from, use);
        return;
    }
    use->transform[0][0] = from.mScaling.x;
    use->transform[0][2] = from.mTranslation.x;
    use->transform[1][1] = from.mScaling.y;
    use->transform[1][2] = from.mTranslation.y;
    /* Its unit and pivot differ from one of Assimp's readers to the next. */
    if (from.mRotation != 0)
        assimp_warn_of_loss(material, "a rotated map, read without its rotation");
}

static void read_use(const assimp_material *material, enum aiTextureType type, scene_map_use *use) {
    const assimp_dialect *dialect = material->dialect;
    uint32_t set =
        (uint32_t)assimp_integer(material, AI_MATKEY_UVWSRC(type, 0), 0) - dialect->first_uv_set;
    use->uv_set = set < material->uv_set_count ? set : 0;
    /* Assimp 5.2 takes the digits in the set's name, whatever that is bound to. */
    if (material->import->source->format == SOURCE_COLLADA && material->uv_set_count > 1)
        assimp_warn_of_loss(material, "a map whose UV set is guessed from its name");
    use->wraps[0] = convert_wrap(
        assimp_integer(material, AI_MATKEY_MAPPINGMODE_U(type, 0), aiTextureMapMode_Wrap));
    use->wraps[1] = convert_wrap(
        assimp_integer(material, AI_MATKEY_MAPPINGMODE_V(type, 0), aiTextureMapMode_Wrap));
    read_transform(material, type, use);
    use->is_glossiness = type == aiTextureType_SHININESS && dialect->blender_shininess == 0;
    use->is_height = type == aiTextureType_HEIGHT
                         ? !dialect->is_blender_obj
                         : type == aiTextureType_NORMALS && dialect->bumps_are_heights;
    if (assimp_integer(material, AI_MATKEY_MAPPING(type, 0), aiTextureMapping_UV) !=
        aiTextureMapping_UV)
        assimp_warn_of_loss(material, "a projected map, read with the mesh's UVs");
    if (path_of(material, type, 1).length && !dialect->is_gltf)
        assimp_warn_of_loss(material, "a map of several layers, read as the first");
}

/* Assimp and exporters both repeat one image under several types. */
static void warn_of_unread_maps(const assimp_material *material) {
    for (enum aiTextureType type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; type++) {
        struct aiString path = path_of(material, type, 0);
        bool is_lost = path.length > 0;
        for (int map = 0; is_lost && type != aiTextureType_DISPLACEMENT && map < SCENE_MAP_COUNT;
             map++)
            is_lost = strcmp(path_of(material, material->types[map], 0).data, path.data) != 0;
        if (is_lost)
            assimp_warn_of_loss(material,
                                type == aiTextureType_DISPLACEMENT
                                    ? "a displacement map, which is ignored"
                                    : "a map of a kind that is ignored, such as reflection");
    }
}

void assimp_read_maps(assimp_material *material) {
    for (scene_map map = 0; map < SCENE_MAP_COUNT; map++) {
        enum aiTextureType type = find_type(material, map);
        material->types[map] = type;
        if (type == aiTextureType_NONE)
            continue;
        material->result.textures[map] =
            assimp_find_texture(material->import, path_of(material, type, 0).data);
        read_use(material, type, &material->result.uses[map]);
    }
    warn_of_unread_maps(material);
}

/* Whether the option's u or v is other than `neutral`. Some exporters always write it. */
static bool changes_placement(const char *text, const char *option, double neutral) {
    for (const char *at = strstr(text, option); at; at = strstr(at + 1, option)) {
        const char *next = at + strlen(option);
        for (int axis = 0; next && axis < 2; axis++) {
            next += strspn(next, " \t");
            bool is_negative = *next == '-';
            double size = 0;
            next = decimal_read_real(next + is_negative, &size);
            if (next && (is_negative ? -size : size) != neutral)
                return true;
        }
    }
    return false;
}

/* Assimp skips these options without a word. */
void assimp_warn_of_mtl_placement(assimp_import *import) {
    const import_source *source = import->source;
    const char *name = strstr((const char *)source->bytes, "mtllib ");
    if (!name || !import->result->texture_count)
        return;
    name += strlen("mtllib ");
    arena *scratch = &import->scratch;
    const char *path = path_join(path_folder(source->path, scratch),
                                 arena_text(scratch, name, strcspn(name, "\r\n")), scratch);
    report unheard = report_create(arena_beside(scratch));
    byte_span file;
    if (load_bytes(source->options->files, path, &file, scratch, &unheard) &&
        (changes_placement((const char *)file.bytes, " -s ", 1) ||
         changes_placement((const char *)file.bytes, " -o ", 0)))
        report_warn(import->log, "its maps lose the scale and offset that -s and -o give them; "
                                 "export it as FBX or glTF");
    report_free(&unheard);
}
