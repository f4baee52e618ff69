/* The keyboard and the mouse. */
#ifndef CROWD_INPUT_H
#define CROWD_INPUT_H

#include "window.h"
#include "world.h"

/* What a program does with the keys and clicks that do not move the camera. */
typedef struct input_actions {
    void (*press)(void *context, SDL_Scancode key);
    void (*click)(void *context, vec2s point); /* the screen's edges are at -1 and 1 */
} input_actions;

/* The crowd demo's. Their context is the world. */
extern const input_actions crowd_actions;

/* Handles what was pressed since the last frame. Returns false when it is time to quit. */
bool input_poll(world *stage, const window *screen, const input_actions *actions, void *context,
                bool *shows_overlay);

/* Steers the selected character and moves the camera, by the keys that are held. */
void input_steer(world *stage, float seconds);

#endif
