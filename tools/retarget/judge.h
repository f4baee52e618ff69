/* Whether a clip file's local transforms mean the same on the model's joints of the same names. */
#ifndef TOOLS_RETARGET_JUDGE_H
#define TOOLS_RETARGET_JUDGE_H

#include "tools/retarget/avatar/avatar.h"
#include "tools/scene/binding/fit.h"

typedef struct name_verdict {
    name_match match;
    skeleton_fit fit;
    /* Why binding by name would be wrong, to follow "since"; NULL if it would be right. */
    const char *fault;
    bool is_one_rig; /* the limbs' names and the bones' axes agree, whatever their lengths */
    double size;     /* of the clip file's legs over the model's, in one unit; 1 if unknown */
} name_verdict;

name_verdict judge_names(const mapped_rig *model, const mapped_rig *clip_file, arena *memory);

#endif
