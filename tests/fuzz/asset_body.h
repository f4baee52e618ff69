/* Foot planting, springs and hit tests, on any asset that opens. */
#ifndef TESTS_FUZZ_ASSET_BODY_H
#define TESTS_FUZZ_ASSET_BODY_H

#include <marrow/pose.h>

/* `choices` picks the joints, the step, the LOD and the ray. */
void play_body(const mw_asset *asset, mw_pose *pose, const mw_matrix *root, uint32_t choices);

#endif
