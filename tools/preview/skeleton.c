#include "tools/preview/skeleton.h"

/* False for a joint that is behind the camera. */
static bool place_dot(const camera *view, vec3d place, canvas_dot *dot) {
    vec3d pixel = camera_project(view, place);
    *dot = (canvas_dot){pixel.x, pixel.y, 0};
    return pixel.z > 0 && isfinite(pixel.x + pixel.y);
}

static bool place_joint(const figure *body, const camera *view, uint32_t joint, canvas_dot *dot) {
    return place_dot(view, figure_joint_position(body, joint), dot);
}

static void stroke_outlined(const canvas *target, canvas_dot from, canvas_dot to, uint32_t color) {
    canvas_stroke(target, (canvas_dot){from.x, from.y, from.radius + 0.7},
                  (canvas_dot){to.x, to.y, to.radius + 0.7}, CANVAS_PAPER);
    canvas_stroke(target, from, to, color);
}

static double bone_thickness(const canvas *target) {
    return fmax(target->height / 220.0, 1.5);
}

/* Short bones are thin, so that fingers stay apart. */
static void draw_bone(const canvas *target, canvas_dot from, canvas_dot to, uint32_t color) {
    from.radius = fmin(bone_thickness(target), 0.5 + hypot(to.x - from.x, to.y - from.y) / 14);
    to.radius = 0.4;
    stroke_outlined(target, from, to, color);
}

void skeleton_draw(const figure *body, const camera *view, const canvas *target) {
    double thickness = bone_thickness(target);
    for (uint32_t joint = 0; joint < body->joint_count; joint++) {
        uint32_t parent = mw_asset_get_joint(body->asset, joint)->parent;
        canvas_dot from;
        canvas_dot to;
        if (parent == MW_NONE || !place_joint(body, view, parent, &from) ||
            !place_joint(body, view, joint, &to))
            continue;
        draw_bone(target, from, to, SKELETON_BONE_COLOR);
    }
    for (uint32_t joint = 0; joint < body->joint_count; joint++) {
        bool is_socket = mw_asset_get_joint(body->asset, joint)->is_socket;
        canvas_dot dot;
        if (!place_joint(body, view, joint, &dot))
            continue;
        dot.radius = thickness * (is_socket || joint == body->weighted_joint ? 1.6 : 0.7);
        stroke_outlined(target, dot, dot, is_socket ? SKELETON_SOCKET_COLOR : SKELETON_JOINT_COLOR);
    }
}

void skeleton_draw_source(const source_figure *source, const camera *view, const canvas *target) {
    for (uint32_t node = 0; node < source->pose.source->node_count; node++) {
        uint32_t start = source->bone_starts[node];
        canvas_dot from;
        canvas_dot to;
        if (start != SCENE_NONE && place_dot(view, source->places[start], &from) &&
            place_dot(view, source->places[node], &to))
            draw_bone(target, from, to, SKELETON_SOURCE_COLOR);
    }
}
