/* Fuzzes mw_animator_load. An input is loaded as it is, with its checksum made right. It is also a
 * script: a seed for steering an animator, then edits of the bytes that that one saves, so that
 * most of them get past the first checks. */
#include "tests/unit/player/session.h"

#define SCRIPT_BYTES 5u

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_bytes);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_bytes) {
    static rig *walker;
    static session *game;
    if (!walker) {
        walker = session_bake();
        game = session_create(walker, walker->asset);
    }
    if (size_bytes < SCRIPT_BYTES || size_bytes > SESSION_MOST_BYTES)
        return 0;
    uint8_t bytes[SESSION_MOST_BYTES];
    memcpy(bytes, data, size_bytes);
    session_seal(bytes, size_bytes);
    session_try(game, bytes, size_bytes);

    uint64_t seed = 0;
    memcpy(&seed, data + 1, SCRIPT_BYTES - 1);
    mw_animator_init(&game->animator, game->asset, NULL);
    for (int i = 0; i < data[0] % 32; i++) {
        session_steer(game, &seed);
        mw_animator_advance(&game->animator, 0.02, NULL, NULL, NULL, NULL);
    }
    size_t saved_bytes = session_save(game, bytes);
    for (size_t at = SCRIPT_BYTES; at + 3 <= size_bytes; at += 3)
        bytes[(data[at] + 256u * data[at + 1]) % saved_bytes] = data[at + 2];
    session_seal(bytes, saved_bytes);
    if (session_try(game, bytes, saved_bytes) == MW_OK)
        for (int i = 0; i < 12; i++) {
            session_steer(game, &seed);
            session_run(game, 0);
        }
    return 0;
}
