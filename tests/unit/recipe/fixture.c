#include "tests/unit/recipe/fixture.h"

#include "tools/scene/tidy/tidy.h"

rig *draft(rig_options options) {
    rig *made = rig_draft(&options);
    scene_tidy(&made->source, &made->log);
    return made;
}

bool try_recipe(rig *made, const char *text) {
    char *quoted = arena_format(&made->source.memory, "%s", text);
    for (char *at = strchr(quoted, '\''); at; at = strchr(at, '\''))
        *at = '"';
    json_t *document = json_loads(quoted, 0, NULL);
    require(document, "%s is not JSON", quoted);
    recipe plan;
    bool ok = recipe_read(document, &made->source.memory, &plan, &made->log);
    json_decref(document);
    made->bake = plan.baking;
    return ok && recipe_apply(&plan, &made->source, &made->log);
}

void apply_recipe(rig *made, const char *text) {
    require(try_recipe(made, text), "%s", report_find(&made->log, REPORT_ERROR, ""));
}

vec3d *source_points(rig *made, const scene_clip *clip, uint32_t frame) {
    scene *source = &made->source;
    vec3d *points = ARENA_NEW(&source->memory, vec3d, source->meshes[0].point_count);
    scene_pose pose = scene_pose_create(source, &source->memory);
    scene_pose_set_frame(&pose, clip, frame);
    scene_skin_points(&pose, &source->meshes[0], points);
    return points;
}

skinned_vertex *skin_clip(rig *made, const mw_asset *asset, uint32_t clip, double time_seconds) {
    uint32_t count = mw_asset_get_lod(asset, 0)->vertex_count;
    skinned_vertex *vertices = ARENA_NEW(&made->source.memory, skinned_vertex, count);
    mw_pose *pose = rig_pose(made, asset);
    mw_skin_options skin = {.struct_size = sizeof skin};
    assert_int_equal(mw_pose_sample(pose, clip, time_seconds, NULL), MW_OK);
    assert_int_equal(mw_pose_compute(pose, 0, NULL, NULL), MW_OK);
    assert_int_equal(mw_skin_options_set_layout(&skin, MW_LAYOUT_POSITION_NORMAL_TANGENT, vertices,
                                                count * sizeof *vertices, 0, NULL),
                     MW_OK);
    assert_int_equal(mw_skin(pose, &skin, NULL), MW_OK);
    return vertices;
}
