#include "player.h"

#include "asset.h"
#include "playback.h"
#include "poser.h"

#include <marrow/skin.h>

typedef struct player {
    GDExtensionObjectPtr object;
    open_asset *file;
    poser posing;
    playback playing;
    mw_animator animator;
} player;

static void release(void *state) {
    player *self = state;
    poser_release(&self->posing);
    asset_release(self->file);
    self->file = NULL;
}

static gd_variant set_asset(const gd_call *call) {
    player *self = call->self;
    open_asset *file = asset_at(call, 0);
    poser posing;
    mw_error error;
    if (!file || !gd_check(call, poser_init(&posing, file->asset, &error), &error)) {
        release(self);
        return GD_NIL;
    }
    if (!self->file) {
        mw_animator_init(&self->animator, file->asset, NULL);
        self->playing = (playback){.animator = &self->animator};
    } else if (!playback_carry_over(&self->animator, file->asset, &error)) {
        gd_warn(call, "the player has stopped, since its new asset differs: %s", error.message);
    }
    asset_hold(file);
    release(self);
    self->file = file;
    self->posing = posing;
    return GD_NIL;
}

static void note_event(void *notices, const mw_event *event) {
    playback_note_event(notices, 0, event);
}

static gd_variant advance(const gd_call *call) {
    player *self = call->owner;
    gd_variant notices = gd_empty(GD_TYPE(ARRAY));
    mw_motion motion;
    mw_error error;
    mw_status status = mw_animator_advance(&self->animator, gd_float_at(call, 0), note_event,
                                           &notices, &motion, &error);
    if (status == MW_OK)
        status = mw_placement_move(&self->playing.untaken, self->file->asset, &motion, &error);
    if (status == MW_OK)
        status = poser_evaluate(&self->posing, &self->animator, &error);
    gd_check(call, status, &error);
    playback_note_ends(&notices, 0, &self->playing);
    return notices;
}

static gd_variant get_locals(const gd_call *call) {
    return poser_list_locals(&((player *)call->owner)->posing);
}

static gd_variant get_shape_weights(const gd_call *call) {
    const poser *posing = &((player *)call->owner)->posing;
    uint32_t count = mw_asset_count_shapes(posing->asset, 0);
    void *items;
    gd_variant weights = gd_packed(GD_TYPE(PACKED_FLOAT32_ARRAY), count, &items);
    if (items)
        mw_asset_weigh_shapes(posing->asset, 0, mw_pose_get_morph_weights(posing->pose), items,
                              count, NULL);
    return weights;
}

static void *find_playback(const gd_call *call) {
    player *self = call->owner;
    if (!self->file)
        gd_fail(call, "the player has no asset; set one first");
    return self->file ? &self->playing : NULL;
}

const gd_class player_class = {"MarrowPlayerCore", "Node", sizeof(player), release};

void player_register(void) {
    static const gd_method setting[] = {{"_set_asset(asset: Object) -> void", set_asset}, {0}};
    static const gd_method posing[] = {
        {"_advance(seconds: float) -> Array", advance},
        {"_get_locals() -> PackedFloat32Array", get_locals},
        {"_get_shape_weights() -> PackedFloat32Array", get_shape_weights},
        {0}};
    static const gd_subject playing = {NULL, find_playback};
    gd_register_class(&player_class);
    gd_register_methods(&player_class, setting, NULL);
    gd_register_methods(&player_class, posing, &playing);
    gd_register_methods(&player_class, playback_methods, &playing);
}
