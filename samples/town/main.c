/* A player on a hillside, in a town of people who differ. docs/town.md says how to run it. */
#include "../crowd/fail.h"
#include "../crowd/loop.h"
#include "town.h"

#include <stdio.h>

static void press(void *place, SDL_Scancode key) {
    if (key == SDL_SCANCODE_E)
        player_wave(place);
    else if (key == SDL_SCANCODE_C)
        town_change_look(place, PLAYER);
    else if (key == SDL_SCANCODE_F5)
        player_save(place);
    else if (key == SDL_SCANCODE_F9)
        player_load(place);
}

static void click(void *place, vec2s point) {
    town_click(place, point);
}

static void step(void *place, float seconds) {
    town_step(place, seconds);
}

static const char *hit_joint_name(const town *place) {
    if (place->hit_person == MW_NONE)
        return "";
    return mw_asset_get_joint(place->troupe->model.asset, place->hit.joint)->name;
}

static overlay_text describe(void *context) {
    static const char *const keys[] = {"W A D",  "steer",  "Shift", "jog",   "E",     "wave",
                                       "C",      "change", "Click", "shove", "F5 F9", "save, load",
                                       "Arrows", "camera", "H",     "hide",  NULL};
    const town *place = context;
    const walkers *group = &place->stage->walkers;
    overlay_text text = {
        {{"People", "", ""}, {"Speed", "", ""}, {"Steps", "", ""}, {"Hit", "", ""}}, keys};
    size_t room = sizeof text.rows->value;
    SDL_snprintf(text.rows[0].value, room, "%u", group->count);
    SDL_snprintf(text.rows[1].value, room, "%.1f m/s", group->all[PLAYER].speed);
    SDL_snprintf(text.rows[2].value, room, "%u %s", place->step_count, place->last_foot);
    if (place->hit_person != MW_NONE)
        SDL_snprintf(text.rows[3].value, room, "%u %s", place->hit_person, hit_joint_name(place));
    return text;
}

static void print_trace(void *context, const renderer *painter) {
    (void)painter;
    const town *place = context;
    const world *stage = place->stage;
    const walker *body = &stage->walkers.all[PLAYER];
    printf("{\"people\": %u, \"in_view\": %u, \"position\": [%.4f, %.4f], \"heading\": %.4f, "
           "\"speed\": %.4f, \"steps\": %u, \"greeting\": %g, \"costume\": %u, "
           "\"saved_bytes\": %zu, \"hit\": \"%s\"}\n",
           stage->walkers.count, stage->figure_count, body->position.x, body->position.y,
           body->heading, body->speed, place->step_count, player_get_greeting_meters(place),
           place->people[PLAYER].costume, place->saved.animator_bytes, hit_joint_name(place));
    fflush(stdout);
}

int main(int argument_count, char **arguments) {
    program_name = "town";
    options chosen;
    options_read(&chosen, true, argument_count, (const char **)arguments);
    cast *troupe = cast_open(chosen.character_path);
    window screen;
    window_open(&screen, chosen.width, chosen.height, chosen.samples, !chosen.frames);
    character_pack(&troupe->model);
    renderer *painter = renderer_create(&troupe->model, chosen.character_path);
    town *place = town_create(troupe, &chosen);

    static const input_actions actions = {press, click};
    loop_run(&(program){place->stage, place, &actions, step, describe, print_trace}, &chosen,
             &screen, painter);

    town_destroy(place);
    renderer_destroy(painter);
    window_close(&screen);
    cast_close(troupe);
    options_free(&chosen);
    return EXIT_SUCCESS;
}
