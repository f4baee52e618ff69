/* Turns checked sections into an asset, in one allocation. No bulk data is touched. */
#include "runtime/asset/asset.h"
#include "runtime/asset/carver.h"
#include "runtime/base/error.h"
#include "runtime/base/memory.h"

#include <math.h>
#include <string.h>

static void carve_arrays(const mwf_contents *contents, carver *memory, mw_asset *asset) {
    const mwf_span *spans = contents->spans[0];
    carve(memory, 1, sizeof *asset);
    asset->lods = carve(memory, spans[MWF_LODS].count, sizeof(mw_lod));
    asset->clips = carve(memory, spans[MWF_CLIPS].count, sizeof(mw_clip));
    asset->joints = carve(memory, spans[MWF_JOINTS].count, sizeof(mw_joint_info));
    asset->binding_infos = carve(memory, spans[MWF_BINDINGS].count, sizeof(mw_binding_info));
    asset->morphs = carve(memory, spans[MWF_MORPHS].count, sizeof(mw_morph_info));
    asset->masks = carve(memory, spans[MWF_MASKS].count, sizeof(mw_mask_info));
    asset->materials = carve(memory, spans[MWF_MATERIALS].count, sizeof(mw_material_info));
    asset->textures = carve(memory, spans[MWF_TEXTURES].count, sizeof(mw_texture_info));
    asset->events = carve(memory, spans[MWF_EVENTS].count, sizeof(mw_event_info));
    for (uint32_t i = 0; i < spans[MWF_LODS].count; i++) {
        mw_mesh_info *meshes = carve(memory, spans[MWF_MESHES].count, sizeof *meshes);
        mw_submesh_info *submeshes =
            carve(memory, contents->spans[i][MWF_SUBMESHES].count, sizeof *submeshes);
        if (asset->lods)
            asset->lods[i] = (mw_lod){.meshes = meshes, .submeshes = submeshes};
    }
}

static const char *name_at(const mwf_span *spans, uint32_t offset) {
    return (const char *)spans[MWF_STRINGS].records + offset;
}

static const char *name_of(const mwf_span *spans, mwf_kind kind, uint32_t index) {
    return name_at(spans, ((const mwf_named *)spans[kind].records)[index].name);
}

static mw_bounds bounds_of(const mwf_bounds *stored) {
    mw_bounds bounds;
    memcpy(&bounds, stored, sizeof bounds);
    return bounds;
}

/* Each quarter turn takes z to x, or where Z is up, -y to x. The mirror faces it the other way. */
static void describe_forward(uint32_t flags, float forward[3]) {
    uint32_t turns = flags / MWF_INFO_QUARTER_TURN % 4 + (flags & MWF_INFO_LEFT_HANDED ? 2 : 0);
    float sign = turns & 2 ? -1.0f : 1.0f;
    if (turns & 1)
        forward[0] = sign;
    else if (flags & MWF_INFO_Z_UP)
        forward[1] = -sign;
    else
        forward[2] = sign;
}

static void describe_whole(const mwf_span *spans, mw_asset *asset) {
    const mwf_info *info = spans[MWF_INFO].records;
    bool has_meshes = spans[MWF_LODS].count != 0;
    uint32_t flags = 0;
    flags |= has_meshes && spans[MWF_TANGENTS].count ? MW_ASSET_HAS_TANGENTS : 0;
    flags |= has_meshes && spans[MWF_DUAL_SHARES].count ? MW_ASSET_HAS_DUAL_QUATERNIONS : 0;
    flags |= info->flags & MWF_INFO_EXACT_NORMALS ? MW_ASSET_NEEDS_EXACT_NORMALS : 0;
    flags |= info->flags & MWF_INFO_Z_UP ? MW_ASSET_Z_UP : 0;
    flags |= info->flags & MWF_INFO_LEFT_HANDED ? MW_ASSET_LEFT_HANDED : 0;
    flags |= info->flags & MWF_INFO_UV_FROM_TOP ? MW_ASSET_UV_FROM_TOP : 0;
    asset->info = (mw_asset_info){
        .skeleton_hash = info->skeleton_hash,
        .flags = flags,
        .joint_count = spans[MWF_JOINTS].count,
        .palette_count = spans[MWF_BINDINGS].count,
        .morph_count = spans[MWF_MORPHS].count,
        .mesh_count = spans[MWF_MESHES].count,
        .lod_count = spans[MWF_LODS].count,
        .material_count = spans[MWF_MATERIALS].count,
        .texture_count = spans[MWF_TEXTURES].count,
        .clip_count = spans[MWF_CLIPS].count,
        .mask_count = spans[MWF_MASKS].count,
        .uv_set_count = info->uv_set_count,
        .color_set_count = info->color_set_count,
        .meters_per_unit = info->meters_per_unit,
        .tolerance_meters = info->tolerance_meters,
        .rest_bounds = bounds_of(&info->rest_bounds),
    };
    describe_forward(info->flags, asset->info.forward);
    asset->file_info = info;
    asset->file_joints = spans[MWF_JOINTS].records;
    asset->bindings = spans[MWF_BINDINGS].records;
    asset->rest_pose = spans[MWF_POSES].records;
    asset->pose_slots = mwf_pose_slots(asset->info.joint_count, asset->info.morph_count);
    asset->pose_count = spans[MWF_POSES].count / asset->pose_slots;
    asset->capsules = spans[MWF_CAPSULES];
    asset->springs = spans[MWF_SPRINGS];
    asset->spring_colliders = spans[MWF_SPRING_COLLIDERS];
    asset->spring_contacts = spans[MWF_SPRING_CONTACTS];
}

