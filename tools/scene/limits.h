/* What a source may hold. Each is far above real use; past one, the import is refused at once. */
#ifndef TOOLS_SCENE_LIMITS_H
#define TOOLS_SCENE_LIMITS_H

#define SCENE_MAX_FILE_BYTES 2000000000u
#define SCENE_MAX_NODES 1000000u
#define SCENE_MAX_DEPTH 2000u          /* nodes from a root to a leaf */
#define SCENE_MAX_POINTS 50000000u     /* in all meshes together */
#define SCENE_MAX_TRIANGLES 50000000u  /* likewise */
#define SCENE_MAX_DELTAS 200000000u    /* of morphs, likewise */
#define SCENE_MAX_CLIP_SECONDS 86400.0 /* a day */
#define SCENE_MAX_FRAMES_PER_SECOND 10000.0
#define SCENE_MAX_FRAMES 1000000u        /* in one clip: nine hours at 30 frames a second */
#define SCENE_MAX_TOTAL_FRAMES 10000000u /* in all the clips of a bake */
#define SCENE_MAX_SAMPLES 100000000u     /* likewise: frames times moving tracks */

#endif
