/* What a clip shows between its frames: they are joined the short way, unless a part is held. */
#ifndef TOOLS_SCENE_BETWEEN_H
#define TOOLS_SCENE_BETWEEN_H

#include "tools/scene/scene.h"

/* A baked clip is within this many tolerances of that, at any time. */
#define SCENE_BETWEEN_TOLERANCES 2

typedef struct scene_moment {
    uint32_t frame;
    double share; /* of the way to the next frame; 0 on the last */
} scene_moment;

/* A time within a thousandth of a frame is on that frame. The frames are evenly spaced. */
scene_moment scene_moment_at(const scene_clip *clip, double seconds);

/* A time from `frame` to the next, however near to either. */
scene_moment scene_moment_after(const scene_clip *clip, uint32_t frame, double seconds);

/* Whether any part or morph is held from `frame` until the next. */
bool scene_clip_holds(const scene_clip *clip, uint32_t frame);

/* `holds` has SCENE_HOLD bits. */
transform scene_join(const transform *from, const transform *to, double share, unsigned holds);

transform scene_track_at(const scene_track *track, scene_moment at);
double scene_weight_at(const scene_morph_track *track, scene_moment at);

#endif
