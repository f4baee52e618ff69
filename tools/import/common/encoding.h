/* Text in other encodings, through the system's own tables. Encodings are named as for iconv. */
#ifndef TOOLS_IMPORT_COMMON_ENCODING_H
#define TOOLS_IMPORT_COMMON_ENCODING_H

#include "tools/import/common/text.h"

/* Tells a user where the names are listed. */
extern const char encoding_choices[];

bool encoding_is_known(const char *encoding);

/* Leaves `text` alone, and gives false, when it is not in that encoding. */
bool encoding_to_utf8(byte_span *text, const char *encoding, arena *memory);

#endif
