#include "format/check.h"

#include <math.h>

/* This is most of the time that opening takes, so it works on whole groups, which compilers
 * vectorise. The last group reads into the next run or the padding, and masks that off. */
static bool channels_fit(const mwf_run *run, uint32_t slot_count, uint32_t *row_bits) {
    enum {
        GROUP = 16
    };
    static const uint16_t masks[2 * GROUP] = {0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF,
                                              0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF,
                                              0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};
    mwf_channels channels = mwf_run_channels(run);
    uint16_t last_slot = (uint16_t)(slot_count - 1);
    for (size_t first = 0; first < run->channel_count; first += GROUP) {
        size_t left = run->channel_count - first;
        const uint16_t *mask = masks + (left < GROUP ? GROUP - left : 0);
        uint16_t bits = 0;
        uint16_t faults = 0;
        for (size_t i = 0; i < GROUP; i++) {
            uint16_t width = channels.widths[first + i] & mask[i];
            uint16_t slot = channels.slots[first + i] & mask[i];
            bits += width;
            faults |= (uint16_t)((width > MWF_MAX_WIDTH) | (slot > last_slot));
        }
        if (faults)
            return false;
        *row_bits += bits;
    }
    return true;
}

/* Returns what is wrong with a run that starts `room` bytes before the padding, or NULL. */
static const char *run_problem(const mwf_run *run, uint64_t room, uint32_t interval_count,
                               uint32_t slot_count) {
    if (room < sizeof *run || room < mwf_run_bytes(run))
        return "a run lies outside the tracks";
    if (run->curve > MWF_CURVE_STEPPED || run->stride == 0 || run->channel_count == 0 ||
        run->key_count != mwf_key_count(run->curve, run->stride, interval_count))
        return "a run's keys do not span it";
    uint32_t row_bits = 0;
    if (!channels_fit(run, slot_count, &row_bits))
        return "a channel is too wide or lies outside the pose";
    return (row_bits + 7) / 8 == run->row_bytes ? NULL : "a run's channels do not fill its rows";
}

static bool check_segments(const mwf_span *asset, uint32_t slot_count, mwf_fault *fault) {
    const mwf_segment *segments = asset[MWF_SEGMENTS].records;
    const uint8_t *tracks = asset[MWF_TRACKS].records;
    for (mwf_kind kind = MWF_TRACKS; kind <= MWF_KEYS; kind++)
        if (asset[MWF_SEGMENTS].count && asset[kind].count < MWF_TRACK_PADDING)
            return mwf_damaged(fault, kind, MWF_NONE, "it lacks its padding");
    uint64_t end = (uint64_t)asset[MWF_TRACKS].count - MWF_TRACK_PADDING;
    uint64_t offset = 0;
    uint64_t key_offset = 0;
    for (uint32_t i = 0; i < asset[MWF_SEGMENTS].count; i++) {
        const mwf_segment *segment = &segments[i];
        if (segment->offset != offset || segment->key_offset != key_offset)
            return mwf_damaged(fault, MWF_SEGMENTS, i, "it does not follow the segment before");
        if (segment->interval_count == 0 || segment->exponent < MWF_MIN_EXPONENT ||
            segment->exponent > MWF_MAX_EXPONENT)
            return mwf_damaged(fault, MWF_SEGMENTS, i, "its length or exponent is out of range");
        for (uint32_t k = 0; k < segment->run_count; k++) {
            const mwf_run *run = (const mwf_run *)(tracks + offset);
            const char *problem =
                run_problem(run, end - offset, segment->interval_count, slot_count);
            if (problem)
                return mwf_damaged(fault, MWF_SEGMENTS, i, problem);
            offset += mwf_run_bytes(run);
            key_offset += mwf_key_bytes(run);
        }
        if (key_offset > asset[MWF_KEYS].count - MWF_TRACK_PADDING)
            return mwf_damaged(fault, MWF_SEGMENTS, i, "its rows lie outside the keys");
    }
    return true;
}

static bool timing_is_sound(const mwf_clip *clip) {
    if (clip->frame_count == 0 || clip->segment_intervals == 0 ||
        clip->segment_intervals > MWF_MAX_SEGMENT_INTERVALS ||
        !(clip->frames_per_second >= 1e-6 && clip->frames_per_second <= 1e6))
        return false;
    double last_frame = clip->duration_seconds * clip->frames_per_second;
    return last_frame >= 0 && last_frame > clip->frame_count - 2.0 &&
           last_frame < clip->frame_count - 0.99;
}

static const char *clip_problem(const mwf_span *asset, const mwf_clip *clip, uint32_t pose_count) {
    if (!timing_is_sound(clip))
        return "its duration, rate and frame count disagree";
    if (!mwf_range_fits(clip->first_segment, mwf_segment_count(clip), asset[MWF_SEGMENTS].count))
        return "its segments do not exist";
    if (clip->base_pose >= pose_count ||
        (clip->reference_pose != MWF_NONE && clip->reference_pose >= pose_count))
        return "its base or reference pose does not exist";
    if (clip->flags & MWF_CLIP_ROOT_MOTION &&
        !mwf_range_fits(clip->first_root_sample, clip->frame_count, asset[MWF_ROOT_MOTION].count))
        return "its root motion does not exist";
    if (!mwf_range_fits(clip->first_event, clip->event_count, asset[MWF_EVENTS].count))
        return "its events do not exist";
    const mwf_event *events = asset[MWF_EVENTS].records;
    double earliest = 0;
    for (uint32_t i = 0; i < clip->event_count; i++) {
        double time_seconds = events[clip->first_event + i].time_seconds;
        if (!(time_seconds >= earliest && time_seconds <= clip->duration_seconds))
            return "its events are out of order or outside it";
        earliest = time_seconds;
    }
    return NULL;
}

static bool check_named_curves(const mwf_span *asset, mwf_fault *fault) {
    const mwf_named_curve *curves = asset[MWF_NAMED_CURVES].records;
    for (uint32_t i = 0; i < asset[MWF_NAMED_CURVES].count; i++) {
        if (curves[i].clip >= asset[MWF_CLIPS].count || (i && curves[i].clip < curves[i - 1].clip))
            return mwf_damaged(fault, MWF_NAMED_CURVES, i, "its clip is out of order, or missing");
        if (!curves[i].key_count ||
            !mwf_range_fits(curves[i].first_key, curves[i].key_count, asset[MWF_CURVE_KEYS].count))
            return mwf_damaged(fault, MWF_NAMED_CURVES, i, "its keys do not exist");
    }
    return true;
}

bool mwf_check_clips(const mwf_span *asset, mwf_fault *fault) {
    uint32_t slot_count = mwf_pose_slots(asset[MWF_JOINTS].count, asset[MWF_MORPHS].count);
    const mwf_clip *clips = asset[MWF_CLIPS].records;
    uint32_t event = 0;
    for (uint32_t i = 0; i < asset[MWF_CLIPS].count; i++) {
        const char *problem =
            clips[i].first_event == event
                ? clip_problem(asset, &clips[i], asset[MWF_POSES].count / slot_count)
                : "its events do not follow those of the clip before";
        if (problem)
            return mwf_damaged(fault, MWF_CLIPS, i, problem);
        event += clips[i].event_count;
    }
    const mwf_retargeting *reports = asset[MWF_RETARGETING].records;
    for (uint32_t i = 0; i < asset[MWF_RETARGETING].count; i++)
        if (reports[i].clip >= asset[MWF_CLIPS].count)
            return mwf_damaged(fault, MWF_RETARGETING, i, "its clip does not exist");
    return check_named_curves(asset, fault) && check_segments(asset, slot_count, fault);
}
