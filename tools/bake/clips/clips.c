/* Writes the compressed clips into the file, in order. */
#include "tools/bake/clips/clips.h"

#include "tools/bake/clips/compress.h"
#include "tools/bake/write/curves.h"
#include "tools/bake/write/playback.h"
#include "tools/bake/write/retargeting.h"
#include "tools/bake/write/skeleton.h"

#include <float.h>
#include <string.h>

typedef struct clip_job {
    const rig *skeleton;
    const scene *first_character;
    double tolerance;
    const compressed_clip *clips;
} clip_job;

static bool same_segments(const segment_bytes *a, const segment_bytes *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (memcmp(&a[i].record, &b[i].record, sizeof(mwf_segment)) != 0 ||
            a[i].size_bytes != b[i].size_bytes ||
            memcmp(a[i].bytes, b[i].bytes, a[i].size_bytes) != 0)
            return false;
    return true;
}

/* Returns the first segment: that of an earlier clip, if one came out the same. */
static uint32_t write_segments(const compressed_clip *clips, uint32_t index, sections *file) {
    const mwf_clip *written = (const mwf_clip *)file->at[0][MWF_CLIPS].bytes;
    uint32_t count = clips[index].segment_count;
    for (uint32_t earlier = 0; earlier < index; earlier++)
        if (clips[earlier].segment_count == count &&
            same_segments(clips[earlier].segments, clips[index].segments, count))
            return written[earlier].first_segment;
    for (uint32_t i = 0; i < count; i++) {
        const segment_bytes *segment = &clips[index].segments[i];
        mwf_segment record = segment->record;
        size_t run_bytes = record.key_offset;
        record.offset = sections_count(file, 0, MWF_TRACKS);
        record.key_offset = sections_count(file, 0, MWF_KEYS);
        sections_append(file, 0, MWF_SEGMENTS, &record, 1);
        sections_append(file, 0, MWF_TRACKS, segment->bytes, run_bytes);
        sections_append(file, 0, MWF_KEYS, segment->bytes + run_bytes,
                        segment->size_bytes - run_bytes);
    }
    return sections_count(file, 0, MWF_SEGMENTS) - count;
}

/* Takes back the last pose if an earlier one is the same. Returns the index that stands. */
static uint32_t share_last_pose(uint32_t slot_count, sections *file) {
    section_buffer *poses = &file->at[0][MWF_POSES];
    size_t pose_bytes = slot_count * sizeof(float);
    const uint8_t *last = poses->bytes + poses->size_bytes - pose_bytes;
    uint32_t index = 0;
    while (memcmp(poses->bytes + index * pose_bytes, last, pose_bytes) != 0)
        index++;
    if (poses->bytes + index * pose_bytes != last)
        poses->size_bytes -= pose_bytes;
    return index;
}

static void write_extras(const rig *skeleton, const scene_clip *clip, mwf_clip *record,
                         sections *file) {
    record->first_event = sections_count(file, 0, MWF_EVENTS);
    record->event_count = clip->event_count;
    write_events(clip, record->duration_seconds, file);
    if (clip->root_samples) {
        record->flags |= MWF_CLIP_ROOT_MOTION;
        record->first_root_sample = sections_count(file, 0, MWF_ROOT_MOTION);
    }
    for (uint32_t i = 0; clip->root_samples && i < clip->frame_count; i++) {
        vec3d moved = clip->root_samples[i].translation;
        mwf_root_sample sample = {{(float)moved.x, (float)moved.y, (float)moved.z},
                                  (float)clip->root_samples[i].yaw_radians};
        sections_append(file, 0, MWF_ROOT_MOTION, &sample, 1);
    }
    record->reference_pose = MWF_NONE;
    if (clip->reference) {
        write_pose(skeleton, clip->reference, file);
        record->reference_pose = share_last_pose(rig_slot_count(skeleton), file);
    }
}

static void write_clip(const clip_job *job, uint32_t index, uint32_t base_pose, sections *file,
                       report *log) {
    const scene *source = job->skeleton->source;
    const compressed_clip *compressed = &job->clips[index];
    const scene_clip *clip = compressed->source;
    double meters_per_unit = scene_meters_per_unit(source);
    mwf_clip record = {.duration_seconds = clip->frame_count > 1 ? clip->duration_seconds : 0,
                       .frames_per_second = clip->frames_per_second,
                       .name = sections_add_string(file, clip->name),
                       .flags = compressed->uses_lines ? MWF_CLIP_LINES : 0,
                       .frame_count = clip->frame_count,
                       .segment_intervals = compressed->segment_intervals,
                       .base_pose = base_pose,
                       .max_error_meters = (float)(compressed->on_frames.error * meters_per_unit),
                       .bounds = stored_bounds(&compressed->bounds)};
    record.first_segment = write_segments(job->clips, index, file);
    record.between_error_meters =
        fmaxf((float)(compressed->at_any_time.error * meters_per_unit), FLT_MIN);
    if (clip->loops || clip_ends_as_it_starts(job->first_character,
                                              &job->first_character->clips[index], job->tolerance))
        record.flags |= MWF_CLIP_LOOPS;
    write_extras(job->skeleton, clip, &record, file);
    sections_append(file, 0, MWF_CLIPS, &record, 1);
    write_curves(clip, index, file);
    write_retargeting(&source->clips[index], index, file);
    if (clip->frame_count != source->clips[index].frame_count)
        report_note(log,
                    "clip \"%s\" has %.6g frames a second, to stay within its bound between them",
                    clip->name, clip->frames_per_second);
    clip_check_turns(job->skeleton, &source->clips[index], log);
    miss_warn(&compressed->on_frames, source, clip, job->tolerance, log);
    miss_warn_between(&compressed->at_any_time, compressed->on_frames.error, source, clip,
                      job->tolerance, log);
}

void clips_write(const rig *skeleton, const float *base_pose, const subject *subjects,
                 uint32_t subject_count, const clip_options *options, sections *file, report *log) {
    if (skeleton->source->clip_count == 0)
        return;
    clip_job job = {
        skeleton, subjects[0].skeleton->source, options->tolerance,
        clips_compress(skeleton, base_pose, subjects, subject_count, options, file->memory)};
    sections_append(file, 0, MWF_POSES, base_pose, rig_slot_count(skeleton));
    uint32_t base_index = share_last_pose(rig_slot_count(skeleton), file);
    for (uint32_t i = 0; i < skeleton->source->clip_count; i++)
        write_clip(&job, i, base_index, file, log);
    write_blend_spaces(job.first_character, skeleton, file);
    sections_append(file, 0, MWF_TRACKS, NULL, MWF_TRACK_PADDING);
    sections_append(file, 0, MWF_KEYS, NULL, MWF_TRACK_PADDING);
}
