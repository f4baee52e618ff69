/* Cuts clips into segments, compresses those in parallel, and writes them in order. */
#include "tools/bake/clips/clips.h"

#include "tools/bake/clips/search.h"
#include "tools/bake/error/miss_report.h"
#include "tools/bake/error/worst_block.h"
#include "tools/bake/write/curves.h"
#include "tools/bake/write/skeleton.h"

#include <stdatomic.h>
#include <string.h>

typedef struct segment_task {
    const struct clip_job *job;
    uint32_t clip;
    uint32_t first_frame;
    uint32_t interval_count;
    arena memory; /* holds the result */
    segment_bytes result;
    miss_report worst;
    box bounds;
} segment_task;

typedef struct clip_job {
    const rig *skeleton;
    const float *base_pose;
    const subject *subjects;
    uint32_t subject_count;
    const clip_options *options;
    segment_task *tasks;
    uint32_t task_count;
    uint64_t frame_count;
    _Atomic uint64_t frames_done;
    _Atomic bool is_reporting;
    _Atomic bool is_abandoned;
} clip_job;

static void show_progress(const clip_job *job, double fraction) {
    if (job->options->progress)
        job->options->progress(job->options->progress_context, MW_BAKE_CLIPS, fraction);
}

static void compress_segment(void *context) {
    segment_task *task = context;
    const clip_job *job = task->job;
    arena scratch = arena_beside(&task->memory);
    channel_set set =
        channels_read(job->skeleton, &job->skeleton->source->clips[task->clip], task->first_frame,
                      task->interval_count, job->base_pose, &scratch);
    error_meter meter = meter_create(job->subjects, job->subject_count, task->clip,
                                     task->first_frame, task->interval_count, &scratch);
    error_reading worst;
    task->result = search_segment(&set, &meter, job->options->tolerance, &worst);
    /* Playback takes a frame that two segments share from the later one. */
    if (worst.frame == task->interval_count && task + 1 < job->tasks + job->task_count &&
        task[1].first_frame)
        worst = worst_block_find(&meter, &task->result, task->interval_count, reading_threshold(0));
    task->worst = miss_explain(&meter, &task->result, worst, task->first_frame);
    task->bounds = meter_bounds(&meter, &task->result);
    task->result.bytes = arena_copy(&task->memory, task->result.bytes, task->result.size_bytes, 1);
    arena_free(&scratch);
}

static void compress_segments(void *context, uint32_t first, uint32_t end, uint32_t thread_index) {
    (void)thread_index;
    clip_job *job = context;
    for (segment_task *task = job->tasks + first; task < job->tasks + end; task++) {
        if (job->is_abandoned || !arena_try(&task->memory, compress_segment, task)) {
            job->is_abandoned = true;
            return;
        }
        job->frames_done += task->interval_count;
        if (!atomic_exchange(&job->is_reporting, true)) {
            show_progress(job, (double)job->frames_done / (double)job->frame_count);
            job->is_reporting = false;
        }
    }
}

static uint32_t interval_count_of(const scene_clip *clip) {
    return clip->frame_count > 1 ? clip->frame_count - 1 : 1;
}

/* As even as they can be, so that the last is not a stub. */
static uint32_t segment_intervals_of(const scene_clip *clip) {
    uint32_t segment_count = (interval_count_of(clip) - 1) / SEGMENT_MAX_INTERVALS + 1;
    return (interval_count_of(clip) - 1) / segment_count + 1;
}

static void compress_all(clip_job *job, arena *memory) {
    const scene *source = job->skeleton->source;
    for (uint32_t clip = 0; clip < source->clip_count; clip++) {
        uint32_t total = interval_count_of(&source->clips[clip]);
        uint32_t each = segment_intervals_of(&source->clips[clip]);
        for (uint32_t first = 0; first < total; first += each)
            *ARENA_PUSH(memory, job->tasks, job->task_count) =
                (segment_task){.job = job,
                               .memory = arena_for_thread(memory),
                               .clip = clip,
                               .first_frame = first,
                               .interval_count = total - first < each ? total - first : each};
        job->frame_count += total;
    }
    show_progress(job, 0);
    mw_task_group group;
    if (job->options->pool &&
        mw_task_group_init(&group, job->options->pool, MW_PRIORITY_HIGH, NULL) == MW_OK &&
        mw_task_group_submit(&group, compress_segments, job, job->task_count, 1, NULL) == MW_OK)
        mw_task_group_wait(&group, NULL);
    else
        compress_segments(job, 0, job->task_count, 0);
    if (job->is_abandoned)
        arena_give_up(memory);
    for (uint32_t i = 0; i < job->task_count; i++)
        arena_absorb(memory, &job->tasks[i].memory);
    show_progress(job, 1);
}

