#include "tools/bake/character.h"

#include "tools/bake/clips/clips.h"
#include "tools/bake/error/miss_report.h"
#include "tools/bake/error/worst_block.h"

static box measure_rest_bounds(const scene *source) {
    arena scratch = arena_beside(&source->memory);
    box bounds = BOX_EMPTY;
    scene_pose pose = scene_pose_create(source, &scratch);
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        const scene_mesh *mesh = &source->meshes[i];
        vec3d *points = ARENA_NEW(&scratch, vec3d, mesh->point_count);
        scene_skin_points(&pose, mesh, points);
        for (uint32_t k = 0; k < mesh->triangle_count * 3; k++)
            box_include(&bounds, points[mesh->corner_points[k]]);
    }
    arena_free(&scratch);
    return bounds;
}

bool character_open(const sections *file, mw_asset **asset, report *log) {
    baked_file bytes;
    if (!sections_write(file, 0, &bytes, log))
        return false;
    mw_allocator allocator = arena_allocator(file->memory);
    mw_asset_options options = {.struct_size = sizeof options,
                                .allocator = &allocator,
                                .isa =
                                    mw_isa_is_supported(MW_ISA_SSE2) ? MW_ISA_SSE2 : MW_ISA_SCALAR};
    mw_error error;
    mw_status status = mw_asset_open_memory(bytes.bytes, bytes.size_bytes, &options, asset, &error);
    if (status == MW_ERROR_MEMORY)
        arena_give_up(file->memory);
    if (status != MW_OK)
        return report_fail(log,
                           "the baker made a file that cannot be opened (%s); please report this",
                           error.message);
    return true;
}

static miss_report measure_rest_error(const subject *who) {
    arena scratch = arena_beside(&who->skeleton->source->memory);
    error_meter meter = meter_create(who, 1, SCENE_NONE, 0, 1, &scratch);
    uint8_t no_runs = 0;
    segment_bytes still = {.record = {.interval_count = 1}, .bytes = &no_runs};
    miss_report worst =
        miss_explain(&meter, &still, worst_block_find(&meter, &still, 1, reading_threshold(0)), 0);
    arena_free(&scratch);
    return worst;
}

static bool record_accuracy(const character *baked, box bounds, report *log) {
    double meters_per_unit = scene_meters_per_unit(baked->skeleton.source);
    miss_report worst = measure_rest_error(&baked->who);
    double error = worst.error;
    if (!isfinite(error))
        return report_fail(log,
                           "its vertices lie too far out for float32; check its units and scales");
    miss_warn(&worst, baked->skeleton.source, NULL, baked->tolerance, log);
    mwf_info *info = sections_info(baked->file);
    vec3d margin = vec3d_scale(vec3d_make(1, 1, 1), fmax(2 * error, baked->tolerance));
    info->rest_bounds =
        stored_bounds(&(box){vec3d_subtract(bounds.min, margin), vec3d_add(bounds.max, margin)});
    info->rest_error_meters = (float)(error * meters_per_unit);
    info->tolerance_meters = (float)(baked->tolerance * meters_per_unit);
    info->socket_distance_meters = (float)(baked->who.socket_distance * meters_per_unit);
    return true;
}

static void warn_of_hidden_meshes(const scene *source, report *log) {
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (source->meshes[i].is_hidden)
            report_warn(log,
                        "mesh '%s' is hidden in the source, but is baked like any other; unhide "
                        "it, or leave it out with --exclude-mesh",
                        source->meshes[i].name);
}

bool character_bake(const scene *source, const bake_options *options, arena *memory,
                    character *result, report *log) {
    *result = (character){.file = sections_create(memory)};
    if (source->mesh_count == 0)
        return report_fail(
            log, "it has no mesh; give the character's file first, and clip files after it");
    warn_of_hidden_meshes(source, log);
    double meters_per_unit = scene_meters_per_unit(source);
    box bounds = measure_rest_bounds(source);
    result->tolerance = options->tolerance_meters > 0
                            ? options->tolerance_meters / meters_per_unit
                            : BAKE_DEFAULT_TOLERANCE * box_diagonal(&bounds);
    if (!(result->tolerance > 0))
        return report_fail(log,
                           "its rest pose has no size to take a tolerance from; give --tolerance");

    model meshes = {.source = source,
                    .memory = memory,
                    .tolerance = result->tolerance,
                    .info = sections_info(result->file)};
    model_bind(&meshes);
    model_place_points(&meshes);
    model_round_weights(&meshes);
    model_weld(&meshes);
    model_add_lods(&meshes, options->lod_count, box_diagonal(&bounds), log);
    if (!model_write(&meshes, &result->skeleton, result->file, log) ||
        !character_open(result->file, &result->asset, log))
        return false;
    double socket_meters = options->socket_distance_meters > 0
                               ? options->socket_distance_meters
                               : BAKE_DEFAULT_SOCKET_DISTANCE_METERS;
    result->who = (subject){.skeleton = &result->skeleton,
                            .asset = result->asset,
                            .origins = meshes.origins,
                            .clusters = clusters_build(&meshes, result->asset, memory),
                            .socket_distance = socket_meters / meters_per_unit,
                            .base_pose = (const float *)result->file->at[0][MWF_POSES].bytes};
    return record_accuracy(result, bounds, log);
}
