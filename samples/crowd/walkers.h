/* Where the characters are and where they want to go. Knows nothing of animation.
 *
 * Steering and collision are tasks on marrow's pool. Each task writes only its own walkers, and
 * reads the others' positions from a copy, so the outcome is the same on any number of threads. */
#ifndef CROWD_WALKERS_H
#define CROWD_WALKERS_H

#include <marrow/pool.h>

#include <cglm/struct.h>

#define GRID_SIDE 128 /* cells; the grid repeats, so it covers any floor */
#define GRID_CELL_METERS 2.0f
#define MAX_NEIGHBORS 128 /* more than fit in nine cells */
#define MIN_WALKER_RADIUS 0.3f
#define MAX_WALKER_RADIUS 0.65f

/* Vectors on the floor hold the stage's x and z. */
typedef struct walker {
    vec2s position;
    float heading; /* it faces (sin, cos) of this, so more is to the left */
    float speed;   /* in metres a second: what steering asks of the animation */
    vec2s step;    /* what the animation gave, for walkers_move to try */
    vec2s goal;
    float cruise_speed;
    float escape_turn;  /* 1 or -1 */
    float plan_seconds; /* until it thinks of something else */
    uint32_t random;
} walker;

/* What the player asks of the selected walker. */
typedef struct controls {
    float turn; /* -1 to 1, to the left */
    bool walks;
    bool jogs;
} controls;

typedef struct walkers {
    walker *all;
    uint32_t count;
    uint32_t selected; /* or MW_NONE */
    controls player;
    float radius;       /* of each one's body */
    float floor_radius; /* of the circle that they keep to */
    float walk_speed;
    float jog_speed;
    float hurry_speed; /* the fastest that a wanderer goes */
    bool wanders;

    /* For the tasks. */
    float seconds;
    vec2s *positions;       /* as they were when the grid was made */
    uint32_t *next_in_cell; /* for each walker */
    uint32_t first_in_cell[GRID_SIDE][GRID_SIDE];
} walkers;

/* Adds walkers on free spots, or drops the last ones, and fits the floor to them. */
void walkers_resize(walkers *group, uint32_t count);
void walkers_free(walkers *group);

/* Chooses each one's heading and speed. */
void walkers_steer(walkers *group, mw_pool *pool, float seconds);

/* Takes as much of each one's step as the others leave room for. Bodies never overlap. */
void walkers_move(walkers *group, mw_pool *pool);

/* For those two: runs `task` over all the walkers and waits for it. */
void walkers_run(walkers *group, mw_pool *pool, mw_task_function *task);

/* Lists the offsets from `from` to all within a cell's width of it, except walker `self`. */
uint32_t walkers_find_near(const walkers *group, vec2s from, uint32_t self,
                           vec2s offsets[MAX_NEIGHBORS]);

/* From a walker's own sequence: a number in [0, 1), and a point in a circle. */
float walker_random(walker *one);
vec2s walker_random_point(walker *one, float radius);

#endif
