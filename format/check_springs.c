/* Capsules, springs and their colliders. */
#include "format/check.h"
#include "format/springs.h"

static bool is_below_or_none(uint32_t index, uint32_t count) {
    return index < count || index == MWF_NONE;
}

static bool check_capsules(const mwf_span *asset, mwf_kind kind, mwf_fault *fault) {
    const mwf_capsule *capsules = asset[kind].records;
    if (asset[kind].count > MWF_MAX_COLLIDERS)
        return mwf_damaged(fault, kind, MWF_NONE, "too many records");
    for (uint32_t i = 0; i < asset[kind].count; i++)
        if (capsules[i].joint >= asset[MWF_JOINTS].count ||
            !is_below_or_none(capsules[i].mesh, asset[MWF_MESHES].count))
            return mwf_damaged(fault, kind, i, "its joint or mesh does not exist");
    return true;
}

static bool check_contacts(const mwf_span *asset, uint64_t count, mwf_fault *fault) {
    const mwf_spring_contact *contacts = asset[MWF_SPRING_CONTACTS].records;
    if (asset[MWF_SPRING_CONTACTS].count != count)
        return mwf_damaged(fault, MWF_SPRING_CONTACTS, MWF_NONE,
                           "its size does not fit the springs");
    for (uint32_t i = 0; i < count; i++)
        if (contacts[i].collider >= asset[MWF_SPRING_COLLIDERS].count)
            return mwf_damaged(fault, MWF_SPRING_CONTACTS, i, "its collider does not exist");
    return true;
}

bool mwf_check_springs(const mwf_span *asset, mwf_fault *fault) {
    const mwf_spring *springs = asset[MWF_SPRINGS].records;
    uint32_t joint_count = asset[MWF_JOINTS].count;
    uint64_t contact_count = 0;
    for (uint32_t i = 0; i < asset[MWF_SPRINGS].count; i++) {
        if (springs[i].joint >= joint_count || !is_below_or_none(springs[i].center, joint_count))
            return mwf_damaged(fault, MWF_SPRINGS, i, "its joint or centre does not exist");
        if ((i && springs[i].joint <= springs[i - 1].joint) ||
            !is_below_or_none(springs[i].parent, i))
            return mwf_damaged(fault, MWF_SPRINGS, i, "it is out of order");
        contact_count += springs[i].contact_count;
    }
    return check_capsules(asset, MWF_CAPSULES, fault) &&
           check_capsules(asset, MWF_SPRING_COLLIDERS, fault) &&
           check_contacts(asset, contact_count, fault);
}
