#include "tools/preview/raster.h"

/* Corners snap to fixed point, so triangles that share an edge leave no crack. */
#define STEPS_PER_SAMPLE 256
/* Past this many samples from the origin, an edge function could overflow. */
#define FARTHEST_SAMPLE 2e6

raster_hit raster_locate(const figure *body, const vec3d *points, uint32_t triangle, double x,
                         double y) {
    const uint32_t *corners = body->triangles[triangle].corners;
    raster_hit hit = {0};
    double area = 0;
    double total = 0;
    for (int k = 0; k < 3; k++) {
        const vec3d *from = &points[corners[(k + 1) % 3]];
        const vec3d *to = &points[corners[(k + 2) % 3]];
        double part = (from->x - x) * (to->y - y) - (from->y - y) * (to->x - x);
        area += part;
        hit.shares[k] = part * points[corners[k]].z;
        total += hit.shares[k];
    }
    for (int k = 0; k < 3; k++)
        hit.shares[k] = total != 0 ? hit.shares[k] / total : 1.0 / 3;
    hit.footprint = area != 0 ? 1 / fabs(area) : 0;
    /* Since y runs down, a counter-clockwise triangle has a negative area. */
    hit.is_back = area > 0;
    return hit;
}

/* Each sample of a pixel has a threshold of its own, which smooths the edges of cut-outs. */
static bool is_hole(const raster *target, const figure *body, const vec3d *points,
                    uint32_t triangle, int x, int y) {
    int side = target->samples_per_side;
    raster_hit hit = raster_locate(body, points, triangle, x + 0.5, y + 0.5);
    int rank = x % side * side + (x + y) % side;
    material_spot spot = figure_spot(body, triangle, hit.shares, hit.footprint);
    return material_opacity(&body->materials[body->triangles[triangle].material], &spot) <
           (rank + 0.5) / (side * side);
}

/* A triangle, ready to scan. Edge k faces corner k, and is not negative inside. */
typedef struct outline {
    int left, right, top, bottom; /* the samples to try, inclusive */
    int64_t edges[3];             /* at the top left one */
    int64_t across[3];
    int64_t down[3];
    double nearness[3]; /* of each corner, for each unit of its edge */
} outline;

static double least_of(double a, double b, double c) {
    double least = a < b ? a : b;
    return least < c ? least : c;
}

/* The samples of [first, end) whose centres may lie between three coordinates. */
static bool find_span(double a, double b, double c, int first, int end, int *low, int *high) {
    double least = least_of(a, b, c) - 0.51;
    double most = -least_of(-a, -b, -c) - 0.49;
    if (!(most >= first && least < end && fabs(a) + fabs(b) + fabs(c) < FARTHEST_SAMPLE))
        return false;
    *low = least < first ? first : (int)least + 1;
    *high = most < end ? (int)most : end - 1;
    return *low <= *high;
}

static bool prepare(outline *shape, const raster *target, const vec3d *a, const vec3d *b,
                    const vec3d *c) {
    if (!find_span(a->y, b->y, c->y, target->first_row, target->end_row, &shape->top,
                   &shape->bottom) ||
        !find_span(a->x, b->x, c->x, 0, target->width, &shape->left, &shape->right) ||
        !(a->z > 0 && b->z > 0 && c->z > 0))
        return false;
    const vec3d *corners[3] = {a, b, c};
    int64_t x[3];
    int64_t y[3];
    for (int k = 0; k < 3; k++) {
        x[k] = llrint(corners[k]->x * STEPS_PER_SAMPLE) - (int64_t)shape->left * STEPS_PER_SAMPLE -
               STEPS_PER_SAMPLE / 2;
        y[k] = llrint(corners[k]->y * STEPS_PER_SAMPLE) - (int64_t)shape->top * STEPS_PER_SAMPLE -
               STEPS_PER_SAMPLE / 2;
    }
    int64_t area = (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
    if (area == 0)
        return false;
    int64_t sign = area > 0 ? 1 : -1;
    for (int k = 0; k < 3; k++) {
        int from = (k + 1) % 3;
        int to = (k + 2) % 3;
        shape->edges[k] = sign * (x[from] * y[to] - y[from] * x[to]);
        shape->across[k] = sign * (y[from] - y[to]) * STEPS_PER_SAMPLE;
        shape->down[k] = sign * (x[to] - x[from]) * STEPS_PER_SAMPLE;
        shape->nearness[k] = corners[k]->z / (double)(sign * area);
    }
    return true;
}

static void draw_triangle(const raster *target, const figure *body, const vec3d *points,
                          uint32_t triangle) {
    const uint32_t *corners = body->triangles[triangle].corners;
    outline shape;
    if (!prepare(&shape, target, &points[corners[0]], &points[corners[1]], &points[corners[2]]))
        return;
    bool is_solid = material_is_solid(&body->materials[body->triangles[triangle].material]);
    for (int y = shape.top; y <= shape.bottom; y++) {
        raster_sample *row = target->samples + (y - target->first_row) * target->width;
        int64_t a = shape.edges[0] + shape.down[0] * (y - shape.top);
        int64_t b = shape.edges[1] + shape.down[1] * (y - shape.top);
        int64_t c = shape.edges[2] + shape.down[2] * (y - shape.top);
        for (int x = shape.left; x <= shape.right; x++) {
            if ((a | b | c) >= 0) {
                float nearness =
                    (float)((double)a * shape.nearness[0] + (double)b * shape.nearness[1] +
                            (double)c * shape.nearness[2]);
                if (nearness > row[x].nearness &&
                    (is_solid || !is_hole(target, body, points, triangle, x, y)))
                    row[x] = (raster_sample){nearness, triangle};
            }
            a += shape.across[0];
            b += shape.across[1];
            c += shape.across[2];
        }
    }
}

void raster_draw(const raster *target, const figure *body, const vec3d *points) {
    int count = (target->end_row - target->first_row) * target->width;
    for (int i = 0; i < count; i++)
        target->samples[i] = (raster_sample){0, MW_NONE};
    for (uint32_t i = 0; i < body->triangle_count; i++)
        draw_triangle(target, body, points, i);
}
