/* Changed bytes seldom leave JSON that parses, or a GLB whose lengths agree. So most mutations
 * change one JSON value or the binary chunk, and put the file together again. */
#include "tools/import/common/source.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define JSON_START 20u /* in a GLB: after the file's header and the chunk's */
#define CHUNK_HEADER_BYTES 8u

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size_bytes, size_t most_bytes);

/* A member of an object, or an item of an array. */
typedef struct slot {
    json_t *parent;
    const char *key;
    size_t index;
    json_t *value;
} slot;

typedef struct lottery {
    unsigned *seed;
    unsigned entries;
    slot winner;
} lottery;

static unsigned random_below(unsigned *seed, size_t end) {
    return (unsigned)rand_r(seed) % (unsigned)end;
}

/* Reservoir sampling over the whole tree. */
static void enter(lottery *draw, slot entry) {
    if (entry.parent && !random_below(draw->seed, ++draw->entries))
        draw->winner = entry;
    const char *key;
    size_t index;
    json_t *child;
    json_object_foreach(entry.value, key, child) {
        enter(draw, (slot){entry.value, key, 0, child});
    }
    json_array_foreach(entry.value, index, child) {
        enter(draw, (slot){entry.value, NULL, index, child});
    }
}

static slot random_slot(json_t *root, unsigned *seed) {
    lottery draw = {.seed = seed};
    enter(&draw, (slot){.value = root});
    return draw.winner;
}

static json_t *random_number(const json_t *old, unsigned *seed) {
    static const double edges[] = {-1,   0.5,  255,   256, 5120,        5121,        5122, 5123,
                                   5125, 5126, 65535, 1e6, 2147483648., 4294967295., 1e300};
    switch (random_below(seed, 3)) {
    case 0:
        return json_real(edges[random_below(seed, COUNT_OF(edges))]);
    case 1:
        return json_real(json_number_value(old) + random_below(seed, 9) - 4);
    default:
        return json_integer(random_below(seed, 16));
    }
}

static void mutate_json(json_t *root, unsigned *seed) {
    slot target = random_slot(root, seed);
    slot other = random_slot(root, seed);
    unsigned choice = random_below(seed, 8);
    if (!target.parent)
        return;
    if (choice == 0 && target.key)
        json_object_del(target.parent, target.key);
    else if (choice == 0)
        json_array_remove(target.parent, target.index);
    else if (choice == 1 && !target.key)
        json_array_append_new(target.parent, json_deep_copy(target.value));
    else if (choice == 1 && other.key)
        json_object_set_new(target.parent, other.key, json_deep_copy(other.value));
    else {
        json_t *value =
            choice == 2 ? json_deep_copy(other.value) : random_number(target.value, seed);
        if (target.key)
            json_object_set_new(target.parent, target.key, value);
        else
            json_array_set_new(target.parent, target.index, value);
    }
}

static void store_length(uint8_t *at, size_t length) {
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(length >> i * 8);
}

/* The JSON lies at [start, end). Gives the file's new size, or 0 if it cannot be done. */
static size_t replace_json(uint8_t *bytes, size_t size_bytes, size_t most_bytes, size_t start,
                           size_t end, unsigned *seed) {
    json_t *root = json_loadb((const char *)bytes + start, end - start, 0, NULL);
    if (!root)
        return 0;
    mutate_json(root, seed);
    size_t length = json_dumpb(root, NULL, 0, JSON_COMPACT);
    size_t total = start + length + size_bytes - end;
    if (total <= most_bytes) {
        memmove(bytes + start + length, bytes + end, size_bytes - end);
        json_dumpb(root, (char *)bytes + start, length, JSON_COMPACT);
    }
    if (total <= most_bytes && start) {
        store_length(bytes + 8, total);
        store_length(bytes + 12, length);
    }
    json_decref(root);
    return total <= most_bytes ? total : 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size_bytes, size_t most_bytes,
                               unsigned seed) {
    bool is_binary = size_bytes > JSON_START && !memcmp(bytes, "glTF", 4);
    size_t start = is_binary ? JSON_START : 0;
    size_t end = is_binary ? start + source_number(bytes + 12, 4) : size_bytes;
    unsigned choice = random_below(&seed, 8);
    if (!choice || end > size_bytes)
        return LLVMFuzzerMutate(bytes, size_bytes, most_bytes);
    size_t data = end + CHUNK_HEADER_BYTES;
    if (choice < 4 && data < size_bytes) {
        /* A short stretch, so that the streams after it stay where their views are. */
        size_t first = data + random_below(&seed, size_bytes - data);
        size_t length = size_bytes - first < 8 ? size_bytes - first : 8;
        LLVMFuzzerMutate(bytes + first, length, length);
        return size_bytes;
    }
    size_t total = replace_json(bytes, size_bytes, most_bytes, start, end, &seed);
    return total ? total : LLVMFuzzerMutate(bytes, size_bytes, most_bytes);
}
