/* The steps of body_find that follow the limbs. Each adds to the map. */
#ifndef TOOLS_RETARGET_BODY_PARTS_H
#define TOOLS_RETARGET_BODY_PARTS_H

#include "tools/retarget/body/tree.h"

/* The hips, spine, neck, head, jaw, eyes and clavicles. */
void body_find_trunk(const rig_tree *tree, body_map *body, arena *memory);
void body_find_fingers(const rig_tree *tree, body_side side, body_map *body, arena *memory);
void body_find_twists(const rig_tree *tree, body_map *body, arena *memory);

/* The child of the arms' fork that leads to the head, or SCENE_NONE. */
uint32_t body_find_head_branch(const rig_tree *tree, uint32_t fork, const uint32_t limbs[4]);

#endif
