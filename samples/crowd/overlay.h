/* The settings, the rates and the keys, drawn over the picture. */
#ifndef CROWD_OVERLAY_H
#define CROWD_OVERLAY_H

#include "meter.h"

#define OVERLAY_ROWS 4

typedef struct overlay overlay;

typedef struct overlay_row {
    const char *label;
    const char *keys; /* that change it */
    char value[24];
} overlay_row;

/* What a program says for itself. */
typedef struct overlay_text {
    overlay_row rows[OVERLAY_ROWS];
    const char *const *keys; /* each key and then what it does, up to a NULL */
} overlay_text;

overlay *overlay_create(void);
void overlay_destroy(overlay *panel);

/* Call after renderer_draw, whose uniforms give the size of the screen. */
void overlay_draw(overlay *panel, const world *stage, const meter *gauge, const overlay_text *text,
                  int height);

#endif
