#include "format/joints.h"

#include <string.h>

bool mwf_is_scale_name(const char *name, const char *owner) {
    size_t length = strlen(owner);
    return strncmp(name, owner, length) == 0 && strcmp(name + length, MWF_SCALE_SUFFIX) == 0;
}

mwf_match mwf_match_joint(const char *name, const mwf_candidates *candidates) {
    mwf_match match = {MWF_MATCH_NONE, MWF_NONE};
    for (uint32_t i = 0; i < candidates->count && match.kind != MWF_MATCH_SEVERAL; i++) {
        const char *other;
        memcpy(&other, (const char *)candidates->records + i * candidates->stride_bytes,
               sizeof other);
        if (!other || strcmp(other, name) != 0)
            continue;
        bool is_alike = candidates->hangs_alike(candidates->context, i);
        if (is_alike && match.kind == MWF_MATCH_ONE)
            match.kind = MWF_MATCH_SEVERAL;
        else if (is_alike)
            match = (mwf_match){MWF_MATCH_ONE, i};
        else if (match.kind == MWF_MATCH_NONE)
            match = (mwf_match){MWF_MATCH_ELSEWHERE, i};
    }
    return match;
}
