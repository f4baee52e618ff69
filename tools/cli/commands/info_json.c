#include "tools/cli/commands/info.h"

#include "tools/cli/common/stored.h"

#include <marrow/blend_space.h>
#include <marrow/curve.h>
#include <marrow/raycast.h>
#include <marrow/spring.h>
#include <math.h>

static void add(json_t *list, json_t *item) {
    json_array_append_new(list, item);
}

static void set_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void set_number(json_t *object, const char *key, double number) {
    json_object_set_new(object, key, cli_json_number(number));
}

static void set_flag(json_t *object, const char *key, bool flag) {
    json_object_set_new(object, key, json_boolean(flag));
}

/* Each adds an empty container and returns it, to be filled. */
static json_t *set_list(json_t *object, const char *key) {
    json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

static json_t *set_object(json_t *object, const char *key) {
    json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

static json_t *add_named(json_t *list, const char *name) {
    add(list, json_pack("{so}", "name", cli_json_text(name)));
    return json_array_get(list, json_array_size(list) - 1);
}

static void set_floats(json_t *object, const char *key, const float *values, int count) {
    json_t *list = set_list(object, key);
    for (int i = 0; i < count; i++)
        add(list, cli_json_number(values[i]));
}

static void set_bounds(json_t *object, const mw_bounds *bounds) {
    json_t *box = set_object(object, "bounds");
    set_floats(box, "min", bounds->min, 3);
    set_floats(box, "max", bounds->max, 3);
}

static void add_clips(json_t *list, const info_facts *facts) {
    const mw_asset *asset = facts->asset;
    const mw_clip_info *clip;
    for (uint32_t i = 0; (clip = mw_asset_get_clip(asset, i)); i++) {
        json_t *item = add_named(list, clip->name);
        set_number(item, "duration_seconds", clip->duration_seconds);
        set_count(item, "bytes", facts->clip_bytes[i]);
        set_number(item, "max_error_meters", clip->max_error_meters);
        set_number(item, "between_error_meters",
                   clip->between_error_meters != 0 ? clip->between_error_meters : NAN);
        set_count(item, "frames", clip->frame_count);
        set_number(item, "frames_per_second", clip->frames_per_second);
        set_flag(item, "loops", clip->flags & MW_CLIP_LOOPS);
        set_flag(item, "additive", clip->flags & MW_CLIP_ADDITIVE);
        set_flag(item, "root_motion", clip->flags & MW_CLIP_HAS_ROOT_MOTION);
        set_floats(item, "travel", clip->travel.translation, 3);
        set_number(item, "turn_radians", clip->travel.yaw_radians);
        set_number(item, "travel_per_second", clip->travel_per_second);
        set_bounds(item, &clip->bounds);
        json_object_set_new(item, "retargeting", stored_retargeting_json(facts->contents, i));
        json_t *events = set_list(item, "events");
        const mw_event_info *event;
        for (uint32_t k = 0; (event = mw_asset_get_event(asset, i, k)); k++) {
            json_t *entry = add_named(events, event->name);
            set_number(entry, "time_seconds", event->time_seconds);
            if (event->duration_seconds != 0)
                set_number(entry, "duration_seconds", event->duration_seconds);
            if (event->value != 0)
                set_number(entry, "value", event->value);
            if (event->payload[0])
                json_object_set_new(entry, "payload", cli_json_text(event->payload));
        }
        json_t *curves = set_list(item, "curves");
        const char *curve;
        for (uint32_t k = 0; (curve = mw_clip_get_curve_name(asset, i, k)); k++)
            add_named(curves, curve);
    }
}

static void set_meshes(json_t *whole, const mw_asset *asset) {
    json_t *list = set_list(whole, "meshes");
    const mw_mesh_info *mesh;
    for (uint32_t i = 0; (mesh = mw_asset_get_mesh(asset, 0, i)); i++) {
        json_t *item = add_named(list, mesh->name);
        set_count(item, "vertices", mesh->vertex_count);
        set_count(item, "submeshes", mesh->submesh_count);
    }
    list = set_list(whole, "lods");
    const mw_lod_info *lod;
    for (uint32_t i = 0; (lod = mw_asset_get_lod(asset, i)); i++) {
        json_t *item = json_object();
        set_count(item, "vertices", lod->vertex_count);
        set_count(item, "triangles", lod->index_count / 3);
        set_count(item, "joints", lod->joint_count);
        set_number(item, "error_meters", lod->error_meters);
        add(list, item);
    }
}

static void set_skeleton(json_t *whole, const mw_asset *asset) {
    json_t *list = set_list(whole, "skeleton");
    const mw_joint_info *joint;
    for (uint32_t i = 0; (joint = mw_asset_get_joint(asset, i)); i++) {
        json_t *item = add_named(list, joint->name);
        json_object_set_new(item, "parent",
                            joint->parent == MW_NONE ? json_null() : json_integer(joint->parent));
        set_flag(item, "socket", joint->is_socket);
    }
    list = set_list(whole, "morphs");
    for (uint32_t i = 0; mw_asset_get_morph(asset, i); i++)
        add_named(list, mw_asset_get_morph(asset, i)->name);
    list = set_list(whole, "masks");
    for (uint32_t i = 0; mw_asset_get_mask(asset, i); i++)
        add_named(list, mw_asset_get_mask(asset, i)->name);
}

static void set_body(json_t *whole, const mw_asset *asset) {
    set_count(whole, "capsules", mw_asset_count_capsules(asset));
    json_t *list = set_list(whole, "springs");
    uint32_t joint;
    for (uint32_t i = 0; (joint = mw_asset_get_spring_joint(asset, i)) != MW_NONE; i++)
        add_named(list, mw_asset_get_joint(asset, joint)->name);
}

static void add_blend_spaces(json_t *list, const mw_asset *asset) {
    mw_blend_space_info space = {.struct_size = sizeof space};
    mw_blend_point point = {.struct_size = sizeof point};
    for (uint32_t i = 0; mw_asset_read_blend_space(asset, i, &space, NULL) == MW_OK; i++) {
        json_t *item = add_named(list, space.name);
        set_flag(item, "by_velocity", space.flags & MW_BLEND_SPACE_BY_VELOCITY);
        set_count(item, "feet", space.foot_count);
        json_t *clips = set_list(item, "clips");
        for (uint32_t k = 0; mw_asset_read_blend_point(asset, i, k, &point, NULL) == MW_OK; k++) {
            json_t *entry = add_named(clips, mw_asset_get_clip(asset, point.clip)->name);
            set_floats(entry, "position", point.position, (int)space.dimension_count);
            set_count(entry, "cycles", point.cycle_count);
        }
    }
}

json_t *info_json(const info_facts *facts) {
    const mw_asset_info *info = mw_asset_get_info(facts->asset);
    json_t *whole = json_object();
    set_count(whole, "vertices", facts->full.vertex_count);
    set_count(whole, "triangles", facts->full.index_count / 3);
    set_count(whole, "joints", info->joint_count);
    set_count(whole, "file_bytes", info->file_bytes);
    set_flag(whole, "library", info->lod_count == 0);
    set_flag(whole, "compressed", info->flags & MW_ASSET_COMPRESSED);
    set_number(whole, "tolerance_meters", info->tolerance_meters);
    set_number(whole, "meters_per_unit", info->meters_per_unit);
    json_object_set_new(whole, "up", json_string(info->flags & MW_ASSET_Z_UP ? "z" : "y"));
    json_object_set_new(whole, "handedness",
                        json_string(info->flags & MW_ASSET_LEFT_HANDED ? "left" : "right"));
    for (int axis = 0; axis < 3; axis++)
        if (info->forward[axis] != 0)
            json_object_set_new(
                whole, "forward",
                json_sprintf("%c%c", info->forward[axis] < 0 ? '-' : '+', 'x' + axis));
    json_object_set_new(whole, "uv_origin",
                        json_string(info->flags & MW_ASSET_UV_FROM_TOP ? "top" : "bottom"));
    set_count(whole, "uv_sets", info->uv_set_count);
    set_count(whole, "color_sets", info->color_set_count);
    set_flag(whole, "tangents", info->flags & MW_ASSET_HAS_TANGENTS);
    set_flag(whole, "dual_quaternions", info->flags & MW_ASSET_HAS_DUAL_QUATERNIONS);
    set_bounds(whole, &info->rest_bounds);
    json_t *sections = set_list(whole, "sections");
    for (const info_share *share = facts->shares; share <= facts->shares + MWF_KIND_COUNT;
         share++) {
        if (!share->stored_bytes)
            continue;
        json_t *entry = add_named(sections, share->name);
        json_object_set_new(entry, "tag", share->tag ? json_stringn(share->tag, 4) : json_null());
        set_count(entry, "bytes", share->stored_bytes);
        set_count(entry, "unpacked_bytes", share->unpacked_bytes);
    }
    add_clips(set_list(whole, "clips"), facts);
    set_meshes(whole, facts->asset);
    json_object_set_new(whole, "materials", info_materials_json(facts->asset));
    set_skeleton(whole, facts->asset);
    set_body(whole, facts->asset);
    add_blend_spaces(set_list(whole, "blend_spaces"), facts->asset);
    json_t *options = json_loadb(facts->options.records, facts->options.count, 0, NULL);
    json_object_set_new(whole, "options", options ? options : json_object());
    return whole;
}
