#include "tools/view/display.h"

#include "tools/base/path.h"
#include "tools/view/controls.h"

#include <string.h>

enum {
    DRAFT_PIXELS = 1000 * 1000, /* a draft of a larger window is drawn small and enlarged */
    LINE = CANVAS_LINE_HEIGHT + 3,
    PADDING = 8,
    PANEL_WIDTH = 192,
    ALARM_COLOR = 0xFF7A6B,
    TRACK_COLOR = 0x454C5C
};

static void enlarge(const canvas *small, const canvas *large, int factor) {
    for (int y = 0; y < large->height; y++) {
        if (y % factor) {
            memcpy(canvas_pixel(large, 0, y), canvas_pixel(large, 0, y - 1),
                   (size_t)large->width * 3);
            continue;
        }
        for (int x = 0; x < large->width; x++)
            memcpy(canvas_pixel(large, x, y), canvas_pixel(small, x / factor, y / factor), 3);
    }
}

static void draw_figure(const player *state, const canvas *target, bool is_draft, mw_pool *pool) {
    const stage *place = &state->file.place;
    shot take = {.body = &state->file.body,
                 .place = place,
                 .shows_skeleton = state->shows_skeleton,
                 .marks_back_faces = state->marks_back_faces,
                 .is_draft = is_draft};
    double distance = stage_distance(place);
    take.view = camera_orbit(stage_target(place, take.body), state->angle, distance);
    /* The stage fits from every side, so orbiting does not change the scale. */
    double pixels_per_meter = fmin(target->height / (place->height + 0.6 * place->radius),
                                   target->width / (2 * place->radius));
    take.view.focal_pixels = 0.9 * pixels_per_meter * distance * exp2(state->zoom_doublings);
    take.view.center_x = target->width / 2.0 + state->pan_x * target->height;
    take.view.center_y = (0.48 + state->pan_y) * target->height;
    render_shot(&take, target, pool);
}

/* Darkens a box for some lines of text, and gives the space inside it. */
static canvas open_panel(const canvas *target, int x, int line_count, int scale) {
    int height = (line_count * LINE + 2 * PADDING - 6) * scale;
    canvas_fill(target, x, PADDING, PANEL_WIDTH * scale, height, CANVAS_PAPER, 0.7);
    return canvas_part(target, x + PADDING * scale, PADDING + PADDING * scale,
                       (PANEL_WIDTH - 2 * PADDING) * scale, line_count * LINE * scale);
}

static void draw_help(const canvas *target, int scale) {
    int count = 0;
    while (controls_help[count][0])
        count++;
    canvas panel = open_panel(target, PADDING, count, scale);
    for (int i = 0; i < count; i++) {
        canvas_text(&panel, 0, i * LINE * scale, scale, CANVAS_INK, controls_help[i][0]);
        canvas_text(&panel, 78 * scale, i * LINE * scale, scale, CANVAS_FAINT_INK,
                    controls_help[i][1]);
    }
}

static const char *clip_name(const player *state, uint32_t clip) {
    const mw_clip_info *info = mw_asset_get_clip(state->file.asset, clip);
    return info ? info->name : "rest pose";
}

/* Line 0 is the rest pose. A long list scrolls to keep the chosen clip in the middle. */
static void draw_clips(const player *state, const canvas *target, int scale) {
    int count = (int)mw_asset_get_info(state->file.asset)->clip_count + 1;
    int chosen = (int)(state->file.clip + 1);
    int shown = (int)fmax(fmin(count, (double)target->height / (LINE * scale) - 3), 1);
    int first = (int)fmax(fmin(chosen - shown / 2.0, count - shown), 0);
    canvas panel = open_panel(target, target->width - PANEL_WIDTH * scale - PADDING, shown, scale);
    for (int i = 0; i < shown; i++)
        canvas_text(&panel, 0, i * LINE * scale, scale,
                    first + i == chosen ? CANVAS_ACCENT : CANVAS_FAINT_INK,
                    clip_name(state, (uint32_t)(first + i - 1)));
}

static void draw_timeline(const player *state, const canvas *bar) {
    const mw_clip_info *clip = player_clip(state);
    canvas_dot start = {CONTROLS_MARGIN, 15, 2};
    canvas_dot end = {bar->width - CONTROLS_MARGIN, start.y, start.radius};
    canvas_stroke(bar, start, end, TRACK_COLOR);
    if (!clip || clip->duration_seconds <= 0)
        return;
    canvas_dot now = start;
    now.x = mix(start.x, end.x, state->time_seconds / clip->duration_seconds);
    canvas_stroke(bar, start, now, CANVAS_ACCENT);
    for (uint32_t i = 0; i < clip->event_count; i++) {
        double when = mw_asset_get_event(state->file.asset, state->file.clip, i)->time_seconds;
        int x = (int)mix(start.x, end.x, clamp_share(when / clip->duration_seconds));
        canvas_fill(bar, x - 1, 9, 2, 12, CANVAS_INK, 1);
    }
    now.radius = 6;
    canvas_stroke(bar, now, now, CANVAS_ACCENT);
}

