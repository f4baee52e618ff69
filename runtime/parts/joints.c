/* Puts a part's joints and morphs on the outfit's skeleton: matched by name, added, or folded into
 * the joint above. The body's keep their indices. */
#include "format/joints.h"
#include "runtime/base/error.h"
#include "runtime/ik/chain.h"
#include "runtime/link/link.h"
#include "runtime/parts/plan.h"

#include <inttypes.h>
#include <math.h>

/* How far a part's bones may end from the body's, as a share of their length. This allows twice the
 * size or 29 degrees; other axes give 1.4, and other units nearly 1. */
#define MOST_BONE_DIFFERENCE 0.5f

static const mw_transform no_transform = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};

static mw_transform rest_of(const mw_asset *asset, uint32_t joint) {
    float rows[MWF_JOINT_ROWS];
    for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++)
        rows[row] = asset->rest_pose[mwf_joint_slot(joint, row)];
    mw_transform rest;
    memcpy(&rest, rows, sizeof rest);
    return rest;
}

static const char *name_of(const mw_asset *asset, uint32_t joint) {
    return joint == MW_NONE ? "(none)" : asset->joints[joint].name;
}

static uint32_t add_joint(mw_outfit_plan *plan, mw_joint_info info, mw_transform rest,
                          bool is_held) {
    uint32_t joint = plan->draft.info.joint_count++;
    plan->draft.joints[joint] = info;
    plan->joints[joint] = (mw_outfit_joint){.name = is_held ? NULL : info.name,
                                            .rest = rest,
                                            .first_binding = MW_NONE,
                                            .is_in_skin = info.parent != MW_NONE &&
                                                          plan->joints[info.parent].is_in_skin};
    return joint;
}

void mw_outfit_start_skeleton(mw_outfit_plan *plan) {
    const mw_asset *body = plan->body;
    for (uint32_t i = 0; i < body->info.joint_count; i++)
        add_joint(plan, body->joints[i], rest_of(body, i), false);
    for (uint32_t i = 0; i < body->info.palette_count; i++)
        plan->joints[body->bindings[i].joint].is_in_skin = true;
    for (uint32_t i = 0; i < body->info.joint_count; i++)
        if (body->joints[i].parent != MW_NONE)
            plan->joints[i].is_in_skin |= plan->joints[body->joints[i].parent].is_in_skin;
    for (uint32_t i = 0; i < body->info.morph_count; i++) {
        plan->sources[0].morphs[i] = plan->draft.info.morph_count++;
        plan->draft.morphs[i] = body->morphs[i];
    }
}

/* Whether a mesh of the joint's name follows that joint alone. */
static bool holds_own_mesh(const mw_asset *part, uint32_t joint) {
    const mw_mesh_info *mesh =
        mw_asset_get_mesh(part, 0, mw_asset_find_mesh(part, part->joints[joint].name));
    if (!mesh)
        return false;
    const mw_lod *lod = &part->lods[0];
    const uint32_t *starts = lod->block_starts + mesh->first_vertex / MWF_LANES;
    for (uint32_t i = starts[0]; i < starts[mesh->vertex_count / MWF_LANES]; i++)
        if (part->bindings[lod->block_bindings[i]].joint != joint)
            return false;
    return true;
}

static void take_notes(mw_outfit_source *source) {
    const mw_asset *part = source->asset;
    for (uint32_t i = 0; i < part->info.joint_count; i++) {
        const mw_joint_info *joint = &part->joints[i];
        source->joints[i] =
            (mw_part_joint){.joint = MW_NONE,
                            .fold = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
                            .is_mesh_node = !joint->is_socket && holds_own_mesh(part, i)};
        if (joint->parent != MW_NONE)
            source->joints[joint->parent].is_mesh_node = false;
    }
    for (uint32_t i = 0; i < part->info.palette_count; i++)
        source->joints[part->bindings[i].joint].is_bound = true;
    for (uint32_t i = 0; i < part->springs.count; i++)
        source->joints[((const mwf_spring *)part->springs.records)[i].joint].has_spring = true;
}

/* ---- Matching ---- */

typedef struct wanted_joint {
    const mw_asset *draft;
    const mw_part_joint *parent; /* NULL: any */
} wanted_joint;

static bool hangs_alike(const void *context, uint32_t candidate) {
    const wanted_joint *wanted = context;
    uint32_t parent = wanted->draft->joints[candidate].parent;
    if (!wanted->parent)
        return true;
    return wanted->parent->is_matched && parent != MW_NONE &&
           (parent == wanted->parent->joint ||
            mw_asset_scale_joint(wanted->draft, parent) == wanted->parent->joint);
}

static mwf_match search(const mw_outfit_plan *plan, const char *name, const mw_part_joint *parent) {
    return mwf_match_joint(name, &(mwf_candidates){plan->joints, sizeof *plan->joints,
                                                   plan->draft.info.joint_count, hangs_alike,
                                                   &(wanted_joint){&plan->draft, parent}});
}

