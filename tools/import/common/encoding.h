/* Text in other encodings, through iconv. */
#ifndef TOOLS_IMPORT_COMMON_ENCODING_H
#define TOOLS_IMPORT_COMMON_ENCODING_H

#include "tools/import/common/text.h"

bool encoding_is_known(const char *encoding);

/* Leaves `text` alone, and gives false, when it is not in that encoding. */
bool encoding_to_utf8(byte_span *text, const char *encoding, arena *memory);

#endif
