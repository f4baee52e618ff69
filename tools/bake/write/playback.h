/* Writes what steers playback: events and blend spaces. */
#ifndef TOOLS_BAKE_WRITE_PLAYBACK_H
#define TOOLS_BAKE_WRITE_PLAYBACK_H

#include "tools/bake/skeleton/rig.h"
#include "tools/bake/write/sections.h"

void write_events(const scene_clip *clip, double clip_seconds, sections *file);

/* The spaces of `source`, which for a library is one of the characters that `skeleton` unites. */
void write_blend_spaces(const scene *source, const rig *skeleton, sections *file);

#endif
