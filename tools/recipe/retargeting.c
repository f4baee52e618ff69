/* Fills in the clips that are outlines of another rig's. */
#include "tools/recipe/clip_files.h"
#include "tools/recipe/passes.h"
#include "tools/retarget/retarget.h"

static void fill_in(const retargeter *work, scene_clip *clip, arena *memory, report *log) {
    const foreign_take *take = clip->foreign;
    arena scratch = arena_beside(memory);
    double first_seconds = clip->start_seconds - take->clip->start_seconds;
    scene_clip part = *take->clip;
    if (clip->frame_count != part.frame_count || clip->duration_seconds != part.duration_seconds)
        part = timeline_cut(take->clip, first_seconds, clip->duration_seconds, &scratch);
    scene_retargeting result = retarget_clip(work, take->clip, &part, clip, memory, log);
    result.take = take->index;
    result.start_seconds = first_seconds;
    clip->retargeting = arena_copy(memory, &result, 1, sizeof result);
    clip->outlined_track_count = 0;
    clip->foreign = NULL;
    arena_free(&scratch);
}

void pass_retarget(const mapped_rig *rig, scene *source, report *log) {
    arena scratch = arena_beside(&source->memory);
    performer target = {0};
    for (uint32_t i = 0; i < source->clip_count; i++) {
        if (!source->clips[i].foreign)
            continue;
        const foreign_file *file = source->clips[i].foreign->file;
        if (!target.body.rig)
            target = performer_create(rig, NULL, &scratch);
        arena file_scratch = arena_beside(&scratch);
        retargeter work = retargeter_create(&file->rig, &target, &file_scratch);
        for (scene_clip *clip = &source->clips[i]; clip < source->clips + source->clip_count;
             clip++)
            if (clip->foreign && clip->foreign->file == file)
                fill_in(&work, clip, &source->memory, log);
        arena_free(&file_scratch);
    }
    arena_free(&scratch);
}

static bool check_one_rig(const mapped_rig *first, const mapped_rig *other, report *log) {
    arena scratch = arena_beside(&log->memory);
    name_verdict names = judge_names(other, first, &scratch);
    bool ok = !names.fault || names.is_one_rig ||
              report_fail(log, "it has another rig than the library's first character, to which "
                               "clips are retargeted; bake a library for each rig");
    arena_free(&scratch);
    return ok;
}

bool pass_share_retargeted(const mapped_rig *first, const mapped_rig *rig, scene *source,
                           report *log) {
    scene donor = *first->source;
    report unheard = report_create(arena_beside(&log->memory));
    uint32_t clip_count = source->clip_count;
    bool is_checked = false;
    bool ok = true;
    for (uint32_t i = 0; ok && i < clip_count; i++) {
        if (!source->clips[i].foreign)
            continue;
        donor.clips = &first->source->clips[i];
        donor.clip_count = 1;
        ok = (is_checked || check_one_rig(first, rig, log)) &&
             (clip_binding_bind_to_character(source, &donor, "", &unheard) ||
              report_fail(log, "%s", report_find(&unheard, REPORT_ERROR, "")));
        is_checked = true;
        if (!ok)
            break;
        scene_clip *clip = &source->clips[i];
        scene_retargeting fit = *donor.clips->retargeting;
        fit.root = match_nodes(source, &donor, &unheard.memory, &unheard).in_model[fit.root];
        clip->tracks = source->clips[clip_count].tracks;
        clip->track_count = source->clips[clip_count].track_count;
        clip->retargeting = arena_copy(&source->memory, &fit, 1, sizeof fit);
        clip->outlined_track_count = 0;
        clip->foreign = NULL;
        source->clip_count = clip_count;
    }
    report_free(&unheard);
    return ok;
}
