/* Adding, removing and controlling instances. Nothing here waits, or changes what is published. */
#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/crowd/state.h"

#include <inttypes.h>
#include <math.h>

#define ALL_FLAGS (MW_RESULT_FLAGS | MW_INSTANCE_SINGLE_BUFFERED | MW_INSTANCE_SHOW_AT_ONCE)
/* Posing a joint takes about as long as skinning this many vertices. */
#define VERTICES_PER_JOINT 16u

mw_status mw_check_instance(const mw_crowd *crowd, mw_instance instance, mw_error *error) {
    if (!crowd)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the crowd is NULL");
    if (instance.index >= crowd->member_end || instance.generation % 2 == 0 ||
        crowd->members[instance.index].generation != instance.generation)
        return mw_fail(error, MW_ERROR_STATE,
                       "instance %" PRIu32 " (generation %" PRIu32
                       ") was removed, or never added to this crowd",
                       instance.index, instance.generation);
    return MW_OK;
}

static mw_status check_asset(const mw_crowd *crowd, const mw_asset *asset, uint32_t flags,
                             mw_error *error) {
    const mw_asset_info *info = mw_asset_get_info(asset);
    if (!info || info->lod_count == 0)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the asset is NULL or a clip library");
    if (mw_pose_size_bytes(asset) > crowd->options.max_pose_bytes)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "a pose of this asset takes %zu bytes and the crowd has room for %" PRIu64
                       "; list it in `assets` or raise max_pose_bytes",
                       mw_pose_size_bytes(asset), crowd->options.max_pose_bytes);
    uint32_t layout = crowd->options.layout;
    bool needs_tangents =
        layout == MW_LAYOUT_POSITION_NORMAL_TANGENT || layout == MW_LAYOUT_PACKED_TANGENT;
    if (needs_tangents && !(flags & MW_INSTANCE_PALETTE) && !(info->flags & MW_ASSET_HAS_TANGENTS))
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "the crowd's layout has tangents and the asset has none; give its meshes "
                       "UVs and bake it again, or choose another layout");
    return MW_OK;
}

static mw_status check_detail(const mw_detail *detail, const mw_asset *asset,
                              uint32_t lifetime_frames, mw_error *error) {
    if (!detail)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the detail is NULL");
    if (!mw_asset_get_lod(asset, detail->lod))
        return mw_fail(error, MW_ERROR_ARGUMENT, "no LOD %" PRIu32 ": the asset has %" PRIu32,
                       detail->lod, mw_asset_get_info(asset)->lod_count);
    if (detail->interval > lifetime_frames)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the interval is %" PRIu32 " frames, but results expire after %" PRIu32,
                       detail->interval, lifetime_frames);
    if (detail->importance > MW_CROWD_MAX_IMPORTANCE)
        return mw_fail(error, MW_ERROR_ARGUMENT, "importance is %" PRIu32 "; it may be at most %u",
                       detail->importance, MW_CROWD_MAX_IMPORTANCE);
    return MW_OK;
}

void mw_member_measure_work(mw_member *member, const mw_member_inputs *inputs) {
    const mw_lod_info *lod = mw_asset_get_lod(inputs->asset, member->lod);
    member->vertex_count = lod->vertex_count;
    for (uint32_t mesh = 0; (mesh = mw_look_find_hidden(inputs->look, mesh)) != MW_NONE; mesh++)
        member->vertex_count -= mw_asset_get_mesh(inputs->asset, member->lod, mesh)->vertex_count;
    if (member->flags & MW_INSTANCE_PALETTE)
        member->vertex_count = 0;
    member->cost = member->vertex_count + VERTICES_PER_JOINT * lod->joint_count;
}

static void apply_detail(mw_member *member, const mw_detail *detail) {
    member->lod = (uint16_t)detail->lod;
    member->interval = (uint8_t)(detail->interval ? detail->interval : 1);
    member->importance = (uint8_t)detail->importance;
    member->wants_sharing = detail->is_shared != 0;
}

