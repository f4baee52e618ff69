/* What the package needs in C besides marrow's own functions. src/wasm/exports.ts mirrors this. */
#ifndef MARROW_WEB_GLUE_H
#define MARROW_WEB_GLUE_H

#include <marrow/gpu.h>

#include <pthread.h>

/* ---- system.c ---- */

/* Aligned as an asset's bytes must be. Release it with free. */
void *web_allocate(size_t size_bytes);
size_t web_count_allocated_bytes(void);

/* ---- workers.c ---- */

/* The bound on thread indices, of which the page's own is 0. Set it before making any crowd. */
void web_set_thread_count(uint32_t count);
/* Runs tasks for ever. */
void web_work(uint32_t thread_index);
uint32_t web_count_worker_tasks(void);
/* One for each crowd. False if there are no workers. */
bool web_make_scheduler(mw_scheduler *scheduler);

/* The build gives marrow these in place of pthread's. They spin. */
int web_mutex_lock(pthread_mutex_t *mutex);
int web_mutex_unlock(pthread_mutex_t *mutex);

/* ---- playback.c. Both kinds of step hand their events to JavaScript, which only notes them. ----
 */

mw_status web_animator_advance(mw_animator *animator, double seconds, mw_motion *motion,
                               mw_error *error);
/* `flags` are those that its instances will have. */
mw_status web_crowd_create(const mw_asset *const *assets, uint32_t asset_count, uint32_t capacity,
                           uint32_t flags, mw_crowd **crowd, mw_error *error);

/* ---- view.c: a crowd of one asset as a camera sees it, packed for the GPU ---- */

typedef struct web_view web_view;

enum {
    WEB_SLOT_VISIBLE = 1,
    WEB_SLOT_ROOT_MOTION = 2,
    WEB_SLOT_HAS_PRESET = 4,
    WEB_SLOT_HIDES_MESHES = 8,
    WEB_SLOT_MOVED = 16 /* set by web_view_step, with `motion` */
};

/* What JavaScript and the view tell each other about an instance on every frame. */
typedef struct web_slot {
    mw_matrix transform;
    mw_motion motion;
    uint32_t flags; /* WEB_SLOT_ */
} web_slot;

/* A camera, in the crowd's space. */
typedef struct web_camera {
    float eye[3];
    float pixels_per_unit; /* in perspective, at a distance of 1 */
    uint32_t is_perspective;
    uint32_t lod; /* or MW_NONE, to choose */
    uint32_t max_interval;
    float max_error_pixels;
    float full_rate_pixels;
    float gpu_clip_pixels;
    uint32_t frustum_count; /* 0 culls nothing */
    float frusta[][6][4];   /* unit planes that face inwards */
} web_camera;

typedef struct web_frame {
    const mw_gpu_frame *gpu;
    uint32_t drawn_count;
    uint32_t on_gpu_count;
} web_frame;

mw_status web_view_create(mw_crowd *crowd, const mw_asset *asset, uint32_t capacity,
                          uint32_t uv_set, const uint32_t *clips, uint32_t clip_count,
                          web_view **view, mw_error *error);
void web_view_destroy(web_view *view);
const mw_gpu_asset *web_view_get_asset(const web_view *view);
mw_gpu_batch *web_view_get_batch(const web_view *view);

/* Starts to draw an instance of the crowd, until that is removed. */
web_slot *web_view_add(web_view *view, const mw_instance *instance);
/* A bit for each mesh, to keep in step with the crowd's. Clips on the GPU have no result to ask. */
uint64_t *web_view_get_hidden_meshes(const web_view *view, uint32_t index);

/* Culls, chooses detail, updates the crowd and gives root motion. */
mw_status web_view_step(web_view *view, const web_camera *camera, double seconds, mw_error *error);
mw_status web_view_pack(web_view *view, web_frame *frame, mw_error *error);
/* How many instances at the end of one of that frame's draws mirror. Their x has been negated, for
 * a mesh to negate again, since three turns faces round only for a whole mesh. */
uint32_t web_view_count_mirrored(const web_view *view, const mw_gpu_draw *draw);

#endif
