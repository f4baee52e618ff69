#include "playback.h"

#include "asset.h"

static const mw_asset *asset_of(const playback *playing) {
    return mw_animator_get_asset(playing->animator);
}

mw_play_options playback_make_options(double fade_seconds, double time_seconds, double speed,
                                      uint32_t layer) {
    return (mw_play_options){.struct_size = sizeof(mw_play_options),
                             .time_seconds = time_seconds,
                             .speed = (float)speed,
                             .fade_seconds = (float)fade_seconds,
                             .layer = layer,
                             .flags = (float)speed == 0 ? MW_PLAY_PAUSED : 0};
}

static void note_play(playback *playing, uint32_t layer, bool is_once) {
    uint32_t bit = layer < MW_ANIMATOR_LAYERS ? 1u << layer : 0;
    playing->once_layers = (playing->once_layers & ~bit) | (is_once ? bit : 0);
    playing->awaited_layers = (playing->awaited_layers & ~bit) | (is_once ? bit : 0);
}

/* A clip that has ended will end again if it is rewound or reversed. */
static void await_again(playback *playing, uint32_t layer) {
    mw_layer_state state = {.struct_size = sizeof state};
    if (layer < MW_ANIMATOR_LAYERS &&
        mw_animator_read_layer(playing->animator, layer, &state, NULL) == MW_OK &&
        !state.is_finished && state.speed != 0)
        playing->awaited_layers |= playing->once_layers & 1u << layer;
}

bool playback_play(const gd_call *call, playback *playing, const mw_play_options *options) {
    mw_error error;
    if (!gd_check(call, mw_animator_play(playing->animator, options, &error), &error))
        return false;
    note_play(playing, options->layer, options->wrap == MW_WRAP_CLAMP);
    return true;
}

bool playback_play_space(const gd_call *call, playback *playing, double fade_seconds,
                         double time_seconds, uint32_t space, const float position[2]) {
    mw_play_options options = playback_make_options(fade_seconds, time_seconds, 1, 0);
    mw_error error;
    mw_status status =
        mw_animator_play_blend_space(playing->animator, &options, space, position, &error);
    if (status == MW_OK)
        note_play(playing, 0, false);
    return gd_check(call, status, &error);
}

uint32_t playback_find_clips(const gd_call *call, const mw_asset *asset, const void *names,
                             mw_clip_weight clips[PLAYBACK_MOST_CLIPS]) {
    gd_variant list = gd_wrap(GD_TYPE(PACKED_STRING_ARRAY), names);
    int64_t count = gd_ask(&list, "size");
    if (!count || count > PLAYBACK_MOST_CLIPS) {
        gd_fail(call, "give from 1 to %d clips", PLAYBACK_MOST_CLIPS);
        count = 0;
    }
    for (int64_t i = 0; i < count; i++) {
        gd_variant name;
        GDExtensionBool is_valid;
        GDExtensionBool is_outside;
        godot.variant_get_indexed(&list, i, &name, &is_valid, &is_outside);
        clips[i].clip =
            asset_find(call, asset, mw_asset_find_clip, "clip", gd_peek(&name, GD_TYPE(STRING)));
        gd_free(name);
        if (clips[i].clip == MW_NONE)
            count = 0;
    }
    gd_free(list);
    return (uint32_t)count;
}

bool playback_carry_over(mw_animator *animator, const mw_asset *asset, mw_error *error) {
    if (mw_animator_get_asset(animator) == asset ||
        mw_animator_set_asset(animator, asset, error) == MW_OK)
        return true;
    mw_animator_init(animator, asset, NULL);
    return false;
}

/* ---- Notices ---- */

void playback_note_event(gd_variant *notices, int64_t id, const mw_event *event) {
    /* Otherwise each clip of a blend would sound the same footstep. */
    if (!(event->flags & MW_EVENT_HEAVIEST_OF_NAME))
        return;
    gd_variant notice[] = {gd_int(id), gd_text(event->name), gd_text(event->payload),
                           gd_float(event->value)};
    gd_append(notices, gd_array(notice, 4));
}

