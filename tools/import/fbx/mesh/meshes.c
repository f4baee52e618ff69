/* Each model that shows a geometry becomes a mesh, so instances are copies. */
#include "tools/import/fbx/mesh/meshes.h"
#include "tools/import/fbx/document/transforms.h"
#include "tools/import/fbx/materials/materials.h"
#include "tools/import/fbx/mesh/polygons.h"
#include "tools/scene/limits.h"

#include <float.h>

/* As many as fill a disk sector. */
#define SUSPICIOUS_ZERO_POINTS 20

/* An array that is not deflated has no checksum, so zeros inside it show only in its values. */
static void warn_of_zeroed_points(const scene_mesh *mesh, report *log) {
    uint32_t run = 0;
    for (uint32_t i = 0; i < mesh->point_count && run < SUSPICIOUS_ZERO_POINTS; i++)
        run = vec3d_dot(mesh->points[i], mesh->points[i]) == 0 ? run + 1 : 0;
    if (run == SUSPICIOUS_ZERO_POINTS)
        report_warn(log,
                    "mesh '%s' has a run of vertices at its origin, as in a partly zero-filled "
                    "file; check how it looks",
                    mesh->name);
}

static bool read_points(fbx_import *import, fbx_polygons *polygons, scene_mesh *mesh) {
    fbx_file *file = &import->file;
    import->point_count += fbx_number_count(fbx_child(polygons->record, "Vertices")) / 3;
    import->corner_count += fbx_number_count(fbx_child(polygons->record, "PolygonVertexIndex"));
    if (import->point_count > SCENE_MAX_POINTS || import->corner_count / 3 > SCENE_MAX_TRIANGLES)
        return fbx_fail(file, "is over the limit of %u vertices or %u triangles; export less",
                        SCENE_MAX_POINTS, SCENE_MAX_TRIANGLES);
    fbx_numbers numbers = fbx_child_numbers(file, polygons->record, "Vertices", polygons->scratch);
    if (numbers.count % 3)
        return fbx_fail_damaged(file, "mesh", mesh->name, "has part of a vertex");
    mesh->point_count = numbers.count / 3;
    mesh->points =
        arena_copy(&import->result->memory, numbers.at, mesh->point_count, sizeof(vec3d));
    polygons->points = mesh->points;
    warn_of_zeroed_points(mesh, file->log);
    return !file->failed;
}

