#include "tools/preview/sheet.h"

#include "tools/preview/skeleton.h"

enum {
    DEFAULT_FRAMES = 8,
    MOST_CLIPS = 200,
    MOST_PIXELS = 100 * 1000 * 1000,
    GAP = 4
};

/* The share of a picture that the figure may fill. */
#define FILL 0.88
/* How far from it the source's skeleton stands, in the figure's heights. */
#define SOURCE_ASIDE 0.6

typedef struct cell {
    uint32_t clip;
    double time_seconds;
    camera_angle angle;
    const char *caption;
    const char *detail;
    stage place;
} cell;

typedef struct plan {
    figure *body;
    const sheet_options *options;
    arena *memory;
    report *log;
    uint32_t cell_count;
    cell *cells;
    double distance;      /* of every camera */
    double height_meters; /* of the figure, at rest */
    box seen;             /* all the poses, through the unit lens */
    int width;            /* of a picture */
    int height;
    int columns;
    int text_scale;
} plan;

static cell *add_cell(plan *layout, uint32_t clip, double time_seconds, const char *caption,
                      const char *detail) {
    const camera_angle *angle = layout->options->angle;
    cell *added = ARENA_PUSH(layout->memory, layout->cells, layout->cell_count);
    *added = (cell){.clip = clip,
                    .time_seconds = time_seconds,
                    .angle = angle ? *angle : CAMERA_THREE_QUARTER,
                    .caption = caption,
                    .detail = detail};
    return added;
}

static void plan_clip(plan *layout, uint32_t clip) {
    const mw_clip_info *info = mw_asset_get_clip(layout->body->asset, clip);
    uint32_t count = layout->options->frame_count;
    if (count == 0)
        count = info->frame_count < DEFAULT_FRAMES ? info->frame_count : DEFAULT_FRAMES;
    /* A loop ends as it starts, and that pose is worth only one picture. */
    bool skips_end = info->flags & MW_CLIP_LOOPS && count < info->frame_count;
    uint32_t steps = skips_end || count == 1 ? count : count - 1;
    for (uint32_t i = 0; i < count; i++) {
        double frame = (info->frame_count - 1.0) * i / steps;
        if (count <= info->frame_count)
            frame = round(frame);
        double time_seconds = fmin(frame / info->frames_per_second, info->duration_seconds);
        add_cell(layout, clip, time_seconds, arena_format(layout->memory, "%.2f s", time_seconds),
                 arena_format(layout->memory, "frame %.6g", round(frame * 10) / 10));
    }
}

static void plan_overview(plan *layout) {
    static const char *const sides[] = {"front", "left", "back", "three-quarter"};
    if (layout->options->angle)
        add_cell(layout, MW_NONE, 0, "rest", "");
    for (size_t i = 0; !layout->options->angle && i < COUNT_OF(sides); i++)
        camera_parse_angle(sides[i], &add_cell(layout, MW_NONE, 0, "rest", sides[i])->angle);
    const mw_clip_info *info;
    for (uint32_t i = 0; (info = mw_asset_get_clip(layout->body->asset, i)); i++) {
        if (i == MOST_CLIPS) {
            report_note(layout->log, "only the first %d clips are shown; name another with --clip",
                        MOST_CLIPS);
            break;
        }
        /* Halfway through, a cycle tends to be back at its plainest. */
        add_cell(layout, i, 0.4 * info->duration_seconds, info->name,
                 arena_format(layout->memory, "%.2f s", info->duration_seconds));
    }
}

/* Poses the figure for a picture, and aims the unit lens at it. */
static bool aim(const plan *layout, const cell *picture, camera *view) {
    if (!figure_pose(layout->body, picture->clip, picture->time_seconds, layout->log))
        return false;
    *view =
        camera_orbit(stage_target(&picture->place, layout->body), picture->angle, layout->distance);
    if (layout->options->source) {
        vec3d spot = vec3d_add_scaled(layout->body->centroid, view->right,
                                      -SOURCE_ASIDE * layout->height_meters);
        spot.y = picture->place.floor_y;
        source_figure_pose(layout->options->source, picture->time_seconds, spot,
                           layout->height_meters);
    }
    return true;
}

