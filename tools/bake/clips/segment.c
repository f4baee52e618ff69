/* Packs the chosen codings into the bytes of a segment: a run for each kind of curve, then its
 * keys. */
#include "tools/bake/clips/channels.h"

#include <string.h>

/* So that a row of the widest keys still fits its 16-bit size. */
#define MAX_RUN_CHANNELS 16384u

segment_bytes segment_create(const channel_set *set, arena *memory) {
    size_t key_count = set->interval_count + 3;
    size_t run_count = CURVE_COUNT + set->count / MAX_RUN_CHANNELS;
    size_t most_bytes = set->count * (MWF_CHANNEL_BYTES + key_count * MWF_MAX_WIDTH / 8) +
                        run_count * (sizeof(mwf_run) + key_count) + MWF_TRACK_PADDING;
    return (segment_bytes){.bytes = ARENA_NEW(memory, uint8_t, most_bytes)};
}

static uint32_t count_run_bytes(const channel_set *set, const coding *const *codings) {
    uint32_t counts[CURVE_COUNT] = {0};
    uint32_t bytes = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        if (codings[i]->curve == CURVE_OMITTED)
            continue;
        bool starts_run = counts[codings[i]->curve]++ % MAX_RUN_CHANNELS == 0;
        bytes += MWF_CHANNEL_BYTES + (starts_run ? (uint32_t)sizeof(mwf_run) : 0);
    }
    return bytes;
}

/* Writes the channels from `*next` on that use `curve`, as many as one run holds. Returns where the
 * next run goes. */
static mwf_run *write_run(const channel_set *set, const coding *const *codings, uint32_t curve,
                          uint32_t *next, mwf_run *run, segment_bytes *segment) {
    curve_choice choice = curve_choices[curve];
    mwf_run header = {.curve = (uint8_t)choice.curve, .stride = choice.stride};
    header.key_count = (uint16_t)mwf_key_count(choice.curve, choice.stride, set->interval_count);
    uint32_t first = *next;
    uint32_t row_bits = 0;
    for (; *next < set->count && header.channel_count < MAX_RUN_CHANNELS; ++*next)
        if (codings[*next]->curve == curve) {
            header.channel_count++;
            row_bits += codings[*next]->width;
        }
    if (header.channel_count == 0)
        return run;
    header.row_bytes = (uint16_t)((row_bits + 7) / 8);
    uint8_t *rows = memset(segment->bytes + segment->size_bytes, 0, mwf_key_bytes(&header));
    *run = header;
    mwf_channels arrays = mwf_run_channels(run);
    for (uint32_t i = first, n = 0, bit = 0; i < *next; i++) {
        const coding *chosen = codings[i];
        if (chosen->curve != curve)
            continue;
        ((uint16_t *)arrays.slots)[n] = (uint16_t)set->channels[i].slot;
        ((int16_t *)arrays.bases)[n] = chosen->base;
        ((uint8_t *)arrays.widths)[n] = chosen->width;
        ((uint8_t *)arrays.extents)[n++] = chosen->extent;
        for (size_t key = 0; key < header.key_count; key++) {
            uint8_t *to = rows + key * header.row_bytes + bit / 8;
            for (uint32_t bits = chosen->keys[key] << bit % 8; bits; bits >>= 8)
                *to++ |= (uint8_t)bits;
        }
        bit += chosen->width;
    }
    segment->size_bytes += mwf_key_bytes(run);
    segment->record.run_count++;
    return (mwf_run *)mwf_run_next(run);
}

void segment_write(const channel_set *set, const coding *const *codings, segment_bytes *segment) {
    segment->record = (mwf_segment){.key_offset = count_run_bytes(set, codings),
                                    .interval_count = (uint16_t)set->interval_count,
                                    .exponent = set->exponent};
    segment->size_bytes = segment->record.key_offset;
    mwf_run *run = (mwf_run *)segment->bytes;
    for (uint32_t curve = CURVE_CONSTANT; curve < CURVE_COUNT; curve++)
        for (uint32_t next = 0; next < set->count;)
            run = write_run(set, codings, curve, &next, run, segment);
}
