#include "tools/bake/error/rest_pose.h"

#include "tools/bake/error/miss_report.h"
#include "tools/bake/error/worst_block.h"

static box pose_bounds(scene_pose *pose) {
    arena scratch = arena_beside(&pose->source->memory);
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < pose->source->mesh_count; i++) {
        const scene_mesh *mesh = &pose->source->meshes[i];
        vec3d *points = ARENA_NEW(&scratch, vec3d, mesh->point_count);
        scene_skin_points(pose, mesh, points);
        for (uint32_t k = 0; k < mesh->triangle_count * 3; k++)
            box_include(&bounds, points[mesh->corner_points[k]]);
    }
    arena_free(&scratch);
    return bounds;
}

box rest_pose_bounds(const scene *source) {
    arena scratch = arena_beside(&source->memory);
    scene_pose pose = scene_pose_create(source, &scratch);
    box bounds = pose_bounds(&pose);
    arena_free(&scratch);
    return bounds;
}

double rest_pose_size(const scene *source, const box *bounds) {
    double size = box_diagonal(bounds);
    if (size != 0)
        return size;
    arena scratch = arena_beside(&source->memory);
    scene_pose pose = scene_pose_create(source, &scratch);
    for (scene_walk walk = {0}; scene_pose_next(&pose, &walk);) {
        box posed = pose_bounds(&pose);
        size = fmax(size, box_diagonal(&posed));
    }
    arena_free(&scratch);
    return size;
}

static miss_report measure_rest_error(const subject *who) {
    arena scratch = arena_beside(&who->skeleton->source->memory);
    error_meter meter = meter_create(who, 1, SCENE_NONE, 0, 1, &scratch);
    uint8_t no_runs = 0;
    segment_bytes still = {.record = {.interval_count = 1}, .bytes = &no_runs};
    miss_report worst =
        miss_explain(&meter, &still, worst_block_find(&meter, &still, 1, reading_threshold(0)));
    arena_free(&scratch);
    return worst;
}

bool rest_pose_record(const subject *who, box bounds, double tolerance, sections *file,
                      report *log) {
    double meters_per_unit = scene_meters_per_unit(who->skeleton->source);
    miss_report worst = measure_rest_error(who);
    double error = worst.error;
    if (!isfinite(error))
        return report_fail(log,
                           "its vertices lie too far out for float32; check its units and scales");
    miss_warn(&worst, who->skeleton->source, NULL, tolerance, log);
    mwf_info *info = sections_info(file);
    vec3d margin = vec3d_scale(vec3d_make(1, 1, 1), fmax(2 * error, tolerance));
    info->rest_bounds =
        stored_bounds(&(box){vec3d_subtract(bounds.min, margin), vec3d_add(bounds.max, margin)});
    info->rest_error_meters = (float)(error * meters_per_unit);
    info->tolerance_meters = (float)(tolerance * meters_per_unit);
    info->socket_distance_meters = (float)(who->socket_distance * meters_per_unit);
    return true;
}
