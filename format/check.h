/* Shared by the validator's files. */
#ifndef MW_FORMAT_CHECK_H
#define MW_FORMAT_CHECK_H

#include "format/validate.h"

/* Records that section `kind` is damaged, at `record` unless that is MWF_NONE. Returns false. */
bool mwf_damaged(mwf_fault *fault, mwf_kind kind, uint32_t record, const char *problem);

/* Records that section `kind` uses a `feature` that only a later release knows. Returns false. */
bool mwf_too_new(mwf_fault *fault, mwf_kind kind, const char *feature);

static inline bool mwf_range_fits(uint64_t first, uint64_t count, uint64_t limit) {
    return first <= limit && count <= limit - first;
}

bool mwf_check_materials(const mwf_span *asset, mwf_fault *fault);
bool mwf_check_springs(const mwf_span *asset, mwf_fault *fault);
bool mwf_check_lod(const mwf_contents *contents, uint32_t lod, mwf_fault *fault);
bool mwf_check_clips(const mwf_span *asset, mwf_fault *fault);
bool mwf_check_playback(const mwf_span *asset, mwf_fault *fault);

/* The largest of many values, in a form that compilers vectorise. */
uint32_t mwf_max_u16(const uint16_t *values, size_t count);

#endif
