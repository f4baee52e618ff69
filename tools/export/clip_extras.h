/* What a clip has that glTF has no place for goes in its animation's `extras`. */
#ifndef TOOLS_EXPORT_CLIP_EXTRAS_H
#define TOOLS_EXPORT_CLIP_EXTRAS_H

#include "tools/export/exporter.h"

/* Sets the animation's name and extras. */
bool export_describe_clip(exporter *work, uint32_t clip, json_t *animation);

#endif
