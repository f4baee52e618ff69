#include "tools/bake/write/playback.h"

#include "tools/scene/blend_space.h"

#include <string.h>

void write_events(const scene_clip *clip, double clip_seconds, sections *file) {
    for (uint32_t i = 0; i < clip->event_count; i++) {
        const scene_event *event = &clip->events[i];
        if (event->duration_seconds > 0 || event->payload || event->value != 0) {
            mwf_event_detail detail = {fmin(event->duration_seconds, clip_seconds), event->value,
                                       sections_count(file, 0, MWF_EVENTS),
                                       event->payload ? sections_add_string(file, event->payload)
                                                      : 0};
            sections_append(file, 0, MWF_EVENT_DETAILS, &detail, 1);
        }
        mwf_event record = {fmin(event->time_seconds, clip_seconds),
                            sections_add_string(file, event->name), 0};
        sections_append(file, 0, MWF_EVENTS, &record, 1);
    }
}

static uint32_t joint_of(const scene *source, const rig *skeleton, uint32_t node) {
    if (node == SCENE_NONE)
        return MWF_NONE;
    if (source == skeleton->source)
        return skeleton->node_joints[node];
    for (uint32_t i = 0; i < skeleton->source->node_count; i++)
        if (strcmp(skeleton->source->nodes[i].name, source->nodes[node].name) == 0)
            return skeleton->node_joints[i];
    return MWF_NONE;
}

/* Gives how many there are: none, if one is a node that was pruned. */
static uint32_t write_feet(const scene *source, const rig *skeleton, const scene_blend_space *space,
                           sections *file) {
    mwf_foot feet[MWF_MAX_FEET];
    for (uint32_t i = 0; i < space->foot_count; i++) {
        mwf_foot *foot = &feet[i];
        *foot = space->feet[i];
        foot->ankle = joint_of(source, skeleton, foot->ankle);
        foot->knee = joint_of(source, skeleton, foot->knee);
        foot->hip = joint_of(source, skeleton, foot->hip);
        if (foot->ankle == MWF_NONE)
            return 0;
        if (foot->knee == MWF_NONE || foot->hip == MWF_NONE)
            foot->knee = foot->hip = MWF_NONE;
    }
    sections_append(file, 0, MWF_FEET, feet, space->foot_count);
    return space->foot_count;
}

void write_blend_spaces(const scene *source, const rig *skeleton, sections *file) {
    for (uint32_t i = 0; i < source->blend_space_count; i++) {
        const scene_blend_space *space = &source->blend_spaces[i];
        mwf_blend_space record = {.name = sections_add_string(file, space->name),
                                  .flags = space->is_by_velocity ? MWF_BLEND_SPACE_BY_VELOCITY : 0,
                                  .dimension_count = (uint16_t)space->dimension_count,
                                  .first_point = sections_count(file, 0, MWF_BLEND_POINTS),
                                  .point_count = space->point_count,
                                  .first_cell = sections_count(file, 0, MWF_BLEND_CELLS),
                                  .cell_count = space->cell_count,
                                  .first_foot = sections_count(file, 0, MWF_FEET)};
        record.foot_count = write_feet(source, skeleton, space, file);
        for (uint32_t k = 0; k < space->point_count; k++) {
            mwf_blend_point point = space->points[k];
            uint32_t contact_count = point.cycle_count * record.foot_count;
            const mwf_contact *contacts =
                contact_count ? space->contacts + point.first_contact : NULL;
            point.first_contact = sections_count(file, 0, MWF_CONTACTS);
            sections_append(file, 0, MWF_CONTACTS, contacts, contact_count);
            sections_append(file, 0, MWF_BLEND_POINTS, &point, 1);
        }
        sections_append(file, 0, MWF_BLEND_CELLS, space->cells, space->cell_count);
        sections_append(file, 0, MWF_BLEND_SPACES, &record, 1);
    }
}
