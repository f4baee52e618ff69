/* Probes are the few blocks of vertices that stand for the whole skin during a search, since
 * measuring every block after every trial would be slow. How far a nudge to a channel moves the
 * probes shows how much that channel matters. */
#ifndef TOOLS_BAKE_CLIPS_PROBES_H
#define TOOLS_BAKE_CLIPS_PROBES_H

#include "tools/bake/clips/channels.h"
#include "tools/bake/error/error_meter.h"

typedef struct sensitivity {
    uint32_t channel;
    float squared; /* movement for a unit change, on the frame where it is most */
} sensitivity;

/* Only the channels that can move a probe: those of its morphs, its joints and their ancestors. */
typedef struct probe_channels {
    uint32_t count;
    sensitivity *sensitivities;
} probe_channels;

typedef struct probe_set {
    arena memory; /* the caller frees it */
    const channel_set *set;
    error_meter *meter;
    uint32_t count;
    uint32_t *blocks; /* ascending */
    probe_channels *channels;
} probe_set;

/* Takes the blocks that are marked, in place of any before. */
void probes_choose(probe_set *probes, const bool *is_probe);

/* Raises the sensitivities to what they are in one frame of `exact`. */
void probes_measure_frame(probe_set *probes, const segment_bytes *exact, uint32_t frame);

/* Lists the blocks of the probes that a channel can move, and gives their number. */
uint32_t probes_moved_by(const probe_set *probes, uint32_t channel_index, uint32_t *blocks);

#endif
