/* The steps of mw_asset_attach, and the records that need only be joined. */
#include "runtime/base/error.h"
#include "runtime/link/link.h"
#include "runtime/parts/plan.h"
#include "runtime/skin/skin.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* Far past any wardrobe, and few enough that adding up their counts cannot overflow. */
#define MAX_PARTS 65535u
#define JOINED_FLAGS                                                                               \
    (MW_ASSET_HAS_TANGENTS | MW_ASSET_HAS_DUAL_QUATERNIONS | MW_ASSET_NEEDS_EXACT_NORMALS)

/* ---- Planning ---- */

static mw_status blame(uint32_t part, const mw_error *cause, mw_error *error) {
    return mw_fail(error, cause->status, "part %" PRIu32 ": %s", part, cause->message);
}

static mw_status check_part(const mw_asset *body, const mw_part *part, mw_error *error) {
    if (!mw_asset_get_lod(part->asset, 0))
        return mw_fail(error, MW_ERROR_ARGUMENT, "its asset is NULL or a clip library");
    if (part->offset && !part->joint)
        return mw_fail(error, MW_ERROR_ARGUMENT, "it has an offset, but no joint to hold it");
    /* An outfit has one flag for all of its images. */
    if ((body->info.flags ^ part->asset->info.flags) & MW_ASSET_UV_FROM_TOP)
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "its UVs run the other way from the body's; bake both with the same "
                       "--uv-origin");
    return mw_link_check_space(body, part->asset, "part", error);
}

