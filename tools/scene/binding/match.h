/* Pairs a model's nodes and morphs with a clip file's. */
#ifndef TOOLS_SCENE_BINDING_MATCH_H
#define TOOLS_SCENE_BINDING_MATCH_H

#include "tools/base/report.h"
#include "tools/scene/scene.h"

/* Each entry is an index on the other side, or SCENE_NONE. */
typedef struct name_match {
    uint32_t *in_clip;  /* for each of the model's */
    uint32_t *in_model; /* for each of the clip file's */
} name_match;

/* Equal names pair first; repeated ones are told apart by their parents, as format/joints.h
 * says. Source files are less tidy than baked ones, so two more steps follow: namesakes pair by
 * their order, and what is left pairs across namespaces, prefixes, case and separators where
 * there is only one way. A note says so. */
name_match match_nodes(const scene *model, const scene *clip_file, arena *memory, report *log);
name_match match_morphs(const scene *model, const scene *clip_file, arena *memory, report *log);

#endif
