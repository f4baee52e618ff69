/* The capsules and springs of the body and its parts, on the outfit's joints. */
#include "runtime/base/error.h"
#include "runtime/parts/plan.h"

#include <math.h>

/* As many as the baker writes. Each is tested in every step of the springs. */
#define MOST_CONTACTS (1u << 20)

static uint32_t outfit_joint(const mw_outfit_source *source, uint32_t joint) {
    return source->part ? source->joints[joint].joint : joint;
}

/* ---- Planning ---- */

/* A part was baked without the body, so it has none of the body's colliders. */
static bool meets_body(const mw_outfit_spring *spring) {
    return spring->source->part && spring->record->flags & MWF_SPRING_MEETS_BODY;
}

/* Of two springs on one joint, the earlier source's counts. */
static void claim_joints(mw_outfit_plan *plan, const mw_outfit_source *source) {
    const mwf_spring *records = source->asset->springs.records;
    uint32_t first_contact = 0;
    for (uint32_t i = 0; i < source->asset->springs.count; i++) {
        const mw_part_joint *own = source->part ? &source->joints[records[i].joint] : NULL;
        uint32_t joint = outfit_joint(source, records[i].joint);
        bool is_joint = !own || ((own->is_matched || own->is_kept) && joint != MW_NONE);
        if (is_joint && !plan->joints[joint].spring.record)
            plan->joints[joint].spring = (mw_outfit_spring){source, &records[i], first_contact};
        first_contact += records[i].contact_count;
    }
}

mw_status mw_outfit_plan_springs(mw_outfit_plan *plan) {
    uint64_t capsule_count = 0;
    uint64_t collider_count = 0;
    for (uint32_t i = 0; i < plan->source_count; i++) {
        mw_outfit_source *source = &plan->sources[i];
        source->first_collider = (uint32_t)collider_count;
        capsule_count += source->asset->capsules.count;
        collider_count += source->asset->spring_colliders.count;
        claim_joints(plan, source);
    }
    uint64_t contact_count = 0;
    bool has_guests = false;
    for (uint32_t i = 0; i < plan->draft.info.joint_count; i++) {
        const mw_outfit_spring *spring = &plan->joints[i].spring;
        if (!spring->record)
            continue;
        plan->draft.springs.count++;
        contact_count += spring->record->contact_count;
        contact_count += meets_body(spring) ? plan->body->capsules.count : 0;
        has_guests |= meets_body(spring);
    }
    plan->first_body_collider = (uint32_t)collider_count;
    collider_count += has_guests ? plan->body->capsules.count : 0;
    if (capsule_count > MWF_MAX_COLLIDERS || collider_count > MWF_MAX_COLLIDERS ||
        contact_count > MOST_CONTACTS)
        return mw_fail(plan->error, MW_ERROR_LIMIT,
                       "there are over %u capsules or colliders, or springs meet those in over %u "
                       "ways; attach fewer parts",
                       MWF_MAX_COLLIDERS, MOST_CONTACTS);
    plan->draft.capsules.count = (uint32_t)capsule_count;
    plan->draft.spring_colliders.count = (uint32_t)collider_count;
    plan->draft.spring_contacts.count = (uint32_t)contact_count;
    return MW_OK;
}

static mwf_span carve_span(mwf_span planned, size_t record_bytes, carver *memory) {
    planned.records = carve(memory, planned.count, record_bytes);
    return planned;
}

void mw_outfit_carve_springs(const mw_outfit_plan *plan, carver *memory, mw_asset *outfit) {
    const mw_asset *draft = &plan->draft;
    outfit->capsules = carve_span(draft->capsules, sizeof(mwf_capsule), memory);
    outfit->capsule_meshes = carve(memory, draft->capsules.count, sizeof(mw_mesh_range));
    outfit->springs = carve_span(draft->springs, sizeof(mwf_spring), memory);
    outfit->spring_colliders = carve_span(draft->spring_colliders, sizeof(mwf_capsule), memory);
    outfit->spring_contacts =
        carve_span(draft->spring_contacts, sizeof(mwf_spring_contact), memory);
}

/* ---- Writing ---- */

static void place_point(const mw_matrix *matrix, const float point[3], vec3 result) {
    mat4 columns;
    mw_matrix_to_columns(matrix->rows, columns);
    glm_mat4_mulv3(columns, (vec3){point[0], point[1], point[2]}, 1, result);
}

static float scale_of(const mw_outfit_source *source, uint32_t joint) {
    return source->part ? mw_matrix_mean_scale(&source->joints[joint].fold) : 1;
}

/* A part's joint that follows none of the outfit's is a top node, and so is the body's first. */
static uint32_t anchor_joint(const mw_outfit_source *source, uint32_t joint) {
    uint32_t own = outfit_joint(source, joint);
    return own == MW_NONE ? 0 : own;
}

