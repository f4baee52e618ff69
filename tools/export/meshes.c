/* Meshes, their nodes and their triangles. Each is skinned, even one that a single joint carries.
 */
#include "tools/export/materials.h"
#include "tools/export/primitive.h"

#include <string.h>

/* Fills in the part's vertices, and gives the accessor of its indices. */
static uint32_t add_indices(exporter *work, const mw_submesh_info *submesh, primitive *part) {
    const mw_lod_info *lod = mw_asset_get_lod(work->asset, work->options->lod);
    uint32_t count = submesh->index_count;
    arena scratch = arena_beside(work->memory);
    uint32_t *wide = ARENA_NEW(&scratch, uint32_t, count);
    uint16_t *narrow = ARENA_NEW(&scratch, uint16_t, count);
    for (uint32_t i = 0; i < count; i++) {
        /* Mirroring turns each triangle over, so two corners change places. */
        uint32_t corner = work->space.z_sign < 0 && i % 3 ? i - i % 3 + 3 - i % 3 : i;
        size_t at = (size_t)submesh->first_index + corner;
        wide[i] = lod->index_size_bytes == 2 ? ((const uint16_t *)lod->indices)[at]
                                             : ((const uint32_t *)lod->indices)[at];
    }
    part->vertices = arena_copy(work->memory, wide, count, sizeof *wide);
    qsort(part->vertices, count, sizeof *wide, primitive_compare_vertices);
    for (uint32_t i = 0; i < count; i++)
        if (!i || part->vertices[i] != part->vertices[part->vertex_count - 1])
            part->vertices[part->vertex_count++] = part->vertices[i];
    for (uint32_t i = 0; i < count; i++) {
        wide[i] = primitive_find(part, wide[i]);
        narrow[i] = (uint16_t)wide[i];
    }
    /* glTF forbids an index of all ones. */
    bool is_wide = part->vertex_count > UINT16_MAX;
    glb_array indices = {is_wide ? (void *)wide : narrow, count, 1,
                         is_wide ? GLB_UINT32 : GLB_UINT16, .target = GLB_INDICES};
    uint32_t accessor = glb_add_accessor(&work->file, &indices);
    arena_free(&scratch);
    return accessor;
}

static bool has_node(glb_file *file, const char *name) {
    json_t *nodes = glb_list(file, file->root, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++)
        if (strcmp(json_string_value(json_object_get(json_array_get(nodes, i), "name")), name) == 0)
            return true;
    return false;
}

static uint32_t add_node(exporter *work, const char *own_name, uint32_t mesh) {
    glb_file *file = &work->file;
    /* Some engines find what a clip moves by name. */
    const char *name = own_name;
    if (has_node(file, name))
        name = arena_format(work->memory, "%s_mesh", own_name);
    for (uint32_t number = mesh; has_node(file, name); number++)
        name = arena_format(work->memory, "%s_mesh%u", own_name, number);
    uint32_t index;
    json_t *node = glb_add(file, file->root, "nodes", &index);
    glb_put_text(file, node, "name", name);
    glb_put_index(file, node, "mesh", mesh);
    glb_put_index(file, node, "skin", 0);
    json_t *scene = json_array_get(glb_list(file, file->root, "scenes"), 0);
    glb_put_index(file, glb_list(file, scene, "nodes"), NULL, index);
    return index;
}

typedef struct primitive_list {
    primitive *parts;
    uint32_t count;
} primitive_list;

static bool add_mesh(exporter *work, const mw_mesh_info *mesh, material_table *materials,
                     primitive_list *all) {
    glb_file *file = &work->file;
    uint32_t first = all->count;
    uint32_t index = 0;
    json_t *json = NULL;
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        const mw_submesh_info *submesh =
            mw_asset_get_submesh(work->asset, work->options->lod, mesh->first_submesh + i);
        if (!submesh->index_count)
            continue;
        json = json ? json : glb_add(file, file->root, "meshes", &index);
        primitive *part = ARENA_PUSH(work->memory, all->parts, all->count);
        part->json = glb_add(file, json, "primitives", NULL);
        part->material = mw_asset_get_material(work->asset, submesh->material);
        glb_put_index(file, part->json, "indices", add_indices(work, submesh, part));
        if (part->material)
            glb_put_index(file, part->json, "material",
                          material_table_add(materials, submesh->material));
    }
    if (!json)
        return true;
    glb_put_text(file, json, "name", mesh->name);
    return export_targets(work, all->parts + first, all->count - first, json,
                          add_node(work, mesh->name, index));
}

bool export_meshes(exporter *work) {
    material_table *materials = material_table_create(work);
    primitive_list all = {0};
    const mw_mesh_info *mesh;
    for (uint32_t i = 0; (mesh = mw_asset_get_mesh(work->asset, work->options->lod, i)); i++)
        if (!add_mesh(work, mesh, materials, &all))
            return false;
    return !all.count || export_attributes(work, all.parts, all.count);
}
