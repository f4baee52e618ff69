/* What the viewer is showing: the file, the moment and the camera. It needs no window. */
#ifndef TOOLS_VIEW_PLAYER_H
#define TOOLS_VIEW_PLAYER_H

#include "tools/preview/render.h"
#include "tools/system/system.h"

/* One version of the baked file, copied, so that it outlasts whatever happens to the file. */
typedef struct player_file {
    arena memory;
    mw_asset *asset;
    const material *materials;
    figure body;
    stage place;   /* of the clip */
    uint32_t clip; /* MW_NONE: the rest pose */
} player_file;

typedef enum player_drag {
    PLAYER_NOT_DRAGGING,
    PLAYER_ORBITING,
    PLAYER_PANNING,
    PLAYER_SCRUBBING
} player_drag;

/* Zero it, then set `textures`, whose `baked_path` is the file to play, and `log`. */
typedef struct player {
    texture_search textures;
    report *log;
    player_file file;
    system_status last_tried;
    uint32_t reload_count;
    bool is_outdated; /* the file has changed, but does not open */

    double time_seconds;
    int speed_doublings;
    bool is_paused;

    camera_angle angle;
    double zoom_doublings;
    double pan_x; /* in window heights */
    double pan_y;
    player_drag drag;
    bool shows_skeleton;
    bool marks_back_faces;
    bool hides_help;
} player;

bool player_open(player *state, uint32_t lod, uint32_t clip, uint32_t weighted_joint);
void player_close(player *state);

/* If the file has changed, opens it again, keeping the clip and joint of the same names. If that
 * fails, it warns and keeps the old one. Gives whether it had changed. */
bool player_watch(player *state);

/* NULL in the rest pose. */
const mw_clip_info *player_clip(const player *state);
bool player_is_playing(const player *state);
void player_advance(player *state, double seconds);

bool player_choose_clip(player *state, uint32_t clip);
bool player_choose_lod(player *state, uint32_t lod);

#endif
