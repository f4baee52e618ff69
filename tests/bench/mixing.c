/* Usage: bench_mixing TOLERANCE_MM JOINT MODEL [CLIP_FILE...]
 * Bakes the sources at 30 frames a second, and prints how far poses made of several moments are
 * from the same operation done exactly on the source, in tolerances. The mask holds JOINT and all
 * below it. */
#include "format/validate.h"
#include "runtime/asset/asset.h"
#include "tools/bake/character.h"
#include "tools/recipe/recipe.h"
#include "tools/system/program_heap.h"

#include <marrow/blend.h>
#include <marrow/skin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRIAL_COUNT 2000u
#define POSE_COUNT 3u /* the base, the layer and its reference */
#define FRAMES_PER_SECOND 30

typedef enum operation {
    SAMPLE,
    FADE,
    MASK,
    ADD_CLIP, /* an additive clip, whose reference pose is stored exactly */
    ADD_POSE, /* the same with a sampled reference pose */
    OPERATION_COUNT
} operation;

typedef struct bench {
    scene source;
    character baked; /* for where each vertex and joint came from */
    mw_asset *asset;
    mw_pose *played[POSE_COUNT];
    scene_pose exact[POSE_COUNT];
    float *joint_mask;
    bool *node_mask;
    float (*vertices)[3];
    vec3d **points;   /* per mesh */
    vec3d *misses[2]; /* per vertex */
} bench;

static void fail(const char *message) {
    fprintf(stderr, "bench_mixing: %s\n", message);
    exit(1);
}

static void set_up(bench *work, const char *joint_name) {
    arena *memory = &work->source.memory;
    const mw_asset_info *info = mw_asset_get_info(work->asset);
    uint32_t top = mw_asset_find_joint(work->asset, joint_name);
    if (top == MW_NONE || !info->clip_count)
        fail("the sources need that joint, and a clip");
    work->joint_mask = ARENA_NEW(memory, float, info->joint_count);
    work->node_mask = ARENA_NEW(memory, bool, work->source.node_count);
    for (uint32_t i = top; i < info->joint_count; i++) {
        const rig_joint *joint = &work->baked.skeleton.joints[i];
        if (i == top || (joint->parent != SCENE_NONE && work->joint_mask[joint->parent] > 0))
            work->joint_mask[i] = work->node_mask[joint->node] = true;
    }
    size_t pose_bytes = mw_pose_size_bytes(work->asset);
    for (size_t i = 0; i < POSE_COUNT; i++) {
        mw_pose_init(work->asset, ARENA_NEW(memory, char, pose_bytes), pose_bytes, &work->played[i],
                     NULL);
        work->exact[i] = scene_pose_create(&work->source, memory);
    }
    uint32_t vertex_count = mw_asset_get_lod(work->asset, 0)->vertex_count;
    work->vertices = arena_allocate(memory, vertex_count, sizeof *work->vertices);
    work->misses[0] = ARENA_NEW(memory, vec3d, vertex_count);
    work->misses[1] = ARENA_NEW(memory, vec3d, vertex_count);
    work->points = ARENA_NEW(memory, vec3d *, work->source.mesh_count);
    for (uint32_t i = 0; i < work->source.mesh_count; i++)
        work->points[i] = ARENA_NEW(memory, vec3d, work->source.meshes[i].point_count);
}

static void sample_both(bench *work, uint32_t index, uint32_t clip, double seconds) {
    const scene_clip *source = &work->source.clips[clip];
    mw_pose_sample(work->played[index], clip, seconds, NULL);
    scene_pose_set_moment(&work->exact[index], source, scene_moment_at(source, seconds));
}

/* Fills `misses` with how far the first played pose is from the first exact one, and returns the
 * longest of those less `others`, which may be NULL. */
static double measure(bench *work, vec3d *misses, const vec3d *others) {
    uint32_t count = mw_asset_get_lod(work->asset, 0)->vertex_count;
    mw_pose_compute(work->played[0], 0, NULL, NULL);
    mw_skin(work->played[0],
            &(mw_skin_options){.struct_size = sizeof(mw_skin_options),
                               .positions = {work->vertices, count * sizeof *work->vertices, 0, 0}},
            NULL);
    scene_pose_update(&work->exact[0]);
    for (uint32_t i = 0; i < work->source.mesh_count; i++)
        scene_skin_points(&work->exact[0], &work->source.meshes[i], work->points[i]);
    double longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const point_origin *origin = &work->baked.who.origins[i];
        misses[i] = vec3d_subtract(vec3d_from_floats(work->vertices[i]),
                                   work->points[origin->mesh][origin->point]);
        longest =
            fmax(longest, others ? vec3d_distance(misses[i], others[i]) : vec3d_length(misses[i]));
    }
    return longest / work->baked.tolerance;
}

