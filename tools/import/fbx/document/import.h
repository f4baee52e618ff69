/* What the steps that convert one file share. */
#ifndef TOOLS_IMPORT_FBX_DOCUMENT_IMPORT_H
#define TOOLS_IMPORT_FBX_DOCUMENT_IMPORT_H

#include "tools/import/fbx/document/objects.h"

#include <string.h>

typedef struct fbx_import {
    fbx_file file;
    fbx_objects objects;
    scene *result;
    double ticks_per_second;
    double frames_per_second;
    double meters_per_unit;
    const fbx_object **node_models; /* per node */
    affine *bind_worlds;            /* per node; NULL until a skin needs them */
    const char **losses;            /* of meshes and materials, that have had their warning */
    uint32_t loss_count;
    bool *hides_mesh; /* per node: whether its visibility reaches a mesh */
    unsigned warned;  /* FBX_WARNED_ */
} fbx_import;

/* Kinds of ignored thing that get one warning a file. */
enum {
    FBX_WARNED_VISIBILITY = 1,
    FBX_WARNED_GEOMETRIC = 2,
    FBX_WARNED_LIMITS = 4,
    FBX_WARNED_QUATERNIONS = 8,
    FBX_WARNED_MATERIAL_KEYS = 16
};

/* A smaller change, in a property's own unit, is not worth a warning. */
#define FBX_NOTICEABLE_CHANGE 0.01

static inline bool fbx_is_first_warning(fbx_import *import, unsigned kind) {
    bool is_first = !(import->warned & kind);
    import->warned |= kind;
    return is_first;
}

/* The same for a kind that is told by its text, which must last as long as `import`. */
static inline bool fbx_is_first_loss(fbx_import *import, const char *loss) {
    for (uint32_t i = 0; i < import->loss_count; i++)
        if (!strcmp(import->losses[i], loss))
            return false;
    *ARENA_PUSH(&import->file.memory, import->losses, import->loss_count) = loss;
    return true;
}

static inline bool fbx_holds_mesh(const fbx_object *model) {
    return !strcmp(model->type, "Mesh") || fbx_first_part(model, "Geometry", "Mesh");
}

static inline const char *fbx_keep_text(fbx_import *import, const char *text) {
    return arena_text(&import->result->memory, text, strlen(text));
}

#endif
