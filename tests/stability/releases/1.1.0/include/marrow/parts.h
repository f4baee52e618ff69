/* Armour, hair and weapons that were baked apart, put on one skeleton. */
#ifndef MARROW_PARTS_H
#define MARROW_PARTS_H

#include <marrow/asset.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mw_part {
    const mw_asset *asset;
    /* NULL: it was made on the body's skeleton, and follows the joints of the same names. Otherwise
     * it is held: it hangs whole from the joint of this name, in the body or an earlier part. */
    const char *joint;
    const mw_transform *offset; /* from that joint to a held part's origin; NULL: none */
} mw_part;

/* Makes an outfit: an asset like any other, with the body's meshes, materials and textures and then
 * each part's, in one vertex buffer for each LOD. It has the body's clips and masks, and is posed
 * once. Indices of the body's joints, morphs, meshes, clips and masks stay good; the palette is
 * new.
 *
 * Joints and morphs that the body lacks are added, and stay at rest unless you or a library that is
 * linked afterwards, or their springs, move them. Capsules are joined too. A morph with the name of
 * one of the body's follows it. The outfit has as many LODs as any of them, and one with fewer
 * keeps its last.
 *
 * Meshes are copied and each clip is played through to find its bounds, so attach while loading. It
 * uses the body's allocator. Close `*outfit` first, and keep the body and the parts open until
 * then.
 *
 * MW_ERROR_MISMATCH, naming the part and the joint, for a part of another skeleton, or other units,
 * axes or UV origin. Parts' clips are not played, so also if one with the name of a clip of the
 * body moves what the body lacks. MW_ERROR_LIMIT if the outfit has more than a file could hold. On
 * failure `*outfit` is NULL. */
MW_API mw_status mw_asset_attach(const mw_asset *body, const mw_part *parts, uint32_t part_count,
                                 mw_asset **outfit, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
