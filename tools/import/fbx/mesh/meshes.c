/* Each model that shows a geometry becomes a mesh, so instances are copies. */
#include "tools/import/fbx/mesh/meshes.h"
#include "tools/import/fbx/document/transforms.h"
#include "tools/scene/limits.h"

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

static void warn_of_unread_surface(fbx_import *import, const fbx_polygons *polygons) {
    const fbx_record *record = polygons->record;
    if (fbx_number(fbx_child(record, "Smoothness"), 0, 0) > 0 &&
        fbx_number(fbx_child(record, "PreviewDivisionLevels"), 0, 0) +
                fbx_number(fbx_child(record, "RenderDivisionLevels"), 0, 0) >
            0 &&
        fbx_is_first_loss(import, "subdivision"))
        report_warn(import->file.log,
                    "mesh '%s' and any like it are read without their subdivision; apply it before "
                    "exporting, if it is wanted",
                    polygons->name);
    fbx_numbers holes = fbx_child_numbers(&import->file, fbx_child(record, "LayerElementHole"),
                                          "Hole", polygons->scratch);
    for (uint32_t i = 0; i < holes.count; i++)
        if (holes.at[i] != 0 && fbx_is_first_loss(import, "invisible faces"))
            report_warn(import->file.log,
                        "mesh '%s' and any like it have invisible faces, which are drawn; delete "
                        "them",
                        polygons->name);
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
    warn_of_unread_surface(import, &polygons);
    const fbx_object *skinned = fbx_first_part(model, "Deformer", "Skin") ? model : geometry;
    if (!fbx_convert_shading(import, &polygons, model, &mesh) ||
        !fbx_convert_skin(import, skinned, &mesh, scratch) ||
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

/* Counts every instance from the lengths of its arrays, before any is unpacked. */
static bool check_sizes(fbx_import *import) {
    uint64_t point_count = 0;
    uint64_t corner_count = 0;
    uint64_t delta_count = 0;
    for (uint32_t node = 0; node < import->result->node_count; node++) {
        const fbx_object *geometry = geometry_of(import, import->node_models[node]);
        if (!geometry)
            continue;
        point_count += fbx_number_count(fbx_child(geometry->record, "Vertices")) / 3;
        corner_count += fbx_number_count(fbx_child(geometry->record, "PolygonVertexIndex"));
        delta_count += fbx_count_deltas(geometry);
        if (point_count > SCENE_MAX_POINTS || corner_count / 3 > SCENE_MAX_TRIANGLES)
            return fbx_fail(&import->file,
                            "is over the limit of %u vertices or %u triangles; export less",
                            SCENE_MAX_POINTS, SCENE_MAX_TRIANGLES);
        if (delta_count > SCENE_MAX_DELTAS)
            return fbx_fail(&import->file, "is over the limit of %u morph deltas; export less",
                            SCENE_MAX_DELTAS);
    }
    return true;
}

bool fbx_convert_meshes(fbx_import *import) {
    bool ok = check_sizes(import);
    for (uint32_t node = 0; ok && node < import->result->node_count; node++) {
        const fbx_object *model = import->node_models[node];
        const fbx_object *geometry = geometry_of(import, model);
        arena scratch = arena_beside(&import->file.memory);
        ok = !geometry || convert_mesh(import, model, geometry, &scratch);
        arena_free(&scratch);
    }
    return ok;
}
