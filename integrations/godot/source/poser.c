#include "poser.h"

#include <stdlib.h>

mw_status poser_init(poser *posing, const mw_asset *asset, mw_error *error) {
    size_t size_bytes = mw_pose_size_bytes(asset);
    char *memory = malloc(3 * size_bytes);
    *posing = (poser){.asset = asset, .memory = memory};
    if (!memory) {
        *error = (mw_error){MW_ERROR_MEMORY, "out of memory"};
        return error->status;
    }
    mw_status status = mw_pose_init(asset, memory, size_bytes, &posing->pose, error);
    for (size_t i = 0; i < 2 && status == MW_OK; i++)
        status = mw_pose_init(asset, memory + (i + 1) * size_bytes, size_bytes, &posing->scratch[i],
                              error);
    if (status != MW_OK)
        poser_release(posing);
    return status;
}

void poser_release(poser *posing) {
    free(posing->memory);
    *posing = (poser){0};
}

mw_status poser_evaluate(poser *posing, const mw_animator *animator, mw_error *error) {
    mw_status status = mw_animator_evaluate(animator, 0, posing->pose, posing->scratch, error);
    return status == MW_OK ? mw_pose_compute(posing->pose, 0, NULL, error) : status;
}

gd_variant poser_list_locals(const poser *posing) {
    uint32_t count = mw_asset_get_info(posing->asset)->joint_count;
    void *items;
    gd_variant locals = gd_packed(GD_TYPE(PACKED_FLOAT32_ARRAY),
                                  count * sizeof(mw_transform) / sizeof(float), &items);
    for (uint32_t i = 0; items && i < count; i++)
        mw_pose_get_local(posing->pose, i, (mw_transform *)items + i, NULL);
    return locals;
}
