/* The baker's passes, in order. Each takes what earlier ones made, unchanged, and returns its
 * own result. */
#include "tools/bake/character.h"
#include "tools/bake/error/rest_pose.h"
#include "tools/bake/write/model.h"
#include "tools/bake/write/skeleton.h"
#include "tools/bake/write/springs.h"
#include "tools/scene/lod/groups.h"

#include <string.h>

static void warn_of_hidden_meshes(const scene *source, report *log) {
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (source->meshes[i].is_hidden)
            report_warn(log,
                        "mesh '%s' is hidden in the source, but is baked like any other; unhide "
                        "it, or leave it out with --exclude-mesh",
                        source->meshes[i].name);
}

/* In the scene's units, like the next. */
static double choose_tolerance(const scene *source, const bake_options *options, double size) {
    if (options->tolerance_meters > 0)
        return options->tolerance_meters / scene_meters_per_unit(source);
    return SCENE_DEFAULT_TOLERANCE_SHARE * size;
}

static double choose_socket_distance(const scene *source, const bake_options *options) {
    double meters = options->socket_distance_meters > 0 ? options->socket_distance_meters
                                                        : BAKE_DEFAULT_SOCKET_DISTANCE_METERS;
    return meters / scene_meters_per_unit(source);
}

static model bake_meshes(const scene *source, double tolerance, arena *memory) {
    bound_model bound = mesh_bind(source, tolerance, memory);
    position_grid grid = mesh_place_on_grid(&bound, tolerance, memory);
    rounded_weights weights = mesh_round_weights(&bound, &grid, tolerance, memory);
    welded_model welded = mesh_weld(&bound, memory);
    return (model){source, bound, grid, weights, welded};
}

bool character_bake(const scene *source, const bake_options *options, arena *memory,
                    character *result, report *log) {
    if (source->mesh_count == 0)
        return report_fail(
            log, "it has no mesh; give the character's file first, and clip files after it");
    warn_of_hidden_meshes(source, log);
    box bounds = rest_pose_bounds(source);
    double size = rest_pose_size(source, &bounds);
    double tolerance = choose_tolerance(source, options, size);
    if (!(tolerance > 0))
        return report_fail(log,
                           "its rest pose has no size to take a tolerance from; give --tolerance");
    *result = (character){.file = sections_create(memory), .tolerance = tolerance};
    rig *skeleton = &result->skeleton;
    sections *file = result->file;

    model meshes = bake_meshes(source, tolerance, memory);
    lod_chain lods = lods_build(&meshes, options->lod_count, size, memory, log);
    palette_order palette = palette_arrange(&meshes, &lods, memory);
    springs_keep_nodes(source, palette.node_lod_counts);
    if (!rig_build(source, palette.node_lod_counts, skeleton, memory, log))
        return false;

    write_skeleton(skeleton, file);
    const point_origin *origins = write_model(&meshes, &lods, &palette, skeleton, file, log);
    /* Errors are measured on LOD 0, and the artist's levels have vertices, joints and morphs of
     * their own. So that the tolerance holds for those too, a second file draws them all there. */
    sections *measured = file;
    if (origins && scene_lod_count(source) > 1) {
        lod_chain united = lods_unite(&meshes, memory);
        measured = sections_create(memory);
        write_skeleton(skeleton, measured);
        origins = write_model(&meshes, &united, &palette, skeleton, measured, log);
    }
    if (!origins || !sections_open(measured, &result->asset, log))
        return false;

    cluster_forest clusters = clusters_build(&meshes, &palette, origins, result->asset, memory);
    result->who = (subject){.skeleton = skeleton,
                            .asset = result->asset,
                            .origins = origins,
                            .clusters = clusters,
                            .shapes = block_shapes_create(result->asset, memory),
                            .socket_distance = choose_socket_distance(source, options),
                            .base_pose = (const float *)file->at[0][MWF_POSES].bytes};
    return rest_pose_record(&result->who, bounds, tolerance, file, log);
}

bool bake_finish(sections *file, const bake_options *options, baked_file *result, report *log) {
    bake_show_progress(options, MW_BAKE_WRITING, 0);
    if (options->recipe)
        sections_append(file, 0, MWF_RECIPE, options->recipe, strlen(options->recipe));
    return sections_write(file, options->zstd_level, result, log);
}

bool bake_scene(const scene *source, const bake_options *options, arena *memory, baked_file *result,
                report *log) {
    character baked;
    bake_show_progress(options, MW_BAKE_MESHES, 0);
    if (!character_bake(source, options, memory, &baked, log) ||
        !write_capsules_and_springs(&baked.skeleton, baked.file, log))
        return false;
    baked.who.base_pose = clips_choose_base_pose(&baked.skeleton, memory);
    clip_options compressing = clip_options_for(options, baked.tolerance);
    clips_write(&baked.skeleton, baked.who.base_pose, &baked.who, 1, &compressing, baked.file, log);
    return bake_finish(baked.file, options, result, log);
}
