/* The extensions of materials and textures that are not kept. */
#include "tools/import/gltf/materials.h"

#include <string.h>

#define MAX_SWITCHES 3

/* An extension does nothing while each of its switches is absent or has the neutral value. One
 * without switches is read, is only a note, or repeats what plain glTF says. */
static const struct {
    const char *name;
    const char *switches[MAX_SWITCHES];
    double neutral;
} known_extensions[] = {
    {"KHR_materials_anisotropy", {"anisotropyStrength"}, 0},
    {"KHR_materials_clearcoat", {"clearcoatFactor"}, 0},
    {"KHR_materials_diffuse_transmission", {"diffuseTransmissionFactor"}, 0},
    {"KHR_materials_dispersion", {"dispersion"}, 0},
    {"KHR_materials_ior", {"ior"}, 1.5},
    {"KHR_materials_iridescence", {"iridescenceFactor"}, 0},
    {"KHR_materials_sheen", {"sheenColorFactor"}, 0},
    {"KHR_materials_specular", {"specularFactor", "specularColorFactor", "specularTexture"}, 1},
    {"KHR_materials_transmission", {"transmissionFactor"}, 0},
    {"KHR_materials_volume", {"thicknessFactor"}, 0},
    {"KHR_materials_emissive_strength", {NULL}, 0},
    {"KHR_materials_pbrSpecularGlossiness", {NULL}, 0},
    {"KHR_materials_unlit", {NULL}, 0},
    {"KHR_texture_transform", {NULL}, 0},
    {"MSFT_lod", {NULL}, 0},
    {"MSFT_packing_normalRoughnessMetallic", {NULL}, 0},
    {"MSFT_packing_occlusionRoughnessMetallic", {NULL}, 0},
    {"KHR_xmp", {NULL}, 0},
    {"KHR_xmp_json_ld", {NULL}, 0}};

/* Exporters write the neutral value through a float. */
static bool is_near(const json_t *value, double neutral) {
    return json_is_number(value) && fabs(json_number_value(value) - neutral) < 1e-6;
}

static bool is_neutral(const json_t *value, double neutral) {
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!is_near(json_array_get(value, i), neutral))
            return false;
    return !value || json_is_array(value) || is_near(value, neutral);
}

static bool changes_picture(const char *name, const json_t *extension) {
    for (size_t i = 0; i < COUNT_OF(known_extensions); i++) {
        if (strcmp(name, known_extensions[i].name) != 0)
            continue;
        const char *const *switches = known_extensions[i].switches;
        for (int k = 0; k < MAX_SWITCHES && switches[k]; k++)
            if (!is_neutral(json_object_get(extension, switches[k]), known_extensions[i].neutral))
                return true;
        return false;
    }
    return !json_object_get(extension, "source"); /* which is a texture's image in another format */
}

static void warn_of_extensions(gltf_document *document, const json_t *object,
                               const json_t *material) {
    json_t *extensions = json_object_get(object, "extensions");
    for (void *at = json_object_iter(extensions); at; at = json_object_iter_next(extensions, at)) {
        const char *name = json_object_iter_key(at);
        if (!changes_picture(name, json_object_iter_value(at)))
            continue;
        /* The file's list of extensions may have drawn the warning already. */
        const char *loss = arena_format(&document->scratch, "the extension %.80s,", name);
        if (!report_find(document->log, REPORT_WARNING, loss))
            report_warn(document->log,
                        "uses %s which is not kept, so materials such as '%s' may look different; "
                        "set that up in the engine",
                        loss, gltf_text(material, "name"));
    }
}

static void warn_of_maps(gltf_document *document, const json_t *owner, const json_t *material) {
    static const char *const keys[] = {"baseColorTexture", "metallicRoughnessTexture",
                                       "diffuseTexture",   "specularGlossinessTexture",
                                       "normalTexture",    "occlusionTexture",
                                       "emissiveTexture",  "specularColorTexture"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *info = json_object_get(owner, keys[i]);
        const json_t *texture = gltf_follow(document, "textures", info, "index");
        warn_of_extensions(document, info, material);
        warn_of_extensions(document, texture, material);
        warn_of_extensions(document, gltf_follow(document, "samplers", texture, "sampler"),
                           material);
    }
}

void gltf_warn_of_material(gltf_document *document, const json_t *material) {
    const json_t *owners[3] = {material, json_object_get(material, "pbrMetallicRoughness"),
                               gltf_extension(material, "KHR_materials_pbrSpecularGlossiness")};
    for (int i = 0; i < 3; i++) {
        warn_of_extensions(document, owners[i], material);
        warn_of_maps(document, owners[i], material);
    }
    warn_of_maps(document, gltf_extension(material, "KHR_materials_specular"), material);
}

void gltf_warn_of_variants(gltf_document *document) {
    const json_t *extension = gltf_extension(document->root, "KHR_materials_variants");
    if (json_array_size(json_object_get(extension, "variants")))
        report_warn(document->log, "has material variants (KHR_materials_variants), and only the "
                                   "default look is kept; export each variant by itself");
}
