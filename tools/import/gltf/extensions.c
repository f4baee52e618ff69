/* Which versions and extensions of glTF can be read, and what is lost with the others. */
#include "tools/import/gltf/document.h"

#include <stdlib.h>
#include <string.h>

/* In these lists, a name that ends in * stands for all that begin so. */

/* Read here, or with the materials, which warn of what they leave out. */
static const char *const read_extensions[] = {
    GLTF_DRACO,        GLTF_EXT_MESHOPT,        GLTF_KHR_MESHOPT,        GLTF_INSTANCING,
    GLTF_VISIBILITY,   "KHR_animation_pointer", "KHR_mesh_quantization", "MSFT_lod",
    "KHR_materials_*", "KHR_technique*",        "KHR_texture_*",         "EXT_texture_*",
    GLTF_VRM_SPRINGS};

/* Lights, sound, picking and metadata: the model looks the same without them. */
static const char *const harmless_extensions[] = {"KHR_lights_*",
                                                  "EXT_lights_*",
                                                  "KHR_audio*",
                                                  "MSFT_audio_emitter",
                                                  "MPEG_audio_spatial",
                                                  "OMI_audio_emitter",
                                                  "KHR_node_hoverability",
                                                  "KHR_node_selectability",
                                                  "KHR_implicit_shapes",
                                                  "KHR_xmp*",
                                                  "AGI_stk_metadata",
                                                  "EXT_instance_features",
                                                  "EXT_mesh_features",
                                                  "EXT_mesh_manifold",
                                                  "EXT_structural_metadata",
                                                  "FB_geometry_metadata",
                                                  "FB_ngon_encoding",
                                                  "GODOT_single_root",
                                                  "GRIFFEL_bim_data",
                                                  "MPEG_viewport_recommended"};

/* A file that only uses one of these also holds the same thing in plain glTF. */
static const char *const extensions_with_fallbacks[] = {"EXT_mesh_primitive_restart",
                                                        "MSFT_packing_*", "MSFT_texture_dds"};

static const struct {
    const char *name;
    const char *loss;
} known_losses[] = {{"AGI_articulations", "articulations"},
                    {"CESIUM_RTC", "offset from the origin"},
                    {"CESIUM_primitive_outline", "outlines"},
                    {"EXT_mesh_primitive_edge_visibility", "drawn edges"},
                    {"KHR_gaussian_splatting*", "Gaussian splats"},
                    {"KHR_interactivity", "scripted behaviour"},
                    {"KHR_physics_*", "physics"},
                    {"MPEG_*", "streamed media"},
                    {"OMI_physics_*", "physics"},
                    {"VRM", "expressions and toon shading"},
                    {"VRMC_node_constraint", "constraints"},
                    {"VRMC_springBone_*", "further shapes and limits for spring bones"},
                    {"VRMC_vrm", "expressions and gaze"},
                    {"VRMC_vrm_animation", "keys on expressions and gaze"}};

static bool matches(const char *pattern, const char *name) {
    size_t length = strcspn(pattern, "*");
    return !strncmp(pattern, name, pattern[length] ? length : length + 1);
}

static bool matches_any(const char *const *patterns, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (matches(patterns[i], name))
            return true;
    return false;
}

static bool is_supported(const char *name) {
    return matches_any(read_extensions, COUNT_OF(read_extensions), name) ||
           matches_any(harmless_extensions, COUNT_OF(harmless_extensions), name);
}

static void warn_of_extension(const char *name, report *log) {
    const char *loss = "what it adds";
    for (size_t i = 0; i < COUNT_OF(known_losses); i++)
        if (matches(known_losses[i].name, name))
            loss = arena_format(&log->memory, "its %s", known_losses[i].loss);
    report_warn(log,
                "uses the extension %.80s, which is not read, and so loses %s; look at a preview, "
                "and bake what is missing into the meshes or keys",
                name, loss);
}

bool gltf_lists(const gltf_document *document, const char *list, const char *extension) {
    const json_t *names = gltf_list(document, list);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && !strcmp(name, extension))
            return true;
    }
    return false;
}

/* The materials warn of their own extensions, where those change something. */
static bool needs_warning(const char *name) {
    return !is_supported(name) && !strstr(name, "_materials_") &&
           !matches_any(extensions_with_fallbacks, COUNT_OF(extensions_with_fallbacks), name);
}

/* A VRM animation's map of the body is read. */
static bool has_only_a_body(const gltf_document *document, const char *name) {
    const json_t *extension = gltf_extension(document->root, name);
    return !strcmp(name, "VRMC_vrm_animation") && json_object_get(extension, "humanoid") &&
           !json_object_get(extension, "expressions") && !json_object_get(extension, "lookAt");
}

bool gltf_check_extensions(gltf_document *document) {
    const json_t *required = gltf_list(document, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_supported(name))
            return report_fail(document->log, "needs the extension %s; export it without that",
                               name);
    }
    const json_t *used = gltf_list(document, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        if (name && needs_warning(name) && !has_only_a_body(document, name))
            warn_of_extension(name, document->log);
    }
    return true;
}

static bool is_after_2_0(const char *version) {
    char *rest;
    long major = strtol(version, &rest, 10);
    return major > 2 || (major == 2 && *rest == '.' && strtol(rest + 1, NULL, 10) > 0);
}

bool gltf_check_version(gltf_document *document) {
    const json_t *asset = gltf_list(document, "asset");
    const char *version = gltf_text(asset, "version");
    /* A later minor version only adds things, unless it says that they are needed. */
    const char *needed = strtol(version, NULL, 10) > 2 ? version : gltf_text(asset, "minVersion");
    if (is_after_2_0(needed))
        return report_fail(document->log,
                           "needs glTF %.20s, and marrow reads 2.0; export it as glTF 2.0", needed);
    if (is_after_2_0(version))
        report_note(document->log, "is glTF %.20s, and is read as 2.0", version);
    return true;
}