static bool same_segments(const segment_task *a, const segment_task *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (memcmp(&a[i].result.record, &b[i].result.record, sizeof(mwf_segment)) != 0 ||
            a[i].result.size_bytes != b[i].result.size_bytes ||
            memcmp(a[i].result.bytes, b[i].result.bytes, a[i].result.size_bytes) != 0)
            return false;
    return true;
}

/* Returns the first segment: that of an earlier clip, if one came out the same. */
static uint32_t write_segments(const clip_job *job, const segment_task *tasks, uint32_t count,
                               sections *file) {
    const mwf_clip *written = (const mwf_clip *)file->at[0][MWF_CLIPS].bytes;
    for (const segment_task *earlier = job->tasks; earlier < tasks; earlier++)
        if (earlier->first_frame == 0 && mwf_segment_count(&written[earlier->clip]) == count &&
            same_segments(earlier, tasks, count))
            return written[earlier->clip].first_segment;
    for (uint32_t i = 0; i < count; i++) {
        const segment_bytes *segment = &tasks[i].result;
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
    for (uint32_t i = 0; i < clip->event_count; i++) {
        mwf_event event = {fmin(clip->events[i].time_seconds, record->duration_seconds),
                           sections_add_string(file, clip->events[i].name), 0};
        sections_append(file, 0, MWF_EVENTS, &event, 1);
    }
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

/* Returns how many of `tasks` were this clip's. */
static uint32_t write_clip(const clip_job *job, const segment_task *tasks, uint32_t base_pose,
                           sections *file, report *log) {
    const scene_clip *clip = &job->skeleton->source->clips[tasks->clip];
    mwf_clip record = {.duration_seconds = clip->frame_count > 1 ? clip->duration_seconds : 0,
                       .frames_per_second = clip->frames_per_second,
                       .name = sections_add_string(file, clip->name),
                       .frame_count = clip->frame_count,
                       .segment_intervals = segment_intervals_of(clip),
                       .base_pose = base_pose};
    uint32_t count = mwf_segment_count(&record);
    record.first_segment = write_segments(job, tasks, count, file);
    box bounds = BOX_EMPTY;
    const miss_report *worst = &tasks->worst;
    for (uint32_t i = 0; i < count; i++) {
        box_include(&bounds, tasks[i].bounds.min);
        box_include(&bounds, tasks[i].bounds.max);
        worst = tasks[i].worst.error > worst->error ? &tasks[i].worst : worst;
    }
    double meters_per_unit = scene_meters_per_unit(job->skeleton->source);
    record.bounds = stored_bounds(&bounds);
    record.max_error_meters = (float)(worst->error * meters_per_unit);
    const scene *first_character = job->subjects[0].skeleton->source;
    if (clip->loops || clip_ends_as_it_starts(first_character, &first_character->clips[tasks->clip],
                                              job->options->tolerance))
        record.flags |= MWF_CLIP_LOOPS;
    write_extras(job->skeleton, clip, &record, file);
    sections_append(file, 0, MWF_CLIPS, &record, 1);
    clip_check_turns(job->skeleton, clip, log);
    miss_warn(worst, job->skeleton->source, clip, job->options->tolerance, log);
    return count;
}

void clips_write(const rig *skeleton, const float *base_pose, const subject *subjects,
                 uint32_t subject_count, const clip_options *options, sections *file, report *log) {
    if (skeleton->source->clip_count == 0)
        return;
    clip_job job = {.skeleton = skeleton,
                    .base_pose = base_pose,
                    .subjects = subjects,
                    .subject_count = subject_count,
                    .options = options};
    compress_all(&job, file->memory);
    sections_append(file, 0, MWF_POSES, base_pose, rig_slot_count(skeleton));
    uint32_t base_index = share_last_pose(rig_slot_count(skeleton), file);
    for (uint32_t i = 0; i < job.task_count;)
        i += write_clip(&job, &job.tasks[i], base_index, file, log);
    write_curves(skeleton->source, file);
    sections_append(file, 0, MWF_TRACKS, NULL, MWF_TRACK_PADDING);
    sections_append(file, 0, MWF_KEYS, NULL, MWF_TRACK_PADDING);
}
