/* Measures a baked asset against its source: plays every clip through the runtime's public
 * functions, and compares every vertex and socket of LOD 0 and of the artist's LODs. Vertices are
 * matched to the source by position, so nothing that the mesh passes or the compressor worked out
 * is trusted.
 *
 * It shares the importer, the recipe and the scene's evaluator with the baker. So it cannot
 * catch a source that was misread, an option that was misapplied, or a wrong rule of skinning:
 * both sides would be wrong alike. library.h says what more a clip library shares. */
#ifndef TOOLS_VERIFY_VERIFY_H
#define TOOLS_VERIFY_VERIFY_H

#include "tools/base/report.h"
#include "tools/scene/scene.h"

#include <marrow/asset.h>

/* The largest error in one clip, or in the rest pose. */
typedef struct verify_worst {
    double error_meters;
    uint32_t frame;
    uint32_t mesh;   /* MW_NONE if it is at a socket */
    uint32_t vertex; /* or the socket's joint */
    uint32_t lod;    /* of the vertex */
    double seconds;
} verify_worst;

/* Fills `worst[0]` for the rest pose and `worst[1 + i]` for the asset's clip i. Fails if the asset
 * does not have the scene's meshes and clips. */
bool verify_asset(const mw_asset *asset, const scene *source, verify_worst *worst, report *log);

/* The same between frames, against the source's frames joined the short way: at each quarter of
 * every interval of the asset, and just before a held part jumps. `worst` starts as verify_asset
 * left it, and ends as the worst at any time. */
bool verify_between(const mw_asset *asset, const scene *source, verify_worst *worst, report *log);

/* The same against the source's own curves, given a scene from recipe_prepare_between_frames. The
 * rows of clips without curves are left alone. */
bool verify_curves(const mw_asset *asset, const scene *between_frames, verify_worst *worst,
                   report *log);

#endif
