/* Decimal numbers, read alike in every locale. */
#ifndef TOOLS_IMPORT_FBX_SYNTAX_NUMBER_H
#define TOOLS_IMPORT_FBX_SYNTAX_NUMBER_H

#include "tools/import/fbx/syntax/record.h"

/* Reads the number that `text` starts with, or a C library's spelling of NaN or infinity, which
 * both become NaN. Gives the text after it, or NULL if there is none. */
const char *fbx_parse_number(const char *text, fbx_value *value);

#endif
