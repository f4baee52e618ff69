/* MarrowBaker, in the editor only. It loads libmarrow-bake when it is first asked to bake, so a
 * game neither links nor carries that. */
#ifndef MARROW_GODOT_BAKER_H
#define MARROW_GODOT_BAKER_H

#include "bind.h"

extern const gd_class baker_class;

void baker_register(void);

#endif
