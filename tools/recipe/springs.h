/* The recipe's "springs": joints that swing, each with all that is below it. */
#ifndef TOOLS_RECIPE_SPRINGS_H
#define TOOLS_RECIPE_SPRINGS_H

#include "tools/recipe/fields.h"

typedef struct recipe_spring {
    const char *joint;
    scene_spring settings; /* without its node, tail or colliders */
    bool names_colliders;  /* otherwise the whole body is one */
    recipe_list colliders;
} recipe_spring;

bool springs_read(const fields *from, recipe *plan);

/* Before pass_space, since its lengths are in metres. */
bool pass_springs(const recipe *plan, scene *source, report *log);

#endif
