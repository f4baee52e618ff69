/* Does to a file everything that an engine might, in heap blocks of the exact size, so that a
 * sanitizer sees any stray access. It aborts if an asset opens and then breaks a promise. */
#ifndef TESTS_FUZZ_ASSET_EXERCISE_H
#define TESTS_FUZZ_ASSET_EXERCISE_H

#include "tests/support/aligned.h"

#include <marrow/curve.h>
#include <marrow/skin.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXERCISE_MAX_BLOCK_BYTES ((size_t)1 << 28)

#define exercise_check(condition)                                                                  \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: broken promise: %s\n", __FILE__, __LINE__, #condition);        \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* Keeps reads from being optimised away. */
static volatile size_t exercise_sink;

static inline void *exercise_allocate(size_t size_bytes) {
    void *memory = aligned_allocate(size_bytes);
    exercise_check(memory);
    return memory;
}

/* The default allocator's slack would hide a small overrun. */
static inline void *exercise_allocate_for_marrow(void *context, size_t size_bytes,
                                                 size_t alignment) {
    (void)context;
    exercise_check(alignment <= 64);
    return size_bytes <= EXERCISE_MAX_BLOCK_BYTES ? exercise_allocate(size_bytes) : NULL;
}

static inline void exercise_release(void *context, void *memory, size_t size_bytes) {
    (void)context;
    (void)size_bytes;
    aligned_release(memory);
}

static const mw_allocator exercise_allocator = {exercise_allocate_for_marrow, exercise_release,
                                                NULL};

static inline void exercise_materials(const mw_asset *asset, const mw_asset_info *info) {
    for (uint32_t i = 0; i < info->material_count; i++) {
        const mw_material_info *material = mw_asset_get_material(asset, i);
        exercise_sink += strlen(material->name);
        for (int map = MW_MAP_BASE_COLOR; map <= MW_MAP_OPACITY; map++) {
            const mw_map_use *use = &material->uses[map];
            exercise_check(material->textures[map] == MW_NONE ||
                           material->textures[map] < info->texture_count);
            exercise_check(use->uv_set == 0 || use->uv_set < info->uv_set_count);
            exercise_check(use->wraps[0] <= MW_MAP_WRAP_MIRROR &&
                           use->wraps[1] <= MW_MAP_WRAP_MIRROR);
        }
        exercise_check(info->color_set_count ||
                       !(material->shading & (MW_SHADING_VERTEX_COLOR | MW_SHADING_VERTEX_ALPHA)));
    }
    for (uint32_t i = 0; i < info->texture_count; i++) {
        const mw_texture_info *texture = mw_asset_get_texture(asset, i);
        exercise_sink += strlen(texture->path);
        if (texture->image)
            exercise_sink += ((const uint8_t *)texture->image)[texture->image_bytes - 1];
    }
}

static inline void exercise_records(const mw_asset *asset, const mw_asset_info *info) {
    for (uint32_t i = 0; i < info->joint_count; i++) {
        const mw_joint_info *joint = mw_asset_get_joint(asset, i);
        exercise_check(joint->parent == MW_NONE || joint->parent < i);
        exercise_sink += strlen(joint->name);
    }
    for (uint32_t i = 0; i < info->palette_count; i++)
        exercise_check(mw_asset_get_binding(asset, i)->joint < info->joint_count);
    for (uint32_t i = 0; i < info->morph_count; i++)
        exercise_sink += strlen(mw_asset_get_morph(asset, i)->name);
    for (uint32_t i = 0; i < info->mask_count; i++) {
        const mw_mask_info *mask = mw_asset_get_mask(asset, i);
        exercise_sink += strlen(mask->name) + (mask->joint_weights[info->joint_count - 1] > 0);
        exercise_sink += info->morph_count && mask->morph_weights[info->morph_count - 1] > 0;
    }
    for (uint32_t i = 0; i < info->clip_count; i++) {
        exercise_sink += strlen(mw_asset_get_clip(asset, i)->name);
        for (uint32_t k = 0; k < mw_asset_get_clip(asset, i)->event_count; k++)
            exercise_sink += strlen(mw_asset_get_event(asset, i, k)->name);
        const char *curve;
        for (uint32_t k = 0; (curve = mw_clip_get_curve_name(asset, i, k)); k++) {
            float value;
            exercise_check(mw_clip_sample_curve(asset, i, k, 0.1 * k, &value, NULL) == MW_OK);
            exercise_sink += strlen(curve) + (value > 0);
        }
    }
}

static inline void exercise_draw_calls(const mw_asset *asset, const mw_asset_info *info,
                                       uint32_t index) {
    const mw_lod_info *lod = mw_asset_get_lod(asset, index);
    for (uint32_t i = 0; i < lod->index_count; i++)
        exercise_check((lod->index_size_bytes == 2
                            ? ((const uint16_t *)lod->indices)[i]
                            : ((const uint32_t *)lod->indices)[i]) < lod->vertex_count);
    for (uint32_t i = 0; i < info->mesh_count; i++) {
        const mw_mesh_info *mesh = mw_asset_get_mesh(asset, index, i);
        exercise_sink += strlen(mesh->name);
        exercise_check((uint64_t)mesh->first_vertex + mesh->vertex_count <= lod->vertex_count);
        exercise_check((uint64_t)mesh->first_submesh + mesh->submesh_count <= lod->submesh_count);
    }
    for (uint32_t i = 0; i < lod->submesh_count; i++) {
        const mw_submesh_info *submesh = mw_asset_get_submesh(asset, index, i);
        exercise_check((uint64_t)submesh->first_index + submesh->index_count <= lod->index_count);
        exercise_check(submesh->material == MW_NONE || submesh->material < info->material_count);
        exercise_check(submesh->mesh < info->mesh_count);
    }
}

