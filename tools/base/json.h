/* Jansson, with its running out of memory told apart from bad JSON. */
#ifndef TOOLS_BASE_JSON_H
#define TOOLS_BASE_JSON_H

#include "tools/base/arena.h"

#include <jansson.h>

/* The document, which lasts as long as `memory`; or NULL if the text is not JSON. */
json_t *arena_parse_json(arena *memory, const char *text, size_t length, size_t flags,
                         json_error_t *error);

/* A deep copy of `value`, which lasts as long as `memory`. */
json_t *arena_copy_json(arena *memory, const json_t *value);

/* `value` as text. */
const char *arena_print_json(arena *memory, const json_t *value, size_t flags);

#endif
