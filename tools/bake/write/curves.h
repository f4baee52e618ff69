/* The clips' named curves, each as the few keys that straight lines need. */
#ifndef TOOLS_BAKE_WRITE_CURVES_H
#define TOOLS_BAKE_WRITE_CURVES_H

#include "tools/bake/write/sections.h"
#include "tools/scene/scene.h"

void write_curves(const scene *source, sections *file);

#endif