static transform fade(const transform *from, const transform *to, double weight) {
    transform result = scene_join(from, to, weight, SCENE_HOLD_ROTATION);
    double sign = quatd_dot(from->rotation, to->rotation) < 0 ? -1 : 1;
    result.rotation = quatd_normalize(
        quatd_add_scaled(quatd_scale(from->rotation, 1 - weight), to->rotation, sign * weight));
    return result;
}

static transform add(transform base, const transform *layer, const transform *reference) {
    base.rotation = quatd_multiply(
        base.rotation, quatd_multiply(quatd_conjugate(reference->rotation), layer->rotation));
    for (int axis = 0; axis < 3; axis++) {
        base.translation.at[axis] += layer->translation.at[axis] - reference->translation.at[axis];
        if (reference->scale.at[axis] != 0)
            base.scale.at[axis] *= layer->scale.at[axis] / reference->scale.at[axis];
    }
    return base;
}

static void mix_exactly(bench *work, operation kind, double weight) {
    scene_pose *poses = work->exact;
    for (uint32_t i = 0; i < work->source.node_count; i++) {
        transform *local = &poses[0].locals[i];
        if (kind == FADE)
            *local = fade(local, &poses[1].locals[i], weight);
        else if (kind == MASK && work->node_mask[i])
            *local = poses[1].locals[i];
        else if (kind >= ADD_CLIP)
            *local = add(*local, &poses[1].locals[i], &poses[2].locals[i]);
    }
    for (uint32_t i = 0; i < work->source.morph_count; i++) {
        double *own = &poses[0].morph_weights[i];
        if (kind == FADE)
            *own += (poses[1].morph_weights[i] - *own) * weight;
        else if (kind >= ADD_CLIP)
            *own += poses[1].morph_weights[i] - poses[2].morph_weights[i];
    }
}

static void mix_as_played(bench *work, operation kind, float weight, mw_clip_moment layer) {
    mw_pose **poses = work->played;
    mw_mask mask = {work->joint_mask, NULL, mw_asset_get_info(work->asset)->joint_count, 0};
    if (kind == FADE)
        mw_pose_blend(poses[0], (const mw_pose *[]){poses[0], poses[1]},
                      (const float[]){1 - weight, weight}, 2, NULL);
    else if (kind == MASK)
        mw_pose_layer(poses[0], poses[1], 1, &mask, NULL);
    else if (kind == ADD_CLIP)
        mw_pose_add_clip(poses[0], &layer, NULL, poses[1], NULL);
    else if (kind == ADD_POSE)
        mw_pose_add(poses[0], poses[1], poses[2], 1, NULL, NULL);
}

/* Spreads the trials evenly over 0 to 1, in another order for each prime. */
static double spread(uint32_t trial, double prime) {
    return fmod((trial + 1) * sqrt(prime), 1);
}

static mw_clip_moment choose_moment(const scene *source, double which, double when) {
    double seconds = 0;
    for (uint32_t i = 0; i < source->clip_count; i++)
        seconds += source->clips[i].duration_seconds;
    uint32_t clip = 0;
    for (seconds *= which;
         clip + 1 < source->clip_count && seconds > source->clips[clip].duration_seconds;)
        seconds -= source->clips[clip++].duration_seconds;
    return (mw_clip_moment){clip, 1, when * source->clips[clip].duration_seconds};
}

