#include "tools/preview/render.h"

#include "tools/preview/shade.h"
#include "tools/preview/skeleton.h"
#include "tools/system/program_heap.h"

enum {
    BAND_ROWS = 16, /* of pixels: one task, whose samples stay in the cache */
    MOST_SIDE = 4,
    TONE_STEPS = 4096
};

/* Light up to this is shown as it is; more rolls off, so that white cloth keeps its folds. */
#define SHOULDER 0.6
#define BRIGHTEST 2.0

typedef struct frame {
    const canvas *target;
    studio room;
    int backdrop_step; /* it is shaded at every this many pixels of a row, and blended between */
    box covered;       /* by the figure, in pixels */
    int side;          /* samples along each side of a pixel */
    vec3d *points;
    raster_sample *samples; /* a band for each thread */
    uint8_t tones[TONE_STEPS];
} frame;

static void fill_tones(uint8_t *tones) {
    for (int i = 0; i < TONE_STEPS; i++) {
        double light = BRIGHTEST * i / (TONE_STEPS - 1);
        if (light > SHOULDER)
            light = 1 - (1 - SHOULDER) * exp((SHOULDER - light) / (1 - SHOULDER));
        double encoded = light < 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
        tones[i] = (uint8_t)lrint(255 * encoded);
    }
}

/* The samples of a pixel that show one triangle, or the backdrop. */
typedef struct fragment {
    uint32_t triangle;
    int count;
    int sum_x;
    int sum_y;
} fragment;

static int gather_fragments(const raster *band, int x, int y, fragment *fragments) {
    int side = band->samples_per_side;
    int count = 0;
    for (int row = y * side; row < (y + 1) * side; row++)
        for (int column = x * side; column < (x + 1) * side; column++) {
            uint32_t triangle =
                band->samples[(row - band->first_row) * band->width + column].triangle;
            int i = 0;
            while (i < count && fragments[i].triangle != triangle)
                i++;
            if (i == count)
                fragments[count++] = (fragment){.triangle = triangle};
            fragments[i].count++;
            fragments[i].sum_x += column;
            fragments[i].sum_y += row;
        }
    return count;
}

/* Shades each fragment once, in the middle of its samples, which is inside its triangle. */
static vec3d shade_pixel(const frame *work, const raster *band, int x, int y, vec3d backdrop) {
    fragment fragments[MOST_SIDE * MOST_SIDE];
    int count = gather_fragments(band, x, y, fragments);
    double sample_count = work->side * work->side;
    vec3d sum = vec3d_make(0, 0, 0);
    for (const fragment *part = fragments; part < fragments + count; part++) {
        vec3d color = backdrop;
        if (part->triangle != MW_NONE) {
            raster_hit hit = raster_locate(work->room.take->body, work->points, part->triangle,
                                           (double)part->sum_x / part->count + 0.5,
                                           (double)part->sum_y / part->count + 0.5);
            hit.footprint *= sample_count;
            color = studio_shade_figure(&work->room, part->triangle, &hit);
        }
        sum = vec3d_add_scaled(sum, color, part->count);
    }
    return vec3d_scale(sum, 1 / sample_count);
}

static uint8_t tone(const frame *work, double light) {
    return work->tones[lrint(clamp_share(light * (1 / BRIGHTEST)) * (TONE_STEPS - 1))];
}

static void shade_row(const frame *work, const raster *band, int y) {
    int step = work->backdrop_step;
    int width = work->target->width;
    uint8_t *pixel = canvas_pixel(work->target, 0, y);
    vec3d next = studio_shade_backdrop(&work->room, 0.5, y + 0.5);
    for (int start = 0; start < width; start += step) {
        vec3d backdrop = next;
        next = studio_shade_backdrop(&work->room, start + step + 0.5, y + 0.5);
        vec3d slope = vec3d_scale(vec3d_subtract(next, backdrop), 1.0 / step);
        bool is_clear = start + step < work->covered.min.x || start > work->covered.max.x;
        for (int x = start; x < start + step && x < width; x++) {
            vec3d color = is_clear ? backdrop : shade_pixel(work, band, x, y, backdrop);
            *pixel++ = tone(work, color.x);
            *pixel++ = tone(work, color.y);
            *pixel++ = tone(work, color.z);
            backdrop = vec3d_add(backdrop, slope);
        }
    }
}

static size_t band_samples(const frame *work) {
    return (size_t)work->target->width * (size_t)(BAND_ROWS * work->side * work->side);
}

static void draw_bands(void *context, uint32_t first, uint32_t end, uint32_t thread_index) {
    const frame *work = context;
    const canvas *target = work->target;
    for (int top = (int)first * BAND_ROWS; top < (int)end * BAND_ROWS; top += BAND_ROWS) {
        int bottom = top + BAND_ROWS < target->height ? top + BAND_ROWS : target->height;
        raster band = {work->samples + thread_index * band_samples(work),
                       target->width * work->side, top * work->side, bottom * work->side,
                       work->side};
        raster_draw(&band, work->room.take->body, work->points);
        for (int y = top; y < bottom; y++)
            shade_row(work, &band, y);
    }
}

void render_shot(const shot *take, const canvas *target, mw_pool *pool) {
    const figure *body = take->body;
    arena memory = program_arena();
    frame work = {.target = target,
                  .backdrop_step = take->is_draft ? 4 : 1,
                  .covered = BOX_EMPTY,
                  .side = take->is_draft ? 2 : MOST_SIDE};
    fill_tones(work.tones);
    studio_set_up(&work.room, take, take->is_draft ? 512 : 1024, &memory);
    work.points = ARENA_NEW(&memory, vec3d, body->vertex_count);
    for (uint32_t i = 0; i < body->vertex_count; i++) {
        vec3d pixel = camera_project(&take->view, vec3d_from_floats(body->vertices[i].position));
        box_include(&work.covered, pixel);
        work.points[i] = vec3d_multiply(pixel, vec3d_make(work.side, work.side, 1));
    }
    size_t thread_count = pool ? mw_pool_thread_count(pool) : 1;
    work.samples = ARENA_NEW(&memory, raster_sample, thread_count * band_samples(&work));
    uint32_t band_count = (uint32_t)(target->height + BAND_ROWS - 1) / BAND_ROWS;
    mw_task_group group;
    if (pool && mw_task_group_init(&group, pool, MW_PRIORITY_HIGH, NULL) == MW_OK &&
        mw_task_group_submit(&group, draw_bands, &work, band_count, 1, NULL) == MW_OK)
        mw_task_group_wait(&group, NULL);
    else
        draw_bands(&work, 0, band_count, 0);
    if (take->shows_skeleton)
        skeleton_draw(body, &take->view, target);
    arena_free(&memory);
}
