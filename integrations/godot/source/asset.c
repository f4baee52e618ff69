#include "asset.h"

#include "poser.h"

#include <marrow/blend_space.h>

#include <stdlib.h>

typedef struct asset_resource {
    GDExtensionObjectPtr object;
    gd_variant data;      /* kept for saving */
    gd_variant materials; /* new data empties this, and is loaded before it */
    open_asset *file;
} asset_resource;

open_asset *asset_at(const gd_call *call, int index) {
    const asset_resource *resource = gd_state_at(call, index, &asset_class);
    return resource ? resource->file : NULL;
}

open_asset *asset_hold(open_asset *file) {
    if (file)
        atomic_fetch_add(&file->holder_count, 1);
    return file;
}

void asset_release(open_asset *file) {
    if (file && atomic_fetch_sub(&file->holder_count, 1) == 1) {
        mw_asset_close(file->asset);
        free(file);
    }
}

uint32_t asset_find(const gd_call *call, const mw_asset *asset, asset_find_function *find,
                    const char *kind, const void *name) {
    gd_utf8 buffer;
    uint32_t index = find(asset, gd_read_string(name, &buffer));
    if (index == MW_NONE)
        gd_fail(call, "the asset has no %s \"%.200s\"; its get_%s_names() lists them", kind,
                buffer.text, kind);
    return index;
}

/* ---- Opening ---- */

static const char *find_objection(const mw_asset_info *info) {
    if (info->flags & (MW_ASSET_Z_UP | MW_ASSET_LEFT_HANDED))
        return "Godot is right-handed with Y up; bake again without \"up\" and \"handedness\"";
    if (info->meters_per_unit != 1)
        return "Godot measures in meters; bake again without \"units\"";
    if (!info->lod_count)
        return "this is a clip library, which has no meshes; bake its clips into the character";
    return NULL;
}

/* Gives why it cannot, and then leaves the resource as it was. */
static const char *open_bytes(asset_resource *resource, const void *data, mw_error *error) {
    gd_span bytes = gd_read_packed(GD_TYPE(PACKED_BYTE_ARRAY), data);
    if (!bytes.count)
        return "the file is empty; copy or bake it again";
    mw_asset_options options = {.struct_size = sizeof options,
                                .flags = MW_OPEN_COPY | MW_OPEN_VERIFY_CHECKSUM};
    mw_asset *asset;
    if (mw_asset_open_memory(bytes.items, bytes.count, &options, &asset, error) != MW_OK)
        return error->message;
    const char *objection = find_objection(mw_asset_get_info(asset));
    open_asset *file = objection ? NULL : malloc(sizeof *file);
    if (!file) {
        mw_asset_close(asset);
        return objection ? objection : "out of memory";
    }
    atomic_init(&file->holder_count, 1);
    file->asset = asset;
    asset_release(resource->file);
    resource->file = file;
    gd_variant old = resource->data;
    resource->data = gd_bytes(bytes.items, bytes.count);
    gd_free(old);
    gd_free(resource->materials);
    resource->materials = gd_empty(GD_TYPE(ARRAY));
    return NULL;
}

static void announce_change(const asset_resource *resource) {
    gd_variant self = gd_wrap(GD_TYPE(OBJECT), &resource->object);
    gd_free(gd_invoke(&self, "emit_changed", NULL));
    gd_free(self);
}

static gd_variant open_quietly(const gd_call *call) {
    mw_error error;
    const char *problem = open_bytes(call->self, call->arguments[0], &error);
    return gd_text(problem ? problem : "");
}

static gd_variant set_data(const gd_call *call) {
    mw_error error;
    const char *problem = open_bytes(call->self, call->arguments[0], &error);
    if (problem)
        return gd_fail(call, "%s", problem);
    announce_change(call->self);
    return GD_NIL;
}

static gd_variant get_data(const gd_call *call) {
    return gd_copy(&((asset_resource *)call->self)->data);
}

static gd_variant set_materials(const gd_call *call) {
    asset_resource *resource = call->self;
    gd_variant old = resource->materials;
    resource->materials = gd_wrap(GD_TYPE(ARRAY), call->arguments[0]);
    gd_free(old);
    announce_change(resource);
    return GD_NIL;
}

static gd_variant get_materials(const gd_call *call) {
    return gd_copy(&((asset_resource *)call->self)->materials);
}

static gd_variant is_open(const gd_call *call) {
    return gd_bool(((asset_resource *)call->self)->file != NULL);
}

/* ---- Contents ---- */

#define LIST_NAMES(function, count, name)                                                          \
    static gd_variant function(const gd_call *call) {                                              \
        const mw_asset *asset = call->self;                                                        \
        gd_variant names = gd_empty(GD_TYPE(PACKED_STRING_ARRAY));                                 \
        for (uint32_t i = 0; i < (count); i++)                                                     \
            gd_append(&names, gd_text(name));                                                      \
        return names;                                                                              \
    }

static const char *name_blend_space(const mw_asset *asset, uint32_t index) {
    mw_blend_space_info info = {.struct_size = sizeof info};
    return mw_asset_read_blend_space(asset, index, &info, NULL) == MW_OK ? info.name : "";
}

