/* The skeleton that a retargeted clip was made for, to draw beside the character. */
#ifndef TOOLS_PREVIEW_SOURCE_FIGURE_H
#define TOOLS_PREVIEW_SOURCE_FIGURE_H

#include "format/format.h"
#include "tools/base/report.h"
#include "tools/scene/evaluate.h"

typedef struct source_figure {
    scene_pose pose;
    const scene_clip *take;
    double start_seconds;
    affine to_model;
    /* Per node: where its bone starts. SCENE_NONE: it is not drawn. */
    uint32_t *bone_starts;
    vec3d *places; /* per node */
} source_figure;

/* `source` is the clip's file, and must outlive the figure. */
bool source_figure_init(source_figure *figure, const scene *source, const mwf_retargeting *record,
                        arena *memory, report *log);

/* `time_seconds` is the baked clip's. The figure stands over `spot`, which is on the floor, and
 * starts out `size` across. */
void source_figure_pose(source_figure *figure, double time_seconds, vec3d spot, double size);

#endif
