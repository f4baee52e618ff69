/* Writes binary FBX, so that what a test spells in ASCII is tried in both syntaxes. */
#ifndef TESTS_UNIT_IMPORT_FBX_BINARY_H
#define TESTS_UNIT_IMPORT_FBX_BINARY_H

#include "tools/import/common/text.h"

/* `text` is ASCII FBX whose syntax is sound. */
byte_span fbx_to_binary(const char *text, bool deflates_arrays, arena *memory);

#endif
