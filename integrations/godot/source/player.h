/* MarrowPlayerCore: one character's playback, which player.gd copies to a Skeleton3D. */
#ifndef MARROW_GODOT_PLAYER_H
#define MARROW_GODOT_PLAYER_H

#include "bind.h"

extern const gd_class player_class;

void player_register(void);

#endif