void playback_note_ends(gd_variant *notices, int64_t id, playback *playing) {
    for (uint32_t layer = 0; playing->awaited_layers >> layer; layer++) {
        mw_layer_state state = {.struct_size = sizeof state};
        if (!(playing->awaited_layers >> layer & 1) ||
            mw_animator_read_layer(playing->animator, layer, &state, NULL) != MW_OK ||
            !state.is_finished || state.clip == MW_NONE)
            continue;
        playing->awaited_layers &= ~(1u << layer);
        const char *clip = mw_asset_get_clip(asset_of(playing), state.clip)->name;
        gd_variant notice[] = {gd_int(id), gd_text(clip), gd_int(layer)};
        gd_append(notices, gd_array(notice, 3));
    }
}

/* ---- Methods ---- */

static gd_variant play_clip(const gd_call *call, mw_wrap wrap) {
    mw_play_options options = playback_make_options(gd_float_at(call, 1), gd_float_at(call, 2),
                                                    gd_float_at(call, 3), gd_index_at(call, 4));
    options.wrap = wrap;
    options.clip =
        asset_find(call, asset_of(call->self), mw_asset_find_clip, "clip", call->arguments[0]);
    if (options.clip != MW_NONE)
        playback_play(call, call->self, &options);
    return GD_NIL;
}

static gd_variant play(const gd_call *call) {
    return play_clip(call, MW_WRAP_LOOP);
}

static gd_variant play_once(const gd_call *call) {
    return play_clip(call, MW_WRAP_CLAMP);
}

/* Reads the first two arguments, and gives how many clips they name; 0 after an error. */
static uint32_t read_blend(const gd_call *call, mw_clip_weight clips[PLAYBACK_MOST_CLIPS]) {
    uint32_t count = playback_find_clips(call, asset_of(call->self), call->arguments[0], clips);
    gd_span weights = gd_read_packed(GD_TYPE(PACKED_FLOAT32_ARRAY), call->arguments[1]);
    if (count && count != weights.count) {
        gd_fail(call, "give one weight for each clip");
        return 0;
    }
    for (uint32_t i = 0; i < count; i++)
        clips[i].weight = ((const float *)weights.items)[i];
    return count;
}

static gd_variant play_blend(const gd_call *call) {
    playback *playing = call->self;
    mw_clip_weight clips[PLAYBACK_MOST_CLIPS];
    uint32_t count = read_blend(call, clips);
    mw_play_options options =
        playback_make_options(gd_float_at(call, 2), 0, 1, gd_index_at(call, 3));
    options.flags = MW_PLAY_MATCH_PHASE;
    mw_error error;
    if (count &&
        gd_check(call, mw_animator_play_blend(playing->animator, &options, clips, count, &error),
                 &error))
        note_play(playing, options.layer, false);
    return GD_NIL;
}

static mw_animator *animator_of(const gd_call *call) {
    return ((playback *)call->self)->animator;
}

static gd_variant finish(const gd_call *call, mw_status status, const mw_error *error) {
    gd_check(call, status, error);
    return GD_NIL;
}

static gd_variant set_blend(const gd_call *call) {
    mw_clip_weight clips[PLAYBACK_MOST_CLIPS];
    uint32_t count = read_blend(call, clips);
    if (!count)
        return GD_NIL;
    mw_error error;
    mw_status status =
        mw_animator_set_blend(animator_of(call), gd_index_at(call, 2), clips, count, &error);
    return finish(call, status, &error);
}

static gd_variant play_blend_space(const gd_call *call) {
    uint32_t space = asset_find(call, asset_of(call->self), mw_asset_find_blend_space,
                                "blend_space", call->arguments[0]);
    if (space != MW_NONE)
        playback_play_space(call, call->self, gd_float_at(call, 2), gd_float_at(call, 3), space,
                            call->arguments[1]);
    return GD_NIL;
}

