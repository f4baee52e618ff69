#include "tools/view/view.h"

#include "tools/base/runtime_internals.h"
#include "tools/system/program_heap.h"
#include "tools/view/controls.h"
#include "tools/view/display.h"

#define FRAME_SECONDS (1.0 / 60)
/* How often the file is looked at, and how long things stay still before a fine picture. */
#define IDLE_SECONDS 0.15

typedef enum picture_state {
    PICTURE_STALE,
    PICTURE_DRAFT,
    PICTURE_FINE
} picture_state;

typedef struct viewer {
    player *state;
    window *screen;
    mw_pool *pool;
    picture_state picture;
    bool is_closed;
    double drawn_at;
    double watched_at;
    double advanced_at;
} viewer;

static bool draw(viewer *view, picture_state quality) {
    int width;
    int height;
    window_size(view->screen, &width, &height);
    view->drawn_at = mw_clock_seconds();
    view->picture = quality;
    arena scratch = program_arena();
    canvas picture = canvas_create(&scratch, width, height);
    bool is_shown =
        display_draw(view->state, &picture, quality == PICTURE_DRAFT, view->pool, &scratch) &&
        window_show(view->screen, &picture, display_title(view->state, &scratch), view->state->log);
    arena_free(&scratch);
    return is_shown;
}

/* Sleeps until there is an event or a frame is due, then takes every event that is waiting. */
static bool take_events(viewer *view) {
    bool is_moving = view->picture == PICTURE_STALE || player_is_playing(view->state);
    double seconds = is_moving ? view->drawn_at + FRAME_SECONDS - mw_clock_seconds() : IDLE_SECONDS;
    window_event event;
    for (int wait = (int)fmax(seconds * 1000, 0); window_wait(view->screen, wait, &event);
         wait = 0) {
        int width;
        int height;
        window_size(view->screen, &width, &height);
        view->picture = PICTURE_STALE;
        view->is_closed |=
            event.kind == WINDOW_CLOSE || event.key == 'q' || event.key == WINDOW_KEY_ESCAPE;
        if (!controls_apply(view->state, &event, width, height))
            return false;
    }
    return true;
}

static bool run_frame(viewer *view) {
    bool was_playing = player_is_playing(view->state);
    if (!take_events(view))
        return false;
    double now = mw_clock_seconds();
    if (was_playing)
        player_advance(view->state, now - view->advanced_at);
    view->advanced_at = now;
    if (now - view->watched_at >= IDLE_SECONDS) {
        view->watched_at = now;
        if (player_watch(view->state))
            view->picture = PICTURE_STALE;
    }
    if (view->picture == PICTURE_STALE || player_is_playing(view->state))
        return draw(view, PICTURE_DRAFT);
    if (view->picture == PICTURE_DRAFT && now - view->drawn_at >= IDLE_SECONDS &&
        view->state->drag == PLAYER_NOT_DRAGGING)
        return draw(view, PICTURE_FINE);
    return true;
}

bool view_play(player *state, const view_options *options) {
    arena memory = program_arena();
    viewer view = {.state = state};
    /* A missing display is no fault of the file's. */
    const char *file = state->log->file;
    state->log->file = NULL;
    view.screen = window_open(options->width, options->height, &memory, state->log);
    state->log->file = file;
    bool is_well = view.screen != NULL;
    if (is_well) {
        /* Without a pool, this thread draws alone. */
        mw_pool_create(NULL, &view.pool, NULL);
        view.advanced_at = mw_clock_seconds();
        while (is_well && !view.is_closed) {
            options->flush_log(options->context);
            is_well = run_frame(&view);
        }
        mw_pool_destroy(view.pool);
        window_close(view.screen);
    }
    arena_free(&memory);
    return is_well;
}
