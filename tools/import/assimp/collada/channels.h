/* The keys of a Collada <channel>. */
#ifndef TOOLS_IMPORT_ASSIMP_COLLADA_CHANNELS_H
#define TOOLS_IMPORT_ASSIMP_COLLADA_CHANNELS_H

#include "tools/import/assimp/collada/document.h"

#define COLLADA_MAX_WIDTH 16

typedef struct collada_channel {
    xml_element *element;
    xml_element *sampler;
    xml_element *transform; /* of a node; the channel sets `width` of its numbers, from `first` */
    uint32_t first;
    uint32_t width;
    collada_array times; /* at least one, in order */
    collada_array values;
    collada_array kinds; /* these three have a count of 0 where the file has none */
    collada_array in_tangents;
    collada_array out_tangents;
} collada_channel;

/* Leaves `transform` NULL if the channel is empty or drives something else. That gets a warning if
 * it would show. */
bool collada_read_channel(collada_document *document, xml_element *element,
                          collada_channel *channel);

/* Whether its keys differ. */
bool collada_channel_moves(const collada_channel *channel);

/* Warns once of a kind of loss, with this channel as its example. */
void collada_warn_of_channel(collada_document *document, const collada_channel *channel,
                             const char *loss);

static inline double collada_key_seconds(const collada_channel *channel, uint32_t key) {
    return channel->times.numbers[(size_t)key * channel->times.stride];
}

static inline double collada_last_seconds(const collada_channel *channel) {
    return collada_key_seconds(channel, channel->times.count - 1);
}

static inline const double *collada_key_value(const collada_channel *channel, uint32_t key) {
    return channel->values.numbers + (size_t)key * channel->values.stride;
}

static inline affine collada_matrix(const double m[16]) {
    return (affine){
        {{m[0], m[1], m[2], m[3]}, {m[4], m[5], m[6], m[7]}, {m[8], m[9], m[10], m[11]}}};
}

#endif