static mw_status take_match(const mw_outfit_plan *plan, mw_outfit_source *source, uint32_t index,
                            uint32_t match) {
    uint32_t scale_joint = mw_asset_scale_joint(&plan->draft, match);
    bool is_split = mw_asset_scale_joint(source->asset, index) != index;
    if (is_split && scale_joint == match)
        return mw_fail(plan->error, MW_ERROR_MISMATCH,
                       "joint \"%.60s\" scales unevenly only in the part; bake the body with the "
                       "same clips, and with the joints below it as sockets",
                       name_of(source->asset, index));
    mw_part_joint *own = &source->joints[index];
    own->joint = is_split ? match : scale_joint;
    own->is_matched = true;
    own->is_in_skin |= plan->joints[own->joint].is_in_skin;
    return MW_OK;
}

/* Above the body's skin, as with top nodes that are named after their files, parents may differ. */
static mw_status match_joint(const mw_outfit_plan *plan, mw_outfit_source *source, uint32_t index) {
    const mw_joint_info *joint = &source->asset->joints[index];
    const mw_part_joint *parent = joint->parent == MW_NONE ? NULL : &source->joints[joint->parent];
    mw_part_joint *own = &source->joints[index];
    own->is_in_skin = joint->parent != MW_NONE && source->joints[joint->parent].is_in_skin;
    mwf_match match = search(plan, joint->name, parent);
    /* A mesh may be named after a bone above it. */
    if (match.kind == MWF_MATCH_ELSEWHERE && own->is_mesh_node &&
        mw_asset_find_joint(source->asset, joint->name) != index)
        return MW_OK;
    if (match.kind == MWF_MATCH_ELSEWHERE && !own->is_in_skin)
        match = search(plan, joint->name, NULL);
    if (match.kind == MWF_MATCH_SEVERAL)
        return mw_fail(plan->error, MW_ERROR_MISMATCH,
                       "several joints are named \"%.60s\"; give each a name of its own",
                       joint->name);
    if (match.kind == MWF_MATCH_ELSEWHERE)
        return mw_fail(
            plan->error, MW_ERROR_MISMATCH,
            "joint \"%.40s\" has the parent \"%.40s\", but \"%.40s\" in the body; export "
            "both from one skeleton",
            joint->name, name_of(source->asset, joint->parent),
            name_of(&plan->draft, plan->draft.joints[match.candidate].parent));
    return match.kind == MWF_MATCH_ONE ? take_match(plan, source, index, match.candidate) : MW_OK;
}

/* Names can agree while joints' axes or units do not, and that would tear the part to pieces. */
static mw_status compare_bones(const mw_outfit_plan *plan, const mw_outfit_source *source) {
    float total_length = 0;
    float total_difference = 0;
    float worst_difference = 0;
    uint32_t worst = 0;
    for (uint32_t i = 0; i < source->asset->info.joint_count; i++) {
        uint32_t parent = source->asset->joints[i].parent;
        if (!source->joints[i].is_matched || parent == MW_NONE ||
            !source->joints[parent].is_in_skin)
            continue;
        uint32_t joint = source->joints[i].joint;
        if (joint && mw_asset_scale_joint(&plan->draft, joint - 1) == joint &&
            mw_asset_scale_joint(source->asset, parent) != i)
            joint--;
        mw_transform own = rest_of(source->asset, i);
        float *other = plan->joints[joint].rest.translation;
        float difference = glm_vec3_distance(own.translation, other);
        total_length += fmaxf(glm_vec3_norm(own.translation), glm_vec3_norm(other));
        total_difference += difference;
        worst = difference > worst_difference ? i : worst;
        worst_difference = fmaxf(difference, worst_difference);
    }
    if (total_difference > MOST_BONE_DIFFERENCE * total_length)
        return mw_fail(plan->error, MW_ERROR_MISMATCH,
                       "its bones, such as \"%.60s\", have other directions or lengths than the "
                       "body's; export both from one skeleton, with the same settings",
                       name_of(source->asset, worst));
    return MW_OK;
}

/* A skeleton that shares only a root with the body's is another creature's. */
static mw_status check_anchors(const mw_outfit_plan *plan, const mw_outfit_source *source) {
    for (uint32_t i = 0; i < source->asset->info.joint_count; i++) {
        const mw_part_joint *own = &source->joints[i];
        uint32_t parent = source->asset->joints[i].parent;
        if (!own->is_bound || own->is_matched || own->is_in_skin)
            continue;
        if (own->is_mesh_node && parent != MW_NONE && source->joints[parent].is_matched &&
            plan->draft.joints[source->joints[parent].joint].is_socket)
            continue;
        return mw_fail(plan->error, MW_ERROR_MISMATCH,
                       "the body has no joint \"%.50s\", nor any above it that moves its skin; use "
                       "the body's skeleton, keep the joint with --socket, or name a joint to hold "
                       "the part",
                       name_of(source->asset, i));
    }
    return MW_OK;
}

static mw_status match_joints(const mw_outfit_plan *plan, mw_outfit_source *source) {
    mw_status status = MW_OK;
    for (uint32_t i = 0; status == MW_OK && i < source->asset->info.joint_count; i++)
        status = match_joint(plan, source, i);
    if (status == MW_OK)
        status = check_anchors(plan, source);
    return status == MW_OK ? compare_bones(plan, source) : status;
}

