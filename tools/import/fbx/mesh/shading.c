/* What a mesh's corners carry: normals, tangents, and sets of UVs and colours. */
#include "tools/import/fbx/mesh/meshes.h"

#include <float.h>
#include <stdlib.h>

/* An element of a kind that a geometry may have several of. */
typedef struct numbered {
    const fbx_record *record;
    uint32_t number;
    uint32_t position; /* in the file */
} numbered;

typedef struct numbered_list {
    numbered *at;
    uint32_t count;
} numbered_list;

typedef struct uv_sets {
    const char *names[SCENE_MAX_UV_SETS];
    uint32_t numbers[SCENE_MAX_UV_SETS];
} uv_sets;

static int compare_numbers(const void *left, const void *right) {
    const numbered *a = left;
    const numbered *b = right;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

/* In the order of their numbers, which need not be the file's. */
static numbered_list list_elements(const fbx_polygons *polygons, const char *name) {
    numbered_list list = {0};
    FBX_EACH_CHILD (record, polygons->record, name) {
        numbered item = {record, fbx_bits(fbx_number(record, 0, 0)), list.count};
        *ARENA_PUSH(polygons->scratch, list.at, list.count) = item;
    }
    if (list.at)
        qsort(list.at, list.count, sizeof *list.at, compare_numbers);
    return list;
}

/* A number too large for a float becomes NaN, for scene_check to refuse. */
static float narrow(double number) {
    return fabs(number) <= FLT_MAX ? (float)number : NAN;
}

/* The element's values for the corners of the triangles, as floats; NULL if it has none. */
static void *spread(const fbx_polygons *polygons, const fbx_element *element, float fallback,
                    arena *memory) {
    if (!element->corner_items)
        return NULL;
    size_t count = (size_t)polygons->triangle_count * 3;
    float *floats = ARENA_NEW(memory, float, count * element->width);
    for (size_t i = 0; i < count; i++) {
        const double *values = fbx_element_at(element, polygons->triangle_corners[i]);
        for (uint32_t part = 0; part < element->width; part++)
            floats[i * element->width + part] = values ? narrow(values[part]) : fallback;
    }
    return floats;
}

/* From the element with that number, or the lowest for SCENE_NONE. */
static fbx_element read_directions(const fbx_polygons *polygons, const char *element_name,
                                   const char *values_name, uint32_t number) {
    numbered_list list = list_elements(polygons, element_name);
    const fbx_record *record = NULL;
    for (uint32_t i = 0; !record && i < list.count; i++)
        if (number == SCENE_NONE || list.at[i].number == number)
            record = list.at[i].record;
    return fbx_read_element(polygons, record, values_name,
                            arena_format(polygons->scratch, "%sIndex", values_name), 3);
}

static uint32_t normal_map_set(const scene *result, const scene_mesh *mesh, size_t triangle) {
    if (!mesh->triangle_materials)
        return 0;
    return result->materials[mesh->triangle_materials[triangle]].uses[SCENE_MAP_NORMAL].uv_set;
}

/* Each UV set has tangents of its own, and a triangle takes those of its normal map's set. If the
 * file lacks any of them, the mesh gets none, and the baker makes them. */
static void convert_tangents(const fbx_polygons *polygons, const uv_sets *sets, scene *result,
                             scene_mesh *mesh) {
    float(*tangents[SCENE_MAX_UV_SETS])[3] = {0};
    float(*binormals[SCENE_MAX_UV_SETS])[3] = {0};
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        uint32_t set = normal_map_set(result, mesh, i);
        if (tangents[set])
            continue;
        uint32_t number = mesh->uv_set_count > 1 ? sets->numbers[set] : SCENE_NONE;
        fbx_element element = read_directions(polygons, "LayerElementTangent", "Tangents", number);
        tangents[set] = spread(polygons, &element, 0, polygons->scratch);
        element = read_directions(polygons, "LayerElementBinormal", "Binormals", number);
        binormals[set] = spread(polygons, &element, 0, polygons->scratch);
        if (!tangents[set] || !binormals[set])
            return;
    }
    size_t count = (size_t)mesh->triangle_count * 3;
    mesh->tangents = arena_allocate(&result->memory, count, sizeof *mesh->tangents);
    for (size_t i = 0; i < count; i++) {
        uint32_t set = normal_map_set(result, mesh, i / 3);
        vec3d across =
            vec3d_cross(vec3d_from_floats(mesh->normals[i]), vec3d_from_floats(tangents[set][i]));
        memcpy(mesh->tangents[i], tangents[set][i], sizeof tangents[set][i]);
        mesh->tangents[i][3] = vec3d_dot(across, vec3d_from_floats(binormals[set][i])) < 0 ? -1 : 1;
    }
}

