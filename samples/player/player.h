/* A tour of what a playable character needs, on the ranger as samples/models/ranger.json bakes it.
 * docs/engine.md follows it. It draws nothing: it prints what happens, and fails if that is wrong.
 */
#ifndef SAMPLES_PLAYER_PLAYER_H
#define SAMPLES_PLAYER_PLAYER_H

#include <marrow/crowd.h>
#include <marrow/ik.h>

#define FRAME_SECONDS (1.0 / 60)

/* Names are looked up once. */
typedef struct character {
    const mw_asset *asset;
    uint32_t idle, walk, jog, wave, wave_additive; /* clips */
    uint32_t upper_body;                           /* a mask */
    uint32_t head, upper_arm, forearm, hand;       /* joints */
    uint32_t smile;                                /* a morph */
    mw_pose *pose;
    mw_pose *scratch[2];
} character;

/* ---- main.c ---- */

extern mw_error error;
/* Each ends the program with a message. */
void check(mw_status status);
void expect(bool condition, const char *what);

/* Zeroed, and freed when the program ends. */
void *allocate(size_t count, size_t item_bytes);
mw_pose *make_pose(const mw_asset *asset);
float distance_to(const mw_matrix *matrix, const float point[3]);

/* ---- functions.c: each feature as a plain function ---- */

void show_functions(const character *ranger);
/* An mw_event_function whose context is an int. */
void count_footstep(void *context, const mw_event *event);
/* Both take a point in the space that `root` leads to. */
mw_status reach_for(const character *ranger, mw_pose *pose, const mw_matrix *root,
                    const float point[3]);
mw_status look_at(const character *ranger, mw_pose *pose, const mw_matrix *root,
                  const float point[3]);

/* ---- journey.c: one script, on an animator and then on a crowd instance ---- */

void show_journey(const character *ranger);

/* ---- hero.c: a blend space, an aim, transitions and a saved game ---- */

void show_hero(const character *ranger);

/* ---- skinning.c: on the processor, and as a vertex shader would ---- */

void show_skinning(const character *ranger);

#endif
