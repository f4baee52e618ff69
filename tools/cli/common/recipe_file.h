/* Recipes that the command is given by name. */
#ifndef TOOLS_CLI_COMMON_RECIPE_FILE_H
#define TOOLS_CLI_COMMON_RECIPE_FILE_H

#include "tools/recipe/recipe.h"

/* Reads and parses one, and lists it in `read` unless that is NULL. The result is NULL on failure;
 * otherwise release it with json_decref. */
json_t *recipe_file_load(const char *path, inputs *read, report *log);

#endif
