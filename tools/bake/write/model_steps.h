/* The steps of write_model. */
#ifndef TOOLS_BAKE_WRITE_MODEL_STEPS_H
#define TOOLS_BAKE_WRITE_MODEL_STEPS_H

#include "tools/bake/write/model.h"

typedef struct model_writer {
    const model *baked;
    const lod_chain *lods;
    const palette_order *palette;
    const rig *skeleton;
    sections *file;
    box *boxes; /* per palette entry: around the vertices written so far that it moves */
    uint32_t origin_count;
    point_origin *origins; /* per vertex written so far for LOD 0 */
} model_writer;

/* Writes one LOD's sections, and adds to the boxes and origins. */
bool write_lod(model_writer *whole, uint32_t lod, report *log);

/* Writes the shapes of one mesh, whose `vertices` fill whole blocks from `first_block`. */
void write_shapes(const model_writer *whole, uint32_t mesh_index, const uint32_t *vertices,
                  uint32_t vertex_count, uint32_t first_block, uint32_t lod);

/* Raises each binding's record of how far morphs can move its vertices, to cover a LOD. Both are
 * already in `file`. */
void write_morph_radii(const model *baked, uint32_t lod, sections *file);

/* Writes the materials and textures. The info record is already filled in. */
void write_materials(const scene *source, sections *file);

/* One axis of a vertex: its position on the grid above its normal. */
static inline uint32_t pack_vertex_word(int32_t position_steps, int32_t normal) {
    return (uint32_t)position_steps << MWF_NORMAL_BITS |
           ((uint32_t)normal & ((1u << MWF_NORMAL_BITS) - 1));
}

#endif