static void describe_skeleton(const mwf_span *spans, mw_asset *asset) {
    uint32_t joint_count = asset->info.joint_count;
    for (uint32_t i = 0; i < joint_count; i++) {
        const mwf_joint *joint = &asset->file_joints[i];
        asset->joints[i] = (mw_joint_info){name_at(spans, joint->name),
                                           joint->parent == MWF_NO_PARENT ? MW_NONE : joint->parent,
                                           joint->flags & MWF_JOINT_SOCKET};
    }
    for (uint32_t i = 0; i < asset->info.morph_count; i++)
        asset->morphs[i] = (mw_morph_info){name_of(spans, MWF_MORPHS, i),
                                           asset->rest_pose[mwf_morph_slot(joint_count, i)]};
    const float *weights = spans[MWF_MASK_WEIGHTS].records;
    for (uint32_t i = 0; i < asset->info.mask_count; i++) {
        asset->masks[i] = (mw_mask_info){name_of(spans, MWF_MASKS, i), weights,
                                         weights + mwf_mask_slots(joint_count, 0)};
        weights += mwf_mask_slots(joint_count, asset->info.morph_count);
    }
}

void mw_asset_describe_bindings(mw_asset *asset) {
    for (uint32_t i = 0; i < asset->info.palette_count; i++) {
        mw_binding_info *info = &asset->binding_infos[i];
        memcpy(&info->inverse_bind, asset->bindings[i].inverse_bind, sizeof info->inverse_bind);
        info->joint = asset->bindings[i].joint;
    }
}

/* Root samples count from frame 0, so the last is the whole way. */
static void describe_travel(const mwf_root_sample *last, bool z_up, mw_clip_info *info) {
    const float *way = last->translation;
    info->travel = (mw_motion){{way[0], way[1], way[2]}, last->yaw_radians};
    double along = way[z_up ? 1 : 2];
    double distance = sqrt((double)way[0] * way[0] + along * along);
    if (info->duration_seconds > 0)
        info->travel_per_second = (float)(distance / info->duration_seconds);
}

static void describe_clips(const mwf_span *spans, mw_asset *asset) {
    const mwf_event *events = spans[MWF_EVENTS].records;
    for (uint32_t i = 0; i < spans[MWF_EVENTS].count; i++)
        asset->events[i] =
            (mw_event_info){name_at(spans, events[i].name), events[i].time_seconds, 0, "", 0};
    for (uint32_t i = 0; i < asset->info.clip_count; i++) {
        const mwf_clip *record = (const mwf_clip *)spans[MWF_CLIPS].records + i;
        mw_clip *clip = &asset->clips[i];
        *clip = (mw_clip){
            .info = {.name = name_at(spans, record->name),
                     .duration_seconds = record->duration_seconds,
                     .frames_per_second = record->frames_per_second,
                     .frame_count = record->frame_count,
                     .flags = record->flags & MWF_CLIP_LOOPS ? MW_CLIP_LOOPS : 0,
                     .event_count = record->event_count,
                     .max_error_meters = record->max_error_meters,
                     .between_error_meters = record->between_error_meters,
                     .bounds = bounds_of(&record->bounds)},
            .record = record,
            .segments = (const mwf_segment *)spans[MWF_SEGMENTS].records + record->first_segment,
            .tracks = spans[MWF_TRACKS].records,
            .keys = spans[MWF_KEYS].records,
            .base_pose = asset->rest_pose + (size_t)record->base_pose * asset->pose_slots,
            .events = asset->events + record->first_event,
            .file_slot_count = asset->pose_slots,
        };
        if (record->reference_pose != MWF_NONE) {
            clip->info.flags |= MW_CLIP_ADDITIVE;
            clip->reference_pose =
                asset->rest_pose + (size_t)record->reference_pose * asset->pose_slots;
        }
        if (record->flags & MWF_CLIP_ROOT_MOTION) {
            clip->info.flags |= MW_CLIP_HAS_ROOT_MOTION;
            clip->root_samples =
                (const mwf_root_sample *)spans[MWF_ROOT_MOTION].records + record->first_root_sample;
            describe_travel(&clip->root_samples[record->frame_count - 1],
                            asset->info.flags & MW_ASSET_Z_UP, &clip->info);
        }
    }
}