static mw_status settle_options(const mw_crowd *crowd, mw_instance_options *options,
                                mw_error *error) {
    if (options->flags & ~(uint32_t)ALL_FLAGS || options->reserved)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "mw_instance_options sets an unknown flag or `reserved`");
    if (options->lifetime_frames > MW_CROWD_MAX_INTERVAL)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "lifetime_frames is %" PRIu32 "; it may be at most %u",
                       options->lifetime_frames, MW_CROWD_MAX_INTERVAL);
    if (options->lifetime_frames == 0)
        options->lifetime_frames = MW_CROWD_MAX_INTERVAL;
    mw_status status = check_asset(crowd, options->asset, options->flags, error);
    if (status != MW_OK)
        return status;
    return check_detail(&options->detail, options->asset, options->lifetime_frames, error);
}

/* The link that names a free index. An event's callback may remove the instance whose animator is
 * still advancing; that index is passed over. */
static uint32_t *find_free_link(mw_crowd *crowd) {
    uint32_t *link = &crowd->first_free;
    if (*link != MW_NONE && &crowd->members[*link] == crowd->advancing)
        link = &crowd->members[*link].next_free;
    return link;
}

static mw_status place(mw_crowd *crowd, const mw_instance_options *options, mw_instance *instance,
                       mw_error *error) {
    uint32_t *link = find_free_link(crowd);
    uint32_t index = *link == MW_NONE ? crowd->member_end : *link;
    if (index == crowd->options.capacity)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the crowd is full at %" PRIu32 " instances; raise its capacity", index);
    mw_member_inputs *inputs = &crowd->inputs[index];
    mw_status status = mw_animator_init(&inputs->animator, options->asset, error);
    if (status == MW_OK && options->play)
        status = mw_animator_play(&inputs->animator, options->play, error);
    if (status != MW_OK)
        return status;
    mw_member *member = &crowd->members[index];
    if (index == crowd->member_end)
        crowd->member_end++;
    else
        *link = member->next_free;
    inputs->asset = options->asset;
    inputs->look = NULL;
    inputs->socket_count = mw_count_sockets(options->asset);
    inputs->adjustments = (mw_adjustments){0};
    inputs->history = (mw_edit_history){.time_seconds = -1};
    inputs->has_had_both_edits = false;
    mw_moment_clear(&inputs->moments[0]);
    *member = (mw_member){.generation = member->generation + 1,
                          .lifetime_frames = (uint8_t)options->lifetime_frames,
                          .flags = (uint8_t)options->flags,
                          .is_visible = true};
    bool is_ahead = crowd->advancing && member > crowd->advancing;
    crowd->activities[index] = is_ahead ? MW_ACTIVITY_NEWCOMER : MW_ACTIVITY_AWAKE;
    crowd->motions[index] = (mw_motion){{0, 0, 0}, 0};
    crowd->live_count++;
    apply_detail(member, &options->detail);
    mw_member_measure_work(member, inputs);
    *instance = (mw_instance){index, member->generation};
    return MW_OK;
}

mw_status mw_crowd_add(mw_crowd *crowd, const mw_instance_options *options, mw_instance *instance,
                       mw_error *error) {
    if (instance)
        *instance = (mw_instance){0};
    if (!crowd || !instance)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the crowd or the address for the id is NULL");
    mw_instance_options chosen;
    mw_status status =
        mw_options_read(&chosen, sizeof chosen, options, "mw_instance_options", error);
    if (status == MW_OK)
        status = settle_options(crowd, &chosen, error);
    return status == MW_OK ? place(crowd, &chosen, instance, error) : status;
}

mw_status mw_crowd_remove(mw_crowd *crowd, mw_instance instance, mw_error *error) {
    mw_status status = mw_check_instance(crowd, instance, error);
    if (status != MW_OK)
        return status;
    mw_member *member = &crowd->members[instance.index];
    mw_store_drop(crowd, &member->pending);
    mw_pacing_cancel(crowd, member);
    member->generation++;
    crowd->activities[instance.index] = MW_ACTIVITY_AWAKE;
    crowd->live_count--;
    member->next_free = crowd->first_free;
    crowd->first_free = instance.index;
    return MW_OK;
}

