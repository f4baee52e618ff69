#include "tools/bake/write/retargeting.h"

void write_retargeting(const scene_clip *clip, uint32_t index, sections *file) {
    const scene_retargeting *fit = clip->retargeting;
    if (!fit)
        return;
    mwf_retargeting record = {.start_seconds = fit->start_seconds,
                              .clip = index,
                              .take = fit->take,
                              .take_seconds = (float)fit->take_seconds,
                              .slide_meters = (float)fit->slide_meters,
                              .gap_meters = (float)fit->gap_meters,
                              .penetration_meters = (float)fit->penetration_meters};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            record.source_to_model[row][column] = (float)fit->source_to_model.rows[row][column];
    sections_append(file, 0, MWF_RETARGETING, &record, 1);
}
