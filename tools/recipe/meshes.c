/* Leaves meshes out, and with them the materials and textures that only they used. */
#include "tools/recipe/passes.h"

#include <string.h>

/* The name of a LOD group, or a mesh's without its "_LOD1", means every level. */
static bool answers_to(const scene_mesh *mesh, const mesh_level *level, const char *name) {
    return strcmp(name, mesh->name) == 0 ||
           (level->group != SCENE_NONE && *name &&
            (strcmp(name, level->stem) == 0 || strcmp(name, level->group_name) == 0));
}

static bool check_names(recipe_list names, const char *key, const scene *source,
                        const mesh_level *levels, report *log) {
    for (uint32_t i = 0; i < names.count; i++) {
        uint32_t index = 0;
        while (index < source->mesh_count &&
               !answers_to(&source->meshes[index], &levels[index], names.items[i]))
            index++;
        if (index == source->mesh_count)
            return known_require(KNOWN_NAMES(source->meshes, source->mesh_count), names.items[i],
                                 key, "mesh", &index, log);
    }
    return true;
}

static bool is_listed(recipe_list names, const scene_mesh *mesh, const mesh_level *level) {
    for (uint32_t i = 0; i < names.count; i++)
        if (answers_to(mesh, level, names.items[i]))
            return true;
    return false;
}

/* Hands out new indices in order of first use. */
typedef struct renumbering {
    const char *old_items;
    size_t item_bytes;
    uint32_t *new_numbers; /* per old item: its new index plus 1, or 0 */
    char *items;
    uint32_t count;
} renumbering;

static uint32_t renumber(renumbering *list, uint32_t old, arena *memory) {
    if (old == SCENE_NONE)
        return old;
    if (!list->new_numbers[old]) {
        list->items = arena_grow(memory, list->items, list->count, list->item_bytes);
        memcpy(list->items + list->count * list->item_bytes,
               list->old_items + old * list->item_bytes, list->item_bytes);
        list->new_numbers[old] = ++list->count;
    }
    return list->new_numbers[old] - 1;
}

static void drop_unused_materials(scene *source) {
    arena *memory = &source->memory;
    renumbering materials = {.old_items = (const char *)source->materials,
                             .item_bytes = sizeof(scene_material),
                             .new_numbers = ARENA_NEW(memory, uint32_t, source->material_count)};
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        scene_mesh *mesh = &source->meshes[i];
        const uint32_t *old = mesh->triangle_materials;
        mesh->triangle_materials = old ? ARENA_NEW(memory, uint32_t, mesh->triangle_count) : NULL;
        for (uint32_t k = 0; old && k < mesh->triangle_count; k++)
            mesh->triangle_materials[k] = renumber(&materials, old[k], memory);
    }
    source->materials = (scene_material *)materials.items;
    source->material_count = materials.count;

    renumbering textures = {.old_items = (const char *)source->textures,
                            .item_bytes = sizeof(scene_texture),
                            .new_numbers = ARENA_NEW(memory, uint32_t, source->texture_count)};
    for (uint32_t i = 0; i < source->material_count; i++)
        for (uint32_t map = 0; map < SCENE_MAP_COUNT; map++)
            source->materials[i].textures[map] =
                renumber(&textures, source->materials[i].textures[map], memory);
    source->textures = (scene_texture *)textures.items;
    source->texture_count = textures.count;
}

bool pass_meshes(const recipe *plan, scene *source, report *log) {
    mesh_level *levels = scene_find_levels(source, !plan->ignores_lod_names, &source->memory);
    if (!check_names(plan->meshes, "meshes", source, levels, log) ||
        !check_names(plan->excluded_meshes, "exclude_meshes", source, levels, log))
        return false;
    uint32_t found_count = source->mesh_count;
    const char *nested = NULL;
    source->mesh_count = 0;
    for (uint32_t i = 0; i < found_count; i++) {
        const scene_mesh *mesh = &source->meshes[i];
        if ((plan->meshes.count && !is_listed(plan->meshes, mesh, &levels[i])) ||
            is_listed(plan->excluded_meshes, mesh, &levels[i]))
            continue;
        if (levels[i].is_nested) {
            nested = mesh->name;
            continue;
        }
        levels[source->mesh_count] = levels[i];
        source->meshes[source->mesh_count++] = *mesh;
    }
    if (nested)
        report_warn(log,
                    "a LOD group inside another keeps only its first level, so mesh '%s' and any "
                    "like it are left out; put the groups side by side",
                    nested);
    pass_lods(plan, levels, source, log);
    if (source->mesh_count == found_count)
        return true;
    drop_unused_materials(source);
    return source->mesh_count ||
           report_fail(log, "every mesh is left out; keep one or, for a file of clips "
                            "alone, bake a library with --character");
}
