#include "tools/cli/common/stored.h"

#include "tools/base/runtime_internals.h"

#include <string.h>

mw_status stored_open(const void *bytes, size_t size_bytes, arena *memory, stored_file *file,
                      mw_error *error) {
    mw_allocator allocator = arena_allocator(memory);
    mw_asset_options options = {.max_memory_bytes = UINT32_MAX};
    mw_file_bytes unpacked;
    file->header = bytes;
    file->table = mwf_section_table(bytes);
    return mw_contents_load((mw_file_bytes){.bytes = bytes, .size_bytes = size_bytes}, &options,
                            &allocator, &file->contents, &unpacked, error);
}

bool stored_load(const char *path, arena *memory, stored_file *file, report *log) {
    mw_allocator allocator = arena_allocator(memory);
    mw_file_bytes read;
    mw_error error;
    return (mw_file_read(path, &allocator, UINT64_MAX, &read, &error) == MW_OK &&
            stored_open(read.bytes, read.size_bytes, memory, file, &error) == MW_OK) ||
           report_fail(log, "%s", error.message);
}

static uint64_t name_bytes(const mwf_span *spans, uint32_t name) {
    return strlen((const char *)spans[MWF_STRINGS].records + name) + 1;
}

/* Gives `bytes` the first time that `*is_counted` is seen. */
static uint64_t count_once(bool *is_counted, uint64_t bytes) {
    bytes = *is_counted ? 0 : bytes;
    *is_counted = true;
    return bytes;
}

uint64_t *stored_clip_bytes(const stored_file *file, arena *memory) {
    const mwf_span *spans = file->contents.spans[0];
    const mwf_segment *segments = spans[MWF_SEGMENTS].records;
    const mwf_event *events = spans[MWF_EVENTS].records;
    uint32_t slot_count = mwf_pose_slots(spans[MWF_JOINTS].count, spans[MWF_MORPHS].count);
    bool *counted_poses = ARENA_NEW(memory, bool, spans[MWF_POSES].count / slot_count);
    bool *counted_segments = ARENA_NEW(memory, bool, spans[MWF_SEGMENTS].count);
    uint64_t *bytes = ARENA_NEW(memory, uint64_t, spans[MWF_CLIPS].count);
    for (uint32_t i = 0; i < spans[MWF_CLIPS].count; i++) {
        const mwf_clip *clip = (const mwf_clip *)spans[MWF_CLIPS].records + i;
        bytes[i] = sizeof *clip + name_bytes(spans, clip->name) +
                   count_once(&counted_poses[clip->base_pose], slot_count * sizeof(float));
        if (clip->reference_pose != MWF_NONE)
            bytes[i] +=
                count_once(&counted_poses[clip->reference_pose], slot_count * sizeof(float));
        if (clip->flags & MWF_CLIP_ROOT_MOTION)
            bytes[i] += clip->frame_count * sizeof(mwf_root_sample);
        for (uint32_t k = clip->first_event; k < clip->first_event + clip->event_count; k++)
            bytes[i] += sizeof *events + name_bytes(spans, events[k].name);
        for (uint32_t k = clip->first_segment; k < clip->first_segment + mwf_segment_count(clip);
             k++) {
            mwf_segment next = {.offset = spans[MWF_TRACKS].count,
                                .key_offset = spans[MWF_KEYS].count};
            if (k + 1 < spans[MWF_SEGMENTS].count)
                next = segments[k + 1];
            bytes[i] +=
                count_once(&counted_segments[k], sizeof next + (next.offset - segments[k].offset) +
                                                     (next.key_offset - segments[k].key_offset));
        }
    }
    return bytes;
}

const mwf_retargeting *stored_retargeting(const mwf_contents *contents, uint32_t clip) {
    mwf_span span = contents->spans[0][MWF_RETARGETING];
    const mwf_retargeting *reports = span.records;
    for (uint32_t i = 0; i < span.count; i++)
        if (reports[i].clip == clip)
            return &reports[i];
    return NULL;
}

json_t *stored_retargeting_json(const mwf_contents *contents, uint32_t clip) {
    const mwf_retargeting *fit = stored_retargeting(contents, clip);
    if (!fit)
        return json_null();
    return json_pack("{so so so}", "foot_slide_mm", cli_json_number(fit->slide_meters * 1000.0),
                     "floor_gap_mm", cli_json_number(fit->gap_meters * 1000.0), "penetration_mm",
                     cli_json_number(fit->penetration_meters * 1000.0));
}