static bool survey_cells(plan *layout) {
    figure *body = layout->body;
    for (uint32_t i = 0; i < layout->cell_count; i++) {
        cell *picture = &layout->cells[i];
        if (i > 0 && picture->clip == picture[-1].clip)
            picture->place = picture[-1].place;
        else if (!stage_survey(&picture->place, body, picture->clip, layout->log))
            return false;
        /* A lone frame is framed for itself, wherever else its clip goes. */
        if (layout->options->clip == MW_NONE) {
            if (!figure_pose(body, picture->clip, picture->time_seconds, layout->log))
                return false;
            stage_hold(&picture->place, body);
        }
        layout->distance = fmax(layout->distance, stage_distance(&picture->place));
    }
    return true;
}

static bool measure_cells(plan *layout) {
    const figure *body = layout->body;
    layout->seen = BOX_EMPTY;
    for (uint32_t i = 0; i < layout->cell_count; i++) {
        camera view;
        if (!aim(layout, &layout->cells[i], &view))
            return false;
        for (uint32_t k = 0; k < body->vertex_count; k++)
            box_include(&layout->seen,
                        camera_project(&view, vec3d_from_floats(body->vertices[k].position)));
        const source_figure *source = layout->options->source;
        for (uint32_t k = 0; source && k < source->pose.source->node_count; k++)
            if (source->bone_starts[k] != SCENE_NONE)
                box_include(&layout->seen, camera_project(&view, source->places[k]));
    }
    return true;
}

static void choose_grid(plan *layout) {
    const sheet_options *options = layout->options;
    int count = (int)layout->cell_count;
    vec3d extent = vec3d_subtract(layout->seen.max, layout->seen.min);
    double aspect = fmin(fmax(extent.x / extent.y, 0.75), 1.5);
    layout->height = options->cell_height ? (int)options->cell_height : count > 24 ? 200 : 400;
    layout->width = options->cell_width ? (int)options->cell_width : (int)(layout->height * aspect);
    int rows = count <= 5 ? 1 : count <= 10 ? 2 : (int)sqrt(count * 0.8);
    layout->columns = (count + rows - 1) / rows;
    if (options->column_count)
        layout->columns = (int)options->column_count < count ? (int)options->column_count : count;
    layout->text_scale = 1 + (layout->width >= 280) + (layout->width >= 900);
}

static const char *describe(const plan *layout) {
    const figure *body = layout->body;
    arena *memory = layout->memory;
    const mw_clip_info *clip = mw_asset_get_clip(body->asset, layout->options->clip);
    const char *text =
        arena_format(memory, "%u triangles   %u joints   %g m tiles", body->triangle_count,
                     body->joint_count, layout->cells[0].place.tile_meters);
    if (body->lod)
        text = arena_format(memory, "LOD %u   %s", body->lod, text);
    if (clip)
        text = arena_format(memory, "%.2f s%s   %s", clip->duration_seconds,
                            clip->flags & MW_CLIP_LOOPS ? " loop" : "", text);
    if (body->weighted_joint != MW_NONE)
        text = arena_format(memory, "weights of %s   %s",
                            mw_asset_get_joint(body->asset, body->weighted_joint)->name, text);
    return text;
}

static int caption_height(const plan *layout) {
    return (CANVAS_LINE_HEIGHT + 4) * layout->text_scale;
}

