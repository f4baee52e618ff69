#include "tools/bake/shortfall.h"

#include "tools/base/runtime_internals.h"

#include <float.h>

/* A chain of joints rounds many times over. */
#define FLOAT_STEPS 16

/* Joints count as well as vertices: a far one rounds all that hangs from it. */
static double measure_float_step(gauge *meter, const mw_pose *pose, gauge_reading worst) {
    block_points spare;
    block_points *points = gauge_reference(meter, worst.block, worst.frame, &spare);
    double reach = 0;
    for (uint32_t lane = 0; lane < MWF_LANES; lane++)
        reach = fmax(reach, vec3d_length(vec3d_from_floats((*points)[lane])));
    for (uint32_t i = 0; i < pose->asset->info.joint_count; i++)
        for (int axis = 0; axis < 3; axis++)
            reach = fmax(reach, fabsf(pose->model[i].rows[axis][3]));
    return reach * FLT_EPSILON;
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

shortfall shortfall_explain(gauge *meter, const segment_bytes *segment, gauge_reading worst,
                            uint32_t first_frame) {
    const gauge_block *block = &meter->blocks[worst.block];
    const subject *who = &meter->subjects[block->subject];
    const mw_pose *pose = meter->posed[block->subject].pose;
    gauge_pose(meter, segment, worst.frame, 0);
    shortfall missed = {
        .cause = SHORTFALL_OTHER, .error = worst.error, .frame = first_frame + worst.frame};
    double float_step = measure_float_step(meter, pose, worst);
    if (worst.error <= FLOAT_STEPS * float_step)
        missed.cause = SHORTFALL_FLOATS;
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
        missed.cause = SHORTFALL_GRID;
    else if (missed.cause == SHORTFALL_OTHER && mesh->dual_quaternion_shares)
        missed.cause = SHORTFALL_DUAL_QUATERNIONS;
    return missed;
}

void shortfall_report(const shortfall *missed, const scene *source, const scene_clip *clip,
                      double tolerance, report *log) {
    static const char *const reasons[] = {
        [SHORTFALL_FLOATS] = "float32 is no finer this far from the origin; raise --tolerance, or "
                             "keep the character nearer the origin",
        [SHORTFALL_GRID] = "all meshes and morphs share one grid of four million steps, which is "
                           "too coarse here; raise --tolerance, or leave out any far larger or "
                           "distant mesh, such as a floor",
        [SHORTFALL_DUAL_QUATERNIONS] =
            "dual quaternions are unsteady where joints are half a turn apart or scaled to "
            "nothing; correct that pose, or bake with --skinning linear",
        [SHORTFALL_OTHER] = "the finest keys and weights come no closer; raise --tolerance, or "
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
