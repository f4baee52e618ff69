/* From a file's bytes to its checked sections. */
#include "runtime/asset/asset.h"
#include "runtime/asset/unzstd.h"
#include "runtime/base/error.h"
#include "runtime/base/memory.h"

#include <inttypes.h>
#include <string.h>

static mw_status refuse(const mwf_fault *fault, mw_error *error) {
    static const mw_status statuses[] = {[MWF_FAULT_NOT_MARROW] = MW_ERROR_NOT_MARROW,
                                         [MWF_FAULT_TRUNCATED] = MW_ERROR_TRUNCATED,
                                         [MWF_FAULT_CORRUPT] = MW_ERROR_CORRUPT,
                                         [MWF_FAULT_UNSUPPORTED] = MW_ERROR_UNSUPPORTED};
    return mw_fail(error, statuses[fault->kind], "%s", fault->message);
}

static bool needs_unpacking(const mwf_section *section) {
    return section->encoding != MWF_ENCODING_PLAIN && mwf_section_kind(section) != MWF_KIND_COUNT;
}

/* At least one byte more than it needs, so that an empty section has a place too. */
static uint64_t unpacked_room(const mwf_section *section) {
    return (section->size_bytes / MW_ALIGNMENT + 1) * MW_ALIGNMENT;
}

static mw_status unpack_sections(mw_file_bytes whole, const mw_asset_options *options,
                                 const mw_allocator *allocator, mw_file_bytes *unpacked,
                                 mw_error *error) {
    const uint8_t *file = whole.bytes;
    const mwf_section *table = mwf_section_table(file);
    uint32_t section_count = ((const mwf_header *)file)->section_count;
    uint64_t total_bytes = 0;
    uint64_t scratch_bytes = 1; /* an allocator need not give an empty block */
    for (uint32_t i = 0; i < section_count; i++) {
        if (!needs_unpacking(&table[i]))
            continue;
        total_bytes += unpacked_room(&table[i]);
        if (table[i].filter && table[i].size_bytes > scratch_bytes)
            scratch_bytes = table[i].size_bytes;
    }
    if (total_bytes == 0)
        return MW_OK;
    uint64_t peak_bytes = total_bytes + scratch_bytes;
    if (options->flags & MW_OPEN_COPY)
        peak_bytes += whole.size_bytes;
    if (peak_bytes > options->max_memory_bytes || peak_bytes > SIZE_MAX / 2)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "unpacking it would take %" PRIu64
                       " bytes; raise max_memory_bytes from %" PRIu64 " if that is expected",
                       peak_bytes, options->max_memory_bytes);
    uint8_t *to = mw_allocate(allocator, (size_t)total_bytes, error);
    *unpacked = (mw_file_bytes){to, (size_t)total_bytes};
    uint8_t *scratch = to ? mw_allocate(allocator, (size_t)scratch_bytes, error) : NULL;
    mw_status status = scratch ? MW_OK : MW_ERROR_MEMORY;
    for (uint32_t i = 0; i < section_count && status == MW_OK; i++) {
        if (!needs_unpacking(&table[i]))
            continue;
        status = mw_unzstd_section(&table[i], file + table[i].offset, to, scratch, error);
        to += unpacked_room(&table[i]);
    }
    mw_release(allocator, scratch, (size_t)scratch_bytes);
    return status;
}

mw_status mw_contents_load(mw_file_bytes file, const mw_asset_options *options,
                           const mw_allocator *allocator, mwf_contents *contents,
                           mw_file_bytes *unpacked, mw_error *error) {
    mwf_fault fault;
    *unpacked = (mw_file_bytes){0};
    if (!mwf_check_container(file.bytes, file.size_bytes, &fault))
        return refuse(&fault, error);
    const mwf_header *header = (const mwf_header *)file.bytes;
    if (options->flags & MW_OPEN_VERIFY_CHECKSUM &&
        mwf_checksum(file.bytes, (size_t)header->file_bytes) != header->checksum)
        return mw_fail(error, MW_ERROR_CORRUPT,
                       "its checksum does not match its bytes; copy or bake it again");
    mw_status status = unpack_sections(file, options, allocator, unpacked, error);
    if (status != MW_OK)
        return status;

    memset(contents, 0, sizeof *contents);
    contents->file_bytes = header->file_bytes;
    size_t unpacked_offset = 0;
    for (uint32_t i = 0; i < header->section_count; i++) {
        const mwf_section *section = &mwf_section_table(file.bytes)[i];
        const uint8_t *bytes = file.bytes + section->offset;
        if (mwf_section_kind(section) == MWF_KIND_COUNT)
            continue;
        if (section->encoding != MWF_ENCODING_PLAIN) {
            bytes = unpacked->bytes + unpacked_offset;
            unpacked_offset += (size_t)unpacked_room(section);
        }
        if (!mwf_add_section(contents, section, bytes, &fault))
            return refuse(&fault, error);
    }
    return mwf_check_contents(contents, &fault) ? MW_OK : refuse(&fault, error);
}
