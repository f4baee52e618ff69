#include "tools/import/budget.h"

#include "tools/scene/limits.h"

/* These take 80 MB, and baking them takes far longer than reading a file twice. */
#define UNCOUNTED_SAMPLES 1000000.0

static void add_clips(clip_total *total, const scene *file) {
    for (uint32_t i = 0; i < file->clip_count; i++)
        clip_total_add(total, &file->clips[i], file->clips[i].duration_seconds);
}

/* A file that cannot be read says so when its turn comes. */
static void add_later_files(const clip_budget *budget, budget_reader *read, import_options options,
                            clip_total *total, const arena *memory) {
    options.uncounted_samples = 0;
    for (uint32_t i = 0; i < budget->path_count; i++) {
        report unheard = report_create(arena_beside(memory));
        scene file = scene_create(arena_beside(memory));
        if (read(budget->paths[i], &options, false, &file, &unheard))
            add_clips(total, &file);
        scene_free(&file);
        report_free(&unheard);
    }
}

bool budget_read_next(clip_budget *budget, budget_reader *read, const import_options *options,
                      bool wants_meshes, scene *result, report *log) {
    const char *path = *budget->paths++;
    budget->path_count--;
    import_options own = *options;
    if (budget->most_growth == 0) {
        uint32_t message_count = log->message_count;
        own.may_outline = true;
        own.uncounted_samples = UNCOUNTED_SAMPLES / budget->copy_count - budget->spent.samples;
        if (!read(path, &own, wants_meshes, result, log))
            return false;
        clip_total *total = &budget->spent;
        add_clips(total, result);
        if (!result->clip_count || !result->clips[result->clip_count - 1].outlined_track_count)
            return true;
        scene_free(result);
        *result = scene_create(arena_beside(&log->memory));
        add_later_files(budget, read, own, total, &log->memory);
        if (!scene_check_clip_total(*total, budget->copy_count, log))
            return false;
        log->message_count = message_count;
        budget->most_growth =
            fmin(SCENE_MAX_TOTAL_FRAMES / total->frames, SCENE_MAX_SAMPLES / total->samples) /
            budget->copy_count;
    }
    own.may_outline = false;
    own.most_growth = budget->most_growth;
    return read(path, &own, wants_meshes, result, log);
}
