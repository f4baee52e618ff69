#include "tools/scene/binding/bind.h"

#include "tools/scene/binding/reparent.h"

#include <string.h>

#define MAX_LISTED_NAMES 12

typedef struct binder {
    scene *model;
    const scene *clip_file;
    name_match nodes;
    name_match morphs;
    skeleton_fit fit;
    reparenting moved;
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

static transform sample_at(const scene_track *track, uint32_t frame) {
    return track->samples[track->sample_count > 1 ? frame : 0];
}

/* `tracks` has one for each of the clip file's nodes. */
static void bind_node(binder *work, const scene_track *tracks, uint32_t node, scene_clip *clip) {
    arena *memory = &work->model->memory;
    const scene_track *from = &tracks[work->nodes.in_clip[node]];
    bool is_top = work->fit.tops[node] != NULL; /* then the fit allows for what is above it */
    uint32_t above = reparent_lone_helper(work->clip_file, work->nodes.in_model, from->node);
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
    uint32_t own_helper = reparent_lone_helper(work->model, work->nodes.in_clip, node);
    if (own_helper != SCENE_NONE && !is_top)
        *ARENA_PUSH(memory, clip->tracks, clip->track_count) = (scene_track){
            own_helper, 1, arena_copy(memory, &TRANSFORM_IDENTITY, 1, sizeof(transform)), NULL};
}

/* The clip with its morph weights and curves, and no tracks yet. */
static scene_clip bind_weights(scene *model, name_match morphs, const scene_clip *from,
                               const char *name) {
    arena *memory = &model->memory;
    scene_clip clip = *from;
    clip.name = name;
    clip.track_count = clip.morph_track_count = clip.curve_count = 0;
    clip.tracks = NULL;
    clip.morph_tracks = NULL;
    clip.curves = NULL;
    if (from->frame_seconds)
        clip.frame_seconds =
            arena_copy(memory, from->frame_seconds, from->frame_count, sizeof(double));
    for (uint32_t i = 0; i < from->morph_track_count; i++) {
        scene_morph_track track = from->morph_tracks[i];
        track.morph = morphs.in_model[track.morph];
        if (track.morph == SCENE_NONE)
            continue;
        track.samples = arena_copy(memory, track.samples, track.sample_count, sizeof(double));
        track.holds = track.holds ? arena_copy(memory, track.holds, track.sample_count, 1) : NULL;
        *ARENA_PUSH(memory, clip.morph_tracks, clip.morph_track_count) = track;
    }
    for (uint32_t i = 0; i < from->curve_count; i++) {
        scene_curve curve = from->curves[i];
        curve.name = arena_format(memory, "%s", curve.name);
        curve.samples = arena_copy(memory, curve.samples, curve.sample_count, sizeof(double));
        curve.holds = curve.holds ? arena_copy(memory, curve.holds, curve.sample_count, 1) : NULL;
        *ARENA_PUSH(memory, clip.curves, clip.curve_count) = curve;
    }
    return clip;
}

static void bind_clip(binder *work, const scene_clip *from, const char *name) {
    const scene *clip_file = work->clip_file;
    scene_clip clip = bind_weights(work->model, work->morphs, from, name);
    scene_track *tracks = ARENA_NEW(&work->scratch, scene_track, clip_file->node_count);
    for (uint32_t i = 0; i < clip_file->node_count; i++)
        tracks[i] = (scene_track){i, 1, &clip_file->nodes[i].rest, NULL};
    for (uint32_t i = 0; i < from->track_count; i++)
        tracks[from->tracks[i].node] = from->tracks[i];
    for (uint32_t node = 0; node < work->model->node_count; node++)
        if (work->nodes.in_clip[node] != SCENE_NONE)
            bind_node(work, tracks, node, &clip);
    reparent_clip(&work->moved, from, &clip);
    *ARENA_PUSH(&work->model->memory, work->model->clips, work->model->clip_count) = clip;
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

/* Whether the model has a node that the clip file lacks between this one and a match above it. */
static bool follows_a_gap(const binder *work, uint32_t node) {
    const scene_node *nodes = work->model->nodes;
    uint32_t above = nodes[node].parent;
    while (above != SCENE_NONE && work->nodes.in_clip[above] == SCENE_NONE)
        above = nodes[above].parent;
    return above != SCENE_NONE && above != nodes[node].parent;
}

/* Whether the clip animates an extra node above one that the model has. Where the model has a gap
 * in the same place, that node is more likely a bone under another name. */
static bool carries_a_match(binder *work, const scene_clip *clip) {
    const scene *clip_file = work->clip_file;
    bool *carries = ARENA_NEW(&work->scratch, bool, clip_file->node_count);
    for (uint32_t i = clip_file->node_count; i--;) {
        uint32_t own = work->nodes.in_model[i];
        if (clip_file->nodes[i].parent != SCENE_NONE)
            carries[clip_file->nodes[i].parent] |=
                own == SCENE_NONE ? carries[i] : !follows_a_gap(work, own);
    }
    for (uint32_t i = 0; i < clip->track_count; i++)
        if (carries[clip->tracks[i].node])
            return true;
    return false;
}

static void warn_of_misplaced(binder *work) {
    name_sample names = {0};
    for (uint32_t i = 0; i < work->model->node_count; i++)
        if (work->moved.is_misplaced[i])
            name_sample_add(&names, work->model->nodes[i].name, &work->scratch);
    if (names.count)
        report_warn(work->log,
                    "has another hierarchy than the model, and the scale of the model's parents "
                    "keeps %s from standing exactly as in this file; export both from one rig",
                    names.text);
}

static const char *name_from_path(const char *path, arena *memory) {
    const char *start = path;
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\' || (*at == '@' && at[1] != '.'))
            start = at + 1;
    const char *dot = strrchr(start, '.');
    return arena_text(memory, start, dot ? (size_t)(dot - start) : strlen(start));
}

static const char *name_clip(const scene *clip_file, uint32_t index, const char *path,
                             arena *memory) {
    return clip_file->clip_count == 1 ? name_from_path(path, memory)
                                      : arena_format(memory, "%s", clip_file->clips[index].name);
}

static bool bind_all(binder *work, const char *path) {
    const scene *clip_file = work->clip_file;
    arena *memory = &work->model->memory;
    uint32_t first = work->model->clip_count;
    name_sample resting = {0};
    bool misses_skeleton = !count_matched_joints(work, &resting) && resting.count;
    for (uint32_t i = 0; i < clip_file->clip_count; i++) {
        const scene_clip *clip = &clip_file->clips[i];
        const char *name = name_clip(clip_file, i, path, memory);
        name_sample unmatched = {0, "nothing"};
        uint32_t known = count_matched_tracks(work, clip, &unmatched);
        bool is_of_use =
            known || (unmatched.count ? carries_a_match(work, clip) : clip->curve_count);
        /* Unrelated rigs often share a name above the skeleton, such as "Armature". */
        if (!is_of_use || (misses_skeleton && unmatched.count > known)) {
            bool none_left = i + 1 == clip_file->clip_count && work->model->clip_count == first;
            report_add(work->log, none_left ? REPORT_ERROR : REPORT_WARNING,
                       "clip '%s' matches nothing that moves the model, so it cannot be used (it "
                       "animates %s); export it from the model's rig, or rename its bones",
                       name, unmatched.text);
            continue;
        }
        bind_clip(work, clip, name);
    }
    warn_of_misplaced(work);
    if (resting.count && work->model->clip_count > first)
        report_warn(work->log,
                    "%u of the model's joints are not in it and stay at rest (%s); if they should "
                    "move, export them under those names",
                    resting.count, resting.text);
    return work->model->clip_count > first;
}

static bool match_and_bind(binder *work, const char *path) {
    scene *model = work->model;
    work->nodes = match_nodes(model, work->clip_file, &work->scratch, work->log);
    work->morphs = match_morphs(model, work->clip_file, &work->scratch, work->log);
    work->fit = fit_skeleton(model, work->clip_file, work->nodes, &work->scratch, work->log);
    work->moved = (reparenting){.model = model,
                                .clip_file = work->clip_file,
                                .match = work->nodes,
                                .fit = &work->fit,
                                .needs_helper = ARENA_NEW(&work->scratch, bool, model->node_count),
                                .is_misplaced = ARENA_NEW(&work->scratch, bool, model->node_count)};
    return bind_all(work, path);
}

bool scene_bind_clips(scene *model, const scene *clip_file, const char *path, report *log) {
    if (!clip_file->clip_count)
        return report_fail(log, "holds no animation; export it again with animation switched on");
    binder work = {.scratch = arena_beside(&model->memory),
                   .model = model,
                   .clip_file = clip_file,
                   .log = log};
    uint32_t clip_count = model->clip_count;
    uint32_t message_count = log->message_count;
    bool ok = match_and_bind(&work, path);
    /* Only binding shows which nodes need a helper, so then it is done again with those. */
    if (ok && memchr(work.moved.needs_helper, true, model->node_count)) {
        model->clip_count = clip_count;
        log->message_count = message_count;
        reparent_add_helpers(model, work.moved.needs_helper);
        ok = match_and_bind(&work, path);
    }
    arena_free(&work.scratch);
    return ok;
}

void scene_bind_weights(scene *model, const scene *clip_file, const char *path, report *log) {
    arena scratch = arena_beside(&model->memory);
    name_match morphs = match_morphs(model, clip_file, &scratch, log);
    for (uint32_t i = 0; i < clip_file->clip_count; i++) {
        scene_clip clip = bind_weights(model, morphs, &clip_file->clips[i],
                                       name_clip(clip_file, i, path, &model->memory));
        *ARENA_PUSH(&model->memory, model->clips, model->clip_count) = clip;
    }
    arena_free(&scratch);
}
