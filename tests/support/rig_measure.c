#include "tests/support/rig_measure.h"

#include "runtime/asset/asset.h"
#include "tools/system/program_heap.h"

uint32_t rig_vertex_count(const rig *made) {
    return mw_asset_get_lod(made->asset, 0)->vertex_count;
}

const mwf_section *rig_section(const rig *made, mwf_kind kind) {
    const mwf_section *table = mwf_section_table(made->file.bytes);
    uint32_t count = ((const mwf_header *)made->file.bytes)->section_count;
    uint32_t index = 0;
    while (index < count && mwf_section_kind(&table[index]) != kind)
        index++;
    require(index < count, "the file has no %s", mwf_kinds[kind].name);
    return &table[index];
}

const void *rig_records(const rig *made, mwf_kind kind) {
    return made->file.bytes + rig_section(made, kind)->offset;
}

bool rig_has_curve(const rig *made, mwf_curve curve) {
    const mw_clip *clip = &made->asset->clips[0];
    for (uint32_t i = 0; i < mwf_segment_count(clip->record); i++) {
        const mwf_run *run = (const mwf_run *)(clip->tracks + clip->segments[i].offset);
        for (uint32_t k = 0; k < clip->segments[i].run_count; k++, run = mwf_run_next(run))
            if (run->curve == curve)
                return true;
    }
    return false;
}

static mw_stream stream_of(rig_skinned *vertices, uint32_t count, size_t offset) {
    return (mw_stream){(char *)vertices + offset, count * sizeof *vertices - offset,
                       sizeof *vertices, MW_FORMAT_DEFAULT};
}

rig_skinned *rig_skin(rig *made, mw_pose *pose, const mw_matrix *root, uint32_t flags) {
    uint32_t count = rig_vertex_count(made);
    rig_skinned *vertices = ARENA_NEW(&made->source.memory, rig_skinned, count);
    mw_skin_options options = {.struct_size = sizeof options,
                               .flags = flags,
                               .positions =
                                   stream_of(vertices, count, offsetof(rig_skinned, position)),
                               .normals = stream_of(vertices, count, offsetof(rig_skinned, normal)),
                               .uvs = stream_of(vertices, count, offsetof(rig_skinned, uv))};
    if (mw_asset_get_info(made->asset)->flags & MW_ASSET_HAS_TANGENTS)
        options.tangents = stream_of(vertices, count, offsetof(rig_skinned, tangent));
    assert_ok(mw_pose_compute(pose, 0, root, NULL));
    assert_ok(mw_skin(pose, &options, NULL));
    return vertices;
}

rig_skinned *rig_skin_at(rig *made, const mw_asset *asset, uint32_t clip, double time_seconds) {
    mw_pose *pose = rig_pose(made, asset);
    assert_ok(mw_pose_sample(pose, clip, time_seconds, NULL));
    return rig_skin(made, pose, NULL, 0);
}

void rig_note_distance(double *largest, const float actual[3], vec3d expected) {
    double distance = vec3d_distance(vec3d_from_floats(actual), expected);
    *largest = isnan(distance) ? HUGE_VAL : fmax(*largest, distance);
}

affine rig_affine(const mw_matrix *matrix) {
    affine result;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            result.rows[row][column] = matrix->rows[row][column];
    return result;
}

static void compare(rig_errors *errors, const rig_skinned *actual, const scene_corner *expected,
                    const affine *root) {
    rig_note_distance(&errors->position, actual->position, affine_point(root, expected->position));
    rig_note_distance(&errors->normal, actual->normal, affine_normal(root, expected->normal));
    rig_note_distance(&errors->tangent, actual->tangent,
                      vec3d_normalize(affine_direction(root, expected->tangent)));
    if (actual->tangent[3] != expected->handedness * (affine_determinant(root) < 0 ? -1 : 1))
        errors->tangent = HUGE_VAL;
}

rig_errors rig_measure(rig *made, const mw_asset *asset, rig_moment moment) {
    const scene_clip *clip = moment.clip == MW_NONE ? NULL : &made->source.clips[moment.clip];
    mw_pose *pose = rig_pose(made, asset);
    double seconds = clip ? scene_frame_seconds(clip, moment.frame) : 0;
    if (clip && moment.share > 0)
        seconds += moment.share * (scene_frame_seconds(clip, moment.frame + 1) - seconds);
    if (clip)
        assert_ok(mw_pose_sample(pose, moment.clip, seconds, NULL));
    const rig_skinned *skinned = rig_skin(made, pose, moment.root, moment.flags);
    const rig_vertex *vertices = rig_vertices(made, 0);
    affine root = moment.root ? rig_affine(moment.root) : AFFINE_IDENTITY;

    arena scratch = program_arena();
    scene_pose reference = scene_pose_create(&made->source, &scratch);
    scene_pose_set_moment(&reference, clip, (scene_moment){moment.frame, moment.share});
    rig_errors errors = {0};
    for (uint32_t index = 0; index < made->source.mesh_count; index++) {
        const scene_mesh *mesh = &made->source.meshes[index];
        scene_corner *corners = ARENA_NEW(&scratch, scene_corner, (size_t)mesh->triangle_count * 3);
        scene_skin_corners(&reference, mesh, moment.exact_normals, corners);
        for (uint32_t i = 0; i < rig_vertex_count(made); i++)
            if (vertices[i].mesh == index)
                compare(&errors, &skinned[i], &corners[vertices[i].corner], &root);
    }
    arena_free(&scratch);
    return errors;
}

double rig_measure_clip(rig *made, const mw_asset *asset, uint32_t clip) {
    double largest = 0;
    for (uint32_t frame = 0; frame < made->source.clips[clip].frame_count; frame++) {
        rig_moment moment = {.clip = clip, .frame = frame};
        largest = fmax(largest, rig_measure(made, asset, moment).position);
    }
    return largest;
}

double rig_measure_between(rig *made, const mw_asset *asset, uint32_t clip, uint64_t seed) {
    double largest = 0;
    for (uint32_t frame = 0; frame + 1 < made->source.clips[clip].frame_count; frame++)
        for (int quarter = seed ? 0 : 1; quarter < 4; quarter++) {
            /* Clear of the times that the runtime takes for a frame's. */
            double share = quarter ? quarter / 4.0 : 0.005 + 0.99 * test_random(&seed);
            rig_moment moment = {.clip = clip, .frame = frame, .share = share};
            largest = fmax(largest, rig_measure(made, asset, moment).position);
        }
    return largest;
}
