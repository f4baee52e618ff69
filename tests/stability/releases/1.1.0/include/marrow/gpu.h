/* The data that marrow's shaders read: an asset's meshes and clips, uploaded once, and a frame's
 * poses and instances. Nothing here calls a graphics API, allocates or locks.
 *
 * Both are lists of texels. Keep each in an RGBA32UI texture that is MW_GPU_ROW_TEXELS wide, or in
 * a buffer. What they hold is private to the shaders of the same release, so never store them. */
#ifndef MARROW_GPU_H
#define MARROW_GPU_H

#include <marrow/crowd.h>

/* The width that every OpenGL ES 3.0 driver allows. */
#define MW_GPU_ROW_TEXELS 2048u
#define MW_GPU_MAX_CLIPS 65535u
#define MW_GPU_MAX_FADE_SECONDS 7.0f

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mw_texel {
    uint32_t words[4];
} mw_texel;

/* ---- An asset ---- */

typedef struct mw_gpu_asset_options {
    uint32_t struct_size;
    uint32_t skin_flags; /* MW_SKIN_EXACT_NORMALS */
    uint32_t uv_set;     /* the one that the shaders give */
    uint32_t clip_count;
    const uint32_t *clips; /* those that instances can play with no crowd; none is additive */
    /* Unless NULL, it edits each frame of those clips as it would a crowd's pose at that stage. It
     * is given no instance, state or crowd's time. `edit_input` is not copied. */
    mw_edit_function *edit;
    const void *edit_input;
    uint32_t edit_stage;     /* mw_edit_stage */
    float frames_per_second; /* the fewest poses stored for each second; 0: each clip's own rate */
} mw_gpu_asset_options;

/* It lives in the memory that it was made in, and grows at the end in later releases. */
typedef struct mw_gpu_asset {
    const mw_asset *asset;
    const mw_texel *texels; /* whole rows, to upload */
    uint32_t row_count;
    /* A vertex keeps its heaviest eight joints. These are as in mw_influence_report, over all LODs.
     */
    uint32_t most_influences;
    uint32_t cut_vertex_count;
    float max_dropped_weight;
    uint64_t mesh_bytes; /* of the texels: the vertices and morphs of every LOD, */
    uint64_t clip_bytes; /* and the clips */
} mw_gpu_asset;

/* The memory that mw_gpu_asset_init needs; 0 if that would refuse, and say why. */
MW_API size_t mw_gpu_asset_size_bytes(const mw_asset *asset, const mw_gpu_asset_options *options);

/* Packs every LOD, and poses the chosen clips, into `memory`, which may have any alignment.
 * `options` may be NULL. Keep the memory where it is, and `asset` open, while `*gpu` is in use.
 * On failure `*gpu` is NULL. */
MW_API mw_status mw_gpu_asset_init(const mw_asset *asset, const mw_gpu_asset_options *options,
                                   void *memory, size_t size_bytes, mw_gpu_asset **gpu,
                                   mw_error *error);

/* How far the shaders put any vertex of LOD 0 from where mw_skin does, in a chosen clip. They join
 * the stored poses by straight lines. This skins the whole clip, four or more times a frame, and
 * only one thread at a time may do so with one `gpu`. */
MW_API mw_status mw_gpu_asset_measure_clip(mw_gpu_asset *gpu, uint32_t clip, float *error_meters,
                                           mw_error *error);

/* ---- An instance ---- */

/* Five texels. Zeroed playback is the rest pose. Once steered, it plays on with no work on the CPU.
 *
 * Every `now_seconds` below is on one clock of your own, such as the crowd's. A loop keeps its
 * precision for ever. An instance that has faded or clamps must be steered every three days.
 * A speed is rounded to a multiple of the clip's seconds / 131072: about 0.00003, for one of four.
 *
 * Playback names a clip by its place among those chosen, so zero it for another mw_gpu_asset. */
typedef struct mw_gpu_instance {
    mw_matrix transform; /* applied after skinning */
    uint32_t user;       /* handed to your shader */
    uint32_t playback[7];
} mw_gpu_instance;

/* As mw_animator_play, for layer 0 and a chosen clip. NULL options loop clip 0. It has room for one
 * fade, so asking for another during it is MW_ERROR_STATE. A call that fails changes nothing. */
MW_API mw_status mw_gpu_instance_play(mw_gpu_instance *instance, const mw_gpu_asset *gpu,
                                      const mw_play_options *options, double now_seconds,
                                      mw_error *error);

/* Zero pauses, and a negative speed plays backwards. A fade runs on regardless. */
MW_API mw_status mw_gpu_instance_set_speed(mw_gpu_instance *instance, const mw_gpu_asset *gpu,
                                           float speed, double now_seconds, mw_error *error);