static mwf_capsule move_capsule(const mw_outfit_source *source, mwf_capsule capsule) {
    for (int end = 0; source->part && end < 2; end++)
        place_point(&source->joints[capsule.joint].fold, capsule.ends[end], capsule.ends[end]);
    capsule.radius *= scale_of(source, capsule.joint);
    capsule.joint = anchor_joint(source, capsule.joint);
    capsule.mesh += capsule.mesh == MWF_NONE ? 0 : source->first_mesh;
    return capsule;
}

static void write_capsules(const mw_outfit_plan *plan, mw_asset *outfit) {
    mwf_capsule *capsules = (mwf_capsule *)outfit->capsules.records;
    mwf_capsule *colliders = (mwf_capsule *)outfit->spring_colliders.records;
    mw_mesh_range *meshes = outfit->capsule_meshes;
    for (uint32_t i = 0; i < plan->source_count; i++) {
        const mw_outfit_source *source = &plan->sources[i];
        const mw_asset *from = source->asset;
        for (uint32_t k = 0; k < from->capsules.count; k++) {
            *capsules++ = move_capsule(source, ((const mwf_capsule *)from->capsules.records)[k]);
            *meshes = mw_asset_get_capsule_meshes(from, k);
            meshes++->first += source->first_mesh;
        }
        for (uint32_t k = 0; k < from->spring_colliders.count; k++)
            *colliders++ =
                move_capsule(source, ((const mwf_capsule *)from->spring_colliders.records)[k]);
    }
    if (outfit->spring_colliders.count > plan->first_body_collider)
        memcpy(colliders, outfit->capsules.records, plan->body->capsules.count * sizeof *colliders);
}

/* As in the baker, a tail may stay as deep in a capsule as it is at rest. */
static float find_margin(const mwf_spring *spring, const mwf_capsule *capsule,
                         const mw_matrix *rest) {
    vec3 tail;
    vec3 start;
    vec3 axis;
    place_point(&rest[spring->joint], spring->tail, tail);
    place_point(&rest[capsule->joint], capsule->ends[0], start);
    place_point(&rest[capsule->joint], capsule->ends[1], axis);
    glm_vec3_sub(axis, start, axis);
    glm_vec3_sub(tail, start, tail);
    float along = glm_vec3_dot(tail, axis) / fmaxf(glm_vec3_norm2(axis), FLT_MIN);
    glm_vec3_muladds(axis, -glm_clamp_zo(along), tail);
    float scale = mw_matrix_mean_scale(&rest[capsule->joint]);
    return fminf(spring->radius / scale, glm_vec3_norm(tail) / scale - capsule->radius);
}

/* Gives their number. */
static uint32_t write_contacts(const mw_outfit_plan *plan, const mwf_spring *record,
                               const mw_matrix *rest, mwf_spring_contact *contacts) {
    const mw_outfit_spring *spring = &plan->joints[record->joint].spring;
    const mw_asset *from = spring->source->asset;
    uint32_t count = 0;
    for (; count < spring->record->contact_count; count++) {
        mwf_spring_contact contact =
            ((const mwf_spring_contact *)
                 from->spring_contacts.records)[spring->first_contact + count];
        uint32_t joint =
            ((const mwf_capsule *)from->spring_colliders.records)[contact.collider].joint;
        contacts[count] = (mwf_spring_contact){spring->source->first_collider + contact.collider,
                                               contact.margin * scale_of(spring->source, joint)};
    }
    const mwf_capsule *body = plan->body->capsules.records;
    for (uint32_t i = 0; meets_body(spring) && i < plan->body->capsules.count; i++) {
        float margin = find_margin(record, &body[i], rest);
        if (plan->joints[body[i].joint].nearest_spring == MW_NONE && isfinite(margin))
            contacts[count++] = (mwf_spring_contact){plan->first_body_collider + i, margin};
    }
    return count;
}

void mw_outfit_write_springs(mw_outfit_plan *plan, const mw_matrix *rest, mw_asset *outfit) {
    write_capsules(plan, outfit);
    mwf_spring *records = (mwf_spring *)outfit->springs.records;
    uint32_t count = 0;
    for (uint32_t i = 0; i < outfit->info.joint_count; i++) {
        mw_outfit_joint *joint = &plan->joints[i];
        uint32_t parent = outfit->joints[i].parent;
        joint->nearest_spring = parent == MW_NONE ? MW_NONE : plan->joints[parent].nearest_spring;
        if (!joint->spring.record)
            continue;
        mwf_spring *record = &records[count];
        *record = *joint->spring.record;
        record->joint = i;
        record->parent = joint->nearest_spring;
        if (record->center != MWF_NONE)
            record->center = anchor_joint(joint->spring.source, record->center);
        joint->nearest_spring = count++;
    }
    mwf_spring_contact *contacts = (mwf_spring_contact *)outfit->spring_contacts.records;
    outfit->spring_contacts.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        records[i].contact_count =
            write_contacts(plan, &records[i], rest, contacts + outfit->spring_contacts.count);
        outfit->spring_contacts.count += records[i].contact_count;
    }
}
