/* Measures a baked asset against its source, through the public runtime alone. It shares nothing
 * with the baker but the scene's evaluator: vertices are matched to the source by position. */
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
    uint32_t vertex; /* in LOD 0, or the socket's joint */
} verify_worst;

/* Fills `worst[0]` for the rest pose and `worst[1 + i]` for the asset's clip i. Fails if the asset
 * does not have the scene's meshes and clips. */
bool verify_asset(const mw_asset *asset, const scene *source, verify_worst *worst, report *log);

#endif