static int compare_errors(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static void measure_operation(bench *work, operation kind) {
    static const char *const names[] = {"one clip", "fade", "mask", "additive clip",
                                        "additive pose"};
    double errors[TRIAL_COUNT];
    for (uint32_t trial = 0; trial < TRIAL_COUNT; trial++) {
        mw_clip_moment base = choose_moment(&work->source, spread(trial, 2), spread(trial, 3));
        mw_clip_moment layer = choose_moment(&work->source, spread(trial, 5), spread(trial, 7));
        float weight = (float)spread(trial, 11);
        sample_both(work, 0, base.clip, base.time_seconds);
        sample_both(work, 1, layer.clip, layer.time_seconds);
        sample_both(work, 2, layer.clip, 0);
        mix_exactly(work, kind, weight);
        mix_as_played(work, kind, weight, layer);
        errors[trial] = measure(work, work->misses[0], NULL);
    }
    qsort(errors, TRIAL_COUNT, sizeof *errors, compare_errors);
    printf("%-18s %6.2f %6.2f %6.2f\n", names[kind], errors[TRIAL_COUNT - 1],
           errors[TRIAL_COUNT * 99 / 100], errors[TRIAL_COUNT / 2]);
}

/* How far playback jumps from one time to another, beyond what the source does. */
static double measure_jump(bench *work, uint32_t clip, double from_seconds, double to_seconds) {
    sample_both(work, 0, clip, from_seconds);
    measure(work, work->misses[0], NULL);
    sample_both(work, 0, clip, to_seconds);
    return measure(work, work->misses[1], work->misses[0]);
}

static void measure_joins(bench *work) {
    double seam = -1;
    double boundary = -1;
    for (uint32_t i = 0; i < work->source.clip_count; i++) {
        const mw_clip *clip = &work->asset->clips[i];
        if (clip->info.flags & MW_CLIP_LOOPS)
            seam = fmax(seam, measure_jump(work, i, clip->info.duration_seconds, 0));
        for (uint32_t k = 1; k < mwf_segment_count(clip->record); k++) {
            double frame = k * clip->record->segment_intervals;
            double rate = clip->info.frames_per_second;
            boundary = fmax(boundary, measure_jump(work, i, (frame - 2 * SCENE_SAME_FRAME) / rate,
                                                   frame / rate));
        }
    }
    printf(seam < 0 ? "%-18s   none\n" : "%-18s %6.2f\n", "loop seam", seam);
    printf(boundary < 0 ? "%-18s   none\n" : "%-18s %6.2f\n", "segment boundary", boundary);
}

static size_t count_clip_bytes(const baked_file *file) {
    const mwf_section *table = mwf_section_table(file->bytes);
    size_t bytes = 0;
    for (uint32_t i = 0; i < ((const mwf_header *)file->bytes)->section_count; i++)
        if (mwf_section_kind(&table[i]) == MWF_TRACKS || mwf_section_kind(&table[i]) == MWF_KEYS)
            bytes += (size_t)table[i].size_bytes;
    return bytes;
}

int main(int count, char **words) {
    if (count < 4 || !(strtod(words[1], NULL) > 0))
        fail("usage: bench_mixing TOLERANCE_MM JOINT MODEL [CLIP_FILE...]");
    recipe plan = {.model = words[3],
                   .clip_files = {(uint32_t)count - 4, (const char **)words + 4},
                   .reading.frames_per_second = FRAMES_PER_SECOND,
                   .baking.tolerance_meters = strtod(words[1], NULL) / 1000};
    bench work = {.source = scene_create(program_arena())};
    report log = report_create(program_arena());
    if (!recipe_prepare(&plan, &work.source, &log))
        fail(report_find(&log, REPORT_ERROR, ""));
    for (uint32_t i = 0; i < work.source.clip_count; i++)
        work.source.clips[i].reference = &work.source.clips[i];
    baked_file file;
    if (!bake_scene(&work.source, &plan.baking, &work.source.memory, &file, &log) ||
        !character_bake(&work.source, &plan.baking, &work.source.memory, &work.baked, &log))
        fail(report_find(&log, REPORT_ERROR, ""));
    mw_error error;
    if (mw_asset_open_memory(file.bytes, file.size_bytes, NULL, &work.asset, &error) != MW_OK)
        fail(error.message);
    set_up(&work, words[2]);
    printf("%zu bytes of tracks and keys\n", count_clip_bytes(&file));
    printf("%-18s %6s %6s %6s\n", "tolerances", "worst", "99%", "median");
    for (operation kind = SAMPLE; kind < OPERATION_COUNT; kind++)
        measure_operation(&work, kind);
    measure_joins(&work);
    mw_asset_close(work.asset);
    scene_free(&work.source);
    report_free(&log);
    return 0;
}