/* The last corner of each polygon is stored with its bits inverted. */
static bool read_polygons(fbx_polygons *polygons, uint32_t point_count) {
    fbx_file *file = polygons->file;
    arena *scratch = polygons->scratch;
    fbx_numbers corners = fbx_child_numbers(file, polygons->record, "PolygonVertexIndex", scratch);
    polygons->corner_count = corners.count;
    polygons->first_corners = ARENA_NEW(scratch, uint32_t, corners.count + 1);
    polygons->corner_points = ARENA_NEW(scratch, uint32_t, corners.count);
    polygons->corner_polygons = ARENA_NEW(scratch, uint32_t, corners.count);
    uint32_t repeat_count = 0;
    for (uint32_t i = 0; i < corners.count; i++) {
        bool is_last = corners.at[i] < 0;
        uint32_t point = fbx_index(is_last ? -corners.at[i] - 1 : corners.at[i], point_count);
        if (point == SCENE_NONE)
            return fbx_fail_damaged(file, "mesh", polygons->name,
                                    "has a polygon with a vertex that does not exist");
        repeat_count = corners.at[i] == 0 ? repeat_count + 1 : 0;
        if (repeat_count > 4)
            return fbx_fail_truncated(file, "a mesh has a run of zeros among its polygons");
        polygons->corner_points[i] = point;
        polygons->corner_polygons[i] = polygons->count;
        if (is_last)
            polygons->first_corners[++polygons->count] = i + 1;
    }
    if (polygons->first_corners[polygons->count] != corners.count)
        return fbx_fail_damaged(file, "mesh", polygons->name, "has a polygon without an end");
    return !file->failed;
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

static fbx_element read_directions(const fbx_polygons *polygons, const char *element_name,
                                   const char *values_name) {
    return fbx_read_element(polygons, fbx_child(polygons->record, element_name), values_name,
                            arena_format(polygons->scratch, "%sIndex", values_name), 3);
}

static void convert_tangents(const fbx_polygons *polygons, scene_mesh *mesh, arena *memory) {
    fbx_element element = read_directions(polygons, "LayerElementTangent", "Tangents");
    float(*tangents)[3] = spread(polygons, &element, 0, polygons->scratch);
    element = read_directions(polygons, "LayerElementBinormal", "Binormals");
    float(*binormals)[3] = spread(polygons, &element, 0, polygons->scratch);
    if (!tangents || !binormals || !mesh->normals)
        return;
    size_t count = (size_t)mesh->triangle_count * 3;
    mesh->tangents = arena_allocate(memory, count, sizeof *mesh->tangents);
    for (size_t i = 0; i < count; i++) {
        vec3d across =
            vec3d_cross(vec3d_from_floats(mesh->normals[i]), vec3d_from_floats(tangents[i]));
        memcpy(mesh->tangents[i], tangents[i], sizeof tangents[i]);
        mesh->tangents[i][3] = vec3d_dot(across, vec3d_from_floats(binormals[i])) < 0 ? -1 : 1;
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

static void convert_shading(const fbx_polygons *polygons, scene_mesh *mesh, arena *memory) {
    fbx_element element = read_directions(polygons, "LayerElementNormal", "Normals");
    if (!element.corner_items)
        element = fbx_smooth_normals(polygons);
    mesh->normals = spread(polygons, &element, 0, memory);
    convert_tangents(polygons, mesh, memory);
    FBX_EACH_CHILD (record, polygons->record, "LayerElementUV") {
        if (!has_room(polygons, mesh->uv_set_count, SCENE_MAX_UV_SETS, "UV"))
            break;
        element = fbx_read_element(polygons, record, "UV", "UVIndex", 2);
        if (element.corner_items)
            mesh->uvs[mesh->uv_set_count++] = spread(polygons, &element, 0, memory);
    }
    FBX_EACH_CHILD (record, polygons->record, "LayerElementColor") {
        if (!has_room(polygons, mesh->color_set_count, SCENE_MAX_COLOR_SETS, "colour"))
            break;
        element = fbx_read_element(polygons, record, "Colors", "ColorIndex", 4);
        if (element.corner_items)
            mesh->colors[mesh->color_set_count++] = spread(polygons, &element, 1, memory);
    }
}

/* Per triangle, which of the model's materials or textures an element picks; NULL if it has none.
 * A pick that does not exist is the first, as authoring tools show it. */
static uint32_t *pick_parts(fbx_import *import, const fbx_polygons *polygons,
                            const fbx_element *element, const fbx_object *model,
                            const char *class_name, arena *memory) {
    bool wants_materials = !strcmp(class_name, "Material");
    uint32_t *choices = NULL;
    uint32_t choice_count = 0;
    FBX_EACH_PART (link, model, class_name, NULL) {
        *ARENA_PUSH(polygons->scratch, choices, choice_count) =
            wants_materials ? fbx_convert_material(import, link->object)
                            : fbx_convert_texture(import, link->object);
    }
    if (!choices)
        return NULL;
    uint32_t *picks = ARENA_NEW(memory, uint32_t, polygons->triangle_count);
    for (size_t i = 0; i < polygons->triangle_count; i++) {
        const double *value = fbx_element_at(element, polygons->triangle_corners[i * 3]);
        uint32_t choice = fbx_index(value ? *value : 0, choice_count);
        uint32_t fallback = wants_materials ? choices[0] : SCENE_NONE;
        picks[i] = choice == SCENE_NONE ? fallback : choices[choice];
    }
    return picks;
}

/* Before 7000, textures belong to a model's polygons. They go to those polygons' materials. */
static void convert_polygon_textures(fbx_import *import, const fbx_polygons *polygons,
                                     const fbx_object *model, const scene_mesh *mesh) {
    static const struct {
        const char *element_name;
        scene_map map;
    } layers[] = {{"LayerElementTexture", SCENE_MAP_BASE_COLOR},
                  {"LayerElementNormalMapTextures", SCENE_MAP_NORMAL},
                  {"LayerElementBumpTextures", SCENE_MAP_NORMAL},
                  {"LayerElementSpecularTextures", SCENE_MAP_SPECULAR},
                  {"LayerElementEmissiveTextures", SCENE_MAP_EMISSIVE},
                  {"LayerElementTransparentTextures", SCENE_MAP_OPACITY}};
    for (size_t layer = 0; layer < COUNT_OF(layers); layer++) {
        const fbx_record *record = fbx_child(polygons->record, layers[layer].element_name);
        fbx_element element = fbx_read_element(polygons, record, "TextureId", NULL, 1);
        if (!element.corner_items)
            continue;
        const uint32_t *textures =
            pick_parts(import, polygons, &element, model, "Texture", polygons->scratch);
        for (uint32_t i = 0; textures && i < mesh->triangle_count; i++)
            fbx_set_map(&import->result->materials[mesh->triangle_materials[i]], layers[layer].map,
                        textures[i]);
    }
}

static bool convert_mesh(fbx_import *import, const fbx_object *model, const fbx_object *geometry,
                         arena *scratch) {
    scene *result = import->result;
    scene_mesh mesh = {.name = result->nodes[model->index].name,
                       .node = model->index,
                       .geometry_to_node = fbx_geometric_transform(model)};
    fbx_polygons polygons = {
        .file = &import->file, .name = mesh.name, .record = geometry->record, .scratch = scratch};
    if (!read_points(import, &polygons, &mesh) || !read_polygons(&polygons, mesh.point_count) ||
        !fbx_triangulate(&polygons))
        return false;
    mesh.triangle_count = polygons.triangle_count;
    mesh.corner_points = ARENA_NEW(&result->memory, uint32_t, (size_t)mesh.triangle_count * 3);
    for (size_t i = 0; i < (size_t)mesh.triangle_count * 3; i++)
        mesh.corner_points[i] = polygons.corner_points[polygons.triangle_corners[i]];
    convert_shading(&polygons, &mesh, &result->memory);
    fbx_element materials = fbx_read_element(
        &polygons, fbx_child(geometry->record, "LayerElementMaterial"), "Materials", NULL, 1);
    mesh.triangle_materials =
        pick_parts(import, &polygons, &materials, model, "Material", &result->memory);
    if (mesh.triangle_materials)
        convert_polygon_textures(import, &polygons, model, &mesh);
    const fbx_object *skinned = fbx_first_part(model, "Deformer", "Skin") ? model : geometry;
    if (!fbx_convert_skin(import, skinned, &mesh, scratch) ||
        !fbx_convert_shapes(import, geometry, &mesh, scratch))
        return false;
    *ARENA_PUSH(&result->memory, result->meshes, result->mesh_count) = mesh;
    return !import->file.failed;
}

/* Before 7000 a model holds its own geometry, or names the one that an earlier instance holds. */
static const fbx_object *geometry_of(const fbx_import *import, const fbx_object *model) {
    const fbx_object *geometry = fbx_first_part(model, "Geometry", "Mesh");
    if (geometry || strcmp(model->type, "Mesh") != 0)
        return geometry;
    if (fbx_child(model->record, "Vertices"))
        return model;
    const char *shared_name = fbx_child_text(model->record, "NodeAttributeName");
    for (uint32_t i = 0; *shared_name && i < import->result->node_count; i++) {
        const fbx_object *other = import->node_models[i];
        if (fbx_child(other->record, "Vertices") &&
            !strcmp(fbx_child_text(other->record, "NodeAttributeName"), shared_name))
            return other;
    }
    return NULL;
}

bool fbx_convert_meshes(fbx_import *import) {
    bool ok = true;
    for (uint32_t node = 0; ok && node < import->result->node_count; node++) {
        const fbx_object *model = import->node_models[node];
        const fbx_object *geometry = geometry_of(import, model);
        arena scratch = arena_beside(&import->file.memory);
        ok = !geometry || convert_mesh(import, model, geometry, &scratch);
        arena_free(&scratch);
    }
    return ok;
}