/* The detail goes at the right, as far as there is room for it. */
static void draw_caption(const canvas *strip, int scale, const char *caption, const char *detail) {
    int margin = 4 * scale;
    int y = (strip->height - 8 * scale) / 2;
    int end = canvas_text(strip, margin, y, scale, CANVAS_INK, caption) + 2 * margin;
    int x = strip->width - margin - canvas_text_width(scale, detail);
    if (x >= end || strip->width - end > 60 * scale)
        canvas_text(strip, x > end ? x : end, y, scale, CANVAS_FAINT_INK, detail);
}

static void draw_heading(const plan *layout, const canvas *strip) {
    const mw_clip_info *clip = mw_asset_get_clip(layout->body->asset, layout->options->clip);
    const char *title = layout->options->title ? layout->options->title : "";
    if (clip)
        title = arena_format(layout->memory, "%s: %s", title, clip->name);
    draw_caption(strip, strip->width >= 900 ? 2 : 1, title, describe(layout));
}

static bool draw_cell(const plan *layout, const cell *picture, const canvas *target) {
    shot take = {.body = layout->body,
                 .place = &picture->place,
                 .shows_skeleton = layout->options->shows_skeleton,
                 .marks_back_faces = layout->options->marks_back_faces};
    if (!aim(layout, picture, &take.view))
        return false;
    vec3d extent = vec3d_subtract(layout->seen.max, layout->seen.min);
    vec3d middle = box_center(&layout->seen);
    double focal = FILL / fmax(fmax(extent.x / target->width, extent.y / target->height), 1e-9);
    take.view.focal_pixels = focal;
    take.view.center_x = target->width / 2.0 - middle.x * focal;
    take.view.center_y = target->height * 0.49 - middle.y * focal;
    render_shot(&take, target, layout->options->pool);
    if (layout->options->source)
        skeleton_draw_source(layout->options->source, &take.view, target);
    return true;
}

static bool draw_page(const plan *layout, sheet *result) {
    int heading_height = 40;
    int step_x = layout->width + GAP;
    int step_y = layout->height + caption_height(layout) + GAP;
    int rows = ((int)layout->cell_count + layout->columns - 1) / layout->columns;
    int width = GAP + layout->columns * step_x;
    int height = heading_height + rows * step_y;
    if ((double)width * height > MOST_PIXELS)
        return report_fail(layout->log,
                           "the sheet would be %d by %d pixels, which is too large; choose a "
                           "smaller --size or fewer --frames",
                           width, height);
    *result = (sheet){canvas_create(layout->memory, width, height), layout->cell_count,
                      ARENA_NEW(layout->memory, canvas, layout->cell_count)};
    canvas_fill(&result->page, 0, 0, width, height, CANVAS_PAPER, 1);
    canvas strip = canvas_part(&result->page, GAP, 0, width - 2 * GAP, heading_height);
    draw_heading(layout, &strip);
    for (int i = 0; i < (int)layout->cell_count; i++) {
        const cell *picture = &layout->cells[i];
        int x = GAP + i % layout->columns * step_x;
        int y = heading_height + i / layout->columns * step_y;
        result->cells[i] = canvas_part(&result->page, x, y, layout->width, layout->height);
        if (!draw_cell(layout, picture, &result->cells[i]))
            return false;
        strip = canvas_part(&result->page, x, y + layout->height, layout->width,
                            caption_height(layout));
        draw_caption(&strip, layout->text_scale, picture->caption, picture->detail);
    }
    return true;
}

bool sheet_draw(sheet *result, figure *body, const sheet_options *options, arena *memory,
                report *log) {
    plan layout = {.body = body,
                   .options = options,
                   .height_meters = body->bounds.max.y - body->bounds.min.y,
                   .memory = memory,
                   .log = log};
    if (options->clip == MW_NONE)
        plan_overview(&layout);
    else
        plan_clip(&layout, options->clip);
    if (!layout.cells)
        return report_fail(log, "the clip has no frames to draw");
    if (!survey_cells(&layout) || !measure_cells(&layout))
        return false;
    choose_grid(&layout);
    return draw_page(&layout, result);
}