/* ---- Adding ---- */

/* Each new joint slows every pose, so those that nothing could move are folded away. Says whether
 * any is kept. */
static bool choose_kept(mw_outfit_source *source) {
    const mw_asset *part = source->asset;
    bool is_held = source->part->joint;
    bool any = false;
    for (uint32_t i = part->info.joint_count; i-- > 0;) {
        mw_part_joint *own = &source->joints[i];
        if (own->is_matched || !(is_held || own->is_in_skin))
            continue;
        bool is_rigid = own->is_mesh_node || (is_held && part->info.palette_count == 1);
        own->is_kept |=
            part->joints[i].is_socket || own->has_spring || (own->is_bound && !is_rigid);
        if (part->joints[i].parent != MW_NONE && (own->is_kept || !is_held))
            source->joints[part->joints[i].parent].is_kept = true;
        any |= own->is_kept;
    }
    return any;
}

/* `top` stands for the parent of the part's roots. */
static void add_joints(mw_outfit_plan *plan, mw_outfit_source *source, const mw_part_joint *top) {
    for (uint32_t i = 0; i < source->asset->info.joint_count; i++) {
        mw_joint_info info = source->asset->joints[i];
        mw_part_joint *own = &source->joints[i];
        const mw_part_joint *parent = info.parent == MW_NONE ? top : &source->joints[info.parent];
        if (own->is_matched)
            continue;
        mw_transform rest = rest_of(source->asset, i);
        info.parent = parent->joint;
        if (own->is_kept) {
            own->joint = add_joint(plan, info, rest, source->part->joint);
            continue;
        }
        mat4 above;
        mat4 local;
        mw_matrix_to_columns(parent->fold.rows, above);
        mw_chain_from_transform(&rest, local);
        glm_mat4_mul(above, local, local);
        mw_matrix_from_columns(local, own->fold.rows);
        own->joint = parent->joint;
    }
}

static mw_status read_offset(const mw_part *part, mw_transform *offset, mw_error *error) {
    *offset = part->offset ? *part->offset : no_transform;
    float *q = offset->rotation;
    float length = sqrtf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    bool is_sound = isnormal(length);
    for (int i = 0; i < 3; i++)
        is_sound = is_sound && isfinite(offset->translation[i]) && isfinite(offset->scale[i]) &&
                   offset->scale[i] > 0;
    if (!is_sound)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the offset must be finite, with a rotation and with scales above 0");
    for (int i = 0; i < 4; i++)
        q[i] /= length;
    return MW_OK;
}

static mw_status hold(mw_outfit_plan *plan, mw_outfit_source *source, mw_part_joint *top) {
    top->joint = mw_asset_find_joint(&plan->draft, source->part->joint);
    if (top->joint == MW_NONE)
        return mw_fail(plan->error, MW_ERROR_MISMATCH,
                       "the body has no joint \"%.60s\" to hold it; keep one with --socket",
                       source->part->joint);
    mw_transform offset;
    mw_status status = read_offset(source->part, &offset, plan->error);
    if (status != MW_OK)
        return status;
    if (choose_kept(source) && source->part->offset) {
        top->joint = add_joint(plan, (mw_joint_info){"$offset", top->joint, false}, offset, true);
        offset = no_transform;
    }
    mat4 fold;
    mw_chain_from_transform(&offset, fold);
    mw_matrix_from_columns(fold, top->fold.rows);
    return MW_OK;
}

static void add_morphs(mw_outfit_plan *plan, mw_outfit_source *source) {
    mw_asset *draft = &plan->draft;
    uint32_t known_count = draft->info.morph_count;
    for (uint32_t i = 0; i < source->asset->info.morph_count; i++) {
        source->morphs[i] = mw_match_name(source->asset->morphs, i, draft->morphs, known_count,
                                          sizeof *draft->morphs);
        if (source->morphs[i] != MW_NONE)
            continue;
        source->morphs[i] = draft->info.morph_count++;
        draft->morphs[source->morphs[i]] = source->asset->morphs[i];
    }
}

mw_status mw_outfit_add_skeleton(mw_outfit_plan *plan, mw_outfit_source *source) {
    take_notes(source);
    mw_part_joint top = {.joint = MW_NONE};
    mw_status status = source->part->joint ? hold(plan, source, &top) : match_joints(plan, source);
    if (status != MW_OK)
        return status;
    if (!source->part->joint)
        choose_kept(source);
    add_joints(plan, source, &top);
    add_morphs(plan, source);
    const mw_asset_info *info = &plan->draft.info;
    if (info->joint_count > MWF_MAX_JOINTS || info->morph_count > MWF_MAX_MORPHS)
        return mw_fail(plan->error, MW_ERROR_LIMIT,
                       "it makes %" PRIu32 " joints and %" PRIu32
                       " morphs, and an asset holds %u and %u; attach fewer parts",
                       info->joint_count, info->morph_count, MWF_MAX_JOINTS, MWF_MAX_MORPHS);
    return MW_OK;
}
