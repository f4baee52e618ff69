#include "tools/base/json.h"

#include <errno.h>

/* Jansson holds a string three times over: in a buffer that doubles, and then decoded. */
#define TOKEN_BYTES_PER_BYTE 4

static void release_json(void *value) {
    json_decref(value);
}

/* Jansson does not notice when its buffer for a token fails to grow, and may then read past it. A
 * glTF's buffer is one token of any size, so see first that there is room for the largest. */
static void check_room_for_tokens(const arena *memory, size_t length) {
    arena room = arena_beside(memory);
    arena_allocate(&room, length, TOKEN_BYTES_PER_BYTE);
    arena_free(&room);
}

json_t *arena_parse_json(arena *memory, const char *text, size_t length, size_t flags,
                         json_error_t *error) {
    void **held = arena_hold(memory, release_json);
    check_room_for_tokens(memory, length);
    errno = 0;
    *held = json_loadb(text, length, flags, error);
    /* It gives no message, or a false one, for a failed allocation. */
    if (!*held && errno == ENOMEM)
        arena_give_up(memory);
    return *held;
}

json_t *arena_copy_json(arena *memory, const json_t *value) {
    void **held = arena_hold(memory, release_json);
    *held = json_deep_copy(value);
    if (value && !*held)
        arena_give_up(memory);
    return *held;
}

const char *arena_print_json(arena *memory, const json_t *value, size_t flags) {
    if (!value)
        return "";
    size_t length = json_dumpb(value, NULL, 0, flags | JSON_ENCODE_ANY);
    char *text = ARENA_NEW(memory, char, length + 1);
    if (!length || json_dumpb(value, text, length, flags | JSON_ENCODE_ANY) != length)
        arena_give_up(memory);
    return text;
}
