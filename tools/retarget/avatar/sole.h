/* Which way is up for a foot. Most stances have the soles flat, but some splay the legs with the
 * feet, or point the toes. */
#ifndef TOOLS_RETARGET_AVATAR_SOLE_H
#define TOOLS_RETARGET_AVATAR_SOLE_H

#include "tools/retarget/avatar/cloud.h"

/* Each sets the frames of a humanoid's foot and toes. */
void sole_level_by_skin(avatar *body, const avatar_leg *leg, point_cloud foot, arena *memory);
void sole_level_by_motion(avatar *body, const avatar_leg *leg, arena *memory);

#endif
