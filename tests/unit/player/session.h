/* An animator of the walker with all that it may point to, steered at random. The tests of saving
 * and the fuzzer share it. */
#ifndef TESTS_UNIT_PLAYER_SESSION_H
#define TESTS_UNIT_PLAYER_SESSION_H

#include "tests/unit/player/walker.h"

#include <marrow/transition.h>

#define SESSION_MOST_BYTES 4096u

typedef struct session {
    const mw_asset *asset;
    mw_animator animator;
    mw_pose *poses[3];
    mw_mask mask;
    mw_load_options options; /* its mask and its transition */
} session;

/* With a blend space, a mask and a curve. */
rig *session_bake(void);
/* It lives in the rig's arena. `asset` has the walker's skeleton. */
session *session_create(rig *made, const mw_asset *asset);

/* Gives one command. */
void session_steer(session *game, uint64_t *seed);

/* Advances, and gives a hash of every event, motion, curve and joint that comes of it. */
uint64_t session_run(session *game, double seconds);

size_t session_save(const session *game, uint8_t bytes[SESSION_MOST_BYTES]);
mw_status session_load(session *game, const uint8_t *bytes, size_t size_bytes, mw_error *error);

/* Makes the checksum right for bytes that have been changed. */
void session_seal(uint8_t *bytes, size_t size_bytes);

/* Loads any bytes. They must be refused with a cause and no change, or else play and save again. */
mw_status session_try(session *game, const uint8_t *bytes, size_t size_bytes);

#endif
