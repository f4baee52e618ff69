/* Brings a clip file's local transforms into the units and axes of the model's skeleton.
 * Importers leave both in metres and Y up overall, but exporters differ inside: one scales every
 * bone, another scales the root; one adds a turned node above the skeleton, another does not. */
#ifndef TOOLS_SCENE_BINDING_FIT_H
#define TOOLS_SCENE_BINDING_FIT_H

#include "tools/scene/binding/match.h"

typedef struct skeleton_fit {
    double bone_scale; /* the model's local lengths over the clip file's */
    quatd bone_turn;   /* from the axes of the clip file's bones to the model's */
    bool is_twisted;   /* most bones point another way even so */
    affine **tops;     /* per model node: what goes before its transform; or NULL */
    /* A node's world matrix in the model is a space, times that in the clip file, times this. */
    affine bone_undo;
    affine world;    /* the space if nothing above the skeletons is the model's own placement */
    affine **spaces; /* per model node that is topmost among the matched in both files; or NULL */
} skeleton_fit;

/* Compares the two rest poses. What it decides to convert, it notes. */
skeleton_fit fit_skeleton(const scene *model, const scene *clip_file, name_match match,
                          arena *memory, report *log);

/* The local transform for a model node, given that of its match. Unchanged where the files agree.
 */
transform fit_transform(const skeleton_fit *fit, uint32_t node, transform local);

/* `local` under a parent with that matrix. Exact unless the product shears. */
transform fit_under(const affine *parent, transform local);

#endif
