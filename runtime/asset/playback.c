/* Fills in what a file's optional sections add to its clips: event details and blend spaces. */
#include "runtime/asset/asset.h"

void mw_asset_describe_playback(const mwf_span *spans, mw_asset *asset) {
    const char *strings = spans[MWF_STRINGS].records;
    const mwf_event_detail *details = spans[MWF_EVENT_DETAILS].records;
    for (uint32_t i = 0; i < spans[MWF_EVENT_DETAILS].count; i++) {
        mw_event_info *event = &asset->events[details[i].event];
        event->duration_seconds = details[i].duration_seconds;
        event->payload = strings + details[i].payload;
        event->value = details[i].value;
    }
    asset->blend_tables = (mw_blend_tables){.clip_count = asset->info.clip_count,
                                            .space_count = spans[MWF_BLEND_SPACES].count,
                                            .spaces = spans[MWF_BLEND_SPACES].records,
                                            .points = spans[MWF_BLEND_POINTS].records,
                                            .cells = spans[MWF_BLEND_CELLS].records,
                                            .feet = spans[MWF_FEET].records,
                                            .contacts = spans[MWF_CONTACTS].records,
                                            .strings = strings};
    const float *references = spans[MWF_CURVE_REFERENCES].records;
    const mwf_named_curve *all_curves = spans[MWF_NAMED_CURVES].records;
    for (mw_clip *clip = asset->clips; clip < asset->clips + asset->info.clip_count; clip++) {
        clip->blend_tables = &asset->blend_tables;
        if (spans[MWF_CURVE_REFERENCES].count && clip->curves.count)
            clip->curves.references = references + (clip->curves.records - all_curves);
    }
}