static const char *describe_moment(const player *state, arena *scratch) {
    const mw_clip_info *clip = player_clip(state);
    if (!clip)
        return "";
    /* The last frame may come early. */
    double frame = state->time_seconds < clip->duration_seconds
                       ? floor(state->time_seconds * clip->frames_per_second + 1e-3)
                       : clip->frame_count - 1;
    const char *text = arena_format(scratch, "frame %.0f of %u   %.2f s", frame,
                                    clip->frame_count - 1, state->time_seconds);
    if (state->is_paused)
        return arena_format(scratch, "%s   paused", text);
    return state->speed_doublings
               ? arena_format(scratch, "%s   x%g", text, ldexp(1, state->speed_doublings))
               : text;
}

static void draw_bar(const player *state, const canvas *bar, arena *scratch) {
    const figure *body = &state->file.body;
    const mw_joint_info *joint = mw_asset_get_joint(body->asset, body->weighted_joint);
    int scale = bar->width >= 720 ? 2 : 1;
    int gap = 12 * scale;
    int y = 38 - 4 * scale;
    canvas_fill(bar, 0, 0, bar->width, bar->height, CANVAS_PAPER, 1);
    draw_timeline(state, bar);
    int x =
        canvas_text(bar, CONTROLS_MARGIN, y, scale, CANVAS_INK, clip_name(state, state->file.clip));
    x = canvas_text(bar, x + gap, y, scale, CANVAS_FAINT_INK, describe_moment(state, scratch));
    const char *detail =
        joint ? arena_format(scratch, "weights of %s", joint->name)
              : arena_format(scratch, "LOD %u   %u triangles", body->lod, body->triangle_count);
    int right = bar->width - CONTROLS_MARGIN - canvas_text_width(scale, detail);
    canvas_text(bar, right > x + gap ? right : x + gap, y, scale,
                joint ? CANVAS_ACCENT : CANVAS_FAINT_INK, detail);
}

static void draw_notes(const player *state, const canvas *scene) {
    int scale = scene->width >= 1400 && scene->height >= 700 ? 2 : 1;
    if (state->hides_help) {
        canvas_text(scene, CONTROLS_MARGIN, CONTROLS_MARGIN, scale, CANVAS_FAINT_INK, "H  help");
    } else {
        draw_help(scene, scale);
        if (scene->width > 2 * (PANEL_WIDTH + PADDING))
            draw_clips(state, scene, scale);
    }
    if (!state->is_outdated)
        return;
    canvas_fill(scene, 0, scene->height - 32, scene->width, 32, ALARM_COLOR, 1);
    canvas_text(scene, CONTROLS_MARGIN, scene->height - 24, 2, CANVAS_PAPER,
                "The new file does not open. This is the last good bake.");
}

bool display_draw(player *state, const canvas *target, bool is_draft, mw_pool *pool,
                  arena *scratch) {
    if (!figure_pose(&state->file.body, state->file.clip, state->time_seconds, state->log))
        return false;
    canvas scene = canvas_part(target, 0, 0, target->width, target->height - CONTROLS_BAR_HEIGHT);
    canvas bar = canvas_part(target, 0, scene.height, target->width, CONTROLS_BAR_HEIGHT);
    int factor = (int)ceil(sqrt((double)scene.width * scene.height / DRAFT_PIXELS));
    if (is_draft && factor > 1) {
        canvas small = canvas_create(scratch, (scene.width + factor - 1) / factor,
                                     (scene.height + factor - 1) / factor);
        draw_figure(state, &small, is_draft, pool);
        enlarge(&small, &scene, factor);
    } else if (factor > 0) {
        draw_figure(state, &scene, is_draft, pool);
    }
    draw_notes(state, &scene);
    draw_bar(state, &bar, scratch);
    return true;
}

const char *display_title(const player *state, arena *scratch) {
    const char *path = state->textures.baked_path;
    const char *version = "";
    if (state->is_outdated)
        version = " (outdated)";
    else if (state->reload_count)
        version = arena_format(scratch, " (reload %u)", state->reload_count);
    char *title = arena_format(scratch, "%s%s: %s   %s", path_file_name(path), version,
                               clip_name(state, state->file.clip),
                               state->is_paused ? describe_moment(state, scratch) : "");
    for (char *letter = title; *letter; letter++)
        if (*letter < ' ' || *letter > '~')
            *letter = '?';
    return title;
}
