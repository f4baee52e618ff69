/* Names come from other people's files, and must stay text wherever they are shown. */
#ifndef TOOLS_CLI_COMMON_ESCAPE_H
#define TOOLS_CLI_COMMON_ESCAPE_H

#include "tools/base/arena.h"

#include <jansson.h>

/* A copy that is one line of valid UTF-8. Bytes that are not UTF-8 become \xNN, and characters
 * that steer a terminal or the direction of text become \xNN or \uNNNN. */
const char *cli_printable(arena *memory, const char *text);

/* A JSON string. Each byte that is not UTF-8 becomes U+FFFD. */
json_t *cli_json_text(const char *text);

/* Sets "path" of `object`, and "path_hex" with its exact bytes if those are not UTF-8. */
void cli_json_set_path(json_t *object, const char *path);

/* The path that cli_json_set_path was given, or NULL. */
const char *cli_json_get_path(const json_t *object, arena *memory);

#endif
