/* Plays an asset's blend spaces, and takes an animator through a transition and a save. */
#ifndef TESTS_FUZZ_ASSET_STEER_H
#define TESTS_FUZZ_ASSET_STEER_H

#include <marrow/animator.h>

/* `seconds` is a step that holds few loops of any clip. */
void steer_asset(mw_animator *animator, mw_pose *const poses[3], double seconds, uint32_t choices);

#endif