static void describe_curves(const mwf_span *spans, mw_asset *asset) {
    const mwf_named_curve *records = spans[MWF_NAMED_CURVES].records;
    for (uint32_t i = spans[MWF_NAMED_CURVES].count; i-- > 0;) {
        mw_clip_curves *curves = &asset->clips[records[i].clip].curves;
        *curves = (mw_clip_curves){curves->count + 1, &records[i], spans[MWF_CURVE_KEYS].records,
                                   spans[MWF_STRINGS].records, NULL};
    }
}

static void describe_lod(const mwf_contents *contents, uint32_t index, mw_lod *lod) {
    const mwf_span *whole = contents->spans[0];
    const mwf_span *spans = contents->spans[index];
    const mwf_lod *record = (const mwf_lod *)whole[MWF_LODS].records + index;
    lod->info = (mw_lod_info){
        .indices = spans[MWF_INDICES].records,
        .index_count = spans[MWF_INDICES].count / record->index_bytes,
        .index_size_bytes = record->index_bytes,
        .vertex_count = spans[MWF_VERTICES].count * MWF_LANES,
        .submesh_count = spans[MWF_SUBMESHES].count,
        .joint_count = record->joint_count,
        .palette_count = record->binding_count,
        .error_meters = record->error_meters,
    };
    lod->block_count = spans[MWF_VERTICES].count;
    lod->shape_count = spans[MWF_SHAPES].count;
    lod->block_starts = spans[MWF_BLOCK_STARTS].records;
    lod->block_bindings = spans[MWF_BLOCK_BINDINGS].records;
    /* A rigid LOD has no weights, but the kernels still add an offset of zero to this. */
    lod->weights = spans[spans[MWF_WEIGHTS].count ? MWF_WEIGHTS : MWF_VERTICES].records;
    lod->vertices = spans[MWF_VERTICES].records;
    lod->tangents = spans[MWF_TANGENTS].count ? spans[MWF_TANGENTS].records : NULL;
    lod->dual_shares = spans[MWF_DUAL_SHARES].count ? spans[MWF_DUAL_SHARES].records : NULL;
    lod->shapes = spans[MWF_SHAPES].records;
    lod->shape_blocks = spans[MWF_SHAPE_BLOCKS].records;
    lod->shape_deltas = spans[MWF_SHAPE_DELTAS].records;
    lod->shape_tangents =
        spans[MWF_SHAPE_TANGENTS].count ? spans[MWF_SHAPE_TANGENTS].records : NULL;
    const mwf_info *info = whole[MWF_INFO].records;
    for (uint32_t set = 0; set < info->uv_set_count; set++)
        lod->uvs[set] = spans[MWF_UVS + set].records;
    for (uint32_t set = 0; set < info->color_set_count; set++) {
        const mwf_span *fine = &spans[MWF_FINE_COLORS + set];
        lod->colors[set] = spans[MWF_COLORS + set].records;
        lod->fine_colors[set] = fine->count ? fine->records : NULL;
    }

    const mwf_submesh *submeshes = spans[MWF_SUBMESHES].records;
    for (uint32_t mesh = 0; mesh < spans[MWF_PARTS].count; mesh++) {
        const mwf_part *part = (const mwf_part *)spans[MWF_PARTS].records + mesh;
        lod->meshes[mesh] =
            (mw_mesh_info){name_of(whole, MWF_MESHES, mesh), part->first_block * MWF_LANES,
                           part->block_count * MWF_LANES, part->first_submesh, part->submesh_count};
        for (uint32_t i = part->first_submesh; i < part->first_submesh + part->submesh_count; i++)
            lod->submeshes[i] = (mw_submesh_info){
                submeshes[i].first_index, submeshes[i].index_count, submeshes[i].material, mesh};
    }
}

mw_asset *mw_asset_describe(const mwf_contents *contents, const mw_allocator *allocator,
                            mw_error *error) {
    carver measure = {0};
    carve_arrays(contents, &measure, &(mw_asset){0});
    size_t size_bytes = carved_bytes(&measure);
    mw_asset *asset = mw_allocate(allocator, size_bytes, error);
    if (!asset)
        return NULL;
    *asset = (mw_asset){.size_bytes = size_bytes};
    carve_arrays(contents, &(carver){.start = (char *)asset}, asset);
    const mwf_span *spans = contents->spans[0];
    describe_whole(spans, asset);
    describe_skeleton(spans, asset);
    mw_asset_describe_bindings(asset);
    mw_asset_describe_materials(spans, asset);
    describe_clips(spans, asset);
    describe_curves(spans, asset);
    mw_asset_describe_playback(spans, asset);
    for (uint32_t i = 0; i < asset->info.lod_count; i++)
        describe_lod(contents, i, &asset->lods[i]);
    return asset;
}
