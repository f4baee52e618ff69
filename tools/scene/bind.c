#include "tools/scene/bind.h"

#include "tools/scene/fit.h"

#include <string.h>

#define MAX_LISTED_NAMES 12

typedef struct binder {
    scene *model;
    const scene *clip_file;
    name_match nodes;
    name_match morphs;
    skeleton_fit fit;
    arena scratch;
    report *log;
} binder;

/* The first few of many names, for a message. */
typedef struct name_sample {
    uint32_t count;
    const char *text;
} name_sample;

static void name_sample_add(name_sample *names, const char *name, arena *memory) {
    if (!names->count)
        names->text = arena_format(memory, "'%.100s'", name);
    else if (names->count < MAX_LISTED_NAMES)
        names->text = arena_format(memory, "%s, '%.100s'", names->text, name);
    else if (names->count == MAX_LISTED_NAMES)
        names->text = arena_format(memory, "%s and more", names->text);
    names->count++;
}

/* The node's parent if that is a helper which the other file lacks, else SCENE_NONE. */
static uint32_t lone_helper(const scene *source, const uint32_t *partners, uint32_t node) {
    uint32_t parent = source->nodes[node].parent;
    if (parent == SCENE_NONE || partners[parent] != SCENE_NONE)
        return SCENE_NONE;
    const char *name = source->nodes[parent].name;
    size_t length = strlen(source->nodes[node].name);
    bool helps = !strncmp(name, source->nodes[node].name, length) &&
                 !strcmp(name + length, SCENE_HELPER_SUFFIX);
    return helps ? parent : SCENE_NONE;
}

static transform sample_at(const scene_track *track, uint32_t frame) {
    return track->samples[track->sample_count > 1 ? frame : 0];
}

/* `tracks` has one for each of the clip file's nodes. */
static void bind_node(binder *work, const scene_track *tracks, uint32_t node, scene_clip *clip) {
    arena *memory = &work->model->memory;
    const scene_track *from = &tracks[work->nodes.in_clip[node]];
    bool is_top = work->fit.tops[node] != NULL; /* then the fit allows for what is above it */
    uint32_t above = lone_helper(work->clip_file, work->nodes.in_model, from->node);
    const scene_track *helper = above == SCENE_NONE || is_top ? NULL : &tracks[above];
    scene_track track = {.node = node, .sample_count = from->sample_count};
    if (helper && helper->sample_count > 1)
        track.sample_count = helper->sample_count;
    else if (from->holds)
        track.holds = arena_copy(memory, from->holds, from->sample_count, 1);
    track.samples = ARENA_NEW(memory, transform, track.sample_count);
    for (uint32_t frame = 0; frame < track.sample_count; frame++) {
        transform local = sample_at(from, frame);
        if (helper) {
            transform outer = sample_at(helper, frame);
            affine matrix = affine_from_transform(&outer);
            local = fit_under(&matrix, local);
        }
        track.samples[frame] = fit_transform(&work->fit, node, local);
    }
    *ARENA_PUSH(memory, clip->tracks, clip->track_count) = track;
    uint32_t own_helper = lone_helper(work->model, work->nodes.in_clip, node);
    if (own_helper != SCENE_NONE && !is_top)
        *ARENA_PUSH(memory, clip->tracks, clip->track_count) = (scene_track){
            own_helper, 1, arena_copy(memory, &TRANSFORM_IDENTITY, 1, sizeof(transform)), NULL};
}

static void bind_clip(binder *work, const scene_clip *from, const char *name) {
    arena *memory = &work->model->memory;
    const scene *clip_file = work->clip_file;
    scene_clip clip = {.name = name,
                       .frames_per_second = from->frames_per_second,
                       .duration_seconds = from->duration_seconds,
                       .start_seconds = from->start_seconds,
                       .frame_count = from->frame_count};
    scene_track *tracks = ARENA_NEW(&work->scratch, scene_track, clip_file->node_count);
    for (uint32_t i = 0; i < clip_file->node_count; i++)
        tracks[i] = (scene_track){i, 1, &clip_file->nodes[i].rest, NULL};
    for (uint32_t i = 0; i < from->track_count; i++)
        tracks[from->tracks[i].node] = from->tracks[i];
    for (uint32_t node = 0; node < work->model->node_count; node++)
        if (work->nodes.in_clip[node] != SCENE_NONE)
            bind_node(work, tracks, node, &clip);
    for (uint32_t i = 0; i < from->morph_track_count; i++) {
        scene_morph_track track = from->morph_tracks[i];
        track.morph = work->morphs.in_model[track.morph];
        if (track.morph == SCENE_NONE)
            continue;
        track.samples = arena_copy(memory, track.samples, track.sample_count, sizeof(double));
        track.holds = track.holds ? arena_copy(memory, track.holds, track.sample_count, 1) : NULL;
        *ARENA_PUSH(memory, clip.morph_tracks, clip.morph_track_count) = track;
    }
    *ARENA_PUSH(memory, work->model->clips, work->model->clip_count) = clip;
}

