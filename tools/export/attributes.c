/* Vertex attributes. Each is unpacked for the whole LOD, converted, and dealt to the primitives. */
#include "tools/export/primitive.h"

#include <string.h>

#define SET_INFLUENCES 4u

typedef struct dealer {
    exporter *work;
    const primitive *parts;
    uint32_t part_count;
    uint32_t vertex_count; /* of the LOD */
    mw_stream values;      /* room for four floats a vertex, like the next */
    void *gathered;
} dealer;

/* Copies the part's vertices from an array for the whole LOD. */
static glb_array gather(const dealer *mesh, const primitive *part, const void *all, uint32_t width,
                        glb_component component) {
    size_t item_bytes = (size_t)width * (component == GLB_UINT16 ? 2 : 4);
    for (size_t i = 0; i < part->vertex_count; i++)
        memcpy((char *)mesh->gathered + i * item_bytes,
               (const char *)all + part->vertices[i] * item_bytes, item_bytes);
    return (glb_array){mesh->gathered, part->vertex_count, width, component,
                       .target = GLB_VERTICES};
}

static void put(const dealer *mesh, const primitive *part, const char *name, glb_array array) {
    glb_file *file = &mesh->work->file;
    array.needs_bounds = strcmp(name, "POSITION") == 0;
    glb_put_index(file, glb_object(file, part->json, "attributes"), name,
                  glb_add_accessor(file, &array));
}

/* glTF wants unit directions, which a collapsed triangle's are not. */
static vec3d unit_direction(const export_space *space, const float *value, vec3d fallback) {
    vec3d direction = affine_direction(&space->axes, vec3d_from_floats(value));
    return vec3d_length(direction) > 0 ? vec3d_normalize(direction) : fallback;
}

static void convert(const export_space *space, mw_attribute attribute, float *value) {
    if (attribute == MW_ATTRIBUTE_UV && space->flips_v)
        value[1] = 1 - value[1];
    if (attribute == MW_ATTRIBUTE_UV || attribute == MW_ATTRIBUTE_COLOR)
        return;
    bool is_tangent = attribute == MW_ATTRIBUTE_TANGENT;
    vec3d result = attribute == MW_ATTRIBUTE_POSITION
                       ? export_space_point(space, vec3d_from_floats(value))
                       : unit_direction(space, value, vec3d_make(is_tangent, !is_tangent, 0));
    for (int i = 0; i < 3; i++)
        value[i] = (float)result.at[i];
    if (is_tangent)
        value[3] = value[3] * space->z_sign < 0 ? -1 : 1;
}

static bool deal(dealer *mesh, mw_attribute attribute, uint32_t set, const char *name) {
    static const uint32_t widths[] = {[MW_ATTRIBUTE_POSITION] = 3,
                                      [MW_ATTRIBUTE_NORMAL] = 3,
                                      [MW_ATTRIBUTE_TANGENT] = 4,
                                      [MW_ATTRIBUTE_UV] = 2,
                                      [MW_ATTRIBUTE_COLOR] = 4};
    exporter *work = mesh->work;
    float *values = mesh->values.data;
    if (mw_asset_unpack(work->asset, work->options->lod, attribute, set, &mesh->values,
                        &work->error) != MW_OK)
        return false;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        convert(&work->space, attribute, values + i * widths[attribute]);
    for (const primitive *part = mesh->parts; part < mesh->parts + mesh->part_count; part++)
        put(mesh, part, name, gather(mesh, part, values, widths[attribute], GLB_FLOAT));
    return true;
}

/* Whether the material ignores a channel of colour set 0 that would show if it did not. */
static bool ignores_channel(const mw_material_info *material, int channel) {
    if (!material || (channel == 3 && material->alpha_mode == MW_ALPHA_OPAQUE))
        return false;
    return !(material->shading &
             (channel == 3 ? MW_SHADING_VERTEX_ALPHA : MW_SHADING_VERTEX_COLOR));
}

/* glTF always multiplies by COLOR_0. If a material does not, that becomes a copy with ones in what
 * is ignored, and the real sets follow it. */
