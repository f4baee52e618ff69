/* The crowd demo's world on hills, with a player and with people who differ. Start reading at
 * town_step. There is no OpenGL here. */
#ifndef TOWN_TOWN_H
#define TOWN_TOWN_H

#include "../crowd/world.h"
#include "edits.h"

#include <marrow/raycast.h>
#include <marrow/transition.h>

#define PLAYER 0u

/* What the town adds to each of the world's actors. */
typedef struct person {
    uint32_t costume;
    uint32_t face;
    bool is_edited;
    bool is_bowing;
    float last_heading;
    mw_transition *transition; /* made when it is first needed */
    void *transition_memory;
} person;

typedef struct saved_game {
    void *animator; /* NULL until there is one */
    size_t animator_bytes;
    walker body;
} saved_game;

typedef struct town {
    const cast *troupe;
    world *stage;
    person *people;
    double time_seconds; /* the crowd's clock */

    mw_mask wave_mask;
    float *wave_weights;
    saved_game saved;
    uint32_t step_count;   /* the player's */
    const char *last_foot; /* "left" or "right" */

    /* The latest click. */
    uint32_t hit_person; /* or MW_NONE */
    mw_raycast_hit hit;
    double hit_seconds;
} town;

/* ---- town.c ---- */

town *town_create(const cast *troupe, const options *chosen);
void town_destroy(town *place);

/* One frame, as world_step is. */
void town_step(town *place, float seconds);

mw_animator *town_get_animator(const town *place, uint32_t index);
mw_transition *town_get_transition(town *place, uint32_t index);

/* Gives a person the next costume and face. */
void town_change_look(town *place, uint32_t index);

/* ---- player.c ---- */

void player_start(town *place);
void player_steer(town *place);
void player_hear(void *context, mw_instance instance, const mw_event *event);
void player_wave(town *place);

/* How far the player's wave carries at the moment; 0 between waves. */
float player_get_greeting_meters(const town *place);

void player_save(town *place);
void player_load(town *place);

/* ---- clicks.c ---- */

/* Shoves whoever is drawn at a point of the screen, whose edges are at -1 and 1. */
void town_click(town *place, vec2s point);

#endif