mw_animator *mw_crowd_get_animator(mw_crowd *crowd, mw_instance instance) {
    if (mw_check_instance(crowd, instance, NULL) != MW_OK)
        return NULL;
    return &crowd->inputs[instance.index].animator;
}

mw_status mw_crowd_get_motion(const mw_crowd *crowd, mw_instance instance, mw_motion *motion,
                              mw_error *error) {
    mw_status status = mw_check_instance(crowd, instance, error);
    if (status != MW_OK)
        return status;
    if (!motion)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the motion to fill is NULL");
    *motion = crowd->motions[instance.index];
    return MW_OK;
}

mw_status mw_crowd_set_visible(mw_crowd *crowd, mw_instance instance, bool is_visible,
                               mw_error *error) {
    mw_status status = mw_check_instance(crowd, instance, error);
    if (status != MW_OK)
        return status;
    crowd->members[instance.index].is_visible = is_visible;
    if (is_visible && crowd->activities[instance.index] == MW_ACTIVITY_HIDDEN)
        crowd->activities[instance.index] = MW_ACTIVITY_AWAKE;
    return MW_OK;
}

mw_status mw_crowd_refresh(mw_crowd *crowd, mw_instance instance, mw_error *error) {
    mw_status status = mw_check_instance(crowd, instance, error);
    if (status == MW_OK)
        crowd->members[instance.index].wants_refresh = true;
    return status;
}

mw_status mw_crowd_set_detail(mw_crowd *crowd, mw_instance instance, const mw_detail *detail,
                              mw_error *error) {
    mw_status status = mw_check_instance(crowd, instance, error);
    if (status != MW_OK)
        return status;
    mw_member *member = &crowd->members[instance.index];
    const mw_member_inputs *inputs = &crowd->inputs[instance.index];
    status = check_detail(detail, inputs->asset, member->lifetime_frames, error);
    if (status != MW_OK)
        return status;
    uint32_t old_interval = member->interval;
    uint32_t old_lod = member->lod;
    apply_detail(member, detail);
    if (member->lod != old_lod)
        mw_member_measure_work(member, inputs);
    /* Starting again at the next update could publish one frame after that. */
    if (member->interval < old_interval &&
        member->due_frame > mw_crowd_frame(crowd) + 1 + member->interval)
        member->is_hurried = true;
    return MW_OK;
}

mw_status mw_crowd_set_root(mw_crowd *crowd, mw_instance instance, const mw_matrix *root,
                            mw_error *error) {
    mw_status status = mw_check_instance(crowd, instance, error);
    if (status != MW_OK)
        return status;
    for (int i = 0; root && i < 12; i++)
        if (!isfinite(root->rows[i / 4][i % 4]))
            return mw_fail(error, MW_ERROR_ARGUMENT, "the root matrix is not finite");
    mw_adjustments *adjustments = &crowd->inputs[instance.index].adjustments;
    adjustments->has_root = root != NULL;
    if (root)
        adjustments->root = *root;
    return MW_OK;
}

mw_status mw_crowd_set_asset(mw_crowd *crowd, mw_instance instance, const mw_asset *asset,
                             mw_error *error) {
    mw_status status = mw_crowd_require_idle(crowd, error);
    if (status == MW_OK)
        status = mw_check_instance(crowd, instance, error);
    if (status != MW_OK)
        return status;
    mw_member *member = &crowd->members[instance.index];
    mw_member_inputs *inputs = &crowd->inputs[instance.index];
    status = check_asset(crowd, asset, member->flags, error);
    if (status == MW_OK)
        status = mw_look_match(crowd, instance.index, asset, error);
    if (status == MW_OK)
        status = mw_animator_set_asset(&inputs->animator, asset, error);
    if (status != MW_OK)
        return status;
    inputs->asset = asset;
    mw_look_take_match(crowd, instance.index);
    inputs->socket_count = mw_count_sockets(asset);
    uint32_t lod_count = mw_asset_get_info(asset)->lod_count;
    if (member->lod >= lod_count)
        member->lod = (uint16_t)(lod_count - 1);
    member->is_hurried = true;
    mw_member_measure_work(member, inputs);
    return MW_OK;
}