LIST_NAMES(list_clips, mw_asset_get_info(asset)->clip_count, mw_asset_get_clip(asset, i)->name)
LIST_NAMES(list_joints, mw_asset_get_info(asset)->joint_count, mw_asset_get_joint(asset, i)->name)
LIST_NAMES(list_masks, mw_asset_get_info(asset)->mask_count, mw_asset_get_mask(asset, i)->name)
LIST_NAMES(list_meshes, mw_asset_get_info(asset)->mesh_count, mw_asset_get_mesh(asset, 0, i)->name)
LIST_NAMES(list_materials, mw_asset_get_info(asset)->material_count,
           mw_asset_get_material(asset, i)->name)
LIST_NAMES(list_blend_spaces, mw_asset_count_blend_spaces(asset), name_blend_space(asset, i))

static gd_variant get_clip_info(const gd_call *call) {
    uint32_t index = asset_find(call, call->self, mw_asset_find_clip, "clip", call->arguments[0]);
    const mw_clip_info *clip = mw_asset_get_clip(call->self, index);
    if (!clip)
        return GD_NIL;
    gd_variant info = gd_empty(GD_TYPE(DICTIONARY));
    gd_put(&info, "duration_seconds", gd_float(clip->duration_seconds));
    gd_put(&info, "loops", gd_bool(clip->flags & MW_CLIP_LOOPS));
    gd_put(&info, "is_additive", gd_bool(clip->flags & MW_CLIP_ADDITIVE));
    gd_put(&info, "travel_per_second", gd_float(clip->travel_per_second));
    return info;
}

static gd_variant get_aabb(const gd_call *call) {
    return gd_aabb(&mw_asset_get_info(call->self)->rest_bounds);
}

static gd_variant get_lod_count(const gd_call *call) {
    return gd_int(mw_asset_get_info(call->self)->lod_count);
}

static gd_variant describe_joints(const gd_call *call) {
    const mw_asset *asset = call->self;
    poser rest;
    mw_error error;
    if (!gd_check(call, poser_init(&rest, asset, &error), &error))
        return GD_NIL;
    gd_variant joints = gd_empty(GD_TYPE(ARRAY));
    for (uint32_t i = 0; i < mw_asset_get_info(asset)->joint_count; i++) {
        gd_variant joint = gd_empty(GD_TYPE(DICTIONARY));
        gd_put(&joint, "name", gd_text(mw_asset_get_joint(asset, i)->name));
        gd_put(&joint, "parent", gd_index(mw_asset_get_joint(asset, i)->parent));
        gd_append(&joints, joint);
    }
    gd_variant skeleton = gd_empty(GD_TYPE(DICTIONARY));
    gd_put(&skeleton, "joints", joints);
    gd_put(&skeleton, "rest", poser_list_locals(&rest));
    poser_release(&rest);
    return skeleton;
}

/* ---- The class ---- */

static void release(void *state) {
    asset_resource *resource = state;
    asset_release(resource->file);
    gd_free(resource->data);
    gd_free(resource->materials);
}

static void *find_open_asset(const gd_call *call) {
    const asset_resource *resource = call->owner;
    if (!resource->file)
        gd_fail(call, "the MarrowAsset is empty; load a .marrow file or set its data");
    return resource->file ? resource->file->asset : NULL;
}

const gd_class asset_class = {"MarrowAsset", "Resource", sizeof(asset_resource), release};

void asset_register(void) {
    static const gd_method storage[] = {{"set_data(data: PackedByteArray) -> void", set_data},
                                        {"get_data() -> PackedByteArray", get_data},
                                        {"set_materials(materials: Array) -> void", set_materials},
                                        {"get_materials() -> Array", get_materials},
                                        {"is_open() -> bool", is_open},
                                        {"_open(data: PackedByteArray) -> String", open_quietly},
                                        {0}};
    static const gd_method contents[] = {
        {"get_clip_names() -> PackedStringArray", list_clips},
        {"get_joint_names() -> PackedStringArray", list_joints},
        {"get_mask_names() -> PackedStringArray", list_masks},
        {"get_mesh_names() -> PackedStringArray", list_meshes},
        {"get_material_names() -> PackedStringArray", list_materials},
        {"get_blend_space_names() -> PackedStringArray", list_blend_spaces},
        {"get_clip_info(clip: String) -> Dictionary", get_clip_info},
        {"get_aabb() -> AABB", get_aabb},
        {"get_lod_count() -> int", get_lod_count},
        {"_describe_skeleton() -> Dictionary", describe_joints},
        {0}};
    static const gd_subject opened = {NULL, find_open_asset};
    gd_register_class(&asset_class);
    gd_register_methods(&asset_class, storage, NULL);
    gd_register_methods(&asset_class, contents, &opened);
    gd_register_methods(&asset_class, asset_mesh_methods, &opened);
    gd_register_methods(&asset_class, asset_material_methods, &opened);
    gd_register_property(&asset_class, "data: PackedByteArray");
    gd_register_property(&asset_class, "materials: Array");
}
