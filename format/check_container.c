#include "format/check.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool refuse(mwf_fault *fault, mwf_fault_kind kind, const char *format, ...) {
    fault->kind = kind;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
    return false;
}

bool mwf_damaged(mwf_fault *fault, mwf_kind kind, uint32_t record, const char *problem) {
    char place[32] = "";
    if (record != MWF_NONE)
        snprintf(place, sizeof place, ", record %" PRIu32, record);
    return refuse(fault, MWF_FAULT_CORRUPT, "damaged %s section%s: %s; copy or bake it again",
                  mwf_kinds[kind].name, place, problem);
}

bool mwf_too_new(mwf_fault *fault, mwf_kind kind, const char *feature) {
    return refuse(fault, MWF_FAULT_UNSUPPORTED,
                  "the %s section has an unknown %s; use a newer marrow", mwf_kinds[kind].name,
                  feature);
}

/* Under a sanitizer memcmp is a slow call, even for four bytes. */
static uint32_t tag_word(const char *tag) {
    uint32_t word;
    memcpy(&word, tag, sizeof word);
    return word;
}

mwf_kind mwf_section_kind(const mwf_section *section) {
    uint32_t tag = tag_word(section->tag);
    int kind = 0;
    while (kind < MWF_KIND_COUNT && tag != tag_word(mwf_kinds[kind].tag))
        kind++;
    return (mwf_kind)kind;
}

static bool check_header(const uint8_t *bytes, size_t size_bytes, mwf_fault *fault) {
    const mwf_header *header = (const mwf_header *)bytes;
    if (size_bytes == 0)
        return refuse(fault, MWF_FAULT_TRUNCATED, "the file is empty; copy or bake it again");
    size_t magic_bytes = size_bytes < sizeof header->magic ? size_bytes : sizeof header->magic;
    if (memcmp(bytes, MWF_MAGIC, magic_bytes) != 0) {
        if (magic_bytes > 4 && memcmp(bytes, MWF_MAGIC, 4) == 0)
            return refuse(fault, MWF_FAULT_CORRUPT,
                          "its line ends were converted; transfer and store it as a binary file");
        return refuse(fault, MWF_FAULT_NOT_MARROW,
                      "not a baked marrow file; make one with `marrow bake`");
    }
    if (size_bytes < sizeof *header)
        return refuse(fault, MWF_FAULT_TRUNCATED,
                      "only %zu bytes, less than a header; copy or bake it again", size_bytes);
    if (header->version != MWF_VERSION)
        return refuse(fault, MWF_FAULT_UNSUPPORTED,
                      "format version %" PRIu32 ", but this release reads %u; use a newer marrow",
                      header->version, MWF_VERSION);
    if (header->file_bytes > size_bytes)
        return refuse(fault, MWF_FAULT_TRUNCATED,
                      "asset has %zu of its %" PRIu64 " bytes; copy or bake it again", size_bytes,
                      header->file_bytes);
    if (header->section_count > MWF_MAX_SECTIONS ||
        !mwf_range_fits(sizeof *header, header->section_count * sizeof(mwf_section),
                        header->file_bytes))
        return refuse(fault, MWF_FAULT_CORRUPT,
                      "its section table does not fit in it; copy or bake it again");
    return true;
}

static bool check_section(const mwf_section *section, uint64_t first_free, uint64_t file_bytes,
                          mwf_fault *fault) {
    char tag[5] = "";
    for (int i = 0; i < 4; i++)
        tag[i] = (char)(section->tag[i] >= ' ' && section->tag[i] <= '~' ? section->tag[i] : '?');
    bool plain = section->encoding == MWF_ENCODING_PLAIN;
    if (section->offset < first_free ||
        !mwf_range_fits(section->offset, section->stored_bytes, file_bytes))
        return refuse(fault, MWF_FAULT_CORRUPT,
                      "section %s overlaps another or leaves the file; copy or bake it again", tag);
    if (plain && (section->offset % MWF_ALIGNMENT || section->filter ||
                  section->stored_bytes != section->size_bytes))
        return refuse(fault, MWF_FAULT_CORRUPT,
                      "section %s is misaligned or has two sizes; copy or bake it again", tag);
    bool known = mwf_section_kind(section) != MWF_KIND_COUNT;
    if (!known && section->flags & MWF_SECTION_REQUIRED)
        return refuse(fault, MWF_FAULT_UNSUPPORTED,
                      "needs section %s, which this release does not know; use a newer marrow",
                      tag);
    if (known && !plain && section->encoding != MWF_ENCODING_ZSTD)
        return refuse(fault, MWF_FAULT_UNSUPPORTED,
                      "section %s has unknown encoding %u; use a newer marrow", tag,
                      section->encoding);
    if (known && section->size_bytes > UINT32_MAX)
        return refuse(fault, MWF_FAULT_CORRUPT,
                      "section %s claims 4 GiB or more; copy or bake it again", tag);
    return true;
}

bool mwf_check_container(const uint8_t *bytes, size_t size_bytes, mwf_fault *fault) {
    if (!check_header(bytes, size_bytes, fault))
        return false;
    const mwf_header *header = (const mwf_header *)bytes;
    const mwf_section *table = mwf_section_table(bytes);
    uint64_t first_free = sizeof *header + header->section_count * sizeof *table;
    for (uint32_t i = 0; i < header->section_count; i++) {
        if (!check_section(&table[i], first_free, header->file_bytes, fault))
            return false;
        first_free = table[i].offset + table[i].stored_bytes;
    }
    return true;
}

bool mwf_add_section(mwf_contents *contents, const mwf_section *section, const void *unpacked,
                     mwf_fault *fault) {
    mwf_kind kind = mwf_section_kind(section);
    if (section->lod >= (kind >= MWF_FIRST_LOD_KIND ? MWF_MAX_LODS : 1))
        return mwf_damaged(fault, kind, MWF_NONE, "its LOD is out of range");
    mwf_span *span = &contents->spans[section->lod][kind];
    if (span->records)
        return mwf_damaged(fault, kind, MWF_NONE, "it appears twice");
    if (section->size_bytes % mwf_kinds[kind].record_bytes)
        return mwf_damaged(fault, kind, MWF_NONE, "it ends inside a record");
    *span = (mwf_span){unpacked, (uint32_t)(section->size_bytes / mwf_kinds[kind].record_bytes)};
    return true;
}
