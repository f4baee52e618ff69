/* A rig map: bodies as JSON, for the user to read, correct or write. */
#ifndef TOOLS_RETARGET_BODY_RIG_MAP_H
#define TOOLS_RETARGET_BODY_RIG_MAP_H

#include "tools/base/report.h"
#include "tools/retarget/body/tree.h"

#include <jansson.h>

typedef struct rig_map {
    json_t *rigs;  /* a list; NULL without a map */
    bool *is_used; /* per rig */
    bool was_asked;
} rig_map;

/* Checks the form of `document`, which may be NULL, and must outlast the map. */
bool rig_map_read(json_t *document, arena *memory, rig_map *map, report *log);

/* Fails if it was asked and no rig was used, or one without a "file" was not. That is a misspelling
 * as a rule. */
bool rig_map_check_used(const rig_map *map, report *log);

/* What is known of one file's rig. */
typedef struct mapped_rig {
    const scene *source;
    rig_tree tree;
    body_map body;
    const char *fault; /* why it has no body; or NULL */
    bool is_humanoid;  /* otherwise a rig map gave it its chains */
} mapped_rig;

/* The body that the map gives the file at `path`, or that the file states, or that is found.
 * Fails only if the map is wrong for it. */
bool rig_map_apply(rig_map *map, const scene *source, const char *path, arena *memory,
                   mapped_rig *result, report *log);

/* Reports `rig->fault`, and the remedy. Gives false. */
bool rig_map_refuse(const mapped_rig *rig, const char *subject, report *log);

#endif
