/* The other-handed version of a clip, on the same rig. It works in any baked space. */
#ifndef TOOLS_RETARGET_MIRROR_H
#define TOOLS_RETARGET_MIRROR_H

#include "tools/retarget/symmetry.h"

/* With its root motion, events, morphs, curves and reference pose. It shares arrays with `clip`. */
scene_clip mirror_clip(const rig_symmetry *symmetry, const scene_clip *clip, arena *memory);

#endif
