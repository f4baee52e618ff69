/* Triangles and their attributes. */
#include "tools/import/gltf/primitive.h"

#include "tools/import/gltf/materials.h"

static uint32_t corner_vertex(const gltf_primitive *part, uint32_t corner) {
    uint32_t triangle = corner / 3;
    uint32_t side = corner % 3;
    if (part->mode == GLTF_STRIP)
        corner = triangle + (triangle % 2 && side ? 3 - side : side);
    else if (part->mode == GLTF_FAN)
        corner = side == 2 ? 0 : triangle + side + 1;
    return part->indices.values ? (uint32_t)part->indices.values[corner] : corner;
}

static void allocate_mesh(gltf_parts parts, scene_mesh *mesh, arena *memory) {
    size_t corners = (size_t)parts.triangle_count * 3;
    mesh->point_count = parts.point_count;
    mesh->points = ARENA_NEW(memory, vec3d, mesh->point_count);
    mesh->triangle_materials = ARENA_NEW(memory, uint32_t, parts.triangle_count);
    mesh->corner_points = ARENA_NEW(memory, uint32_t, corners);
    mesh->normals = arena_allocate(memory, corners, sizeof *mesh->normals);
    mesh->tangents = arena_allocate(memory, corners, sizeof *mesh->tangents);
    for (uint32_t p = 0; p < parts.count; p++) {
        const gltf_primitive *part = &parts.primitives[p];
        while (mesh->uv_set_count < SCENE_MAX_UV_SETS &&
               gltf_attribute_set(part, "TEXCOORD", mesh->uv_set_count))
            mesh->uvs[mesh->uv_set_count++] = arena_allocate(memory, corners, sizeof(float[2]));
        while (mesh->color_set_count < SCENE_MAX_COLOR_SETS &&
               gltf_attribute_set(part, "COLOR", mesh->color_set_count))
            mesh->colors[mesh->color_set_count++] =
                arena_allocate(memory, corners, sizeof(float[4]));
    }
}

/* Fills `width` floats for each of the part's corners, with `filler` where the file has none. */
static bool copy_attribute(gltf_document *document, const gltf_primitive *part, const json_t *index,
                           const scene_mesh *mesh, void *corners, uint32_t width, float filler) {
    gltf_array array;
    uint32_t least_width = filler == 1 && width == 4 ? 3 : width; /* alpha is optional */
    if (!gltf_read_attribute(document, part, index, least_width, width, &array))
        return false;
    float *target = corners;
    size_t first = (size_t)mesh->triangle_count * 3;
    for (size_t i = first; i < first + (size_t)part->triangle_count * 3; i++) {
        size_t vertex = mesh->corner_points[i] - part->first_point;
        for (size_t k = 0; k < width; k++)
            target[i * width + k] =
                k < array.width ? (float)array.values[vertex * array.width + k] : filler;
    }
    return true;
}

static bool append_primitive(gltf_document *document, const gltf_primitive *part,
                             scene_mesh *mesh) {
    uint32_t material = gltf_member(part->json, "material", SCENE_NONE);
    uint32_t first = mesh->triangle_count * 3;
    for (uint32_t i = 0; i < part->positions.count; i++)
        mesh->points[part->first_point + i] = gltf_vector(part->positions, i);
    for (uint32_t i = 0; i < part->triangle_count * 3; i++) {
        mesh->corner_points[first + i] = part->first_point + corner_vertex(part, i);
        mesh->triangle_materials[(first + i) / 3] = material;
    }
    const json_t *normals = json_object_get(part->attributes, "NORMAL");
    const json_t *tangents = normals ? json_object_get(part->attributes, "TANGENT") : NULL;
    bool ok = copy_attribute(document, part, normals, mesh, mesh->normals, 3, 0) &&
              copy_attribute(document, part, tangents, mesh, mesh->tangents, 4, 0);
    for (uint32_t set = 0; ok && set < mesh->color_set_count; set++)
        ok = copy_attribute(document, part, gltf_attribute_set(part, "COLOR", set), mesh,
                            mesh->colors[set], 4, 1);
    for (uint32_t set = 0; ok && set < mesh->uv_set_count; set++) {
        ok = copy_attribute(document, part, gltf_uv_accessor(document, part->json, set, mesh->name),
                            mesh, mesh->uvs[set], 2, 0);
        /* glTF's v runs down. Its bitangents already point up the image, so w stays. */
        for (uint32_t i = first; i < first + part->triangle_count * 3; i++)
            mesh->uvs[set][i][1] = 1 - mesh->uvs[set][i][1];
    }
    mesh->triangle_count += part->triangle_count;
    return ok;
}

static bool fill_mesh(gltf_document *document, gltf_parts parts, const json_t *skin,
                      const gltf_node *placed, scene_mesh *mesh) {
    allocate_mesh(parts, mesh, &document->result->memory);
    for (uint32_t i = 0; i < parts.count; i++)
        if (!append_primitive(document, &parts.primitives[i], mesh))
            return false;
    return (!skin || gltf_convert_skin(document, skin, parts, mesh)) &&
           gltf_convert_shapes(document, placed, parts, mesh);
}

bool gltf_convert_mesh(gltf_document *document, const json_t *node, const gltf_node *placed) {
    scene *result = document->result;
    const json_t *json = gltf_follow(document, "meshes", node, "mesh");
    const json_t *skin = gltf_follow(document, "skins", node, "skin");
    gltf_mesh *shared = gltf_mesh_of(document, node);
    if (!shared || (!skin && json_object_get(node, "skin")))
        return gltf_refuse(document, "a node has a mesh or skin that does not exist");
    bool is_first_use = !shared->parts;
    if (is_first_use) {
        shared->parts = ARENA_NEW(&document->scratch, gltf_parts, 1);
        if (!gltf_open_parts(document, json, shared->parts))
            return false;
    }
    const char *name = gltf_name(document, *gltf_text(node, "name") ? node : json);
    name = *name ? name : result->nodes[placed->index].name;
    const affine *places = gltf_place_copies(document, node, name);
    if (!places)
        return false;
    uint32_t first = result->mesh_count;
    uint32_t copy_count = gltf_count_copies(document, node);
    for (uint32_t i = 0; i < copy_count; i++) {
        scene_mesh *mesh = ARENA_PUSH(&result->memory, result->meshes, result->mesh_count);
        *mesh = (scene_mesh){.name = name,
                             .node = placed->index,
                             .geometry_to_node = places[i],
                             .is_hidden = placed->is_hidden};
        if (!fill_mesh(document, *shared->parts, skin, placed, mesh))
            return false;
    }
    return !is_first_use ||
           gltf_warn_of_ignored(document, json, *shared->parts, &result->meshes[first]);
}
