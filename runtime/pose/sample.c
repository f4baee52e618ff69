/* From a time to a place in a clip's tracks. */
#include "runtime/base/error.h"
#include "runtime/pose/pose.h"

#include <inttypes.h>
#include <math.h>

/* A time this close to a frame is that frame, so rounding cannot land on the wrong side of a step.
 */
#define SNAP_FRAMES 1e-3

uint32_t mw_clip_locate(const mwf_clip *clip, double time_seconds, float *fraction) {
    double position = time_seconds > 0 ? time_seconds * clip->frames_per_second : 0;
    double end = clip->duration_seconds * clip->frames_per_second;
    uint32_t last = clip->frame_count > 1 ? clip->frame_count - 2 : 0;
    if (position >= end - SNAP_FRAMES) {
        *fraction = 1;
        return last;
    }
    uint32_t frame = (uint32_t)(position + SNAP_FRAMES);
    frame = frame < last ? frame : last;
    double past = position - frame;
    /* The last interval is short when the clip does not end on a frame. */
    *fraction = past < SNAP_FRAMES ? 0 : (float)(frame == last ? past / (end - last) : past);
    return frame;
}

void mw_clip_sample(const mw_asset *asset, const mw_clip *clip, double time_seconds, float *slots) {
    mw_sample_job job = {.tracks = clip->tracks,
                         .keys = clip->keys,
                         .base_pose = clip->base_pose,
                         .slot_map = clip->slot_map,
                         .joint_count = asset->info.joint_count,
                         .slot_count = asset->pose_slots,
                         .may_use_lines = clip->record->flags & MWF_CLIP_LINES};
    uint32_t frame = mw_clip_locate(clip->record, time_seconds, &job.fraction);
    job.segment = &clip->segments[frame / clip->record->segment_intervals];
    job.frame = frame % clip->record->segment_intervals;
    /* Only a damaged file has a segment shorter than its clip says. */
    if (job.frame >= job.segment->interval_count)
        job.frame = 0;
    asset->kernels->pose->sample(&job, slots);
    mw_clip_change_slots(clip, slots);
}

mw_status mw_pose_sample(mw_pose *pose, uint32_t clip, double time_seconds, mw_error *error) {
    if (!pose)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the pose is NULL");
    if (clip >= pose->asset->info.clip_count)
        return mw_fail(error, MW_ERROR_ARGUMENT, "no clip %" PRIu32 ": the asset has %" PRIu32,
                       clip, pose->asset->info.clip_count);
    if (isnan(time_seconds))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the time is not a number");
    mw_clip_sample(pose->asset, &pose->asset->clips[clip], time_seconds, pose->slots);
    pose->stage = MW_STAGE_LOCAL;
    return MW_OK;
}
