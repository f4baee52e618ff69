/* Text as people's editors and locales leave it, made into one form. */
#ifndef TOOLS_IMPORT_COMMON_TEXT_H
#define TOOLS_IMPORT_COMMON_TEXT_H

#include "tools/base/inputs.h"
#include "tools/base/report.h"
#include "tools/scene/scene.h"

/* Turns UTF-16 into UTF-8, drops a byte-order mark, makes line ends LF and ends the last line.
 * Refuses NULs. */
bool text_normalize(byte_span *text, arena *memory, report *log);

/* Whether the system knows the encoding. */
bool text_check_encoding(const char *encoding, report *log);

/* Makes `*text` valid UTF-8. If it is not yet, it is converted from `encoding`; with a NULL or
 * wrong one its stray bytes become %XX, so that names stay distinct, and the result is false. */
bool text_make_utf8(const char **text, const char *encoding, arena *memory);

/* Says that text_make_utf8 gave false, and what to do. */
void text_warn_of_encoding(const char *example, const char *encoding, report *log);

/* Makes every name and path in the scene valid UTF-8. */
void text_convert_names(scene *source, const char *encoding, report *log);

#endif
