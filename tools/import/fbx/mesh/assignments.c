/* Which material each triangle has. Before 7000, textures are assigned to polygons too, and each
 * mix of a material and textures becomes a material. */
#include "tools/import/fbx/materials/materials.h"
#include "tools/import/fbx/mesh/meshes.h"

/* Bounds the work for each triangle. FBX has 16 kinds of texture element. */
#define MAX_TEXTURE_ELEMENTS 64
#define MAX_MIXES 4096

typedef struct texture_element {
    const char *slot;
    fbx_element picks;
} texture_element;

typedef struct mix {
    uint32_t material; /* among the model's */
    uint32_t corner;   /* one that has this mix */
    uint32_t next;     /* of the same material, or SCENE_NONE */
    uint32_t converted;
} mix;

typedef struct choice {
    fbx_object *object;
} choice;

typedef struct assignment {
    choice *materials;
    uint32_t material_count;
    choice *textures;
    uint32_t texture_count;
    texture_element elements[MAX_TEXTURE_ELEMENTS];
    uint32_t element_count;
    mix *mixes;
    uint32_t mix_count;
    uint32_t *first_mixes; /* per material, or SCENE_NONE */
} assignment;

/* The material's slot that an element such as LayerElementBumpTextures fills, or NULL. */
static const char *slot_of(const char *element_name, arena *memory) {
    static const char *const colors[] = {"Diffuse",     "Emissive",   "Ambient",     "Specular",
                                         "Transparent", "Reflection", "Displacement"};
    const char *start = "LayerElement";
    const char *end = strstr(element_name, "Texture");
    if (!end || strncmp(element_name, start, strlen(start)) != 0)
        return NULL;
    const char *name = element_name + strlen(start);
    size_t length = (size_t)(end - name) - (end[-1] == '_');
    name = length ? arena_text(memory, name, length) : "Diffuse";
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        if (!strcmp(name, colors[i]))
            return arena_format(memory, "%sColor", name);
    return name;
}

static void list_choices(const fbx_polygons *polygons, const fbx_object *model, assignment *all) {
    FBX_EACH_PART (link, model, "Material", NULL) {
        ARENA_PUSH(polygons->scratch, all->materials, all->material_count)->object = link->object;
    }
    FBX_EACH_PART (link, model, "Texture", NULL) {
        ARENA_PUSH(polygons->scratch, all->textures, all->texture_count)->object = link->object;
    }
    for (const fbx_record *record = polygons->record->first_child;
         record && all->texture_count && all->element_count < MAX_TEXTURE_ELEMENTS;
         record = record->next) {
        const char *slot = slot_of(record->name, polygons->scratch);
        if (slot)
            all->elements[all->element_count++] =
                (texture_element){slot, fbx_read_element(polygons, record, "TextureId", NULL, 1)};
    }
    all->first_mixes = ARENA_NEW(polygons->scratch, uint32_t, all->material_count);
    for (uint32_t i = 0; i < all->material_count; i++)
        all->first_mixes[i] = SCENE_NONE;
}

static fbx_object *texture_at(const assignment *all, uint32_t element, uint32_t corner) {
    const double *pick = fbx_element_at(&all->elements[element].picks, corner);
    uint32_t texture = pick ? fbx_index(*pick, all->texture_count) : SCENE_NONE;
    return texture == SCENE_NONE ? NULL : all->textures[texture].object;
}

static bool has_same_textures(const assignment *all, uint32_t corner, uint32_t other_corner) {
    for (uint32_t i = 0; i < all->element_count; i++)
        if (texture_at(all, i, corner) != texture_at(all, i, other_corner))
            return false;
    return true;
}

static uint32_t find_mix(assignment *all, uint32_t material, uint32_t corner, arena *scratch) {
    for (uint32_t i = all->first_mixes[material]; i < all->mix_count; i = all->mixes[i].next)
        if (has_same_textures(all, corner, all->mixes[i].corner))
            return i;
    *ARENA_PUSH(scratch, all->mixes, all->mix_count) =
        (mix){material, corner, all->first_mixes[material], SCENE_NONE};
    all->first_mixes[material] = all->mix_count - 1;
    return all->mix_count - 1;
}

static fbx_links textures_at(const assignment *all, uint32_t corner, arena *scratch) {
    fbx_links links = {0};
    for (uint32_t i = all->element_count; i--;) {
        fbx_link link = {texture_at(all, i, corner), all->elements[i].slot, links.first};
        if (!link.object)
            continue;
        links.first = arena_copy(scratch, &link, 1, sizeof link);
        links.last = links.last ? links.last : links.first;
    }
    return links;
}

/* In the model's order, with those that no polygon has. */
static void convert_mixes(fbx_import *import, assignment *all, fbx_material_user user,
                          arena *scratch) {
    for (uint32_t material = 0; material < all->material_count; material++) {
        user.is_drawn = all->first_mixes[material] != SCENE_NONE;
        user.textures = (fbx_links){0};
        if (!user.is_drawn)
            fbx_convert_material(import, all->materials[material].object, &user);
        for (uint32_t i = all->first_mixes[material]; i < all->mix_count; i = all->mixes[i].next) {
            user.textures = textures_at(all, all->mixes[i].corner, scratch);
            all->mixes[i].converted =
                fbx_convert_material(import, all->materials[material].object, &user);
        }
    }
}

bool fbx_assign_materials(fbx_import *import, const fbx_polygons *polygons, const fbx_object *model,
                          const char *const *uv_set_names, scene_mesh *mesh) {
    assignment all = {0};
    list_choices(polygons, model, &all);
    fbx_element picks = fbx_read_element(
        polygons, fbx_child(polygons->record, "LayerElementMaterial"), "Materials", NULL, 1);
    if (!all.materials)
        return true;
    uint32_t *assigned = ARENA_NEW(&import->result->memory, uint32_t, mesh->triangle_count);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        uint32_t corner = polygons->triangle_corners[i * 3];
        const double *pick = fbx_element_at(&picks, corner);
        uint32_t material = fbx_index(pick ? *pick : 0, all.material_count);
        /* A pick that does not exist is the first, as authoring tools show it. */
        assigned[i] =
            find_mix(&all, material == SCENE_NONE ? 0 : material, corner, polygons->scratch);
        if (all.mix_count > all.material_count + MAX_MIXES)
            return fbx_fail(&import->file,
                            "mesh '%s' is over the limit of %u mixes of textures; export it as "
                            "FBX 2011 or later",
                            mesh->name, MAX_MIXES);
    }
    fbx_material_user user = {.uv_set_count = mesh->uv_set_count, .uv_set_names = uv_set_names};
    convert_mixes(import, &all, user, polygons->scratch);
    for (size_t i = 0; all.mixes && i < mesh->triangle_count; i++)
        assigned[i] = all.mixes[assigned[i]].converted;
    mesh->triangle_materials = assigned;
    return true;
}
