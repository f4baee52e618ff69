/* A rig's clips as a clip library. It links to any rig with the same seed. */
#ifndef TESTS_SUPPORT_LIBRARY_RIG_H
#define TESTS_SUPPORT_LIBRARY_RIG_H

#include "tests/support/rig.h"
#include "tests/support/test.h"
#include "tools/bake/library/library.h"
#include "tools/scene/tidy/tidy.h"

/* Like rig_bake. */
static inline void rig_bake_library(rig *made) {
    static const char *const names[] = {"rig"};
    scene_tidy(&made->source, &made->log);
    library_characters characters = {.count = 1, .scenes = &made->source, .names = names};
    require(library_bake(&characters, &made->bake, &made->source.memory, &made->file, &made->log),
            "cannot bake the library: %s", report_find(&made->log, REPORT_ERROR, ""));
    made->asset = rig_open(made, MW_ISA_AUTO);
}

static inline rig *rig_create_library(const rig_options *options) {
    rig *made = rig_draft(options);
    rig_bake_library(made);
    return made;
}

#endif
