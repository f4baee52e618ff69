/* Writes a character's capsules and spring bones. */
#ifndef TOOLS_BAKE_WRITE_SPRINGS_H
#define TOOLS_BAKE_WRITE_SPRINGS_H

#include "tools/bake/skeleton/rig.h"
#include "tools/bake/write/sections.h"

/* Before the rig is built: keeps the nodes that colliders and centres hang from, at LOD 0. */
void springs_keep_nodes(const scene *source, uint32_t *node_lod_counts);

/* Fits the capsules too. A spring that moves no vertex is left out. */
bool write_capsules_and_springs(const rig *skeleton, sections *file, report *log);

#endif
