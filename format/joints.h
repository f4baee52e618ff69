/* How joints are known by name. The runtime and the tools both follow these rules.
 *
 * A joint is matched with one of the same name in another skeleton. Where a name repeats, as
 * "hand" may under "left_arm" and "right_arm", the one that hangs from the same place is meant.
 *
 * A joint whose uneven scale must not reach a child is stored as two: NAME has the translation
 * and rotation, and the next joint, its child NAME$scale, has the scale. */
#ifndef MW_FORMAT_JOINTS_H
#define MW_FORMAT_JOINTS_H

#include "format/format.h"

#include <stdbool.h>

#define MWF_SCALE_SUFFIX "$scale"

/* Whether `name` is that of the joint that holds the scale of the joint named `owner`. */
bool mwf_is_scale_name(const char *name, const char *owner);

/* The joints to choose from: records, `stride_bytes` apart, that each begin with a pointer to their
 * name. One whose name is NULL is passed over. */
typedef struct mwf_candidates {
    const void *records;
    size_t stride_bytes;
    uint32_t count;
    /* Whether a candidate hangs from the same place as the joint that is wanted. */
    bool (*hangs_alike)(const void *context, uint32_t candidate);
    const void *context;
} mwf_candidates;

typedef enum mwf_match_kind {
    MWF_MATCH_NONE,      /* none has the name */
    MWF_MATCH_ELSEWHERE, /* some have the name, but none of them hangs alike */
    MWF_MATCH_ONE,
    MWF_MATCH_SEVERAL /* several have the name and hang alike */
} mwf_match_kind;

typedef struct mwf_match {
    mwf_match_kind kind;
    uint32_t candidate; /* the first of that kind, or MWF_NONE */
} mwf_match;

mwf_match mwf_match_joint(const char *name, const mwf_candidates *candidates);

#endif
