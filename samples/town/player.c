/* The player: a blend space for the legs, a wave over it, and a saved game. */
#include "../crowd/fail.h"
#include "town.h"

#include <marrow/blend_space.h>

#define TRANSITION_SECONDS 0.3f
#define GAZE_SECONDS 3.0
#define MOST_GAZE_RADIANS 1.1f

/* The trunk and the right arm. In model space they stay upright, however the hips roll. */
static void make_wave_mask(town *place, mw_animator *animator) {
    static const struct {
        const char *joint;
        float weight;
    } branches[] = {{"spine", 0.5f}, {"chest", 1}, {"clavicle_l", 0}};
    const character *model = &place->troupe->model;
    uint32_t count = model->info->joint_count;
    place->wave_weights = allocate(count, sizeof(float));
    for (size_t i = 0; i < SDL_arraysize(branches); i++)
        CHECK(mw_mask_set_branch(model->asset, place->wave_weights, count,
                                 cast_find_joint(place->troupe, branches[i].joint),
                                 branches[i].weight, &error));
    place->wave_mask = (mw_mask){.joint_weights = place->wave_weights, .joint_count = count};
    CHECK(mw_animator_set_layer_mask(animator, GESTURE_LAYER, &place->wave_mask, 1, &error));
    CHECK(mw_animator_set_layer_space(animator, GESTURE_LAYER, MW_LAYER_MODEL, &error));
}

void player_start(town *place) {
    mw_animator *animator = town_get_animator(place, PLAYER);
    CHECK(mw_animator_play_blend_space(animator, NULL, place->troupe->move_space, (float[]){0, 0},
                                       &error));
    make_wave_mask(place, animator);
}

/* Cuts to the wave or away from it, and lets a transition smooth that over. */
static void set_waving(town *place, bool is_waving) {
    mw_animator *animator = town_get_animator(place, PLAYER);
    mw_animator before = *animator;
    mw_play_options wave = {.struct_size = sizeof wave,
                            .clip = place->troupe->wave_clip,
                            .wrap = MW_WRAP_CLAMP,
                            .layer = GESTURE_LAYER};
    if (is_waving)
        CHECK(mw_animator_play(animator, &wave, &error));
    else
        CHECK(mw_animator_stop(animator, GESTURE_LAYER, 0, &error));
    CHECK(mw_animator_transition_from(animator, &before, TRANSITION_SECONDS,
                                      town_get_transition(place, PLAYER), place->troupe->poses,
                                      &error));
}

void player_wave(town *place) {
    set_waving(place, true);
}

/* For a while, at whoever was clicked. */
static void choose_gaze(const town *place) {
    const world *stage = place->stage;
    const walker *all = stage->walkers.all;
    gaze wanted = {.head_joint = place->troupe->head_joint};
    if (place->hit_person != MW_NONE && place->hit_person != PLAYER &&
        place->time_seconds < place->hit_seconds + GAZE_SECONDS) {
        vec2s way = glms_vec2_sub(all[place->hit_person].position, all[PLAYER].position);
        wanted.radians = glm_clamp(wrap_angle(atan2f(way.x, way.y) - all[PLAYER].heading),
                                   -MOST_GAZE_RADIANS, MOST_GAZE_RADIANS);
    }
    CHECK(mw_crowd_set_edit(stage->crowd, stage->actors[PLAYER].instance, MW_EDIT_MODEL, edit_gaze,
                            &wanted, sizeof wanted, &error));
}

void player_steer(town *place) {
    mw_animator *animator = town_get_animator(place, PLAYER);
    float speed = place->stage->walkers.all[PLAYER].speed / place->troupe->model.scale;
    CHECK(mw_animator_set_blend_position(animator, BODY_LAYER, (float[]){speed, 0}, &error));
    mw_layer_state wave = {.struct_size = sizeof wave};
    CHECK(mw_animator_read_layer(animator, GESTURE_LAYER, &wave, &error));
    if (wave.is_finished)
        set_waving(place, false);
    choose_gaze(place);
}

void player_hear(void *context, mw_instance instance, const mw_event *event) {
    town *place = context;
    if (instance.index == PLAYER && strcmp(event->name, "footstep") == 0 &&
        event->flags & MW_EVENT_HEAVIEST_OF_NAME) {
        place->step_count++;
        place->last_foot = event->payload;
    }
}

static void note_greeting(void *meters, const mw_event *event) {
    if (strcmp(event->name, "greeting") == 0)
        *(float *)meters = (float)event->value;
}

float player_get_greeting_meters(const town *place) {
    float meters = 0;
    CHECK(mw_animator_list_active_events(town_get_animator(place, PLAYER), note_greeting, &meters,
                                         &error));
    return meters;
}

void player_save(town *place) {
    saved_game *saved = &place->saved;
    const mw_animator *animator = town_get_animator(place, PLAYER);
    size_t size_bytes;
    CHECK(mw_animator_save(animator, NULL, 0, &size_bytes, &error));
    free(saved->animator);
    *saved = (saved_game){allocate(1, size_bytes), size_bytes, place->stage->walkers.all[PLAYER]};
    CHECK(mw_animator_save(animator, saved->animator, size_bytes, &size_bytes, &error));
}

void player_load(town *place) {
    const saved_game *saved = &place->saved;
    if (!saved->animator)
        return;
    world *stage = place->stage;
    mw_load_options borrowed = {.struct_size = sizeof borrowed,
                                .mask_count = 1,
                                .masks = &place->wave_mask,
                                .transition = town_get_transition(place, PLAYER)};
    CHECK(mw_animator_load(town_get_animator(place, PLAYER), stage->model->asset, saved->animator,
                           saved->animator_bytes, &borrowed, &error));
    stage->walkers.all[PLAYER] = saved->body;
    stage->view.target = ground_point(HILL_METERS, saved->body.position, 1);
    /* It is a teleport, so the edits start afresh and the pose in flight is no use. */
    place->people[PLAYER].is_edited = false;
    place->people[PLAYER].last_heading = saved->body.heading;
    CHECK(mw_crowd_refresh(stage->crowd, stage->actors[PLAYER].instance, &error));
}
