/* Moves actors out of the crowd and onto clips on the GPU, and back, by their distance.
 *
 * The GPU plays one clip, where the crowd blends a walk with a jog. So an actor that is leaving
 * first fades to the nearer of the two, and changes hands only when nothing is mixed. */
#ifndef CROWD_DISTANT_H
#define CROWD_DISTANT_H

#include "world.h"

/* Starts an actor on the GPU, `phase` of the way through the idle. */
void distant_start(const world *stage, actor *one, float phase);

/* Steers an actor that is distant, or ought to be, and returns true. False leaves it to the gait.
 */
bool distant_steer(world *stage, uint32_t index);

/* Brings a distant actor into the crowd, at once. It pops if it was in the middle of a fade. */
void distant_recall(world *stage, uint32_t index);

#endif
