/* Skeletons, clips and morphs that a file holds and Assimp's reader for its format never looks at.
 */
#ifndef TOOLS_IMPORT_ASSIMP_UNREAD_H
#define TOOLS_IMPORT_ASSIMP_UNREAD_H

#include "tools/import/common/source.h"

/* Such as "skeleton and clips"; NULL if the file has none. */
const char *assimp_find_unread(const import_source *source, arena *scratch);

#endif
