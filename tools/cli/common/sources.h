/* Gathers one recipe from a recipe file, a baked file, the flags and the operands. */
#ifndef TOOLS_CLI_COMMON_SOURCES_H
#define TOOLS_CLI_COMMON_SOURCES_H

#include "tools/cli/common/flags.h"
#include "tools/recipe/recipe.h"

/* Checks the flags, and the operands from `first_source` on. After a false, return CLI_USAGE. */
bool sources_check(cli *call, uint32_t first_source);

/* The value of --recipe, or a JSON file in the model's place; otherwise NULL. */
const char *sources_recipe_path(const cli *call, uint32_t first_source);

/* For `bake`: the recipe file, then the flags, then the operands as the sources. `*settings` is
 * the same recipe as JSON, without its paths. */
bool sources_gather(cli *call, recipe *plan, const char **settings);

/* For `verify`: the same, but with the options that the first operand was baked with. */
bool sources_recall(cli *call, recipe *plan);

#endif
