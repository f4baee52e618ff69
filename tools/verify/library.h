/* Gives a clip library something to be measured against.
 *
 * A library marks what it drives, and a character keeps its own value of the rest. Taking those
 * marks on trust would hide a library that had dropped a motion, so they are first checked
 * against the sources, by code that the baker does not use. Two things still come from the baked
 * library: whether a value that no clip changes is the character's or the clips', and the value
 * of a joint or morph in a clip that lacks it. Both depend on every character that the library
 * was baked for. */
#ifndef TOOLS_VERIFY_LIBRARY_H
#define TOOLS_VERIFY_LIBRARY_H

#include "tools/base/report.h"
#include "tools/scene/scene.h"

#include <marrow/asset.h>

/* Fails unless the library drives every translation, scale and morph that the clips of `source`
 * change; with `takes_clip_lengths`, every translation and scale that they have. Then makes those
 * clips what the linked character should play, for verify_asset. */
bool verify_prepare_library(const mw_asset *library, bool takes_clip_lengths, scene *source,
                            report *log);

#endif