/* Lists the joints that weight a vertex and have no match. Gives the number that have one. */
static uint32_t count_matched_joints(binder *work, name_sample *unmatched) {
    const scene *model = work->model;
    bool *is_joint = ARENA_NEW(&work->scratch, bool, model->node_count);
    for (uint32_t m = 0; m < model->mesh_count; m++) {
        const scene_mesh *mesh = &model->meshes[m];
        const uint32_t *first = mesh->first_influence;
        for (uint32_t i = first ? first[0] : 0; first && i < first[mesh->point_count]; i++)
            if (mesh->influences[i].weight > 0)
                is_joint[mesh->bindings[mesh->influences[i].binding].node] = true;
    }
    uint32_t matched = 0;
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (is_joint[i] && work->nodes.in_clip[i] == SCENE_NONE)
            name_sample_add(unmatched, model->nodes[i].name, &work->scratch);
        else
            matched += is_joint[i];
    }
    return matched;
}

/* Lists what the clip animates that the model lacks. Gives the number of things that it has. */
static uint32_t count_matched_tracks(binder *work, const scene_clip *clip, name_sample *unmatched) {
    const scene *clip_file = work->clip_file;
    for (uint32_t i = 0; i < clip->track_count; i++)
        if (work->nodes.in_model[clip->tracks[i].node] == SCENE_NONE)
            name_sample_add(unmatched, clip_file->nodes[clip->tracks[i].node].name, &work->scratch);
    for (uint32_t i = 0; i < clip->morph_track_count; i++)
        if (work->morphs.in_model[clip->morph_tracks[i].morph] == SCENE_NONE)
            name_sample_add(unmatched, clip_file->morphs[clip->morph_tracks[i].morph].name,
                            &work->scratch);
    return clip->track_count + clip->morph_track_count - unmatched->count;
}

/* Motion on a node that the model lacks is ignored, which matters when it carries the skeleton. */
static void warn_of_lost_motion(binder *work, const scene_clip *clip, const char *name) {
    const scene *clip_file = work->clip_file;
    bool *carries = ARENA_NEW(&work->scratch, bool, clip_file->node_count);
    for (uint32_t i = clip_file->node_count; i--;)
        if (clip_file->nodes[i].parent != SCENE_NONE &&
            (carries[i] || (work->nodes.in_model[i] != SCENE_NONE &&
                            lone_helper(clip_file, work->nodes.in_model, i) == SCENE_NONE)))
            carries[clip_file->nodes[i].parent] = true;
    name_sample lost = {0};
    for (uint32_t i = 0; i < clip->track_count; i++) {
        uint32_t node = clip->tracks[i].node;
        if (carries[node] && work->nodes.in_model[node] == SCENE_NONE &&
            scene_track_moves(&clip->tracks[i]))
            name_sample_add(&lost, clip_file->nodes[node].name, &work->scratch);
    }
    if (lost.count)
        report_warn(work->log,
                    "clip '%s' moves the skeleton through %s, which the model lacks, so that "
                    "motion is lost; give the model a node of that name",
                    name, lost.text);
}

static const char *name_from_path(const char *path, arena *memory) {
    const char *start = path;
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\' || (*at == '@' && at[1] != '.'))
            start = at + 1;
    const char *dot = strrchr(start, '.');
    return arena_text(memory, start, dot ? (size_t)(dot - start) : strlen(start));
}

static bool bind_all(binder *work, const char *path) {
    const scene *clip_file = work->clip_file;
    arena *memory = &work->model->memory;
    uint32_t first = work->model->clip_count;
    name_sample resting = {0};
    bool misses_skeleton = !count_matched_joints(work, &resting) && resting.count;
    for (uint32_t i = 0; i < clip_file->clip_count; i++) {
        const scene_clip *clip = &clip_file->clips[i];
        const char *name = clip_file->clip_count == 1 ? name_from_path(path, memory)
                                                      : arena_format(memory, "%s", clip->name);
        name_sample unmatched = {0, "nothing"};
        uint32_t known = count_matched_tracks(work, clip, &unmatched);
        /* Unrelated rigs often share a name above the skeleton, such as "Armature". */
        if (!known || (misses_skeleton && unmatched.count > known)) {
            bool none_left = i + 1 == clip_file->clip_count && work->model->clip_count == first;
            report_add(work->log, none_left ? REPORT_ERROR : REPORT_WARNING,
                       "clip '%s' matches nothing that moves the model, so it cannot be used (it "
                       "animates %s); export it from the model's rig, or rename its bones",
                       name, unmatched.text);
            continue;
        }
        warn_of_lost_motion(work, clip, name);
        bind_clip(work, clip, name);
    }
    if (resting.count && work->model->clip_count > first)
        report_warn(work->log,
                    "%u of the model's joints are not in it and stay at rest (%s); if they should "
                    "move, export them under those names",
                    resting.count, resting.text);
    return work->model->clip_count > first;
}

bool scene_bind_clips(scene *model, const scene *clip_file, const char *path, report *log) {
    if (!clip_file->clip_count)
        return report_fail(log, "holds no animation; export it again with animation switched on");
    binder work = {.scratch = arena_beside(&model->memory),
                   .model = model,
                   .clip_file = clip_file,
                   .log = log};
    work.nodes = match_nodes(model, clip_file, &work.scratch, log);
    work.morphs = match_morphs(model, clip_file, &work.scratch, log);
    work.fit = fit_skeleton(model, clip_file, work.nodes, &work.scratch, log);
    bool ok = bind_all(&work, path);
    arena_free(&work.scratch);
    return ok;
}
