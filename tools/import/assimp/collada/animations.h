/* Writes a clip into the copy, as animations of the stand-ins. */
#ifndef TOOLS_IMPORT_ASSIMP_COLLADA_ANIMATIONS_H
#define TOOLS_IMPORT_ASSIMP_COLLADA_ANIMATIONS_H

#include "tools/import/assimp/collada/channels.h"

/* Start with only `document` set. */
typedef struct animation_writer {
    collada_document *document;
    const char *clock; /* Assimp merges animations that each move one node, so all key this too */
    xml_element *library;
    uint32_t id_count;
} animation_writer;

/* Gives the channel's node a stand-in, unless it has one. Gives the channel's target there, which
 * two channels share only if they drive the same numbers. */
const char *animation_target(collada_document *document, const collada_channel *channel);

/* A channel of a clip. */
typedef struct animation_part {
    const char *target;
    const collada_channel *channel;
} animation_part;

/* Appends the clip to the copy's list too. Reorders `parts`. */
void animation_write_clip(animation_writer *writer, collada_clip clip, animation_part *parts,
                          uint32_t part_count);

/* Whether the two channels have keys over the same time. */
static inline bool animation_overlaps(const collada_channel *a, const collada_channel *b) {
    double starts[2] = {collada_key_seconds(a, 0), collada_key_seconds(b, 0)};
    return starts[0] == starts[1] ||
           fmax(starts[0], starts[1]) < fmin(collada_last_seconds(a), collada_last_seconds(b));
}

#endif