/* Its latest play. Set `state->struct_size` first. */
MW_API mw_status mw_gpu_instance_read(const mw_gpu_instance *instance, const mw_gpu_asset *gpu,
                                      double now_seconds, mw_layer_state *state, mw_error *error);

/* These two carry playback over with its time, speed and wrap, so that nothing pops. That needs one
 * clip with nothing mixed in: otherwise they are MW_ERROR_STATE and change nothing, so try again
 * when the fade is over. MW_ERROR_MISMATCH for an animator of another asset, or a clip that was not
 * chosen. The second leaves the animator's upper layers alone. */
MW_API mw_status mw_gpu_instance_from_animator(mw_gpu_instance *instance, const mw_gpu_asset *gpu,
                                               const mw_animator *animator, double now_seconds,
                                               mw_error *error);
MW_API mw_status mw_gpu_instance_to_animator(const mw_gpu_instance *instance,
                                             const mw_gpu_asset *gpu, mw_animator *animator,
                                             double now_seconds, mw_error *error);

/* A finite time as the shaders count it, for drawing instances without a batch. */
MW_API uint32_t mw_gpu_clock(double now_seconds);

/* ---- A frame ---- */

/* Remembers which poses the GPU has, from one frame to the next. One thread at a time uses it. */
typedef struct mw_gpu_batch mw_gpu_batch;

typedef struct mw_gpu_batch_options {
    uint32_t struct_size;
    uint32_t capacity;             /* the most items in a frame; required */
    const mw_asset *const *assets; /* all that it will draw; the list is copied */
    uint32_t asset_count;
    uint32_t max_result_count; /* the most different results in a frame; 0: `capacity` */
    uint32_t max_row_count;    /* such as the tallest texture that the driver allows; 0: any */
    uint32_t reserved;         /* 0 */
} mw_gpu_batch_options;

/* The memory that mw_gpu_batch_init needs; 0 if that would refuse, and say why. */
MW_API size_t mw_gpu_batch_size_bytes(const mw_gpu_batch_options *options);

/* `memory` may have any alignment, and must not move. On failure `*batch` is NULL. */
MW_API mw_status mw_gpu_batch_init(const mw_gpu_batch_options *options, void *memory,
                                   size_t size_bytes, mw_gpu_batch **batch, mw_error *error);

/* The rows that the frame's texture or buffer needs; 0 if `batch` is NULL. */
MW_API uint32_t mw_gpu_batch_count_rows(const mw_gpu_batch *batch);

/* Forgets what the GPU has. Call it if an upload was skipped or lost, or after destroying a crowd
 * whose change counters a later one repeats. NULL is ignored. */
MW_API void mw_gpu_batch_reset(mw_gpu_batch *batch);

/* One character to draw. With neither a result nor an asset, it is left out. */
typedef struct mw_gpu_item {
    mw_gpu_instance instance;
    const mw_result *result; /* of any crowd, made with MW_INSTANCE_PALETTE */
    /* Without a result, the instance's own playback shows, and these stand for the result's. */
    const mw_asset *asset;
    const uint64_t *hidden_words;
    uint32_t hidden_word_count;
    uint32_t lod;
} mw_gpu_item;

/* Draw these indices of the LOD `instance_count` times, with no vertex buffer. */
typedef struct mw_gpu_draw {
    uint32_t asset; /* in the batch's list */
    uint32_t lod;
    uint32_t submesh;
    uint32_t material; /* or MW_NONE */
    uint32_t first_index;
    uint32_t index_count;
    uint32_t first_instance; /* the shader is to be given this plus its instance's number */
    uint32_t instance_count;
} mw_gpu_draw;

/* It belongs to the batch until the next call on that, and grows at the end in later releases. */
typedef struct mw_gpu_frame {
    /* The one upload: these replace `row_count` rows from `first_row` on. Unless that is 0, no
     * earlier frame that may still be drawing reads them. */
    const mw_texel *texels;
    uint32_t first_row;
    uint32_t row_count;
    const mw_gpu_draw *draws; /* in order of asset, LOD and submesh */
    uint32_t draw_count;
    uint32_t pose_count; /* in this upload */
} mw_gpu_frame;

/* Packs the instances, and those results that the GPU lacks, each once however many share it. Makes
 * one draw for each asset, LOD and submesh in use. When the rows run out, it starts again from the
 * first with every result. MW_ERROR_LIMIT if even that is too many. On failure `*frame` is NULL. */
MW_API mw_status mw_gpu_batch_pack(mw_gpu_batch *batch, const mw_gpu_item *items, uint32_t count,
                                   double now_seconds, const mw_gpu_frame **frame, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