static bool has_room(const fbx_polygons *polygons, uint32_t count, uint32_t limit,
                     const char *what) {
    if (count == limit)
        report_warn(polygons->file->log,
                    "mesh '%s' keeps only its first %u %s sets; remove those it does not need",
                    polygons->name, limit, what);
    return count < limit;
}

static void add_uv_set(const fbx_polygons *polygons, const numbered *set, uv_sets *sets,
                       scene_mesh *mesh, arena *memory) {
    fbx_element element = fbx_read_element(polygons, set->record, "UV", "UVIndex", 2);
    if (!element.corner_items)
        return;
    sets->names[mesh->uv_set_count] = fbx_child_text(set->record, "Name");
    sets->numbers[mesh->uv_set_count] = set->number;
    mesh->uvs[mesh->uv_set_count++] = spread(polygons, &element, 0, memory);
}

/* Before 7000, a set that only maps other than the diffuse one use is in an element of their own,
 * such as LayerElementBumpUV. */
static bool is_further_uv_set(const fbx_record *record, const uv_sets *sets, uint32_t set_count) {
    const char *name = fbx_child_text(record, "Name");
    bool is_new = *name && fbx_child(record, "UV") && strcmp(record->name, "LayerElementUV") != 0;
    for (uint32_t i = 0; is_new && i < set_count; i++)
        is_new = !sets->names[i] || strcmp(sets->names[i], name) != 0;
    return is_new;
}

static uv_sets convert_uvs(const fbx_polygons *polygons, scene_mesh *mesh, arena *memory) {
    uv_sets sets = {0};
    numbered_list list = list_elements(polygons, "LayerElementUV");
    for (uint32_t i = 0; i < list.count; i++) {
        if (!has_room(polygons, mesh->uv_set_count, SCENE_MAX_UV_SETS, "UV"))
            return sets;
        add_uv_set(polygons, &list.at[i], &sets, mesh, memory);
    }
    for (const fbx_record *record = polygons->record->first_child; record; record = record->next) {
        if (!is_further_uv_set(record, &sets, mesh->uv_set_count))
            continue;
        if (!has_room(polygons, mesh->uv_set_count, SCENE_MAX_UV_SETS, "UV"))
            return sets;
        /* No element of tangents has this number. */
        add_uv_set(polygons, &(numbered){record, INT32_MAX, 0}, &sets, mesh, memory);
    }
    return sets;
}

static void convert_colors(const fbx_polygons *polygons, scene_mesh *mesh, arena *memory) {
    numbered_list list = list_elements(polygons, "LayerElementColor");
    for (uint32_t i = 0; i < list.count; i++) {
        if (!has_room(polygons, mesh->color_set_count, SCENE_MAX_COLOR_SETS, "colour"))
            break;
        fbx_element element =
            fbx_read_element(polygons, list.at[i].record, "Colors", "ColorIndex", 4);
        if (element.corner_items)
            mesh->colors[mesh->color_set_count++] = spread(polygons, &element, 1, memory);
    }
}

bool fbx_convert_shading(fbx_import *import, const fbx_polygons *polygons, const fbx_object *model,
                         scene_mesh *mesh) {
    arena *memory = &import->result->memory;
    fbx_element normals = read_directions(polygons, "LayerElementNormal", "Normals", SCENE_NONE);
    if (!normals.corner_items)
        normals = fbx_smooth_normals(polygons);
    mesh->normals = spread(polygons, &normals, 0, memory);
    uv_sets sets = convert_uvs(polygons, mesh, memory);
    convert_colors(polygons, mesh, memory);
    if (!fbx_assign_materials(import, polygons, model, sets.names, mesh))
        return false;
    if (mesh->normals && mesh->triangle_count)
        convert_tangents(polygons, &sets, import->result, mesh);
    return true;
}
