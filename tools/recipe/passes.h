/* The passes of recipe_apply, in its order. Each changes a tidy scene in place and leaves it tidy.
 */
#ifndef TOOLS_RECIPE_PASSES_H
#define TOOLS_RECIPE_PASSES_H

#include "tools/base/suggest.h"
#include "tools/recipe/recipe.h"
#include "tools/retarget/body/rig_map.h"
#include "tools/scene/lod/groups.h"

/* Where the scene's clips came from, once they have been cut. */
typedef struct clip_origins {
    uint32_t take_count;
    const scene_clip *takes;
    const recipe_clip **entries; /* per clip; a take that is kept as it is has an empty one */
    /* Reference poses from takes that are not kept. From pass_reference_takes to pass_additive they
     * follow the scene's clips, so that the passes between convert them too. */
    uint32_t pose_count;
} clip_origins;

bool pass_meshes(const recipe *plan, scene *source, report *log);
/* Part of pass_meshes. Drops the levels that no LOD draws, from `levels` too. */
void pass_lods(const recipe *plan, mesh_level *levels, scene *source, report *log);
bool pass_sockets(const recipe *plan, scene *source, report *log);
bool pass_masks(const recipe *plan, scene *source, report *log);
void pass_deformers(const recipe *plan, scene *source);
bool pass_clips(const recipe *plan, scene *source, clip_origins *origins, report *log);
bool pass_events(const clip_origins *origins, scene *source, report *log);
bool pass_reference_takes(clip_origins *origins, scene *source, report *log);
/* `rig` is the scene's, and has a body if any clip is an outline. */
void pass_retarget(const mapped_rig *rig, scene *source, report *log);
/* In its place for a library's later characters, which play what was fitted to the first. */
bool pass_share_retargeted(const mapped_rig *first, const mapped_rig *rig, scene *source,
                           report *log);
void pass_space(const recipe *plan, scene *source);
/* Takes the motion from the clips of `on_frames`, unless that is NULL. */
bool pass_root_motion(const recipe *plan, const clip_origins *origins, const scene *on_frames,
                      scene *source, report *log);
bool pass_additive(const clip_origins *origins, scene *source, report *log);
bool pass_mirror(const clip_origins *origins, const mapped_rig *rig, scene *source, report *log);

/* The time in the clip of a frame of its timeline. One outside it is an error of clip `user`. */
bool timeline_seconds(const scene_clip *clip, double frame, const char *user, double *seconds,
                      report *log);

/* A copy of part of a clip, with no array in common with it. */
scene_clip timeline_cut(const scene_clip *clip, double first_seconds, double duration_seconds,
                        arena *memory);

#endif