static bool deal_colors(dealer *mesh) {
    exporter *work = mesh->work;
    const primitive *end = mesh->parts + mesh->part_count;
    uint32_t shift = 0;
    for (const primitive *part = mesh->parts; part < end; part++)
        shift |= ignores_channel(part->material, 0) || ignores_channel(part->material, 3);
    for (uint32_t set = work->info->color_set_count; set-- > 0;)
        if (!deal(mesh, MW_ATTRIBUTE_COLOR, set,
                  arena_format(work->memory, "COLOR_%u", set + shift)))
            return false;
    if (!shift || !work->info->color_set_count)
        return true;
    /* Set 0 was unpacked last. */
    for (const primitive *part = mesh->parts; part < end; part++) {
        glb_array colors = gather(mesh, part, mesh->values.data, 4, GLB_FLOAT);
        for (size_t i = 0; i < (size_t)part->vertex_count * 4; i++)
            if (ignores_channel(part->material, (int)(i % 4)))
                ((float *)mesh->gathered)[i] = 1;
        put(mesh, part, "COLOR_0", colors);
    }
    report_note(work->log,
                "a material ignores its vertex colours, and none in glTF can, so COLOR_0 "
                "is white there and the colour sets start at COLOR_1");
    return true;
}

static void report_influences(report *log, const mw_influence_report *found) {
    if (found->cut_vertex_count)
        report_warn(
            log,
            "vertices have up to %u joints, and 8 are kept, so %u of them lose up to %.2g%% "
            "of their weight",
            found->most_influences, found->cut_vertex_count, 100.0 * found->max_dropped_weight);
    else if (found->most_influences > SET_INFLUENCES)
        report_note(log, "vertices have up to %u joints, and some engines read only the heaviest 4",
                    found->most_influences);
}

static bool has_weight(const primitive *part, const float *weights) {
    for (uint32_t i = 0; i < part->vertex_count; i++)
        if (weights[(size_t)part->vertices[i] * SET_INFLUENCES] > 0)
            return true;
    return false;
}

static bool deal_influences(dealer *mesh, arena *scratch) {
    exporter *work = mesh->work;
    mw_influence_options streams = {.struct_size = sizeof streams, .lod = work->options->lod};
    mw_influence_report found = {.struct_size = sizeof found};
    for (int set = 0; set < 2; set++) {
        streams.weights[set] = exporter_stream(scratch, mesh->vertex_count, SET_INFLUENCES);
        streams.joints[set] = exporter_stream(scratch, mesh->vertex_count, SET_INFLUENCES);
        streams.joints[set].format = MW_FORMAT_UINT16X4;
    }
    if (mw_asset_unpack_influences(work->asset, &streams, &found, &work->error) != MW_OK)
        return false;
    report_influences(work->log, &found);
    for (int set = 0; set < 2; set++) {
        uint16_t *joints = streams.joints[set].data;
        const float *weights = streams.weights[set].data;
        for (size_t i = 0; i < (size_t)mesh->vertex_count * SET_INFLUENCES; i++)
            joints[i] = weights[i] > 0 ? work->palette_nodes[joints[i]] : 0;
        for (const primitive *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
            if (set && !has_weight(part, weights))
                continue;
            put(mesh, part, set ? "JOINTS_1" : "JOINTS_0",
                gather(mesh, part, joints, SET_INFLUENCES, GLB_UINT16));
            put(mesh, part, set ? "WEIGHTS_1" : "WEIGHTS_0",
                gather(mesh, part, weights, SET_INFLUENCES, GLB_FLOAT));
        }
    }
    return true;
}

bool export_attributes(exporter *work, const primitive *parts, uint32_t part_count) {
    arena scratch = arena_beside(work->memory);
    uint32_t count = mw_asset_get_lod(work->asset, work->options->lod)->vertex_count;
    dealer mesh = {.work = work,
                   .parts = parts,
                   .part_count = part_count,
                   .vertex_count = count,
                   .values = exporter_stream(&scratch, count, 4),
                   .gathered = exporter_stream(&scratch, count, 4).data};
    bool ok = deal(&mesh, MW_ATTRIBUTE_POSITION, 0, "POSITION") &&
              deal(&mesh, MW_ATTRIBUTE_NORMAL, 0, "NORMAL") &&
              (!(work->info->flags & MW_ASSET_HAS_TANGENTS) ||
               deal(&mesh, MW_ATTRIBUTE_TANGENT, 0, "TANGENT"));
    for (uint32_t set = 0; ok && set < work->info->uv_set_count; set++)
        ok = deal(&mesh, MW_ATTRIBUTE_UV, set, arena_format(&scratch, "TEXCOORD_%u", set));
    ok = ok && deal_colors(&mesh) && deal_influences(&mesh, &scratch);
    arena_free(&scratch);
    return ok;
}
