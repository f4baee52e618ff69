/* Nodes whose source gives a matrix, which may shear. */
#ifndef TOOLS_SCENE_SHEAR_H
#define TOOLS_SCENE_SHEAR_H

#include "tools/scene/scene.h"

/* Less than this moves a point by under a millimetre at a metre, and may be only rounding. */
#define SHEAR_THAT_SHOWS 1e-3

/* The largest cosine between two of its axes. */
double shear_of(const affine *m);

/* Writes `m` exactly as `outer` applied after `inner`, a pure rotation. Gives false, with `inner`
 * the identity, when one transform is enough. */
bool shear_split(const affine *m, transform *outer, transform *inner);

/* Appends a node with that local matrix and gives its index. If the matrix shears, the node just
 * before it is its parent and helper, named with SCENE_HELPER_SUFFIX. */
uint32_t shear_add_node(scene *result, const char *name, uint32_t parent, const affine *local);

#endif
