/* Which node is which part of the body, as a VRM model or animation states it. */
#include "tools/import/gltf/document.h"

static void name_bone(gltf_document *document, const char *bone, const json_t *entry) {
    uint32_t number = gltf_member(entry, "node", SCENE_NONE);
    if (number < json_array_size(gltf_list(document, "nodes")) &&
        document->nodes[number].index != SCENE_NONE)
        document->result->nodes[document->nodes[number].index].vrm_bone =
            arena_format(&document->result->memory, "%s", bone);
}

void gltf_convert_humanoid(gltf_document *document) {
    static const char *const extensions[] = {"VRM", "VRMC_vrm", "VRMC_vrm_animation"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        json_t *bones = json_object_get(
            json_object_get(gltf_extension(document->root, extensions[i]), "humanoid"),
            "humanBones");
        /* VRM 0 has a list, and VRM 1 an object. */
        for (size_t k = 0; k < json_array_size(bones); k++)
            name_bone(document, gltf_text(json_array_get(bones, k), "bone"),
                      json_array_get(bones, k));
        const char *bone;
        json_t *entry;
        json_object_foreach(bones, bone, entry) {
            name_bone(document, bone, entry);
        }
    }
}
