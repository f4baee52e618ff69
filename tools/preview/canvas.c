#include "tools/preview/canvas.h"

#include "tools/preview/mix.h"
#include "tools/system/output.h"

#include <stb/stb_easy_font.h>
#include <stb/stb_image_write.h>

static int clamp_int(int value, int least, int most) {
    return value < least ? least : value > most ? most : value;
}

canvas canvas_create(arena *memory, int width, int height) {
    size_t stride_bytes = (size_t)width * 3;
    return (canvas){arena_allocate(memory, (size_t)height, stride_bytes), width, height,
                    stride_bytes};
}

canvas canvas_part(const canvas *whole, int x, int y, int width, int height) {
    if (x < 0 || y < 0 || x >= whole->width || y >= whole->height)
        return (canvas){whole->pixels, 0, 0, whole->stride_bytes};
    return (canvas){canvas_pixel(whole, x, y), clamp_int(width, 0, whole->width - x),
                    clamp_int(height, 0, whole->height - y), whole->stride_bytes};
}

static void blend(uint8_t *pixel, uint32_t color, double opacity) {
    for (int i = 0; i < 3; i++) {
        double wanted = color >> (16 - 8 * i) & 0xFF;
        pixel[i] = (uint8_t)lrint(pixel[i] + (wanted - pixel[i]) * opacity);
    }
}

void canvas_fill(const canvas *target, int x, int y, int width, int height, uint32_t color,
                 double opacity) {
    int right = clamp_int(x + width, 0, target->width);
    int bottom = clamp_int(y + height, 0, target->height);
    for (int row = y < 0 ? 0 : y; row < bottom; row++)
        for (int column = x < 0 ? 0 : x; column < right; column++)
            blend(canvas_pixel(target, column, row), color, opacity);
}

static int pixel_within(double place, int size) {
    return (int)fmin(fmax(place, 0), size);
}

void canvas_stroke(const canvas *target, canvas_dot from, canvas_dot to, uint32_t color) {
    double reach = fmax(from.radius, to.radius) + 2;
    int left = pixel_within(fmin(from.x, to.x) - reach, target->width);
    int right = pixel_within(fmax(from.x, to.x) + reach, target->width);
    int top = pixel_within(fmin(from.y, to.y) - reach, target->height);
    int bottom = pixel_within(fmax(from.y, to.y) + reach, target->height);
    vec3d along = vec3d_make(to.x - from.x, to.y - from.y, 0);
    double length_squared = fmax(vec3d_dot(along, along), 1e-9);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            vec3d offset = vec3d_make(x + 0.5 - from.x, y + 0.5 - from.y, 0);
            double share = clamp_share(vec3d_dot(offset, along) / length_squared);
            double radius = from.radius + (to.radius - from.radius) * share;
            double coverage = radius + 0.5 - vec3d_distance(offset, vec3d_scale(along, share));
            if (coverage > 0)
                blend(canvas_pixel(target, x, y), color, clamp_share(coverage));
        }
}

/* Draws one byte of UTF-8, unless `target` is NULL, and gives its width. */
static int draw_letter(const canvas *target, int x, int y, int scale, uint32_t color, char byte) {
    if ((byte & 0xC0) == 0x80)
        return 0;
    char letter[2] = "?";
    if (byte >= ' ' && byte <= '~')
        letter[0] = byte;
    float quads[32][4][4]; /* of corners, each x, y, z and a colour */
    int count = target ? stb_easy_font_print(0, 0, letter, NULL, quads, sizeof quads) : 0;
    for (int i = 0; i < count; i++) {
        const float *first = quads[i][0];
        const float *opposite = quads[i][2];
        canvas_fill(target, x + (int)first[0] * scale, y + (int)first[1] * scale,
                    (int)(opposite[0] - first[0]) * scale, (int)(opposite[1] - first[1]) * scale,
                    color, 1);
    }
    return stb_easy_font_width(letter) * scale;
}

int canvas_text_width(int scale, const char *text) {
    int width = 0;
    for (; *text && width < 1 << 20; text++)
        width += draw_letter(NULL, 0, 0, scale, 0, *text);
    return width;
}

int canvas_text(const canvas *target, int x, int y, int scale, uint32_t color, const char *text) {
    bool fits = x + canvas_text_width(scale, text) <= target->width;
    int limit = target->width - (fits ? 0 : canvas_text_width(scale, "W.."));
    for (; *text && x <= limit; text++)
        x += draw_letter(target, x, y, scale, color, *text);
    for (int dot = 0; !fits && dot < 2; dot++)
        x += draw_letter(target, x, y, scale, color, '.');
    return x;
}

typedef struct png_file {
    const char *path;
    report *log;
    bool is_written;
} png_file;

/* stb hands over the whole file in one call. */
static void write_file(void *context, void *bytes, int size_bytes) {
    png_file *file = context;
    file->is_written = output_write(file->path, bytes, (size_t)size_bytes, file->log);
}

bool canvas_write_png(const canvas *source, const char *path, report *log) {
    png_file file = {path, log, false};
    if (!stbi_write_png_to_func(write_file, &file, source->width, source->height, 3, source->pixels,
                                (int)source->stride_bytes))
        return report_fail(log, "there is no memory to encode the picture; choose a smaller size");
    return file.is_written;
}
