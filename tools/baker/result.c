#include "tools/baker/result.h"

#include "tools/base/runtime_internals.h"

#include <string.h>

typedef struct result_block {
    mw_bake_result result; /* first, so that the caller's pointer is to this */
    mw_allocator allocator;
    size_t size_bytes;
} result_block;

/* The same walk runs twice: without a block to add the sizes up, then with one to fill it. */
typedef struct packer {
    char *block;
    size_t size_bytes;
} packer;

static void *reserve(packer *to, size_t size_bytes) {
    char *place = to->block ? to->block + to->size_bytes : NULL;
    to->size_bytes += mw_align_size(size_bytes);
    return place;
}

static void *pack_bytes(packer *to, const void *bytes, size_t size_bytes) {
    void *place = reserve(to, size_bytes);
    return place && bytes ? memcpy(place, bytes, size_bytes) : NULL;
}

static const char *pack_text(packer *to, const char *text) {
    return pack_bytes(to, text, strlen(text) + 1);
}

static const mw_bake_message *pack_messages(packer *to, const report *log) {
    mw_bake_message *list = reserve(to, log->message_count * sizeof *list);
    for (uint32_t i = 0; i < log->message_count; i++) {
        mw_bake_message message = {log->messages[i].level, pack_text(to, log->messages[i].text)};
        if (list)
            list[i] = message;
    }
    return list;
}

static const mw_bake_input *pack_inputs(packer *to, const inputs *read) {
    mw_bake_input *list = reserve(to, read->count * sizeof *list);
    for (uint32_t i = 0; i < read->count; i++) {
        mw_bake_input input = {.path = pack_text(to, read->files[i].path)};
        input.hash = pack_text(to, read->files[i].hash.digits);
        if (list)
            list[i] = input;
    }
    return list;
}

static const mw_bake_image *pack_images(packer *to, const scene_texture *images, uint32_t count) {
    mw_bake_image *list = reserve(to, count * sizeof *list);
    for (uint32_t i = 0; i < count; i++) {
        mw_bake_image image = {.path = pack_text(to, images[i].path),
                               .size_bytes = images[i].size_bytes};
        image.bytes = pack_bytes(to, images[i].bytes, image.size_bytes);
        if (list)
            list[i] = image;
    }
    return list;
}

static mw_bake_result pack(packer *to, const bake_outcome *outcome) {
    reserve(to, sizeof(result_block));
    mw_bake_result result = {.size_bytes = outcome->file.size_bytes,
                             .message_count = outcome->log.message_count,
                             .input_count = outcome->files.count,
                             .image_count = outcome->image_count,
                             .mesh_count = outcome->mesh_count,
                             .clip_count = outcome->clip_count};
    result.bytes = pack_bytes(to, outcome->file.bytes, outcome->file.size_bytes);
    result.messages = pack_messages(to, &outcome->log);
    result.inputs = pack_inputs(to, &outcome->files);
    result.images = pack_images(to, outcome->images, outcome->image_count);
    return result;
}

mw_bake_result *result_create(const bake_outcome *outcome, const mw_allocator *allocator) {
    packer measured = {0};
    pack(&measured, outcome);
    result_block *block = mw_allocate(allocator, measured.size_bytes, NULL);
    if (!block)
        return NULL;
    packer filled = {.block = (char *)block};
    *block = (result_block){pack(&filled, outcome), *allocator, measured.size_bytes};
    return &block->result;
}

void mw_bake_result_destroy(mw_bake_result *result) {
    if (!result)
        return;
    result_block block = *(result_block *)result;
    mw_release(&block.allocator, result, block.size_bytes);
}
