/* Blend shapes. A channel becomes a morph, and its shapes that morph's in-betweens. Older files
 * keep shapes inside the geometry, each driven by a property that has its name. */
#include "tools/import/fbx/mesh/meshes.h"

#define CHANNEL "BlendShapeChannel"

static void add_morph(fbx_import *import, fbx_object *owner, const char *name, double percent) {
    scene *result = import->result;
    if (!owner->morph_count++)
        owner->first_morph = result->morph_count;
    *ARENA_PUSH(&result->memory, result->morphs, result->morph_count) =
        (scene_morph){fbx_keep_text(import, name), percent / 100};
}

/* ZBrush names only the shape. */
static const char *channel_name(const fbx_object *channel) {
    const fbx_object *shape = fbx_first_part(channel, "Geometry", "Shape");
    return !*channel->name && shape ? shape->name : channel->name;
}

void fbx_convert_morphs(fbx_import *import) {
    for (uint32_t i = 0; i < import->objects.count; i++) {
        fbx_object *object = &import->objects.all[i];
        if (fbx_is(object, "Deformer", CHANNEL)) {
            double percent = fbx_number(fbx_child(object->record, "DeformPercent"), 0, 0);
            add_morph(import, object, channel_name(object),
                      fbx_property_number(object, "DeformPercent", percent));
            continue;
        }
        FBX_EACH_CHILD (shape, object->record, "Shape") {
            const char *name = fbx_text(shape, 0);
            add_morph(import, object, name, fbx_property_number(object, name, 0));
        }
    }
}

uint32_t fbx_find_morph(const fbx_import *import, const fbx_object *owner, const char *property) {
    if (fbx_is(owner, "Deformer", CHANNEL))
        return strcmp(property, "DeformPercent") != 0 ? SCENE_NONE : owner->first_morph;
    for (uint32_t i = owner->first_morph; i < owner->first_morph + owner->morph_count; i++)
        if (!strcmp(import->result->morphs[i].name, property))
            return i;
    return SCENE_NONE;
}

/* The shape's own normals are left unread, since they are not what the artist saw. There is one
 * for each point, even at a hard edge. Blender writes zeros, Maya zeros or the delta of just
 * one face, and ZBrush a whole normal. */
static scene_shape *add_shape(fbx_import *import, const fbx_record *record, uint32_t morph,
                              scene_mesh *mesh, arena *scratch) {
    arena *memory = &import->result->memory;
    fbx_numbers points = fbx_child_numbers(&import->file, record, "Indexes", scratch);
    fbx_numbers deltas = fbx_child_numbers(&import->file, record, "Vertices", scratch);
    scene_shape *shape = ARENA_PUSH(memory, mesh->shapes, mesh->shape_count);
    *shape = (scene_shape){.morph = morph, .full_weight = 1};
    if (deltas.count != (uint64_t)points.count * 3) {
        (void)fbx_fail_damaged(&import->file, "shape", import->result->morphs[morph].name,
                               "has offsets without vertices");
        return shape;
    }
    shape->point_count = points.count;
    shape->points = ARENA_NEW(memory, uint32_t, points.count);
    shape->position_deltas = arena_copy(memory, deltas.at, points.count, sizeof(vec3d));
    for (uint32_t i = 0; i < points.count; i++)
        shape->points[i] = fbx_index(points.at[i], mesh->point_count);
    return shape;
}

static bool is_from_blender(const fbx_file *file) {
    const fbx_record *header = fbx_child(&file->root, "FBXHeaderExtension");
    return !strncmp(fbx_child_text(header, "Creator"), "Blender", 7);
}

/* FullWeights holds the percentage at which each shape is complete. Blender, which has no
 * in-betweens, puts there how much of the shape each point takes. */
static void convert_channel(fbx_import *import, const fbx_object *channel, scene_mesh *mesh,
                            arena *scratch) {
    fbx_numbers percents =
        fbx_child_numbers(&import->file, channel->record, "FullWeights", scratch);
    bool is_per_point = is_from_blender(&import->file);
    uint32_t position = 0;
    FBX_EACH_PART (link, channel, "Geometry", "Shape") {
        scene_shape *shape =
            add_shape(import, link->object->record, channel->first_morph, mesh, scratch);
        if (is_per_point && percents.count == shape->point_count) {
            for (uint32_t i = 0; i < percents.count; i++)
                shape->position_deltas[i] =
                    vec3d_scale(shape->position_deltas[i], percents.at[i] / 100);
        } else if (!is_per_point && position < percents.count) {
            shape->full_weight = percents.at[position++] / 100;
        }
        if (shape->full_weight == 0) {
            report_warn(
                import->file.log,
                "shape '%s' is complete at weight 0, and is ignored; give it another weight",
                link->object->name);
            mesh->shape_count--;
        }
    }
}

uint64_t fbx_count_deltas(const fbx_object *geometry) {
    uint64_t count = 0;
    FBX_EACH_CHILD (record, geometry->record, "Shape") {
        count += fbx_number_count(fbx_child(record, "Indexes"));
    }
    FBX_EACH_PART (deformer, geometry, "Deformer", "BlendShape") {
        FBX_EACH_PART (channel, deformer->object, "Deformer", CHANNEL) {
            FBX_EACH_PART (shape, channel->object, "Geometry", "Shape") {
                count += fbx_number_count(fbx_child(shape->object->record, "Indexes"));
            }
        }
    }
    return count;
}

bool fbx_convert_shapes(fbx_import *import, const fbx_object *geometry, scene_mesh *mesh,
                        arena *scratch) {
    uint32_t morph = geometry->first_morph;
    FBX_EACH_CHILD (record, geometry->record, "Shape") {
        add_shape(import, record, morph++, mesh, scratch);
    }
    FBX_EACH_PART (deformer, geometry, "Deformer", "BlendShape") {
        FBX_EACH_PART (channel, deformer->object, "Deformer", CHANNEL) {
            convert_channel(import, channel->object, mesh, scratch);
        }
    }
    return !import->file.failed;
}
