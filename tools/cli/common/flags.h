/* The flags of `bake`, `batch` and `verify`. Each sets a key of the recipe, over what a file says.
 */
#ifndef TOOLS_CLI_COMMON_FLAGS_H
#define TOOLS_CLI_COMMON_FLAGS_H

#include "tools/cli/common/cli.h"
#include "tools/recipe/recipe.h"

extern struct poptOption source_flags[];  /* which sources, and how they are read */
extern struct poptOption reading_flags[]; /* only how they are read */
extern struct poptOption rig_map_flags[];
extern struct poptOption output_flags[];
extern struct poptOption content_flags[]; /* all the others */

/* Checks each flag on its own. After a false, return CLI_USAGE. */
bool flags_check(cli *call);

/* Writes the flags, which have been checked, into a recipe. Gives NULL, or the name of a clip that
 * a flag such as --loop speaks of, but that --clip or the recipe leaves out. */
const char *flags_apply(json_t *document, arena *memory);

/* The flags as words for another run of the command, but for --recipe and --threads. */
recipe_list flags_repeat(arena *memory);

/* The value of --recipe, or NULL. */
const char *flags_recipe_path(void);

/* Whether any of `reading_flags` was given. */
bool flags_choose_reading(void);

/* Whether --recipe or --character was given. */
bool flags_name_sources(void);

#endif
