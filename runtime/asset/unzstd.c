/* Only zstd's stable API is used: the rest may change in any release of a shared libzstd. That API
 * has no way to supply memory, so the context comes from zstd's own malloc. */
#include "runtime/asset/unzstd.h"

#include "format/filter.h"
#include "format/validate.h"
#include "runtime/base/error.h"

#include <string.h>
#include <zstd.h>

/* libzstd may also hold decoders for its formats from before 1.0. No baked file has those, and they
 * allocate on their own, so keep a damaged file away from them. */
static bool has_only_standard_frames(const uint8_t *bytes, size_t size_bytes) {
    uint32_t magic;
    while (size_bytes >= sizeof magic) {
        memcpy(&magic, bytes, sizeof magic);
        if (magic != ZSTD_MAGICNUMBER &&
            (magic & ZSTD_MAGIC_SKIPPABLE_MASK) != ZSTD_MAGIC_SKIPPABLE_START)
            return false;
        size_t frame_bytes = ZSTD_findFrameCompressedSize(bytes, size_bytes);
        if (ZSTD_isError(frame_bytes) || frame_bytes > size_bytes)
            return false;
        bytes += frame_bytes;
        size_bytes -= frame_bytes;
    }
    return size_bytes == 0;
}

static mw_status refuse(const char *name, const char *cause, mw_error *error) {
    return mw_fail(error, MW_ERROR_CORRUPT, "damaged %s section: %s; copy or bake it again", name,
                   cause);
}

mw_status mw_unzstd_section(const mwf_section *section, const uint8_t *from, uint8_t *to,
                            uint8_t *scratch, mw_error *error) {
    const char *name = mwf_kinds[mwf_section_kind(section)].name;
    if (section->filter >= MWF_FILTER_COUNT)
        return mw_fail(error, MW_ERROR_UNSUPPORTED,
                       "the %s section has unknown filter %u; use a newer marrow", name,
                       section->filter);
    size_t size_bytes = (size_t)section->size_bytes;
    size_t stored_bytes = (size_t)section->stored_bytes;
    if (!has_only_standard_frames(from, stored_bytes))
        return refuse(name, "it is not made of whole zstd frames", error);
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (!context)
        return mw_fail(error, MW_ERROR_MEMORY, "malloc refused the memory for zstd's context");
    size_t result = ZSTD_decompressDCtx(context, section->filter ? scratch : to, size_bytes, from,
                                        stored_bytes);
    ZSTD_freeDCtx(context);
    if (ZSTD_isError(result))
        return refuse(name, ZSTD_getErrorName(result), error);
    if (result != size_bytes)
        return refuse(name, "it unpacks short", error);
    if (section->filter)
        mwf_filter_undo(section->filter, scratch, to, size_bytes);
    return MW_OK;
}
