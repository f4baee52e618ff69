#include "town.h"

#include "../crowd/fail.h"
#include "../crowd/gait.h"

/* Farther than this, nobody would see planted feet or swinging hair, so people share poses. */
#define EDIT_METERS 22.0f
#define EDIT_FADE_METERS 6.0f
#define LEAST_STATURE 0.8f
#define MOST_STATURE 1.12f
#define BOW_TURN_RATE 7.0f /* a second */

mw_animator *town_get_animator(const town *place, uint32_t index) {
    return mw_crowd_get_animator(place->stage->crowd, place->stage->actors[index].instance);
}

mw_transition *town_get_transition(town *place, uint32_t index) {
    person *one = &place->people[index];
    if (!one->transition) {
        const mw_asset *asset = place->troupe->model.asset;
        size_t size_bytes = mw_transition_size_bytes(asset);
        one->transition_memory = allocate(1, size_bytes);
        CHECK(mw_transition_init(asset, one->transition_memory, size_bytes, &one->transition,
                                 &error));
    }
    return one->transition;
}

static void dress(const town *place, uint32_t index) {
    const person *one = &place->people[index];
    cast_dress(place->troupe, place->stage->crowd, place->stage->actors[index].instance,
               one->costume, one->face);
}

void town_change_look(town *place, uint32_t index) {
    person *one = &place->people[index];
    one->costume = (one->costume + 1) % COSTUME_COUNT;
    one->face = (one->face + 1) % FACE_COUNT;
    dress(place, index);
}

town *town_create(const cast *troupe, const options *chosen) {
    town *place = allocate(1, sizeof *place);
    world_extras extras = {.hill_meters = HILL_METERS,
                           .is_large = true,
                           .max_preset_morphs = FACE_MORPHS,
                           .max_edit_state_bytes = edit_state_bytes(troupe),
                           .on_event = player_hear,
                           .event_context = place};
    world *stage = world_create_with(&troupe->model, chosen, &extras);
    walkers *group = &stage->walkers;
    *place = (town){.troupe = troupe,
                    .stage = stage,
                    .people = allocate(group->count, sizeof(person)),
                    .last_foot = "",
                    .hit_person = MW_NONE};
    group->selected = PLAYER;
    group->jog_speed = troupe->jog_speed;
    group->hurry_speed = 1.2f * group->walk_speed;
    for (uint32_t i = 0; i < group->count; i++) {
        walker *body = &group->all[i];
        person *one = &place->people[i];
        one->last_heading = body->heading;
        if (i != PLAYER) {
            stage->actors[i].stature = glm_lerp(LEAST_STATURE, MOST_STATURE, walker_random(body));
            one->costume = 1 + (uint32_t)(walker_random(body) * (COSTUME_COUNT - 1));
            one->face = (uint32_t)(walker_random(body) * FACE_COUNT);
        }
        dress(place, i);
    }
    player_start(place);
    stage->view =
        (camera){.target = {{0, 1, 0}}, .pitch = 0.2f, .distance = 7, .hill_meters = HILL_METERS};
    camera_project(&stage->view, chosen->width, chosen->height);
    return place;
}

void town_destroy(town *place) {
    for (uint32_t i = 0; i < place->stage->walkers.count; i++)
        free(place->people[i].transition_memory);
    world_destroy(place->stage);
    free(place->people);
    free(place->wave_weights);
    free(place->saved.animator);
    free(place);
}

/* The bow is added to whatever they play. Its curve says how far it holds them up. */
static void answer_greeting(town *place, uint32_t index, float greeting_meters, float seconds) {
    person *one = &place->people[index];
    walkers *group = &place->stage->walkers;
    walker *body = &group->all[index];
    mw_animator *animator = town_get_animator(place, index);
    vec2s way = glms_vec2_sub(group->all[PLAYER].position, body->position);
    if (!one->is_bowing) {
        if (glms_vec2_norm2(way) >= greeting_meters * greeting_meters)
            return;
        mw_play_options bow = {.struct_size = sizeof bow,
                               .clip = place->troupe->bow_clip,
                               .speed = 0.8f + 0.4f * walker_random(body),
                               .wrap = MW_WRAP_CLAMP,
                               .layer = GESTURE_LAYER};
        CHECK(mw_animator_play(animator, &bow, &error));
    }
    float halt;
    CHECK(mw_animator_get_curve(animator, "halt", &halt, &error));
    body->speed = fminf(body->speed, (1 - halt) * group->hurry_speed);
    float turn = glm_clamp(wrap_angle(atan2f(way.x, way.y) - body->heading), -0.8f, 0.8f);
    body->heading = wrap_angle(body->heading + halt * turn * BOW_TURN_RATE * seconds);

    mw_layer_state layer = {.struct_size = sizeof layer};
    CHECK(mw_animator_read_layer(animator, GESTURE_LAYER, &layer, &error));
    one->is_bowing = !layer.is_finished;
    if (layer.is_finished)
        CHECK(mw_animator_stop(animator, GESTURE_LAYER, 0, &error));
}

static void choose_edit(town *place, uint32_t index, float seconds) {
    world *stage = place->stage;
    const actor *role = &stage->actors[index];
    const walker *body = &stage->walkers.all[index];
    person *one = &place->people[index];
    float turn = wrap_angle(body->heading - one->last_heading);
    one->last_heading = body->heading;
    vec2s eye = {{stage->view.eye.x, stage->view.eye.z}};
    float spare_meters = EDIT_METERS - glms_vec2_distance(body->position, eye);
    float weight = index == PLAYER ? 1 : fminf(spare_meters / EDIT_FADE_METERS, 1);

    bool was_edited = one->is_edited;
    one->is_edited = role->is_visible && weight > 0;
    if (!one->is_edited) {
        if (was_edited)
            CHECK(mw_crowd_set_edit(stage->crowd, role->instance, MW_EDIT_LOCAL, NULL, NULL, 0,
                                    &error));
        return;
    }
    if (!was_edited)
        CHECK(mw_crowd_set_edit_state(stage->crowd, role->instance, NULL,
                                      stage->extras.max_edit_state_bytes, &error));
    /* Steering has already turned it for the coming update. */
    float turn_rate = seconds > 0 ? turn / seconds : 0;
    posture now = {.troupe = place->troupe,
                   .time_seconds = place->time_seconds,
                   .position = body->position,
                   .heading = body->heading - turn,
                   .speed = body->speed,
                   .turn_rate = turn_rate,
                   .stature = role->stature,
                   .weight = weight,
                   .locks_feet = index == PLAYER};
    if (now.locks_feet)
        CHECK(mw_animator_get_blend_space(town_get_animator(place, index), BODY_LAYER, &now.gait,
                                          &error));
    CHECK(mw_crowd_set_edit(stage->crowd, role->instance, MW_EDIT_LOCAL, edit_posture, &now,
                            sizeof now, &error));
}

void town_step(town *place, float seconds) {
    world *stage = place->stage;
    walkers *group = &stage->walkers;
    walkers_steer(group, stage->pool, seconds);
    float greeting_meters = player_get_greeting_meters(place);
    for (uint32_t i = 0; i < group->count; i++) {
        actor *role = &stage->actors[i];
        if (i == PLAYER) {
            player_steer(place);
        } else {
            answer_greeting(place, i, greeting_meters, seconds);
            gait_steer(stage->model, town_get_animator(place, i),
                       group->all[i].speed / role->stature, &role->is_moving);
        }
        world_choose_detail(stage, i);
        choose_edit(place, i, seconds);
    }
    world_update(stage, seconds);
    place->time_seconds += seconds;
}
