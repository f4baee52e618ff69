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
    result.take_seconds = take->clip->duration_seconds;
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
              report_fail(log,
                          "clips are retargeted to the library's first character, which has "
                          "another rig than this model, since %s; bake a library for each rig",
                          names.fault);
    arena_free(&scratch);
    return ok;
}

/* Binds one of the donor's clips by name, and keeps only its tracks. */
static bool share_clip(scene donor, uint32_t index, scene *source, report *log) {
    report unheard = report_create(arena_beside(&log->memory));
    donor.clips += index;
    donor.clip_count = 1;
    bool ok = clip_binding_bind_to_character(source, &donor, "", &unheard) ||
              report_pass_on(&unheard, log);
    if (ok) {
        const scene_clip *bound = &source->clips[--source->clip_count];
        scene_clip *clip = &source->clips[index];
        scene_retargeting fit = *donor.clips->retargeting;
        fit.root = match_nodes(source, &donor, &unheard.memory, &unheard).in_model[fit.root];
        clip->tracks = bound->tracks;
        clip->track_count = bound->track_count;
        clip->retargeting = arena_copy(&source->memory, &fit, 1, sizeof fit);
        clip->outlined_track_count = 0;
        clip->foreign = NULL;
    }
    report_free(&unheard);
    return ok;
}

bool pass_share_retargeted(const mapped_rig *first, const mapped_rig *rig, scene *source,
                           report *log) {
    bool is_checked = false;
    for (uint32_t i = 0; i < source->clip_count; i++) {
        if (!source->clips[i].foreign)
            continue;
        if ((!is_checked && !check_one_rig(first, rig, log)) ||
            !share_clip(*first->source, i, source, log))
            return false;
        is_checked = true;
    }
    return true;
}
