/* Nodes that hang from something else in a clip file than in the model. Their local transforms
 * mean nothing under the model's parents, so new ones are worked out, frame by frame, that make
 * them stand where the clip file puts them. */
#ifndef TOOLS_SCENE_BINDING_REPARENT_H
#define TOOLS_SCENE_BINDING_REPARENT_H

#include "tools/scene/binding/fit.h"

typedef struct reparenting {
    scene *model;
    const scene *clip_file;
    name_match match;
    const skeleton_fit *fit;
    /* Per model node, and only ever set. To stand there it must shear, and it has no helper. */
    bool *needs_helper;
    /* Per model node, likewise. Nothing would make it stand there. */
    bool *is_misplaced;
} reparenting;

/* `bound` is `from` with each matched node given its match's local transform. */
void reparent_clip(const reparenting *work, const scene_clip *from, scene_clip *bound);

/* Puts a helper, at rest the identity, above each of those nodes. That renumbers the nodes. */
void reparent_add_helpers(scene *model, const bool *needs_helper);

/* The node's parent if that is a helper which the other file lacks, else SCENE_NONE. */
uint32_t reparent_lone_helper(const scene *source, const uint32_t *partners, uint32_t node);

#endif
