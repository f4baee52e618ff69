/* Finds the body in a rig, from its names, hierarchy and geometry together. */
#ifndef TOOLS_RETARGET_BODY_FIND_H
#define TOOLS_RETARGET_BODY_FIND_H

#include "tools/retarget/body/tree.h"

/* Gives NULL, or why the rig is no humanoid: "no legs were found". */
const char *body_find(const rig_tree *tree, body_map *body, arena *memory);

/* Whether a body with four limbs stands on all of them at rest. */
bool body_is_on_all_fours(const rig_tree *tree, const body_map *body);

#endif
