/* A clip's curves: numbers that the artist keyed beside the pose, such as "footPlant", for the
 * engine to act on. Nothing here allocates, locks or keeps state.
 *
 * Each clip has its own list. One that stays at zero is not stored, so a clip that lacks a curve
 * has it at zero. */
#ifndef MARROW_CURVE_H
#define MARROW_CURVE_H

#include <marrow/blend.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NULL if `asset` is NULL or an index is out of range, which is how to count them. The name lasts
 * as long as the asset. */
MW_API const char *mw_clip_get_curve_name(const mw_asset *asset, uint32_t clip, uint32_t curve);

/* The first with exactly that name, or MW_NONE. It searches in a line, so keep the index. */
MW_API uint32_t mw_clip_find_curve(const mw_asset *asset, uint32_t clip, const char *name);

/* The time is clamped to the clip, as in mw_pose_sample. A `curve` of MW_NONE gives 0.
 * On a frame, the value is within 0.01% of the curve's range of the source's. */
MW_API mw_status mw_clip_sample_curve(const mw_asset *asset, uint32_t clip, uint32_t curve,
                                      double time_seconds, float *value, mw_error *error);

/* The curve of that name in a blend, as mw_pose_blend_clips would mix a morph's weight. For an
 * animator, see mw_animator_get_curve. */
MW_API mw_status mw_blend_sample_curve(const mw_asset *asset, const mw_clip_moment *moments,
                                       uint32_t count, const char *name, float *value,
                                       mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
