#include "tests/unit/parts/fixture.h"

costume costume_try(rig_options options, costume_edit *edit) {
    options.mesh_count = WHOLE;
    options.point_count = options.point_count ? options.point_count : 48;
    options.frame_count = 5;
    options.bake.tolerance_meters = TOLERANCE;
    costume made = {0};
    for (uint32_t piece = 0; piece <= WHOLE; piece++) {
        rig *draft = made.pieces[piece] = rig_draft(&options);
        if (edit)
            edit(draft, piece);
        if (piece != WHOLE) {
            draft->source.meshes[0] = draft->source.meshes[piece];
            draft->source.mesh_count = 1;
        }
        rig_bake(draft);
    }
    const mw_part parts[] = {{.asset = made.pieces[1]->asset}, {.asset = made.pieces[2]->asset}};
    mw_status status = mw_asset_attach(made.pieces[0]->asset, parts, 2, &made.outfit, &made.error);
    assert_int_equal(status, made.error.status);
    assert_int_equal(status == MW_OK, made.outfit != NULL);
    return made;
}

costume costume_create(rig_options options, costume_edit *edit) {
    costume made = costume_try(options, edit);
    require(made.outfit, "%s", made.error.message);
    return made;
}

void costume_destroy(costume *made) {
    mw_asset_close(made->outfit);
    for (uint32_t piece = 0; piece <= WHOLE; piece++)
        rig_destroy(made->pieces[piece]);
}

static void assert_inside(const mw_bounds *bounds, const rig_skinned *vertices, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            require(vertices[i].position[axis] >= bounds->min[axis] &&
                        vertices[i].position[axis] <= bounds->max[axis],
                    "vertex %u is out of bounds", (unsigned)i);
}

/* Vertices say in their colours where in the whole scene they came from. */
void assert_wears(costume *made, const mw_asset *asset, uint32_t clip) {
    rig *whole = made->pieces[WHOLE];
    mw_asset *own = whole->asset;
    whole->asset = (mw_asset *)asset;
    const mw_asset_info *info = mw_asset_get_info(asset);
    assert_int_equal(info->mesh_count, WHOLE);
    for (uint32_t piece = 0; piece < WHOLE; piece++)
        assert_int_equal(mw_asset_get_mesh(asset, 0, piece)->vertex_count,
                         rig_vertex_count(made->pieces[piece]));
    for (uint32_t frame = 0; frame <= 5; frame++) {
        rig_moment moment = {.clip = frame < 5 ? clip : MW_NONE,
                             .frame = frame % 5,
                             .exact_normals = info->flags & MW_ASSET_NEEDS_EXACT_NORMALS};
        rig_errors errors = rig_measure(whole, asset, moment);
        assert_near(errors.position, 0, PART_ERROR);
        assert_near(errors.normal, 0, 0.02);
        if (mw_asset_get_info(own)->flags & MW_ASSET_HAS_TANGENTS)
            assert_near(errors.tangent, 0, 0.02);
        mw_pose *pose = rig_pose(whole, asset);
        if (frame < 5)
            assert_ok(mw_pose_sample(pose, clip, frame / 30.0, NULL));
        const rig_skinned *vertices = rig_skin(whole, pose, NULL, 0);
        mw_bounds posed;
        assert_ok(mw_pose_compute_bounds(pose, &posed, NULL));
        assert_inside(&posed, vertices, rig_vertex_count(whole));
        assert_inside(frame < 5 ? &mw_asset_get_clip(asset, clip)->bounds : &info->rest_bounds,
                      vertices, rig_vertex_count(whole));
    }
    whole->asset = own;
}

void confine_mesh(scene_mesh *mesh, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < mesh->first_influence[mesh->point_count]; i++)
        mesh->influences[i].binding = first + mesh->influences[i].binding % count;
}

void still_joints(rig *made, uint32_t first) {
    for (uint32_t i = 0; i < made->source.clip_count; i++)
        made->source.clips[i].track_count = first;
}

mw_asset *attach(const mw_asset *body, const mw_part *parts, uint32_t count) {
    mw_asset *outfit;
    mw_error error;
    require(mw_asset_attach(body, parts, count, &outfit, &error) == MW_OK, "%s", error.message);
    return outfit;
}
