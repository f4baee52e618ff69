#include "tools/bake/error/miss_report.h"

#include "tools/base/runtime_internals.h"

#include <float.h>

/* A chain of joints rounds many times over. */
#define FLOAT_STEPS 16

#define UNSTEADY_DUAL_QUATERNIONS                                                                  \
    "dual quaternions are unsteady where joints are half a turn apart or scaled to nothing; "      \
    "correct that pose, or bake with --skinning linear"

/* Joints count as well as vertices: a far one rounds all that hangs from it. */
static double measure_float_step(error_meter *meter, const mw_pose *pose, error_reading worst) {
    block_points spare;
    block_points *points = meter_reference(meter, worst.block, worst.frame, &spare);
    double farthest = 0;
    for (uint32_t lane = 0; lane < MWF_LANES; lane++)
        farthest = fmax(farthest, vec3d_length(vec3d_from_floats((*points)[lane])));
    for (uint32_t i = 0; i < pose->asset->info.joint_count; i++)
        for (int axis = 0; axis < 3; axis++)
            farthest = fmax(farthest, fabsf(pose->model[i].rows[axis][3]));
    return farthest * FLT_EPSILON;
}

/* One step of the position grid, as the block's joints enlarge it. */
static double measure_grid_step(const mw_pose *pose, uint32_t block) {
    const mw_lod *lod = &pose->asset->lods[0];
    double stretch = 0;
    for (uint32_t i = lod->block_starts[block]; i < lod->block_starts[block + 1]; i++)
        for (int row = 0; row < 3; row++) {
            const float *values = pose->palette[lod->block_bindings[i]].rows[row];
            stretch = fmax(stretch, vec3d_length(vec3d_from_floats(values)));
        }
    return stretch * pose->asset->file_info->grid_step;
}

miss_report miss_explain(error_meter *meter, const segment_bytes *segment, error_reading worst) {
    const meter_block *block = &meter->blocks[worst.block];
    const subject *who = &meter->subjects[block->subject];
    const mw_pose *pose = meter->posed[block->subject].pose;
    meter_pose(meter, segment, worst.frame, meter->share);
    miss_report missed = {
        .cause = MISS_OTHER, .error = worst.error, .frame = meter->first_frame + worst.frame};
    double float_step = measure_float_step(meter, pose, worst);
    if (worst.error <= FLOAT_STEPS * float_step)
        missed.cause = MISS_FLOATS;
    if (block->is_socket) {
        missed.kind = "socket";
        missed.name = who->skeleton->joints[block->index].name;
        return missed;
    }
    const scene_mesh *mesh =
        &who->skeleton->source->meshes[who->origins[block->index * MWF_LANES].mesh];
    missed.kind = "mesh";
    missed.name = mesh->name;
    double grid_step = measure_grid_step(pose, block->index);
    if (grid_step > FLOAT_STEPS * float_step && worst.error <= 2 * grid_step)
        missed.cause = MISS_GRID;
    else if (missed.cause == MISS_OTHER && mesh->dual_quaternion_shares)
        missed.cause = MISS_DUAL_QUATERNIONS;
    return missed;
}

void miss_warn(const miss_report *missed, const scene *source, const scene_clip *clip,
               double tolerance, report *log) {
    static const char *const reasons[] = {
        [MISS_FLOATS] = "float32 is no finer this far from the origin; raise --tolerance, or "
                        "keep the character nearer the origin",
        [MISS_GRID] = "all meshes and morphs share one grid of four million steps, which is "
                      "too coarse here; raise --tolerance, or leave out any far larger or "
                      "distant mesh, such as a floor",
        [MISS_DUAL_QUATERNIONS] = UNSTEADY_DUAL_QUATERNIONS,
        [MISS_OTHER] = "the finest keys and weights come no closer; raise --tolerance, or "
                       "look for extreme values in its joints' keys"};
    if (missed->error <= tolerance)
        return;
    double millimeters = 1000 * scene_meters_per_unit(source);
    const char *pose =
        clip ? arena_format(&log->memory, "clip \"%s\"", clip->name) : "the rest pose";
    const char *frame = clip ? arena_format(&log->memory, " on frame %u", missed->frame) : "";
    report_warn(log, "%s is up to %.3g mm off, past the tolerance of %.3g mm, at %s \"%s\"%s: %s",
                pose, missed->error * millimeters, tolerance * millimeters, missed->kind,
                missed->name, frame, reasons[missed->cause]);
}

void miss_warn_between(const miss_report *missed, double error_on_frames, const scene *source,
                       const scene_clip *clip, double tolerance, report *log) {
    if (missed->error <= SCENE_BETWEEN_TOLERANCES * fmax(tolerance, error_on_frames))
        return;
    double millimeters = 1000 * scene_meters_per_unit(source);
    report_warn(log,
                "between frames %u and %u, clip \"%s\" is up to %.3g mm off, past twice the "
                "tolerance of %.3g mm, at %s \"%s\": %s",
                missed->frame, missed->frame + 1, clip->name, missed->error * millimeters,
                tolerance * millimeters, missed->kind, missed->name,
                missed->cause == MISS_DUAL_QUATERNIONS
                    ? UNSTEADY_DUAL_QUATERNIONS
                    : "a joint turns half way round there, or a scale that is not inherited "
                      "changes sharply; add keys there, or raise --tolerance");
}
