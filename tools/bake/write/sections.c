#include "tools/bake/write/sections.h"

#include "format/filter.h"
#include "format/validate.h"

#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

/* Quick, and it ranks the filters as the slow levels do. */
#define TRIAL_LEVEL 3

sections *sections_create(arena *memory) {
    sections *file = ARENA_NEW(memory, sections, 1);
    file->memory = memory;
    sections_append(file, 0, MWF_INFO, NULL, 1);
    sections_add_string(file, "");
    return file;
}

void *sections_append(sections *file, uint32_t lod, mwf_kind kind, const void *records,
                      size_t count) {
    section_buffer *buffer = &file->at[lod][kind];
    size_t added_bytes = count * mwf_kinds[kind].record_bytes;
    if (!buffer->bytes || buffer->size_bytes + added_bytes > buffer->capacity_bytes) {
        buffer->capacity_bytes = 2 * buffer->size_bytes + added_bytes;
        uint8_t *grown = ARENA_NEW(file->memory, uint8_t, buffer->capacity_bytes);
        buffer->bytes = buffer->bytes ? memcpy(grown, buffer->bytes, buffer->size_bytes) : grown;
    }
    uint8_t *added = buffer->bytes + buffer->size_bytes;
    buffer->size_bytes += added_bytes;
    return records && count ? memcpy(added, records, added_bytes) : added;
}

uint32_t sections_count(const sections *file, uint32_t lod, mwf_kind kind) {
    return (uint32_t)(file->at[lod][kind].size_bytes / mwf_kinds[kind].record_bytes);
}

uint32_t sections_add_string(sections *file, const char *text) {
    uint32_t offset = sections_count(file, 0, MWF_STRINGS);
    sections_append(file, 0, MWF_STRINGS, text, strlen(text) + 1);
    return offset;
}

/* An error means only that the result would not fit in `size_bytes`. */
static size_t compress_bytes(uint8_t *packed, const uint8_t *bytes, size_t size_bytes, int level,
                             const arena *memory) {
    size_t packed_bytes = ZSTD_compress(packed, size_bytes, bytes, size_bytes, level);
    if (ZSTD_getErrorCode(packed_bytes) == ZSTD_error_memory_allocation)
        arena_give_up(memory);
    return packed_bytes;
}

/* Fills in how the section is stored, and returns the stored bytes: its own if zstd cannot help. */
static const uint8_t *compress(const section_buffer *buffer, int level, mwf_section *section,
                               arena *memory) {
    size_t size_bytes = buffer->size_bytes;
    uint8_t *filtered = ARENA_NEW(memory, uint8_t, size_bytes);
    uint8_t *packed = ARENA_NEW(memory, uint8_t, size_bytes);
    mwf_filter best = MWF_FILTER_NONE;
    size_t best_bytes = size_bytes;
    for (mwf_filter filter = MWF_FILTER_NONE; filter < MWF_FILTER_COUNT; filter++) {
        mwf_filter_apply(filter, buffer->bytes, filtered, size_bytes);
        size_t bytes = compress_bytes(packed, filtered, size_bytes, TRIAL_LEVEL, memory);
        if (!ZSTD_isError(bytes) && bytes < best_bytes) {
            best = filter;
            best_bytes = bytes;
        }
    }
    mwf_filter_apply(best, buffer->bytes, filtered, size_bytes);
    size_t bytes = compress_bytes(packed, filtered, size_bytes, level, memory);
    if (ZSTD_isError(bytes))
        return buffer->bytes;
    section->encoding = MWF_ENCODING_ZSTD;
    section->filter = (uint8_t)best;
    section->stored_bytes = bytes;
    return packed;
}

static bool is_optional(mwf_kind kind) {
    if (kind >= MWF_EVENT_DETAILS && kind <= MWF_CONTACTS)
        return true;
    return kind == MWF_RECIPE || kind == MWF_NAMED_CURVES || kind == MWF_CURVE_KEYS ||
           kind == MWF_RETARGETING || kind == MWF_SHADING || kind == MWF_MAP_USES ||
           kind == MWF_SHAPE_TANGENTS || (kind >= MWF_CAPSULES && kind <= MWF_SPRING_CONTACTS) ||
           (kind >= MWF_FINE_COLORS && kind < MWF_FINE_COLORS + MWF_MAX_COLOR_SETS);
}

