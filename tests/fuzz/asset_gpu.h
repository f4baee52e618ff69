/* Packing for the GPU, on any asset that opens. */
#ifndef TESTS_FUZZ_ASSET_GPU_H
#define TESTS_FUZZ_ASSET_GPU_H

#include <marrow/asset.h>

/* `choices` picks the clip, the LOD and the hidden meshes. */
void play_on_gpu(const mw_asset *asset, uint32_t choices);

#endif
