/* The frames of a program that shows a world in a window. */
#ifndef CROWD_LOOP_H
#define CROWD_LOOP_H

#include "input.h"
#include "overlay.h"
#include "renderer.h"

/* Each function is given the context. */
typedef struct program {
    world *stage;
    void *context;
    const input_actions *actions;
    void (*step)(void *context, float seconds);
    overlay_text (*describe)(void *context);
    void (*trace)(void *context, const renderer *painter);
} program;

/* Returns when the window closes, or after the frames that were asked for. */
void loop_run(const program *game, const options *chosen, window *screen, renderer *painter);

#endif
