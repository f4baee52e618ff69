/* A few points on each node that stand for the skin, so that a miss in a track can be measured as a
 * length. They are the outermost vertices that the node carries. A clip file has no mesh, so there
 * they lie on a shell around each joint. Lengths are in the file's own unit. */
#ifndef TOOLS_IMPORT_SAMPLING_MARKERS_H
#define TOOLS_IMPORT_SAMPLING_MARKERS_H

#include "tools/import/sampling/source_clip.h"

#define MARKER_COUNT 8

/* In a node's own space: the furthest point towards each corner of a cube. */
typedef struct markers {
    bool is_marked;
    vec3d points[MARKER_COUNT];
} markers;

/* What all the clips of a file share. */
typedef struct skin_markers {
    markers *of_nodes;
    double *longest_deltas; /* per morph, in model space; 0 without a shape */
    double diagonal;        /* of the meshes at rest; 0 without any */
} skin_markers;

/* The scene has passed scene_check. */
skin_markers markers_find_on_skin(const scene *source, arena *memory);

/* The part of a scene that one clip moves. */
typedef struct marked_rig {
    scene skeleton;    /* the nodes that move and those above them, as at the clip's start */
    markers *of_nodes; /* per node of that, with those of the still nodes below it */
    uint32_t *places;  /* per track: its node in `skeleton` */
    double *lengths;   /* per track of a morph or curve: what a miss of 1 counts as */
    double diagonal;
} marked_rig;

/* `usual_diagonal` serves where there is nothing to measure, as with a lone node. */
marked_rig markers_mark_clip(const scene *source, const skin_markers *skin, const source_clip *clip,
                             double usual_diagonal, arena *memory);

#endif
