/* Baking and opening a rig. rig_scene.c makes its scene. */
#include "tests/support/rig.h"

#include "tests/support/test.h"
#include "tools/scene/check.h"
#include "tools/scene/tidy/tidy.h"

void rig_bake(rig *made) {
    bool ok = scene_check(&made->source, &made->log);
    if (ok) {
        scene_tidy(&made->source, &made->log);
        ok = bake_scene(&made->source, &made->bake, &made->source.memory, &made->file, &made->log);
    }
    require(ok, "cannot bake the rig: %s", report_find(&made->log, REPORT_ERROR, ""));
    mw_asset_close(made->asset);
    made->asset = rig_open(made, MW_ISA_AUTO);
}

rig *rig_create(const rig_options *options) {
    rig *made = rig_draft(options);
    rig_bake(made);
    return made;
}

void rig_destroy(rig *made) {
    mw_asset_close(made->asset);
    report_free(&made->log);
    scene_free(&made->source);
    free(made);
}

mw_asset *rig_open(const rig *made, mw_isa isa) {
    mw_asset_options options = {
        .struct_size = sizeof options, .flags = MW_OPEN_VERIFY_CHECKSUM, .isa = isa};
    mw_asset *asset;
    mw_error error;
    mw_status status =
        mw_asset_open_memory(made->file.bytes, made->file.size_bytes, &options, &asset, &error);
    require(status == MW_OK, "cannot open the rig: %s", error.message);
    return asset;
}

mw_pose *rig_pose(rig *made, const mw_asset *asset) {
    size_t size_bytes = mw_pose_size_bytes(asset);
    void *memory = arena_allocate(&made->source.memory, size_bytes, 1);
    mw_pose *pose;
    mw_error error;
    require(mw_pose_init(asset, memory, size_bytes, &pose, &error) == MW_OK, "%s", error.message);
    return pose;
}

rig_vertex *rig_vertices(rig *made, uint32_t lod) {
    uint32_t count = mw_asset_get_lod(made->asset, lod)->vertex_count;
    uint8_t(*colors)[4] = arena_allocate(&made->source.memory, count, sizeof *colors);
    mw_stream stream = {colors, count * sizeof *colors, 0, MW_FORMAT_UNORM8X4};
    assert_int_equal(mw_asset_unpack(made->asset, lod, MW_ATTRIBUTE_COLOR, 0, &stream, NULL),
                     MW_OK);
    rig_vertex *vertices = ARENA_NEW(&made->source.memory, rig_vertex, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t mesh = colors[i][3];
        uint32_t corner = colors[i][0] | colors[i][1] << 8 | colors[i][2] << 16;
        require(mesh < made->source.mesh_count &&
                    corner < made->source.meshes[mesh].triangle_count * 3,
                "vertex %u has a colour that the source does not", i);
        vertices[i] = (rig_vertex){mesh, corner, made->source.meshes[mesh].corner_points[corner]};
    }
    return vertices;
}
