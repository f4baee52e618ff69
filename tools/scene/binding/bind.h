/* Moves the clips of one scene onto the nodes and morphs of another, by name. */
#ifndef TOOLS_SCENE_BINDING_BIND_H
#define TOOLS_SCENE_BINDING_BIND_H

#include "tools/base/report.h"
#include "tools/scene/scene.h"

/* Appends the clips of `clip_file` to `model`. Both have passed scene_check. A matched node takes
 * the clip file's local transform, animated or not; one with another parent there is made to stand
 * as it does there, for which the model may gain a helper node. A lone clip is named after the stem
 * of `path`, or its part after '@'. Fails when nothing that the clips animate is in the model. */
bool scene_bind_clips(scene *model, const scene *clip_file, const char *path, report *log);

/* Appends every clip in the same way, but with only its morph weights and curves. */
void scene_bind_weights(scene *model, const scene *clip_file, const char *path, report *log);

#endif
