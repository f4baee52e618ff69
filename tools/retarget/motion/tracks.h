/* From the target's poses to tracks for its rig's own nodes. */
#ifndef TOOLS_RETARGET_MOTION_TRACKS_H
#define TOOLS_RETARGET_MOTION_TRACKS_H

#include "tools/retarget/motion/motion.h"

/* Adds them to `clip`, in `memory`. Gives the node that carries the body along: its root bone if
 * the source's moves, and otherwise its hips. */
uint32_t tracks_write(const transfer *work, scene_clip *clip, arena *memory);

#endif