static gd_variant set_blend_position(const gd_call *call) {
    mw_error error;
    mw_status status =
        mw_animator_set_blend_position(animator_of(call), 0, call->arguments[0], &error);
    return finish(call, status, &error);
}

static gd_variant stop(const gd_call *call) {
    mw_error error;
    mw_status status = mw_animator_stop(animator_of(call), gd_index_at(call, 1),
                                        (float)gd_float_at(call, 0), &error);
    return finish(call, status, &error);
}

static gd_variant set_speed(const gd_call *call) {
    mw_error error;
    mw_status status = mw_animator_set_speed(animator_of(call), gd_index_at(call, 1),
                                             (float)gd_float_at(call, 0), &error);
    await_again(call->self, gd_index_at(call, 1));
    return finish(call, status, &error);
}

static gd_variant seek(const gd_call *call) {
    mw_error error;
    mw_status status =
        mw_animator_set_time(animator_of(call), gd_index_at(call, 1), gd_float_at(call, 0), &error);
    await_again(call->self, gd_index_at(call, 1));
    return finish(call, status, &error);
}

static gd_variant set_layer(const gd_call *call) {
    gd_utf8 name;
    uint32_t mask = MW_NONE;
    if (*gd_read_string(call->arguments[1], &name)) {
        mask =
            asset_find(call, asset_of(call->self), mw_asset_find_mask, "mask", call->arguments[1]);
        if (mask == MW_NONE)
            return GD_NIL;
    }
    mw_error error;
    mw_status status = mw_animator_set_layer(animator_of(call), gd_index_at(call, 0), mask,
                                             (float)gd_float_at(call, 2), &error);
    return finish(call, status, &error);
}

static mw_layer_state read_layer(const gd_call *call) {
    mw_layer_state state = {.struct_size = sizeof state, .clip = MW_NONE};
    mw_error error;
    gd_check(call, mw_animator_read_layer(animator_of(call), gd_index_at(call, 0), &state, &error),
             &error);
    return state;
}

static gd_variant get_clip(const gd_call *call) {
    const mw_clip_info *clip = mw_asset_get_clip(asset_of(call->self), read_layer(call).clip);
    return gd_text(clip ? clip->name : "");
}

static gd_variant get_time(const gd_call *call) {
    return gd_float(read_layer(call).time_seconds);
}

static gd_variant take_root_motion(const gd_call *call) {
    playback *playing = call->self;
    mw_matrix motion;
    mw_error error;
    mw_status status =
        mw_placement_get_matrix(&playing->untaken, asset_of(playing), &motion, &error);
    playing->untaken = (mw_placement){0};
    return gd_check(call, status, &error) ? gd_transform(&motion) : GD_NIL;
}

#define PLAY_PARAMETERS                                                                            \
    "(clip: String, fade_seconds: float = 0, time_seconds: float = 0, speed: float = 1, "          \
    "layer: int = 0) -> void"

const gd_method playback_methods[] = {
    {"play" PLAY_PARAMETERS, play},
    {"play_once" PLAY_PARAMETERS, play_once},
    {"play_blend(clips: PackedStringArray, weights: PackedFloat32Array, fade_seconds: float = 0, "
     "layer: int = 0) -> void",
     play_blend},
    {"set_blend(clips: PackedStringArray, weights: PackedFloat32Array, layer: int = 0) -> void",
     set_blend},
    {"play_blend_space(space: String, position: Vector2, fade_seconds: float = 0, "
     "time_seconds: float = 0) -> void",
     play_blend_space},
    {"set_blend_position(position: Vector2) -> void", set_blend_position},
    {"stop(fade_seconds: float = 0, layer: int = 0) -> void", stop},
    {"set_speed(speed: float, layer: int = 0) -> void", set_speed},
    {"seek(time_seconds: float, layer: int = 0) -> void", seek},
    {"set_layer(layer: int, mask: String, weight: float = 1) -> void", set_layer},
    {"get_clip(layer: int = 0) -> String", get_clip},
    {"get_time(layer: int = 0) -> float", get_time},
    {"take_root_motion() -> Transform3D", take_root_motion},
    {0}};
