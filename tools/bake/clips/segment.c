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

/* Writes a run of the listed channels, which share a curve. Returns where the next run goes. */
static mwf_run *write_run(const channel_set *set, const coding *const *codings,
                          const uint32_t *members, uint32_t count, mwf_run *run,
                          segment_bytes *segment) {
    curve_choice choice = curve_choices[codings[*members]->curve];
    mwf_run header = {.curve = (uint8_t)choice.curve, .stride = choice.stride};
    header.key_count = (uint16_t)mwf_key_count(choice.curve, choice.stride, set->interval_count);
    header.channel_count = (uint16_t)count;
    uint32_t row_bits = 0;
    for (uint32_t n = 0; n < count; n++)
        row_bits += codings[members[n]]->width;
    header.row_bytes = (uint16_t)((row_bits + 7) / 8);
    uint8_t *rows = memset(segment->bytes + segment->size_bytes, 0, mwf_key_bytes(&header));
    *run = header;
    mwf_channels arrays = mwf_run_channels(run);
    for (uint32_t n = 0, bit = 0; n < count; n++) {
        const coding *chosen = codings[members[n]];
        ((uint16_t *)arrays.slots)[n] = (uint16_t)set->channels[members[n]].slot;
        ((int16_t *)arrays.bases)[n] = chosen->base;
        ((uint8_t *)arrays.widths)[n] = chosen->width;
        ((uint8_t *)arrays.extents)[n] = chosen->extent;
        for (size_t key = 0; key < header.key_count; key++) {
            uint8_t *to = rows + key * header.row_bytes + bit / 8;
            uint32_t word; /* the padding has room for it */
            memcpy(&word, to, sizeof word);
            word |= chosen->keys[key] << bit % 8;
            memcpy(to, &word, sizeof word);
        }
        bit += chosen->width;
    }
    segment->size_bytes += mwf_key_bytes(run);
    segment->record.run_count++;
    return (mwf_run *)mwf_run_next(run);
}

void segment_write(const channel_set *set, const coding *const *codings, segment_bytes *segment) {
    /* Counted two places up, so that sorting leaves each start in its place. */
    uint32_t first[CURVE_COUNT + 2] = {0};
    for (uint32_t i = 0; i < set->count; i++)
        first[codings[i]->curve + 2]++;
    uint32_t run_bytes = 0;
    for (uint32_t curve = 0; curve < CURVE_COUNT; curve++) {
        uint32_t count = first[curve + 2];
        uint32_t run_count = (count + MAX_RUN_CHANNELS - 1) / MAX_RUN_CHANNELS;
        if (curve != CURVE_OMITTED)
            run_bytes += count * MWF_CHANNEL_BYTES + run_count * (uint32_t)sizeof(mwf_run);
        first[curve + 2] += first[curve + 1];
    }
    for (uint32_t i = 0; i < set->count; i++)
        set->order[first[codings[i]->curve + 1]++] = i;
    segment->record = (mwf_segment){.key_offset = run_bytes,
                                    .interval_count = (uint16_t)set->interval_count,
                                    .exponent = set->exponent};
    segment->size_bytes = run_bytes;
    mwf_run *run = (mwf_run *)segment->bytes;
    for (uint32_t curve = CURVE_CONSTANT; curve < CURVE_COUNT; curve++)
        for (uint32_t next = first[curve]; next < first[curve + 1]; next += MAX_RUN_CHANNELS) {
            uint32_t left = first[curve + 1] - next;
            run = write_run(set, codings, set->order + next,
                            left < MAX_RUN_CHANNELS ? left : MAX_RUN_CHANNELS, run, segment);
        }
}
