/* The search looks only at frames, and between them the result is nearly always about as close.
 * Where it is not, there are two causes. Rounding errors may move the skin more in the poses
 * between frames, and then the segment is searched again, more tightly. Or the runtime's joints
 * move otherwise than the source's nodes, as where one undoes its parent's changing scale, and then
 * the clip gets more frames. */
#include "tools/bake/clips/compress.h"

#include "tools/bake/clips/search.h"
#include "tools/bake/error/between_frames.h"
#include "tools/bake/error/worst_block.h"
#include "tools/scene/limits.h"
#include "tools/scene/subdivide.h"

#include <stdatomic.h>

/* The share of the bound that the measured moments may use. The rest is for the times between
 * those, and for the other instruction sets. */
#define MEASURED_SHARE 0.9
/* Lines are quicker to play than arcs, and serve where they are within this many tolerances. */
#define LINE_TOLERANCES 1.25
/* Each further search of a segment allows this share of the error of the one before. */
#define TIGHTENING 0.7
#define MAX_TIGHTENINGS 8u
/* The most frames that one of the source's becomes. */
#define MAX_SUBDIVISION 32u

typedef struct segment_task {
    const struct clip_job *job;
    uint32_t clip;
    uint32_t first_frame;
    uint32_t interval_count;
    arena memory; /* holds the result */
    segment_bytes result;
    miss_report on_frames;
    between_errors between;
    box bounds;
} segment_task;

typedef struct clip_job {
    const rig *skeleton;
    const float *base_pose;
    const subject *subjects;
    uint32_t subject_count;
    clip_options options;
    segment_task *tasks;
    uint32_t task_count;
    uint64_t frame_count;
    _Atomic uint64_t frames_done;
    _Atomic bool is_reporting;
    _Atomic bool is_abandoned;
} clip_job;

static void show_progress(const clip_job *job, double fraction) {
    if (job->options.progress)
        job->options.progress(job->options.progress_context, MW_BAKE_CLIPS, fraction);
}

/* Frames that cannot meet the tolerance raise the limit with them. */
static double limit_between(const clip_job *job, double error_on_frames) {
    return MEASURED_SHARE * SCENE_BETWEEN_TOLERANCES *
           fmax(job->options.tolerance, error_on_frames);
}

typedef struct attempt {
    segment_bytes segment;
    error_reading worst; /* on frames */
    between_errors between;
} attempt;

static attempt try_tolerance(const clip_job *job, channel_set *set, error_meter *meter,
                             double tolerance) {
    attempt result;
    result.segment = search_segment(set, meter, tolerance, &result.worst);
    result.between = between_measure(meter, &result.segment, result.worst,
                                     LINE_TOLERANCES * job->options.tolerance);
    return result;
}

/* Gives `first` back unless finer keys mend it. */
static attempt tighten(const clip_job *job, channel_set *set, error_meter *meter, attempt first) {
    double limit = limit_between(job, first.worst.error);
    if (first.between.on_arcs.error <= limit)
        return first;
    attempt finest = {.segment = search_finest(set)};
    finest.worst =
        worst_block_find(meter, &finest.segment, meter->frame_count, reading_threshold(0));
    finest.between = between_measure(meter, &finest.segment, finest.worst, 0);
    finest.between.on_lines = HUGE_VAL;
    if (finest.between.on_arcs.error > limit)
        return first;
    double tolerance = job->options.tolerance;
    for (uint32_t i = 0; i < MAX_TIGHTENINGS; i++) {
        tolerance *= TIGHTENING;
        attempt next = try_tolerance(job, set, meter, tolerance);
        if (next.worst.error > tolerance)
            break;
        if (next.between.on_arcs.error <= limit)
            return next;
    }
    return finest;
}

