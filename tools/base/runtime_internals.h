/* All that the tools use of the runtime beyond its public headers. The baker measures clips by
 * playing them through the very code that ships, at steps that the public API does not show. */
#ifndef TOOLS_BASE_RUNTIME_INTERNALS_H
#define TOOLS_BASE_RUNTIME_INTERNALS_H

#include "runtime/asset/asset.h" /* an open file's sections */
#include "runtime/link/link.h"   /* a library's pose slots on a character */
#include "runtime/skin/skin.h"   /* posing a candidate segment, and skinning chosen blocks */

/* Plumbing that is not worth writing twice. */
#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/base/options.h"
#include "runtime/platform/cpu.h"
#include "runtime/platform/file.h"
#include "runtime/platform/thread.h"

#endif
