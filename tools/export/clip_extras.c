#include "tools/export/clip_extras.h"

#include <marrow/curve.h>
#include <string.h>

/* Engines find clips by name. Of two with one name the later keeps it, since that is a library's.
 */
static const char *unique_name(exporter *work, uint32_t clip) {
    const char *own = mw_asset_get_clip(work->asset, clip)->name;
    bool is_taken = false;
    for (uint32_t later = clip + 1; later < work->info->clip_count; later++)
        is_taken |= strcmp(mw_asset_get_clip(work->asset, later)->name, own) == 0;
    if (!is_taken)
        return own;
    const char *name = arena_format(work->memory, "%s_%u", own, clip);
    while (mw_asset_find_clip(work->asset, name) != MW_NONE)
        name = arena_format(work->memory, "%s_", name);
    report_note(work->log, "two clips are named \"%s\", so the earlier becomes \"%s\"", own, name);
    return name;
}

static void add_event(glb_file *file, const mw_event_info *event, json_t *extras) {
    json_t *json = glb_add(file, extras, "events", NULL);
    glb_put_text(file, json, "name", event->name);
    glb_put_number(file, json, "time_seconds", event->time_seconds);
    if (event->duration_seconds != 0)
        glb_put_number(file, json, "duration_seconds", event->duration_seconds);
    if (event->value != 0)
        glb_put_number(file, json, "value", event->value);
    if (*event->payload)
        glb_put_text(file, json, "payload", event->payload);
}

static bool add_curves(exporter *work, uint32_t clip, json_t *extras) {
    glb_file *file = &work->file;
    const mw_clip_info *info = mw_asset_get_clip(work->asset, clip);
    const char *name;
    for (uint32_t i = 0; (name = mw_clip_get_curve_name(work->asset, clip, i)); i++) {
        json_t *curve = glb_add(file, extras, "curves", NULL);
        glb_put_text(file, curve, "name", name);
        for (uint32_t frame = 0; frame < info->frame_count; frame++) {
            float value;
            if (mw_clip_sample_curve(work->asset, clip, i, frame / info->frames_per_second, &value,
                                     &work->error))
                return false;
            glb_put_number(file, glb_list(file, curve, "values"), NULL, value);
        }
    }
    return true;
}

bool export_describe_clip(exporter *work, uint32_t clip, json_t *animation) {
    glb_file *file = &work->file;
    const mw_clip_info *info = mw_asset_get_clip(work->asset, clip);
    glb_put_text(file, animation, "name", unique_name(work, clip));
    json_t *extras = glb_object(file, animation, "extras");
    glb_put_number(file, extras, "frames_per_second", info->frames_per_second);
    glb_put(file, extras, "loops", json_boolean(info->flags & MW_CLIP_LOOPS));
    if (info->flags & MW_CLIP_ADDITIVE) {
        glb_put(file, extras, "additive", json_true());
        report_note(work->log, "glTF has no additive clips, so \"%s\" holds its whole pose",
                    info->name);
    }
    for (uint32_t i = 0; i < info->event_count; i++)
        add_event(file, mw_asset_get_event(work->asset, clip, i), extras);
    if ((info->event_count || mw_clip_get_curve_name(work->asset, clip, 0)) &&
        !report_find(work->log, REPORT_NOTE, "no events"))
        report_note(work->log, "glTF has no events or curves, so they are in each clip's extras");
    return add_curves(work, clip, extras);
}
