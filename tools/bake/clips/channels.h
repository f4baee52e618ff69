/* The compressor's view of a clip. A segment is a stretch of frames that decodes on its own. A
 * channel is one number of the pose over a segment, such as the x of the hip's translation. A
 * coding is one way to store a channel: a curve, a range, and keys of some width in bits. The
 * channels that share a kind of curve are stored together, as a run. */
#ifndef TOOLS_BAKE_CLIPS_CHANNELS_H
#define TOOLS_BAKE_CLIPS_CHANNELS_H

#include "tools/bake/skeleton/rig.h"
#include "tools/bake/write/segment_bytes.h"

/* A shorter segment has tighter ranges, so narrower keys, but stores its channels' headers more
 * often. At 32, the clips of KayKit's Mage are 0.4% smaller and those of Arnaud's locomotions 8%
 * larger; at 16, they are 9% and 26% larger. */
#define SEGMENT_MAX_INTERVALS 64u

/* The curves that the baker tries. Channels on one curve make a run. */
typedef struct curve_choice {
    mwf_curve curve;
    uint8_t stride;
} curve_choice;

enum {
    CURVE_OMITTED,
    CURVE_CONSTANT,
    CURVE_STEPPED,
    CURVE_EVERY_FRAME,
    CURVE_COUNT = 14
};
extern const curve_choice curve_choices[CURVE_COUNT];

/* One way to store a channel. */
typedef struct coding {
    uint8_t curve; /* in curve_choices */
    uint8_t width;
    uint8_t extent;
    int16_t base;
    uint32_t *keys;
    double bits;
    double distortion; /* a squared error that leans towards the worst frames; may be infinite */
} coding;

typedef struct channel_fit {
    double *projection; /* the least-squares problem, halfway solved */
    double low;         /* of the unrounded keys */
    double high;
    double distortion; /* before rounding */
    coding *codings[MWF_MAX_WIDTH + 1];
} channel_fit;

typedef struct channel {
    uint32_t slot;
    bool is_rotation;
    double largest_scale; /* on any frame; 0 unless it is an axis of a scale */
    double fallback;      /* the value if it is omitted */
    const double *values; /* per frame */
    const bool *holds;    /* per frame; NULL unless it ever steps */
    channel_fit fits[CURVE_COUNT];
} channel;

typedef struct channel_set {
    arena *memory;
    uint32_t interval_count;
    uint8_t exponent;
    double *values; /* interval_count + 1 for each slot of the pose */
    uint32_t count;
    channel *channels; /* the slots that leave the base pose */
    uint32_t *order;   /* segment_write's scratch, one for each channel */
    struct curve_basis *bases[CURVE_COUNT];
} channel_set;

/* Reads frames [first_frame, first_frame + interval_count]; a one-frame clip repeats its frame. */
channel_set channels_read(const rig *skeleton, const scene_clip *clip, uint32_t first_frame,
                          uint32_t interval_count, const float *base_pose, arena *memory);

/* The turn from the base pose that four slots hold on a frame, with `nudge` added to one. */
quatd channels_turn(const channel_set *set, uint32_t slot, uint32_t frame, double nudge);

/* The coding on `curve` with the least bits + price * distortion, if one might beat `to_beat`. */
const coding *channel_best_coding(channel_set *set, channel *target, uint32_t curve, double price,
                                  double to_beat);

/* The same curve with one bit less in each key, or NULL. */
const coding *channel_narrower_coding(channel_set *set, channel *target, const coding *current);

/* As exact as the format allows. */
const coding *channel_finest_coding(channel_set *set, channel *target);

/* Room for any choice of codings. */
segment_bytes segment_create(const channel_set *set, arena *memory);
void segment_write(const channel_set *set, const coding *const *codings, segment_bytes *segment);

#endif
