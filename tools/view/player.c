#include "tools/view/player.h"

#include "tools/system/program_heap.h"

static void close_file(player_file *file) {
    mw_asset_close(file->asset);
    arena_free(&file->memory);
    *file = (player_file){.memory = file->memory};
}

static bool open_file(const player *state, player_file *file, report *log) {
    mw_asset_options options = {.struct_size = sizeof options,
                                .flags = MW_OPEN_COPY | MW_OPEN_VERIFY_CHECKSUM};
    mw_error error;
    if (mw_asset_open_file(state->textures.baked_path, &options, &file->asset, &error) != MW_OK)
        return report_fail(log, "%s", error.message);
    file->materials = materials_load(file->asset, &state->textures, &file->memory, log);
    return true;
}

static bool set_stage(player_file *file, uint32_t lod, uint32_t clip, uint32_t joint, report *log) {
    file->clip = clip;
    return figure_init(&file->body, file->asset, file->materials, lod, &file->memory, log) &&
           figure_weigh(&file->body, joint, log) &&
           stage_survey(&file->place, &file->body, clip, log);
}

/* Notes the file's present state, and gives whether that is new. */
static bool has_changed(player *state) {
    system_status before = state->last_tried;
    system_status now = system_file_status(state->textures.baked_path);
    state->last_tried = now;
    return now.number != before.number || now.size_bytes != before.size_bytes ||
           now.modified_nanoseconds != before.modified_nanoseconds;
}

bool player_open(player *state, uint32_t lod, uint32_t clip, uint32_t weighted_joint) {
    has_changed(state);
    return open_file(state, &state->file, state->log) &&
           set_stage(&state->file, lod, clip, weighted_joint, state->log);
}

void player_close(player *state) {
    close_file(&state->file);
}

static bool reopen(const player *state, player_file *fresh, report *log) {
    if (!open_file(state, fresh, log))
        return false;
    const figure *old = &state->file.body;
    const mw_asset_info *info = mw_asset_get_info(fresh->asset);
    const mw_clip_info *playing = player_clip(state);
    const mw_joint_info *weighted = mw_asset_get_joint(old->asset, old->weighted_joint);
    uint32_t clip = playing ? mw_asset_find_clip(fresh->asset, playing->name) : MW_NONE;
    if (playing && clip == MW_NONE) {
        report_note(log, "the clip \"%s\" is no longer in it", playing->name);
        clip = info->clip_count ? 0 : MW_NONE;
    }
    return set_stage(fresh, old->lod < info->lod_count ? old->lod : 0, clip,
                     weighted ? mw_asset_find_joint(fresh->asset, weighted->name) : MW_NONE, log);
}

bool player_watch(player *state) {
    if (!has_changed(state))
        return false;
    player_file fresh = {.memory = program_arena()};
    report attempt = report_create(program_arena());
    state->is_outdated = !reopen(state, &fresh, &attempt);
    for (uint32_t i = 0; i < attempt.message_count; i++) {
        const report_message *message = &attempt.messages[i];
        if (message->level == REPORT_ERROR)
            report_warn(state->log, "still showing the last good bake: %s", message->text);
        else
            report_add(state->log, message->level, "%s", message->text);
    }
    report_free(&attempt);
    if (state->is_outdated) {
        close_file(&fresh);
        return true;
    }
    close_file(&state->file);
    state->file = fresh;
    state->reload_count++;
    const mw_clip_info *clip = player_clip(state);
    state->time_seconds = fmin(state->time_seconds, clip ? clip->duration_seconds : 0);
    return true;
}

const mw_clip_info *player_clip(const player *state) {
    return mw_asset_get_clip(state->file.asset, state->file.clip);
}

bool player_is_playing(const player *state) {
    const mw_clip_info *clip = player_clip(state);
    return clip && clip->duration_seconds > 0 && !state->is_paused;
}

void player_advance(player *state, double seconds) {
    if (player_is_playing(state))
        state->time_seconds = fmod(state->time_seconds + ldexp(seconds, state->speed_doublings),
                                   player_clip(state)->duration_seconds);
}

bool player_choose_clip(player *state, uint32_t clip) {
    state->file.clip = clip;
    state->time_seconds = 0;
    return stage_survey(&state->file.place, &state->file.body, clip, state->log);
}

bool player_choose_lod(player *state, uint32_t lod) {
    player_file *file = &state->file;
    uint32_t joint = file->body.weighted_joint;
    return figure_init(&file->body, file->asset, file->materials, lod, &file->memory, state->log) &&
           figure_weigh(&file->body, joint, state->log);
}
