/* Probes are the few blocks of vertices that stand for the whole skin during a search, since
 * measuring every block after every trial would be slow. Nudging a channel and skinning the
 * probes shows how much that channel matters. */
#ifndef TOOLS_BAKE_CLIPS_PROBES_H
#define TOOLS_BAKE_CLIPS_PROBES_H

#include "tools/bake/clips/channels.h"
#include "tools/bake/error/error_meter.h"

typedef struct probe_set {
    const channel_set *set;
    error_meter *meter;
    const segment_bytes *exact; /* the poses that they are measured in */
    uint32_t count;
    uint32_t *blocks; /* ascending */
    uint32_t frame;
    block_points *still;
} probe_set;

/* Takes the blocks that are marked. */
void probes_choose(probe_set *probes, const bool *is_probe);

void probes_set_frame(probe_set *probes, uint32_t frame);

/* How far each probe moves on that frame, for a unit change in a channel. */
void probes_measure_motion(probe_set *probes, uint32_t index, block_points *moves);

#endif
