#include "tools/export/exporter.h"

#include <marrow/blend_space.h>
#include <marrow/spring.h>

static bool read_shapes(exporter *work) {
    uint32_t lod = work->options->lod;
    uint32_t count = work->shape_count = mw_asset_count_shapes(work->asset, lod);
    work->shapes = ARENA_NEW(work->memory, export_shape, count);
    float *at_rest = ARENA_NEW(work->memory, float, count);
    float *at_one = ARENA_NEW(work->memory, float, count);
    float *ones = ARENA_NEW(work->memory, float, work->info->morph_count);
    for (uint32_t i = 0; i < work->info->morph_count; i++)
        ones[i] = 1;
    if (count && (!exporter_weigh_shapes(work, at_rest) ||
                  mw_asset_weigh_shapes(work->asset, lod, ones, at_one, count, &work->error)))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        work->shapes[i] =
            (export_shape){{.struct_size = sizeof(mw_shape_info)}, at_rest[i], at_one[i]};
        if (mw_asset_read_shape(work->asset, lod, i, &work->shapes[i].info, &work->error))
            return false;
    }
    return true;
}

static bool prepare(exporter *work) {
    uint32_t lod_count = work->info->lod_count;
    if (work->options->lod && !lod_count)
        return report_fail(work->log, "a clip library has no LODs; export a character, and give "
                                      "this file with --library");
    if (work->options->lod && work->options->lod >= lod_count)
        return report_fail(work->log, "it has no LOD %u; bake it with --lods %u",
                           work->options->lod, work->options->lod + 1);
    size_t pose_bytes = mw_pose_size_bytes(work->asset);
    return mw_pose_init(work->asset, ARENA_NEW(work->memory, char, pose_bytes), pose_bytes,
                        &work->pose, &work->error) == MW_OK &&
           read_shapes(work);
}

static void report_whole_losses(const exporter *work) {
    const mw_asset_info *info = work->info;
    if (info->flags & MW_ASSET_HAS_DUAL_QUATERNIONS)
        report_warn(work->log,
                    "glTF has no dual-quaternion skinning, so twisted joints will pinch; "
                    "bake with --skinning linear to preview that");
    if (!info->lod_count && info->morph_count)
        report_warn(work->log, "glTF animates morphs only on a mesh, so this library's are left "
                               "out; export a character, and give this file with --library");
    if (info->mask_count)
        report_note(work->log, "glTF has no masks, so they are left out");
    if (mw_asset_count_blend_spaces(work->asset))
        report_note(work->log, "glTF has no blend spaces, so only their clips are kept");
    if (mw_asset_get_spring_joint(work->asset, 0) != MW_NONE)
        report_note(work->log, "glTF has no springs, so their joints move only as the clips say");
}

bool export_glb(const mw_asset *asset, const export_options *options, byte_span *glb, arena *memory,
                report *log) {
    arena scratch = arena_beside(memory);
    exporter work = {.asset = asset,
                     .info = mw_asset_get_info(asset),
                     .options = options,
                     .memory = &scratch,
                     .log = log,
                     .file = glb_create(&scratch),
                     .space = export_space_of(mw_asset_get_info(asset))};
    bool ok = prepare(&work) && export_skeleton(&work);
    if (ok) {
        report_whole_losses(&work);
        ok =
            export_meshes(&work) && export_clips(&work) && glb_finish(&work.file, glb, memory, log);
    }
    if (work.error.status != MW_OK)
        report_add(log, REPORT_ERROR, "%s", work.error.message);
    arena_free(&scratch);
    return ok;
}

bool export_is_foreign_glb(const void *bytes, size_t size_bytes) {
    return glb_is_foreign(bytes, size_bytes);
}
