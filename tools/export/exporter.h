/* What the steps of one export share. */
#ifndef TOOLS_EXPORT_EXPORTER_H
#define TOOLS_EXPORT_EXPORTER_H

#include "tools/export/export.h"
#include "tools/export/glb.h"
#include "tools/export/space.h"

#include <marrow/skin.h>

typedef struct export_shape {
    mw_shape_info info;
    float rest_weight;
    float full_weight; /* when its morph is at 1 */
} export_shape;

/* A mesh whose node has morph targets. */
typedef struct morphed_mesh {
    uint32_t node;
    uint32_t shape_count;
    uint32_t *shapes; /* one for each target */
} morphed_mesh;

/* Node i is joint i of the asset, and joint i of the one skin. */
typedef struct exporter {
    const mw_asset *asset;
    const mw_asset_info *info;
    const export_options *options;
    arena *memory; /* lasts as long as the export */
    report *log;
    glb_file file;
    export_space space;
    mw_pose *pose;
    mw_error error;          /* of the runtime; a step that sets it gives false */
    uint32_t motion_node;    /* which root motion moves, or MW_NONE */
    uint16_t *palette_nodes; /* for each palette entry */
    uint32_t shape_count;
    export_shape *shapes;
    morphed_mesh *morphed;
    uint32_t morphed_count;
} exporter;

/* The steps, in order. Each has a file of its name. */
bool export_skeleton(exporter *work);
bool export_meshes(exporter *work);
bool export_clips(exporter *work);

/* Sets a float for each shape from the morph weights of `work->pose`. */
static inline bool exporter_weigh_shapes(exporter *work, float *weights) {
    return !work->shape_count ||
           mw_asset_weigh_shapes(work->asset, work->options->lod,
                                 mw_pose_get_morph_weights(work->pose), weights, work->shape_count,
                                 &work->error) == MW_OK;
}

/* A joint of `work->pose`, in glTF's space. */
static inline transform exporter_get_local(const exporter *work, uint32_t joint) {
    mw_transform local = {0};
    mw_pose_get_local(work->pose, joint, &local, NULL);
    return export_space_local(&work->space, &local,
                              mw_asset_get_joint(work->asset, joint)->parent == MW_NONE);
}

/* Room for `count` items of `width` floats. */
static inline mw_stream exporter_stream(arena *memory, size_t count, size_t width) {
    return (mw_stream){.data = arena_allocate(memory, count, width * sizeof(float)),
                       .size_bytes = count * width * sizeof(float)};
}

#endif
