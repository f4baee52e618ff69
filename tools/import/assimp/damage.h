/* Assimp reads many cut or mangled files without complaint, so their structure is checked first. */
#ifndef TOOLS_IMPORT_ASSIMP_DAMAGE_H
#define TOOLS_IMPORT_ASSIMP_DAMAGE_H

#include "tools/import/common/source.h"

/* Refuses a file whose lengths, braces or closing tag show that part of it is gone. */
bool assimp_check_structure(const import_source *source, report *log);

#endif