static inline void exercise_unpacking(const mw_asset *asset, const mw_asset_info *info,
                                      uint32_t lod) {
    size_t size_bytes = (size_t)mw_asset_get_lod(asset, lod)->vertex_count * 16;
    mw_stream stream = {exercise_allocate(size_bytes), size_bytes, 16, MW_FORMAT_DEFAULT};
    const uint32_t set_counts[] = {1, 1, (info->flags & MW_ASSET_HAS_TANGENTS) != 0,
                                   info->uv_set_count, info->color_set_count};
    for (mw_attribute kind = MW_ATTRIBUTE_POSITION; kind <= MW_ATTRIBUTE_COLOR; kind++)
        for (uint32_t set = 0; set < set_counts[kind]; set++)
            exercise_check(mw_asset_unpack(asset, lod, kind, set, &stream, NULL) == MW_OK);
    aligned_release(stream.data);
}

static inline void exercise_skinning(const mw_asset *asset, mw_pose *pose, uint32_t lod) {
    mw_bounds bounds;
    exercise_check(mw_pose_compute(pose, lod, NULL, NULL) == MW_OK);
    exercise_check(mw_pose_compute_bounds(pose, &bounds, NULL) == MW_OK);
    bool has_tangents = mw_asset_get_info(asset)->flags & MW_ASSET_HAS_TANGENTS;
    const mw_layout layouts[] = {MW_LAYOUT_POSITION_NORMAL_UV,
                                 has_tangents ? MW_LAYOUT_PACKED_TANGENT : MW_LAYOUT_PACKED};
    for (uint32_t i = 0; i < 2; i++) {
        /* The first takes its tuned path, and the second has gaps. */
        uint32_t stride_bytes = mw_layout_size_bytes(layouts[i]) + i;
        size_t size_bytes = (size_t)mw_asset_get_lod(asset, lod)->vertex_count * stride_bytes - i;
        void *buffer = exercise_allocate(size_bytes);
        mw_skin_options options = {.struct_size = sizeof options, .packing.scale = 1};
        mw_skin_options_set_layout(&options, layouts[i], buffer, size_bytes, stride_bytes, NULL);
        exercise_check(mw_skin(pose, &options, NULL) == MW_OK);
        aligned_release(buffer);
    }
}

static inline void exercise_asset(const mw_asset *asset) {
    const mw_asset_info *info = mw_asset_get_info(asset);
    exercise_records(asset, info);
    exercise_materials(asset, info);
    size_t size_bytes = mw_pose_size_bytes(asset);
    char *memory = exercise_allocate(size_bytes + 1);
    mw_pose *pose;
    /* This offset makes the pose end where its block does. */
    exercise_check(mw_pose_init(asset, memory + 1, size_bytes, &pose, NULL) == MW_OK);
    for (uint32_t clip = 0; clip < info->clip_count; clip++)
        for (int step = 7; step >= 0; step--) {
            double time_seconds = mw_asset_get_clip(asset, clip)->duration_seconds * step / 7;
            exercise_check(mw_pose_sample(pose, clip, time_seconds, NULL) == MW_OK);
        }
    exercise_check(mw_pose_compute(pose, 0, NULL, NULL) == MW_OK);
    for (uint32_t lod = 0; lod < info->lod_count; lod++) {
        exercise_draw_calls(asset, info, lod);
        exercise_unpacking(asset, info, lod);
        exercise_skinning(asset, pose, lod);
    }
    aligned_release(memory);
}

static inline mw_status exercise_open(const void *bytes, size_t size_bytes, mw_isa isa,
                                      uint32_t flags, mw_asset **asset, mw_error *error) {
    mw_asset_options options = {.struct_size = sizeof options,
                                .flags = flags,
                                .max_memory_bytes = 1 << 22,
                                .isa = isa,
                                .allocator = &exercise_allocator};
    *error = (mw_error){0};
    mw_status status = mw_asset_open_memory(bytes, size_bytes, &options, asset, error);
    if (status != MW_OK) /* The remedy follows a semicolon. */
        exercise_check(!*asset && error->status == status && strchr(error->message, ';'));
    return status;
}

/* Opens a copy on each instruction set. Gives the status, and a failure's message in `error`. */
static inline mw_status exercise_file(const uint8_t *bytes, size_t size_bytes, uint32_t flags,
                                      mw_error *error) {
    void *copy = size_bytes ? memcpy(exercise_allocate(size_bytes), bytes, size_bytes) : NULL;
    mw_status status = MW_OK;
    for (mw_isa isa = MW_ISA_SCALAR; isa <= MW_ISA_AVX512 && status == MW_OK; isa++) {
        if (!mw_isa_is_supported(isa))
            continue;
        mw_asset *asset;
        status = exercise_open(copy, size_bytes, isa, flags, &asset, error);
        if (status == MW_OK)
            exercise_asset(asset);
        mw_asset_close(asset);
    }
    aligned_release(copy);
    return status;
}

#endif
