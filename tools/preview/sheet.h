/* A contact sheet: a heading over a grid of captioned pictures, all at one scale. */
#ifndef TOOLS_PREVIEW_SHEET_H
#define TOOLS_PREVIEW_SHEET_H

#include "tools/preview/render.h"
#include "tools/preview/source_figure.h"

/* Zero selects each default, except for `clip`. */
typedef struct sheet_options {
    const char *title;
    /* MW_NONE: the rest pose from four sides, then a frame of each clip. */
    uint32_t clip;
    uint32_t frame_count;
    uint32_t column_count;
    uint32_t cell_width;
    uint32_t cell_height;
    const camera_angle *angle; /* given one, the rest pose is shown only from there */
    source_figure *source;     /* of `clip`, to draw beside the character; or NULL */
    bool shows_skeleton;
    bool marks_back_faces;
    mw_pool *pool;
} sheet_options;

typedef struct sheet {
    canvas page;
    uint32_t cell_count;
    canvas *cells; /* each picture, without its caption */
} sheet;

bool sheet_draw(sheet *result, figure *body, const sheet_options *options, arena *memory,
                report *log);

#endif