static void carve_plan(mw_outfit_plan *plan, const mw_part *parts, carver *memory) {
    plan->sources = carve(memory, plan->source_count, sizeof *plan->sources);
    uint64_t joint_count = 0;
    uint64_t morph_count = 0;
    uint64_t binding_count = 0;
    for (uint32_t i = 0; i < plan->source_count; i++) {
        mw_outfit_source source = {.part = i ? &parts[i - 1] : NULL};
        source.asset = i ? parts[i - 1].asset : plan->body;
        const mw_asset_info *info = &source.asset->info;
        source.joints = carve(memory, i ? info->joint_count : 0, sizeof *source.joints);
        source.morphs = carve(memory, info->morph_count, sizeof *source.morphs);
        source.bindings = carve(memory, info->palette_count, sizeof *source.bindings);
        joint_count += info->joint_count + 1; /* a held part may add one for its offset */
        morph_count += info->morph_count;
        binding_count += info->palette_count;
        if (plan->sources)
            plan->sources[i] = source;
    }
    plan->joints = carve(memory, joint_count, sizeof *plan->joints);
    plan->bindings = carve(memory, binding_count, sizeof *plan->bindings);
    plan->draft.joints = carve(memory, joint_count, sizeof *plan->draft.joints);
    plan->draft.morphs = carve(memory, morph_count, sizeof *plan->draft.morphs);
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static mw_status add_up_info(mw_outfit_plan *plan) {
    mw_asset_info *info = &plan->draft.info;
    *info = plan->body->info;
    info->joint_count = info->morph_count = info->palette_count = 0;
    plan->file_info = *plan->body->file_info;
    for (uint32_t i = 1; i < plan->source_count; i++) {
        const mw_asset *part = plan->sources[i].asset;
        if (part->info.mesh_count > INT32_MAX - info->mesh_count ||
            part->info.material_count > INT32_MAX - info->material_count ||
            part->info.texture_count > INT32_MAX - info->texture_count)
            return mw_fail(plan->error, MW_ERROR_LIMIT,
                           "there are too many meshes, materials or textures; attach fewer parts");
        plan->sources[i].first_mesh = info->mesh_count;
        plan->sources[i].first_material = info->material_count;
        info->flags |= part->info.flags & JOINED_FLAGS;
        info->mesh_count += part->info.mesh_count;
        info->material_count += part->info.material_count;
        info->texture_count += part->info.texture_count;
        info->lod_count = larger(info->lod_count, part->info.lod_count);
        info->uv_set_count = larger(info->uv_set_count, part->info.uv_set_count);
        info->color_set_count = larger(info->color_set_count, part->info.color_set_count);
        info->tolerance_meters = fmaxf(info->tolerance_meters, part->info.tolerance_meters);
        plan->file_info.flags |=
            part->file_info->flags & (MWF_INFO_EXACT_NORMALS | MWF_INFO_WIDE_WEIGHTS);
    }
    plan->file_info.uv_set_count = (uint8_t)info->uv_set_count;
    plan->file_info.color_set_count = (uint8_t)info->color_set_count;
    plan->file_info.float_uv_sets = UINT8_MAX;
    return MW_OK;
}

static mw_status add_part(mw_outfit_plan *plan, mw_outfit_source *source) {
    mw_status status = mw_outfit_add_skeleton(plan, source);
    if (status == MW_OK)
        status = mw_outfit_check_clips(plan, source);
    if (status != MW_OK)
        return status;
    mw_outfit_add_bindings(plan, source);
    if (plan->draft.info.palette_count > MWF_MAX_BINDINGS)
        return mw_fail(plan->error, MW_ERROR_LIMIT,
                       "it takes the palette past %u matrices; attach fewer parts",
                       MWF_MAX_BINDINGS);
    return MW_OK;
}

static mw_status make_plan(mw_outfit_plan *plan) {
    mw_status status = add_up_info(plan);
    if (status == MW_OK)
        status = mw_outfit_check_lods(plan);
    if (status != MW_OK)
        return status;
    mw_outfit_start_skeleton(plan);
    mw_outfit_add_bindings(plan, plan->sources);
    for (uint32_t i = 1; i < plan->source_count; i++)
        if (add_part(plan, &plan->sources[i]) != MW_OK) {
            mw_error cause = *plan->error;
            return blame(i - 1, &cause, plan->error);
        }
    mw_outfit_choose_grid(plan);
    /* A part that reaches far past the body makes the grid coarser, and so moves its vertices. */
    if (plan->file_info.grid_step > plan->body->file_info->grid_step) {
        float rounding = plan->file_info.grid_step * plan->file_info.meters_per_unit;
        plan->file_info.rest_error_meters += rounding;
        plan->draft.info.tolerance_meters += rounding;
    }
    return mw_outfit_plan_springs(plan);
}

/* ---- Writing ---- */

/* Gives the room for the joints' names. */
/* Two joints of one name would stop a library from linking, so a held one gives way. */
static bool has_namesake(const mw_outfit_plan *plan, uint32_t joint) {
    const mw_joint_info *joints = plan->draft.joints;
    for (uint32_t i = 0; !plan->joints[joint].name && i < plan->draft.info.joint_count; i++)
        if ((i < joint || plan->joints[i].name) && strcmp(joints[i].name, joints[joint].name) == 0)
            return true;
    return false;
}

/* Returns the size of the name, with its NUL, whatever the room. */
static size_t print_name(const mw_outfit_plan *plan, uint32_t joint, char *to, size_t room_bytes) {
    const char *name = plan->draft.joints[joint].name;
    int length = has_namesake(plan, joint) ? snprintf(to, room_bytes, "%s$%" PRIu32, name, joint)
                                           : snprintf(to, room_bytes, "%s", name);
    return (size_t)length + 1;
}

static char *carve_outfit(const mw_outfit_plan *plan, carver *memory, mw_asset *outfit) {
    const mw_asset_info *info = &plan->draft.info;
    carve(memory, 1, sizeof *outfit);
    outfit->file_info = carve(memory, 1, sizeof(mwf_info));
    outfit->file_joints = carve(memory, info->joint_count, sizeof(mwf_joint));
    outfit->joints = carve(memory, info->joint_count, sizeof(mw_joint_info));
    outfit->morphs = carve(memory, info->morph_count, sizeof(mw_morph_info));
    outfit->bindings = carve_aligned(memory, info->palette_count, sizeof(mwf_binding));
    outfit->binding_infos = carve(memory, info->palette_count, sizeof(mw_binding_info));
    outfit->materials = carve(memory, info->material_count, sizeof(mw_material_info));
    outfit->textures = carve(memory, info->texture_count, sizeof(mw_texture_info));
    outfit->lods = carve(memory, info->lod_count, sizeof(mw_lod));
    for (uint32_t i = 0; i < info->lod_count; i++)
        mw_outfit_carve_lod(plan, i, memory, outfit->lods ? &outfit->lods[i] : &(mw_lod){0});
    mw_outfit_carve_poses(plan, memory, outfit);
    mw_outfit_carve_springs(plan, memory, outfit);
    uint64_t name_bytes = 0;
    for (uint32_t i = 0; i < info->joint_count; i++)
        name_bytes += print_name(plan, i, NULL, 0);
    return carve(memory, name_bytes, 1);
}

static void write_skeleton(const mw_outfit_plan *plan, char *names, mw_asset *outfit) {
    memcpy(outfit->joints, plan->draft.joints, outfit->info.joint_count * sizeof(mw_joint_info));
    memcpy(outfit->morphs, plan->draft.morphs, outfit->info.morph_count * sizeof(mw_morph_info));
    mwf_joint *records = (mwf_joint *)outfit->file_joints;
    size_t at = 0;
    for (uint32_t i = 0; i < outfit->info.joint_count; i++) {
        mw_joint_info *joint = &outfit->joints[i];
        records[i] = (mwf_joint){(uint32_t)at, (uint16_t)joint->parent,
                                 joint->is_socket ? MWF_JOINT_SOCKET : 0};
        joint->name = names + at;
        at += print_name(plan, i, names + at, print_name(plan, i, NULL, 0));
    }
    outfit->info.skeleton_hash = mwf_skeleton_hash(records, outfit->info.joint_count, names);
}

static void write_materials(const mw_outfit_plan *plan, mw_asset *outfit) {
    uint32_t first_texture = 0;
    for (uint32_t i = 0; i < plan->source_count; i++) {
        const mw_asset *from = plan->sources[i].asset;
        for (uint32_t k = 0; k < from->info.material_count; k++) {
            mw_material_info *material = &outfit->materials[plan->sources[i].first_material + k];
            *material = from->materials[k];
            for (uint32_t map = 0; map < MW_MAP_COUNT; map++)
                material->textures[map] += material->textures[map] == MW_NONE ? 0 : first_texture;
        }
        memcpy(outfit->textures + first_texture, from->textures,
               from->info.texture_count * sizeof(mw_texture_info));
        first_texture += from->info.texture_count;
    }
}

/* An offset may scale a part unevenly, and so may a joint that moves none of the body's skin. */
static mw_status measure_rest_pose(mw_outfit_plan *plan, mw_asset *outfit) {
    size_t pose_bytes = mw_pose_size_bytes(outfit);
    void *memory = mw_allocate(&outfit->storage.allocator, pose_bytes, plan->error);
    if (!memory)
        return MW_ERROR_MEMORY;
    mw_pose *pose;
    mw_pose_init(outfit, memory, pose_bytes, &pose, NULL);
    mw_pose_compute(pose, 0, NULL, NULL);
    mw_bound_by_skinning(pose, &outfit->info.rest_bounds);
    mw_outfit_write_springs(plan, pose->model, outfit);
    for (uint32_t i = 0; i < outfit->info.palette_count; i++)
        if (mw_matrix_distorts(&pose->palette[i])) {
            outfit->info.flags |= MW_ASSET_NEEDS_EXACT_NORMALS;
            ((mwf_info *)outfit->file_info)->flags |= MWF_INFO_EXACT_NORMALS;
        }
    mw_release(&outfit->storage.allocator, memory, pose_bytes);
    return MW_OK;
}

static mw_status write_outfit(mw_outfit_plan *plan, mw_asset **result) {
    carver measure = {0};
    carve_outfit(plan, &measure, &(mw_asset){0});
    const mw_allocator *allocator = &plan->body->storage.allocator;
    mw_asset *outfit = mw_allocate(allocator, carved_bytes(&measure), plan->error);
    if (!outfit)
        return MW_ERROR_MEMORY;
    *outfit = *plan->body;
    outfit->info = plan->draft.info;
    outfit->storage = (mw_asset_storage){.allocator = *allocator};
    outfit->size_bytes = carved_bytes(&measure);
    write_skeleton(plan, carve_outfit(plan, &(carver){.start = (char *)outfit}, outfit), outfit);
    *(mwf_info *)outfit->file_info = plan->file_info;
    write_materials(plan, outfit);
    mw_outfit_write_bindings(plan, (mwf_binding *)outfit->bindings);
    mw_asset_describe_bindings(outfit);
    for (uint32_t i = 0; i < outfit->info.lod_count; i++)
        mw_outfit_write_lod(plan, i, &outfit->lods[i]);
    mw_status status = measure_rest_pose(plan, outfit);
    if (status == MW_OK)
        status = mw_link_bound_clips(outfit, 0, plan->error);
    if (status == MW_OK)
        *result = outfit;
    else
        mw_asset_close(outfit);
    return status;
}

mw_status mw_asset_attach(const mw_asset *body, const mw_part *parts, uint32_t part_count,
                          mw_asset **outfit, mw_error *error) {
    if (outfit)
        *outfit = NULL;
    if (!mw_asset_get_lod(body, 0) || (part_count && !parts) || !outfit)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the body, the parts or the result is NULL, or the body is a clip library");
    if (part_count > MAX_PARTS)
        return mw_fail(error, MW_ERROR_LIMIT, "there are %" PRIu32 " parts; attach at most %u",
                       part_count, MAX_PARTS);
    mw_error cause;
    for (uint32_t i = 0; i < part_count; i++)
        if (check_part(body, &parts[i], &cause) != MW_OK)
            return blame(i, &cause, error);
    mw_outfit_plan plan = {.body = body, .source_count = part_count + 1, .error = &cause};
    carver measure = {0};
    carve_plan(&plan, parts, &measure);
    char *scratch = mw_allocate(&body->storage.allocator, carved_bytes(&measure), error);
    if (!scratch)
        return MW_ERROR_MEMORY;
    carve_plan(&plan, parts, &(carver){.start = scratch});
    mw_status status = make_plan(&plan);
    if (status == MW_OK)
        status = write_outfit(&plan, outfit);
    mw_release(&body->storage.allocator, scratch, carved_bytes(&measure));
    if (status != MW_OK && error)
        *error = cause;
    return status;
}
