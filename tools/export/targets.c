/* Morph targets. glTF has no in-betweens, so each shape is a target, and clips key them all. */
#include "tools/export/primitive.h"

static const char *const delta_names[] = {"POSITION", "NORMAL", "TANGENT"};

/* The vertices that one shape moves, with their deltas in the order of `delta_names`. */
typedef struct shape_deltas {
    uint32_t count;
    uint32_t *vertices;
    mw_stream streams[3];
} shape_deltas;

static bool unpack(exporter *work, uint32_t shape, uint32_t count, shape_deltas *deltas,
                   arena *memory) {
    uint32_t lod = work->options->lod;
    deltas->count = count;
    deltas->vertices = ARENA_NEW(memory, uint32_t, count);
    for (int i = 0; i < 3; i++)
        deltas->streams[i] = exporter_stream(memory, count, 3);
    return !mw_asset_unpack_sparse_shape(work->asset, lod, shape, deltas->vertices, count,
                                         &deltas->streams[0], &deltas->streams[1], &work->error) &&
           !mw_asset_unpack_sparse_shape_tangents(work->asset, lod, shape, deltas->vertices, count,
                                                  &deltas->streams[2], &work->error);
}

static uint32_t add_deltas(exporter *work, const primitive *part, const shape_deltas *deltas,
                           int kind, arena *scratch) {
    uint32_t *places = ARENA_NEW(scratch, uint32_t, (size_t)deltas->count + 1);
    float(*values)[3] = arena_allocate(scratch, (size_t)deltas->count + 1, sizeof *values);
    uint32_t count = 0;
    for (size_t i = 0; i < deltas->count; i++) {
        vec3d delta = vec3d_from_floats((const float *)deltas->streams[kind].data + 3 * i);
        uint32_t place = primitive_find(part, deltas->vertices[i]);
        if (place == MW_NONE || vec3d_length(delta) == 0)
            continue;
        delta = kind ? affine_direction(&work->space.axes, delta)
                     : export_space_point(&work->space, delta);
        for (int axis = 0; axis < 3; axis++)
            values[count][axis] = (float)delta.at[axis];
        places[count++] = place;
    }
    /* Not every reader takes an accessor with no data at all, so an empty one has a zero. */
    glb_array array = {values, count ? count : 1, 3, GLB_FLOAT, GLB_VERTICES, kind == 0};
    return count == part->vertex_count
               ? glb_add_accessor(&work->file, &array)
               : glb_add_sparse_accessor(&work->file, &array, places, part->vertex_count);
}

static bool add_target(exporter *work, const primitive *parts, uint32_t part_count, uint32_t shape,
                       uint32_t moved_count) {
    arena scratch = arena_beside(work->memory);
    shape_deltas deltas;
    bool ok = unpack(work, shape, moved_count, &deltas, &scratch);
    int kind_count = work->info->flags & MW_ASSET_HAS_TANGENTS ? 3 : 2;
    for (uint32_t i = 0; ok && i < part_count; i++) {
        json_t *target = glb_add(&work->file, parts[i].json, "targets", NULL);
        for (int kind = 0; kind < kind_count; kind++)
            glb_put_index(&work->file, target, delta_names[kind],
                          add_deltas(work, &parts[i], &deltas, kind, &scratch));
    }
    arena_free(&scratch);
    return ok;
}

/* The shape that a morph at 1 applies most has the morph's name. */
static void name_targets(exporter *work, const morphed_mesh *morphed, json_t *names) {
    uint32_t count = morphed->shape_count;
    uint32_t *seen = ARENA_NEW(work->memory, uint32_t, work->info->morph_count);
    uint32_t *fullest = ARENA_NEW(work->memory, uint32_t, work->info->morph_count);
    for (uint32_t i = 0; i < count; i++) {
        const export_shape *shape = &work->shapes[morphed->shapes[i]];
        uint32_t *best = &fullest[shape->info.morph];
        if (!*best || shape->full_weight > work->shapes[morphed->shapes[*best - 1]].full_weight)
            *best = i + 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t morph = work->shapes[morphed->shapes[i]].info.morph;
        const char *name = mw_asset_get_morph(work->asset, morph)->name;
        if (fullest[morph] != i + 1) {
            if (!report_find(work->log, REPORT_NOTE, "no in-betweens"))
                report_note(
                    work->log,
                    "glTF has no in-betweens, so those of morphs such as \"%s\" are targets "
                    "of their own, which the clips key",
                    name);
            name = arena_format(work->memory, "%s_between%u", name, ++seen[morph]);
        }
        glb_put_text(&work->file, names, NULL, name);
    }
}

static bool reaches(const mw_shape_info *shape, const primitive *parts, uint32_t part_count) {
    for (const primitive *part = parts; shape->moved_count && part < parts + part_count; part++)
        if (shape->first_vertex <= part->vertices[part->vertex_count - 1] &&
            shape->first_vertex + shape->vertex_count > part->vertices[0])
            return true;
    return false;
}

bool export_targets(exporter *work, const primitive *parts, uint32_t part_count, json_t *mesh,
                    uint32_t node) {
    glb_file *file = &work->file;
    morphed_mesh morphed = {.node = node};
    for (uint32_t shape = 0; shape < work->shape_count; shape++) {
        const mw_shape_info *info = &work->shapes[shape].info;
        if (!reaches(info, parts, part_count))
            continue;
        if (!add_target(work, parts, part_count, shape, info->moved_count))
            return false;
        glb_put_number(file, glb_list(file, mesh, "weights"), NULL,
                       work->shapes[shape].rest_weight);
        *ARENA_PUSH(work->memory, morphed.shapes, morphed.shape_count) = shape;
    }
    if (morphed.shape_count) {
        name_targets(work, &morphed,
                     glb_list(file, glb_object(file, mesh, "extras"), "targetNames"));
        *ARENA_PUSH(work->memory, work->morphed, work->morphed_count) = morphed;
    }
    return true;
}
