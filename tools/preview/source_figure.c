#include "tools/preview/source_figure.h"

#include "tools/retarget/avatar/avatar.h"

/* The body's own bones, without handles and props. */
static void choose_bones(source_figure *figure, const avatar *body) {
    for (uint32_t i = 0; i < body->rig->tree.count; i++)
        figure->bone_starts[i] = SCENE_NONE;
    for (uint32_t i = AVATAR_HIPS + 1; i < body->joint_count; i++)
        if (body->joints[i].kind == JOINT_MAPPED)
            figure->bone_starts[body->joints[i].node] = body->joints[body->joints[i].parent].node;
}

bool source_figure_init(source_figure *figure, const scene *source, const mwf_retargeting *record,
                        arena *memory, report *log) {
    if (record->take >= source->clip_count ||
        !(fabs(source->clips[record->take].duration_seconds - record->take_seconds) < 1e-3) ||
        !(record->start_seconds >= 0))
        return report_fail(log, "the clip is not from this file; give --source the clip file that "
                                "it was baked from");
    *figure = (source_figure){.pose = scene_pose_create(source, memory),
                              .take = &source->clips[record->take],
                              .start_seconds = record->start_seconds,
                              .bone_starts = ARENA_NEW(memory, uint32_t, source->node_count),
                              .places = ARENA_NEW(memory, vec3d, source->node_count)};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            figure->to_model.rows[row][column] = record->source_to_model[row][column];
    for (uint32_t i = 0; i < source->node_count; i++)
        figure->bone_starts[i] = source->nodes[i].parent;
    mapped_rig rig;
    if (!rig_map_apply(&(rig_map){0}, source, "", memory, &rig, log))
        return false;
    if (!rig.fault) {
        avatar body = avatar_create(&rig, NULL, memory);
        choose_bones(figure, &body);
    }
    return true;
}

static box place_nodes(source_figure *figure, double seconds) {
    seconds = fmin(seconds, figure->take->duration_seconds);
    box bounds = BOX_EMPTY;
    scene_pose_set_moment(&figure->pose, figure->take, scene_moment_at(figure->take, seconds));
    for (uint32_t i = 0; i < figure->pose.source->node_count; i++) {
        figure->places[i] =
            affine_point(&figure->to_model, affine_column(&figure->pose.worlds[i], 3));
        if (figure->bone_starts[i] != SCENE_NONE)
            box_include(&bounds, figure->places[i]);
    }
    return bounds;
}

void source_figure_pose(source_figure *figure, double time_seconds, vec3d spot, double size) {
    box start = place_nodes(figure, figure->start_seconds);
    double scale = size / fmax(box_diagonal(&start), 1e-9);
    box bounds = place_nodes(figure, figure->start_seconds + time_seconds);
    vec3d own_spot = box_center(&bounds);
    own_spot.y = spot.y;
    for (uint32_t i = 0; i < figure->pose.source->node_count; i++)
        figure->places[i] =
            vec3d_add_scaled(spot, vec3d_subtract(figure->places[i], own_spot), scale);
}
