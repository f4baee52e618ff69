/* Plays the clips of one rig on another. docs/retargeting.md has the rules. */
#ifndef TOOLS_RETARGET_RETARGET_H
#define TOOLS_RETARGET_RETARGET_H

#include "tools/retarget/judge.h"
#include "tools/retarget/motion/motion.h"

typedef struct retargeter {
    performer source;
    const performer *target;
    name_verdict names;
} retargeter;

/* Whether clips can go from the one body to the other; if not, says why. `target_name` is a file's.
 */
bool retarget_check(const mapped_rig *source, const mapped_rig *target, const char *target_name,
                    report *log);

/* The two have passed retarget_check. */
retargeter retargeter_create(const mapped_rig *source, const performer *target, arena *memory);

/* Gives `clip` the tracks that play `part` on the target, in `memory`. `part` is cut from `take`,
 * which is one of the source's clips, and has the same frames as `clip`. */
scene_retargeting retarget_clip(const retargeter *work, const scene_clip *take,
                                const scene_clip *part, scene_clip *clip, arena *memory,
                                report *log);

#endif
