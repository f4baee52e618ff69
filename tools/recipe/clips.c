/* Chooses, renames and splits takes into clips. */
#include "tools/recipe/passes.h"
#include "tools/scene/between.h"
#include "tools/scene/check.h"

#include <stdlib.h>
#include <string.h>

static void add_clip(scene_clip clip, const recipe_clip *entry, scene *source,
                     clip_origins *origins) {
    origins->entries[source->clip_count] = entry;
    *ARENA_PUSH(&source->memory, source->clips, source->clip_count) = clip;
}

static bool find_range(const recipe_clip *entry, const scene_clip *take, double *first,
                       double *last, report *log) {
    *first = 0;
    *last = take->duration_seconds;
    return isnan(entry->first_frame) ||
           (timeline_seconds(take, entry->first_frame, entry->name, first, log) &&
            timeline_seconds(take, entry->last_frame, entry->name, last, log));
}

/* Each cut is a copy, so a short recipe can ask for far more than its takes hold. */
static bool check_total(const recipe *plan, const uint32_t *entry_takes,
                        const clip_origins *origins, arena *memory, report *log) {
    clip_total total = {0};
    bool *is_cut = ARENA_NEW(memory, bool, origins->take_count);
    for (uint32_t i = 0; i < plan->clip_count; i++) {
        const scene_clip *take = &origins->takes[entry_takes[i]];
        double first;
        double last;
        if (!find_range(&plan->clips[i], take, &first, &last, log))
            return false;
        clip_total_add(&total, take, last - first);
        is_cut[entry_takes[i]] = true;
    }
    for (uint32_t i = 0; !plan->drops_other_takes && i < origins->take_count; i++)
        if (!is_cut[i])
            clip_total_add(&total, &origins->takes[i], origins->takes[i].duration_seconds);
    return scene_check_clip_total(total, plan->characters.count ? plan->characters.count : 1, log);
}

static bool add_entry(const recipe_clip *entry, uint32_t take, scene *source, clip_origins *origins,
                      report *log) {
    const scene_clip *whole = &origins->takes[take];
    double first;
    double last;
    if (!find_range(entry, whole, &first, &last, log))
        return false;
    if (last > first && scene_moment_at(whole, first).share > 0)
        report_note(log,
                    "clip \"%s\" starts between two of the %.6g frames a second of \"%s\", so its "
                    "own are mixed from those and may miss sharp keys; `marrow verify` measures "
                    "that, and a --rate with a frame at its start avoids it",
                    entry->name, whole->frames_per_second, whole->name);
    scene_clip clip = timeline_cut(whole, first, last - first, &source->memory);
    clip.name = arena_format(&source->memory, "%s", entry->name);
    clip.loops = entry->loops;
    add_clip(clip, entry, source, origins);
    return true;
}

/* Keeps the source's order: each take, or in its place the clips that are cut from it. */
static bool add_every_take(const recipe *plan, const uint32_t *entry_takes, scene *source,
                           clip_origins *origins, report *log) {
    static const recipe_clip as_it_is = {0};
    for (uint32_t take = 0; take < origins->take_count; take++) {
        uint32_t count_before = source->clip_count;
        for (uint32_t i = 0; i < plan->clip_count; i++)
            if (entry_takes[i] == take && !add_entry(&plan->clips[i], take, source, origins, log))
                return false;
        if (source->clip_count > count_before)
            continue;
        const char *name = origins->takes[take].name;
        if (known_find(KNOWN_NAMES(plan->clips, plan->clip_count), name) != SCENE_NONE)
            return report_fail(log, "clip \"%s\": a take that is kept has that name; rename one",
                               name);
        add_clip(origins->takes[take], &as_it_is, source, origins);
    }
    return true;
}

static bool find_take(const recipe_clip *entry, const clip_origins *origins, uint32_t *take,
                      report *log) {
    /* A range of the only take need not name it. */
    *take = 0;
    if (origins->take_count == 1 && !isnan(entry->first_frame) &&
        strcmp(entry->take, entry->name) == 0)
        return true;
    known_names takes = KNOWN_NAMES(origins->takes, origins->take_count);
    bool is_number = *entry->take && !entry->take[strspn(entry->take, "0123456789")];
    if (entry->take_is_index || (is_number && known_find(takes, entry->take) == SCENE_NONE)) {
        if (strtod(entry->take, NULL) >= takes.count)
            return report_fail(
                log, "clip \"%s\": there is no take %s; the sources have %u, counted from 0",
                entry->name, entry->take, takes.count);
        *take = (uint32_t)strtoul(entry->take, NULL, 10);
        return true;
    }
    return known_require(takes, entry->take, arena_format(&log->memory, "clip \"%s\"", entry->name),
                         "take", take, log);
}

bool pass_clips(const recipe *plan, scene *source, clip_origins *origins, report *log) {
    arena *memory = &source->memory;
    size_t most = source->clip_count + 2 * (size_t)plan->clip_count; /* each with a pose */
    *origins = (clip_origins){source->clip_count, source->clips,
                              ARENA_NEW(memory, const recipe_clip *, most), 0};
    source->clips = NULL;
    source->clip_count = 0;
    uint32_t *entry_takes = ARENA_NEW(memory, uint32_t, plan->clip_count);
    for (uint32_t i = 0; i < plan->clip_count; i++)
        if (!find_take(&plan->clips[i], origins, &entry_takes[i], log))
            return false;
    if (!check_total(plan, entry_takes, origins, memory, log))
        return false;
    if (!plan->drops_other_takes)
        return add_every_take(plan, entry_takes, source, origins, log);
    for (uint32_t i = 0; i < plan->clip_count; i++)
        if (!add_entry(&plan->clips[i], entry_takes[i], source, origins, log))
            return false;
    return true;
}
