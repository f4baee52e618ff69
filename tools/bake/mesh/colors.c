#include "tools/bake/mesh/colors.h"

#include "format/materials.h"

/* One level of an 8-bit display. Only colours darker than about sRGB 77 can be off by more. */
#define MOST_SRGB_ERROR (1.0 / 255)

static double clamp(double value) {
    return fmin(fmax(value, 0), 1);
}

static double to_srgb(double linear) {
    return linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

uint8_t color_byte(double value) {
    return (uint8_t)lround(clamp(value) * UINT8_MAX);
}

int8_t color_refinement(double value) {
    double steps = round(clamp(value) * UINT16_MAX) - color_byte(value) * MWF_FINE_COLOR_STEPS;
    return (int8_t)fmin(fmax(steps, INT8_MIN), INT8_MAX);
}

bool colors_need_refining(const scene *source, uint32_t set) {
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        const scene_mesh *mesh = &source->meshes[i];
        for (uint32_t k = 0; set < mesh->color_set_count && k < mesh->triangle_count * 3; k++)
            for (int channel = 0; channel < 3; channel++) {
                double value = clamp(mesh->colors[set][k][channel]);
                double stored = (double)color_byte(value) / UINT8_MAX;
                if (fabs(to_srgb(stored) - to_srgb(value)) > MOST_SRGB_ERROR)
                    return true;
            }
    }
    return false;
}
