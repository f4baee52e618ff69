/* Makes a copy of a Collada file that means the same, in the plain forms that Assimp reads rightly.
 * Assimp still reads the meshes, skins, materials and nodes, and puts the transforms together. */
#ifndef TOOLS_IMPORT_ASSIMP_COLLADA_MEND_H
#define TOOLS_IMPORT_ASSIMP_COLLADA_MEND_H

#include "tools/import/common/source.h"

/* The copy keys stand-ins for the file's nodes, since Assimp misreads many ways to name a target.
 * They are the children of a node with this name, and each has it too, with its number after it. */
#define COLLADA_STAND_IN "$marrow$"
/* A joint added to each skin. It is the mesh itself, placed by its bind shape matrix. */
#define COLLADA_BIND_SHAPE "$marrow$bind_shape"

typedef struct collada_clip {
    const char *name;
    double start_seconds; /* on the file's timeline; in the copy it starts at 0 */
    double duration_seconds;
    double frames_per_second; /* of the timeline, by the file's own keys and not those added */
    uint32_t animation_count; /* it is this many of the copy's animations, one after another */
} collada_clip;

/* A morph target of one node's mesh. */
typedef struct collada_morph {
    const char *node;
    const char *name;
    const char *base_mesh; /* what Assimp calls the parts of the node that it moves */
    uint32_t stand_in;     /* shows the target, and has the weight for its x */
    double weight;
    bool is_relative; /* the target holds moves, not places */
} collada_morph;

typedef struct collada_copy {
    import_source source;
    uint32_t clip_count;
    collada_clip *clips;
    uint32_t stand_in_count;
    const char **stand_ins; /* what Assimp calls the node that each stands for; NULL for a morph */
    uint32_t morph_count;
    collada_morph *morphs;
} collada_copy;

/* Warns of what neither Assimp nor the copy can keep. */
bool collada_mend(const import_source *source, collada_copy *copy, arena *memory, report *log);

/* A step becomes two keys this far apart, which Assimp's floats can still tell from each other. */
static inline double collada_jump_seconds(double seconds) {
    return fmax(2e-5, 2e-6 * seconds);
}

#endif
