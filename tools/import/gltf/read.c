#include "tools/import/gltf/read.h"

#include "tools/import/assimp/read.h"
#include "tools/import/gltf/document.h"

#include <string.h>

/* The first extension that the geometry cannot be read without, or NULL. */
static const char *unknown_extension(const gltf_document *document) {
    static const char *const harmless[] = {"KHR_materials_", "KHR_texture_",
                                           "EXT_texture_",   "KHR_lights_",
                                           "KHR_technique",  "KHR_mesh_quantization"};
    const json_t *required = gltf_list(document, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        bool known = !name;
        for (size_t k = 0; name && k < COUNT_OF(harmless); k++)
            known |= !strncmp(name, harmless[k], strlen(harmless[k]));
        if (!known)
            return name;
    }
    return NULL;
}

static bool has_only_linear_samplers(const gltf_document *document) {
    const json_t *animations = gltf_list(document, "animations");
    for (size_t a = 0; a < json_array_size(animations); a++) {
        const json_t *samplers = json_object_get(json_array_get(animations, a), "samplers");
        for (size_t i = 0; i < json_array_size(samplers); i++) {
            const char *kind = gltf_text(json_array_get(samplers, i), "interpolation");
            if (*kind && strcmp(kind, "LINEAR") != 0)
                return false;
        }
    }
    return true;
}

static bool pass_to_assimp(gltf_document *document, const char *extension) {
    if (extension && !strstr(extension, "draco"))
        return report_fail(document->log, "needs the extension %s; export it without that",
                           extension);
    if (extension || !has_only_linear_samplers(document))
        report_warn(document->log,
                    "is read by Assimp, which takes stepped and cubic keys as linear and may "
                    "misread weights; %s",
                    extension ? "export it without Draco" : "leave out --importer assimp");
    return assimp_read(document->source, document->result, document->log);
}

static bool convert_meshes(gltf_document *document) {
    const json_t *nodes = gltf_list(document, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        if (document->nodes[i].index != SCENE_NONE && json_object_get(node, "mesh") &&
            !gltf_convert_mesh(document, node, &document->nodes[i]))
            return false;
    }
    return true;
}

static bool convert(gltf_document *document) {
    const json_t *asset = gltf_list(document, "asset");
    const char *extension = unknown_extension(document);
    if (!gltf_load_buffers(document))
        return false;
    if (extension || *gltf_text(asset, "version") != '2' ||
        document->source->options->importer == IMPORTER_ASSIMP)
        return pass_to_assimp(document, extension);
    return gltf_convert_nodes(document) &&
           (!document->source->wants_meshes ||
            (gltf_convert_materials(document) && convert_meshes(document))) &&
           gltf_convert_clips(document);
}

bool gltf_read(const import_source *source, scene *result, report *log) {
    gltf_document document = {
        .scratch = arena_beside(&result->memory), .source = source, .result = result, .log = log};
    bool ok = gltf_parse(&document) && convert(&document);
    arena_free(&document.scratch);
    return ok;
}