static baked_file assemble(mwf_section *table, const uint8_t *const *stored, uint32_t count,
                           arena *memory) {
    uint64_t end = sizeof(mwf_header) + count * sizeof *table;
    for (uint32_t i = 0; i < count; i++) {
        bool aligned = table[i].encoding == MWF_ENCODING_PLAIN;
        table[i].offset = aligned ? (end + MWF_ALIGNMENT - 1) / MWF_ALIGNMENT * MWF_ALIGNMENT : end;
        end = table[i].offset + table[i].stored_bytes;
    }
    uint8_t *bytes = ARENA_NEW(memory, uint8_t, (size_t)end + MWF_ALIGNMENT);
    bytes += (0 - (uintptr_t)bytes) % MWF_ALIGNMENT;
    mwf_header *header = (mwf_header *)bytes;
    *header = (mwf_header){.version = MWF_VERSION, .section_count = count, .file_bytes = end};
    memcpy(header->magic, MWF_MAGIC, sizeof header->magic);
    memcpy(header + 1, table, count * sizeof *table);
    for (uint32_t i = 0; i < count; i++)
        memcpy(bytes + table[i].offset, stored[i], (size_t)table[i].stored_bytes);
    header->checksum = mwf_checksum(bytes, (size_t)end);
    return (baked_file){bytes, (size_t)end};
}

/* These go last, so that what opening a file checks lies in few pages. */
static bool is_bulk(mwf_kind kind) {
    return kind == MWF_KEYS || kind == MWF_IMAGES || kind >= MWF_WEIGHTS;
}

typedef struct section_list {
    uint32_t count;
    mwf_section table[MWF_MAX_LODS * MWF_KIND_COUNT];
    const uint8_t *stored[MWF_MAX_LODS * MWF_KIND_COUNT];
} section_list;

static bool list_sections(const sections *file, bool bulk, int zstd_level, section_list *list,
                          report *log) {
    for (uint32_t lod = 0; lod < MWF_MAX_LODS; lod++)
        for (mwf_kind kind = MWF_INFO; kind < MWF_KIND_COUNT; kind++) {
            const section_buffer *buffer = &file->at[lod][kind];
            if (buffer->size_bytes == 0 || is_bulk(kind) != bulk)
                continue;
            if (buffer->size_bytes > UINT32_MAX)
                return report_fail(log, "the %s would pass 4 GiB; split the asset",
                                   mwf_kinds[kind].name);
            mwf_section *section = &list->table[list->count];
            *section = (mwf_section){.lod = (uint8_t)lod,
                                     .flags = is_optional(kind) ? 0 : MWF_SECTION_REQUIRED,
                                     .stored_bytes = buffer->size_bytes,
                                     .size_bytes = buffer->size_bytes};
            memcpy(section->tag, mwf_kinds[kind].tag, sizeof section->tag);
            list->stored[list->count++] =
                zstd_level ? compress(buffer, zstd_level, section, file->memory) : buffer->bytes;
        }
    return true;
}

bool sections_write(const sections *file, int zstd_level, baked_file *result, report *log) {
    section_list list = {0};
    if (!list_sections(file, false, zstd_level, &list, log) ||
        !list_sections(file, true, zstd_level, &list, log))
        return false;
    *result = assemble(list.table, list.stored, list.count, file->memory);
    return true;
}

bool sections_open(const sections *file, mw_asset **asset, report *log) {
    baked_file bytes;
    if (!sections_write(file, 0, &bytes, log))
        return false;
    mw_allocator allocator = arena_allocator(file->memory);
    mw_asset_options options = {.struct_size = sizeof options,
                                .allocator = &allocator,
                                .isa =
                                    mw_isa_is_supported(MW_ISA_SSE2) ? MW_ISA_SSE2 : MW_ISA_SCALAR};
    mw_error error;
    mw_status status = mw_asset_open_memory(bytes.bytes, bytes.size_bytes, &options, asset, &error);
    if (status == MW_ERROR_MEMORY)
        arena_give_up(file->memory);
    if (status != MW_OK)
        return report_fail(log,
                           "the baker made a file that cannot be opened (%s); please report this",
                           error.message);
    return true;
}
