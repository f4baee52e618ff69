/* Draws a figure's joints and bones over its picture. */
#ifndef TOOLS_PREVIEW_SKELETON_H
#define TOOLS_PREVIEW_SKELETON_H

#include "tools/preview/camera.h"
#include "tools/preview/canvas.h"
#include "tools/preview/figure.h"
#include "tools/preview/source_figure.h"

enum {
    SKELETON_BONE_COLOR = CANVAS_ACCENT,
    SKELETON_JOINT_COLOR = 0xFFFFFF,
    SKELETON_SOCKET_COLOR = 0x4FD8FF,
    SKELETON_SOURCE_COLOR = 0x7FE08A
};

void skeleton_draw(const figure *body, const camera *view, const canvas *target);
void skeleton_draw_source(const source_figure *source, const camera *view, const canvas *target);

#endif
