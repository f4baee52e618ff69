/* Warns of what a mesh holds that would be drawn, and is not baked. */
#include "tools/import/gltf/primitive.h"

#include <stdlib.h>
#include <string.h>

typedef struct mesh_losses {
    bool points_or_lines;
    bool surplus_sets;
    bool stray_sets;
    bool morphed_uvs_or_colors;
} mesh_losses;

/* The N of `stem`_N, or SCENE_NONE for another name. */
static uint32_t set_number(const char *name, const char *stem) {
    size_t length = strlen(stem);
    if (strncmp(name, stem, length) != 0 || name[length] != '_')
        return SCENE_NONE;
    unsigned long number = strtoul(name + length + 1, NULL, 10);
    return number < SCENE_NONE ? (uint32_t)number : SCENE_NONE - 1;
}

static void find_lost_sets(const gltf_primitive *part, const scene_mesh *mesh, mesh_losses *lost) {
    uint32_t weight_set_count = 0;
    while (gltf_attribute_set(part, "JOINTS", weight_set_count))
        weight_set_count++;
    const struct {
        const char *stem;
        uint32_t kept;
        uint32_t limit;
    } kinds[] = {{"TEXCOORD", mesh->uv_set_count, SCENE_MAX_UV_SETS},
                 {"COLOR", mesh->color_set_count, SCENE_MAX_COLOR_SETS},
                 {"WEIGHTS", mesh->first_influence ? weight_set_count : SCENE_NONE, SCENE_NONE}};
    json_t *attributes = json_object_get(part->json, "attributes");
    for (void *at = json_object_iter(attributes); at; at = json_object_iter_next(attributes, at))
        for (size_t k = 0; k < COUNT_OF(kinds); k++) {
            uint32_t set = set_number(json_object_iter_key(at), kinds[k].stem);
            if (set == SCENE_NONE || set < kinds[k].kept)
                continue;
            lost->surplus_sets |= kinds[k].kept == kinds[k].limit;
            lost->stray_sets |= kinds[k].kept != kinds[k].limit;
        }
}

static bool find_lost_deltas(gltf_document *document, const gltf_primitive *part, json_t *target,
                             mesh_losses *lost) {
    for (void *at = json_object_iter(target); at; at = json_object_iter_next(target, at)) {
        const char *name = json_object_iter_key(at);
        if (set_number(name, "TEXCOORD") == SCENE_NONE && set_number(name, "COLOR") == SCENE_NONE)
            continue;
        gltf_array deltas;
        if (!gltf_read_attribute(document, part, json_object_iter_value(at), 2, 4, &deltas))
            return false;
        for (size_t i = 0; !lost->morphed_uvs_or_colors && i < (size_t)deltas.count * deltas.width;
             i++)
            lost->morphed_uvs_or_colors = deltas.values[i] != 0;
    }
    return true;
}

static void warn_of_losses(mesh_losses lost, const char *name, report *log) {
    if (lost.points_or_lines)
        report_warn(log,
                    "mesh '%s' has points or lines, and only triangles are baked; give them a "
                    "surface, or delete them",
                    name);
    if (lost.surplus_sets)
        report_warn(log, "mesh '%s' keeps only %d UV and %d colour sets; remove others", name,
                    SCENE_MAX_UV_SETS, SCENE_MAX_COLOR_SETS);
    if (lost.stray_sets)
        report_warn(log,
                    "mesh '%s' has UV, colour or weight sets after a gap in their numbers, which "
                    "are not kept; number them from 0",
                    name);
    if (lost.morphed_uvs_or_colors)
        report_warn(log,
                    "the morph targets of mesh '%s' change its UVs or colours, and those deltas "
                    "are not kept; change them in the engine",
                    name);
}

bool gltf_warn_of_ignored(gltf_document *document, const json_t *json, gltf_parts parts,
                          const scene_mesh *mesh) {
    const json_t *primitives = json_object_get(json, "primitives");
    mesh_losses lost = {0};
    for (size_t i = 0; i < json_array_size(primitives); i++)
        lost.points_or_lines |=
            gltf_member(json_array_get(primitives, i), "mode", GLTF_TRIANGLES) < GLTF_TRIANGLES;
    for (uint32_t p = 0; p < parts.count; p++) {
        const json_t *targets = json_object_get(parts.primitives[p].json, "targets");
        find_lost_sets(&parts.primitives[p], mesh, &lost);
        for (size_t i = 0; i < json_array_size(targets); i++)
            if (!find_lost_deltas(document, &parts.primitives[p], json_array_get(targets, i),
                                  &lost))
                return false;
    }
    warn_of_losses(lost, mesh->name, document->log);
    return true;
}
