/* Vertex colours as the file stores them: a linear byte for each channel and, where that is too
 * coarse, a second byte that refines it to 16 bits. */
#ifndef TOOLS_BAKE_MESH_COLORS_H
#define TOOLS_BAKE_MESH_COLORS_H

#include "tools/scene/scene.h"

/* Whether one byte would visibly change some colour of the set, as it does dark ones. */
bool colors_need_refining(const scene *source, uint32_t set);

uint8_t color_byte(double value);
int8_t color_refinement(double value);

#endif
