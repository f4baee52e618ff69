/* The calls that take callbacks, which JavaScript cannot make. */
#include "glue.h"

#include <marrow/transition.h>

/* A result's fixed part, which the manual gives as about 3 KB, with room for the arena's own. */
#define RESULT_BYTES 4096u

__attribute__((import_module("marrow"), import_name("note_event"))) void
note_event(uint32_t instance, const mw_event *event);

static void note_animator_event(void *context, const mw_event *event) {
    (void)context;
    note_event(0, event);
}

static void note_crowd_event(void *context, mw_instance instance, const mw_event *event) {
    (void)context;
    note_event(instance.index, event);
}

mw_status web_animator_advance(mw_animator *animator, double seconds, mw_motion *motion,
                               mw_error *error) {
    return mw_animator_advance(animator, seconds, note_animator_event, NULL, motion, error);
}

static uint64_t measure_result(const mw_asset *asset, uint32_t flags) {
    const mw_asset_info *info = mw_asset_get_info(asset);
    uint64_t bytes = RESULT_BYTES + mw_transition_size_bytes(asset) + info->mesh_count +
                     info->joint_count * (sizeof(mw_socket) + sizeof(mw_matrix)) +
                     info->morph_count * (sizeof(float) + sizeof(mw_morph_weight));
    if (flags & MW_INSTANCE_PALETTE) {
        bool has_duals = info->flags & MW_ASSET_HAS_DUAL_QUATERNIONS;
        return bytes + info->palette_count *
                           (sizeof(mw_matrix) + (has_duals ? sizeof(mw_dual_quaternion) : 0));
    }
    uint64_t vertex_count = 0;
    for (uint32_t lod = 0; lod < info->lod_count; lod++)
        if (mw_asset_get_lod(asset, lod)->vertex_count > vertex_count)
            vertex_count = mw_asset_get_lod(asset, lod)->vertex_count;
    return bytes + mw_pose_size_bytes(asset) +
           vertex_count * mw_layout_size_bytes(MW_LAYOUT_POSITION_NORMAL);
}

/* WebAssembly cannot reserve address space, so the arena is sized for this kind of result alone. */
mw_status web_crowd_create(const mw_asset *const *assets, uint32_t asset_count, uint32_t capacity,
                           uint32_t flags, mw_crowd **crowd, mw_error *error) {
    mw_scheduler scheduler;
    bool has_workers = web_make_scheduler(&scheduler);
    mw_crowd_options options = {.struct_size = sizeof options,
                                .capacity = capacity,
                                .assets = assets,
                                .asset_count = asset_count,
                                .scheduler = has_workers ? &scheduler : NULL,
                                .on_event = note_crowd_event};
    /* One shown and one in flight; an eighth more covers gaps between sizes. */
    uint64_t result_count = 2 * (uint64_t)capacity + capacity / 4 + 1;
    for (uint32_t i = 0; i < asset_count; i++) {
        uint64_t bytes = result_count * measure_result(assets[i], flags);
        uint32_t morph_count = mw_asset_get_info(assets[i])->morph_count;
        if (bytes > options.arena_bytes)
            options.arena_bytes = bytes;
        if (morph_count > options.max_preset_morphs)
            options.max_preset_morphs = morph_count;
    }
    return mw_crowd_create(&options, crowd, error);
}
