#include "tools/import/gltf/read.h"

#include "tools/import/assimp/read.h"
#include "tools/import/gltf/document.h"

#include <string.h>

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

static bool pass_to_assimp(gltf_document *document) {
    static const char *const unread[] = {GLTF_EXT_MESHOPT,
                                         GLTF_KHR_MESHOPT,
                                         GLTF_INSTANCING,
                                         GLTF_VISIBILITY,
                                         "KHR_animation_pointer",
                                         GLTF_VRM_SPRINGS,
                                         "VRM"};
    for (size_t i = 0; i < COUNT_OF(unread); i++) {
        bool is_required = gltf_lists(document, "extensionsRequired", unread[i]);
        if (is_required || gltf_lists(document, "extensionsUsed", unread[i]))
            report_add(document->log, is_required ? REPORT_ERROR : REPORT_WARNING,
                       "has %s, which Assimp does not read; leave out --importer assimp",
                       unread[i]);
        if (is_required)
            return false;
    }
    if (document->requires_draco || !has_only_linear_samplers(document))
        report_warn(document->log, "is read by Assimp, which takes stepped and cubic keys as "
                                   "linear and may misread weights; leave out --importer assimp");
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
    gltf_convert_springs(document);
    return true;
}

static bool convert(gltf_document *document) {
    const char *required = "extensionsRequired";
    document->requires_draco = gltf_lists(document, required, GLTF_DRACO);
    document->requires_meshopt = gltf_lists(document, required, GLTF_EXT_MESHOPT) ||
                                 gltf_lists(document, required, GLTF_KHR_MESHOPT);
    bool is_version_2 = *gltf_text(gltf_list(document, "asset"), "version") == '2';
    if (!gltf_check_version(document) || (is_version_2 && !gltf_check_extensions(document)) ||
        !gltf_measure(document) || !gltf_load_buffers(document))
        return false;
    if (!is_version_2 || document->source->options->importer == IMPORTER_ASSIMP)
        return pass_to_assimp(document);
    if (!gltf_convert_nodes(document))
        return false;
    gltf_convert_humanoid(document);
    return (!document->source->wants_meshes ||
            (gltf_check_mesh_sizes(document) && gltf_convert_materials(document) &&
             convert_meshes(document))) &&
           gltf_convert_clips(document);
}

bool gltf_read(const import_source *source, scene *result, report *log) {
    gltf_document document = {
        .scratch = arena_beside(&result->memory), .source = source, .result = result, .log = log};
    bool ok = gltf_parse(&document) && convert(&document);
    arena_free(&document.scratch);
    return ok;
}