static void compress_segment(void *context) {
    segment_task *task = context;
    const clip_job *job = task->job;
    const scene_clip *clip = &job->skeleton->source->clips[task->clip];
    arena scratch = arena_beside(&task->memory);
    channel_set set = channels_read(job->skeleton, clip, task->first_frame, task->interval_count,
                                    job->base_pose, &scratch);
    error_meter meter = meter_create(job->subjects, job->subject_count, task->clip,
                                     task->first_frame, task->interval_count, &scratch);
    attempt best =
        tighten(job, &set, &meter, try_tolerance(job, &set, &meter, job->options.tolerance));
    task->result = best.segment;
    task->between = best.between;
    /* Playback takes a frame that two segments share from the later one. */
    if (best.worst.frame == task->interval_count &&
        task->first_frame + task->interval_count + 1 < clip->frame_count)
        best.worst =
            worst_block_find(&meter, &task->result, task->interval_count, reading_threshold(0));
    task->on_frames = miss_explain(&meter, &task->result, best.worst);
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

/* Segments are as even as they can be, so that the last is not a stub. */
static void add_tasks(clip_job *job, uint32_t clip, arena *memory) {
    uint32_t frame_count = job->skeleton->source->clips[clip].frame_count;
    uint32_t total = frame_count > 1 ? frame_count - 1 : 1;
    uint32_t segment_count = (total - 1) / SEGMENT_MAX_INTERVALS + 1;
    uint32_t each = (total - 1) / segment_count + 1;
    for (uint32_t first = 0; first < total; first += each)
        *ARENA_PUSH(memory, job->tasks, job->task_count) =
            (segment_task){.job = job,
                           .memory = arena_for_thread(memory),
                           .clip = clip,
                           .first_frame = first,
                           .interval_count = total - first < each ? total - first : each};
    job->frame_count += total;
}

static void run_tasks(clip_job *job, arena *memory) {
    mw_task_group group;
    if (job->options.pool &&
        mw_task_group_init(&group, job->options.pool, MW_PRIORITY_HIGH, NULL) == MW_OK &&
        mw_task_group_submit(&group, compress_segments, job, job->task_count, 1, NULL) == MW_OK)
        mw_task_group_wait(&group, NULL);
    else
        compress_segments(job, 0, job->task_count, 0);
    if (job->is_abandoned)
        arena_give_up(memory);
    for (uint32_t i = 0; i < job->task_count; i++)
        arena_absorb(memory, &job->tasks[i].memory);
}

/* Joins the results of the clip whose tasks start at `tasks`. */
static compressed_clip gather(const clip_job *job, const segment_task *tasks, arena *memory) {
    compressed_clip clip = {.source = &job->skeleton->source->clips[tasks->clip],
                            .segment_intervals = tasks->interval_count,
                            .on_frames = tasks->on_frames,
                            .at_any_time = tasks->between.on_arcs,
                            .bounds = BOX_EMPTY};
    double on_lines = 0;
    for (const segment_task *task = tasks;
         task < job->tasks + job->task_count && task->clip == tasks->clip; task++) {
        *ARENA_PUSH(memory, clip.segments, clip.segment_count) = task->result;
        box_include(&clip.bounds, task->bounds.min);
        box_include(&clip.bounds, task->bounds.max);
        if (task->on_frames.error > clip.on_frames.error)
            clip.on_frames = task->on_frames;
        if (task->between.on_arcs.error > clip.at_any_time.error)
            clip.at_any_time = task->between.on_arcs;
        on_lines = fmax(on_lines, task->between.on_lines);
    }
    clip.uses_lines = on_lines <= LINE_TOLERANCES * job->options.tolerance;
    if (clip.uses_lines) {
        /* The bounds are those of the arcs, and lines are at most this far from them. */
        vec3d margin = vec3d_scale(vec3d_make(1, 1, 1), on_lines + clip.at_any_time.error);
        clip.bounds =
            (box){vec3d_subtract(clip.bounds.min, margin), vec3d_add(clip.bounds.max, margin)};
        clip.at_any_time.error = on_lines;
    }
    return clip;
}

/* A skeleton whose only clip is a subdivided one of `skeleton`. */
static const rig *subdivide(const rig *skeleton, uint32_t clip, uint32_t factor, arena *memory) {
    scene *source = arena_copy(memory, skeleton->source, 1, sizeof *source);
    source->clip_count = 1;
    source->clips = ARENA_NEW(memory, scene_clip, 1);
    *source->clips = scene_clip_subdivide(&skeleton->source->clips[clip], factor, memory);
    rig *copy = arena_copy(memory, skeleton, 1, sizeof *skeleton);
    copy->source = source;
    return copy;
}

static compressed_clip compress_subdivided(const clip_job *all, uint32_t clip, uint32_t factor,
                                           arena *memory) {
    subject *subjects = arena_copy(memory, all->subjects, all->subject_count, sizeof *subjects);
    clip_job job = {.skeleton = subdivide(all->skeleton, clip, factor, memory),
                    .base_pose = all->base_pose,
                    .subjects = subjects,
                    .subject_count = all->subject_count,
                    .options = all->options};
    job.options.progress = NULL;
    for (subject *who = subjects; who < subjects + job.subject_count; who++)
        who->skeleton = who->skeleton == all->skeleton
                            ? job.skeleton
                            : subdivide(who->skeleton, clip, factor, memory);
    add_tasks(&job, 0, memory);
    run_tasks(&job, memory);
    return gather(&job, job.tasks, memory);
}

/* Gives `first` back unless more frames mend it. Twice as many leave a quarter of the error of a
 * smooth motion, and none of that of a jump, which soon puts the rate needed out of reach. */
static compressed_clip add_frames(const clip_job *job, uint32_t clip, compressed_clip first,
                                  arena *memory) {
    double limit = limit_between(job, first.on_frames.error);
    compressed_clip result = first;
    for (uint32_t factor = 1; result.at_any_time.error > limit;) {
        double error = result.at_any_time.error;
        do {
            factor *= 2;
            error /= 4;
        } while (error > limit && factor <= MAX_SUBDIVISION);
        if (factor > MAX_SUBDIVISION ||
            (double)factor * first.source->frame_count > SCENE_MAX_FRAMES ||
            factor * first.source->frames_per_second > SCENE_MAX_FRAMES_PER_SECOND)
            return first;
        result = compress_subdivided(job, clip, factor, memory);
    }
    return result.on_frames.error <= fmax(job->options.tolerance, first.on_frames.error) ? result
                                                                                         : first;
}

compressed_clip *clips_compress(const rig *skeleton, const float *base_pose,
                                const subject *subjects, uint32_t subject_count,
                                const clip_options *options, arena *memory) {
    clip_job job = {.skeleton = skeleton,
                    .base_pose = base_pose,
                    .subjects = subjects,
                    .subject_count = subject_count,
                    .options = *options};
    uint32_t clip_count = skeleton->source->clip_count;
    for (uint32_t clip = 0; clip < clip_count; clip++)
        add_tasks(&job, clip, memory);
    show_progress(&job, 0);
    run_tasks(&job, memory);
    compressed_clip *clips = ARENA_NEW(memory, compressed_clip, clip_count);
    const segment_task *tasks = job.tasks;
    for (uint32_t clip = 0; clip < clip_count; clip++) {
        compressed_clip first = gather(&job, tasks, memory);
        tasks += first.segment_count;
        clips[clip] = options->keeps_rates ? first : add_frames(&job, clip, first, memory);
    }
    show_progress(&job, 1);
    return clips;
}
