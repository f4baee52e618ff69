/* Reads events and blend spaces, and has each space measured once its clips are ready. */
#include "tools/recipe/playback.h"
#include "tools/recipe/passes.h"

#include <float.h>

#define MAX_FRAME 1e9
#define NAMES(array) KNOWN_NAMES(array, COUNT_OF(array))

static bool read_details(const fields *from, recipe_event *event) {
    static const char *const keys[] = {"frame", "end_frame", "payload", "value"};
    if (!fields_check_keys(from, NAMES(keys)))
        return false;
    if (!json_object_get(from->object, "frame"))
        return report_fail(from->log, "%s: it has no \"frame\"; give the one that it starts on",
                           from->place);
    if (!fields_number(from, "frame", -MAX_FRAME, MAX_FRAME, &event->frame))
        return false;
    event->end_frame = event->frame;
    return fields_number(from, "end_frame", -MAX_FRAME, MAX_FRAME, &event->end_frame) &&
           fields_text(from, "payload", &event->payload) &&
           fields_number(from, "value", -DBL_MAX, DBL_MAX, &event->value);
}

bool recipe_read_events(const fields *from, recipe_clip *clip) {
    fields events = *from;
    if (!fields_object(from, "events", &events.object))
        return false;
    const char *name;
    json_t *list;
    json_object_foreach(events.object, name, list) {
        bool ok = json_is_array(list);
        for (size_t i = 0; ok && i < json_array_size(list); i++) {
            json_t *given = json_array_get(list, i);
            recipe_event *event = ARENA_PUSH(from->memory, clip->events, clip->event_count);
            event->name = arena_format(from->memory, "%s", name);
            event->frame = event->end_frame = json_number_value(given);
            ok = json_is_number(given) || json_is_object(given);
            fields details = fields_within(
                from, given, arena_format(from->memory, "%s, event", from->place), name);
            if (json_is_object(given) && !read_details(&details, event))
                return false;
        }
        if (!ok)
            return fields_refuse(&events, name, "a list of frames, such as [0, 16]");
    }
    return true;
}

bool recipe_place_event(const recipe_event *given, const scene_clip *clip, arena *memory,
                        scene_event *event, report *log) {
    *event = (scene_event){.name = arena_format(memory, "%s", given->name), .value = given->value};
    if (given->payload)
        event->payload = arena_format(memory, "%s", given->payload);
    double end_seconds;
    if (!timeline_seconds(clip, given->frame, clip->name, &event->time_seconds, log) ||
        !timeline_seconds(clip, given->end_frame, clip->name, &end_seconds, log))
        return false;
    if (end_seconds < event->time_seconds && !clip->loops)
        return report_fail(log,
                           "clip \"%s\": event \"%s\" ends before it starts; to have it run on "
                           "into the next loop, give the clip \"loop\": true",
                           clip->name, given->name);
    event->duration_seconds = end_seconds - event->time_seconds;
    if (event->duration_seconds < 0)
        event->duration_seconds += clip->duration_seconds;
    return true;
}

/* Gives how many coordinates there are, or 0 if `given` is no position. */
static uint32_t read_position(json_t *given, double position[2]) {
    uint32_t count = json_is_number(given) ? 1 : json_array_size(given) == 2 ? 2 : 0;
    for (uint32_t axis = 0; axis < count; axis++) {
        json_t *number = count == 1 ? given : json_array_get(given, axis);
        position[axis] = json_number_value(number);
        if (!json_is_number(number) || fabs(position[axis]) > MWF_MAX_BLEND_VALUE)
            return 0;
    }
    return count;
}

static bool read_placed_clips(const fields *clips, recipe_list *names,
                              blend_space_request *request) {
    const char *name;
    json_t *given;
    json_object_foreach(clips->object, name, given) {
        uint32_t count = read_position(given, request->points[names->count].position);
        if (!count || (request->dimension_count && count != request->dimension_count))
            return fields_refuse(clips, name,
                                 request->dimension_count == 0   ? "a number, or a pair of them"
                                 : request->dimension_count == 1 ? "one number, as the space has "
                                                                   "one dimension"
                                                                 : "a pair of numbers, as the "
                                                                   "space has two dimensions");
        request->dimension_count = count;
        *ARENA_PUSH(clips->memory, names->items, names->count) =
            arena_format(clips->memory, "%s", name);
    }
    return true;
}

static bool read_pacing(const fields *from, const char *key, blend_pacing pacing,
                        recipe_blend_space *space) {
    recipe_list listed = {0};
    if (!fields_list(from, key, &listed))
        return false;
    for (uint32_t i = 0; i < listed.count; i++) {
        uint32_t point;
        if (!known_require(KNOWN_NAMES(space->clip_names, space->request.point_count),
                           listed.items[i], from->place, "clip of this space called", &point,
                           from->log))
            return false;
        blend_pacing *chosen = &space->request.points[point].pacing;
        if (*chosen != BLEND_MEASURED && *chosen != pacing)
            return report_fail(from->log, "%s: \"%s\" is both in step and out of it; choose one",
                               from->place, listed.items[i]);
        *chosen = pacing;
    }
    return true;
}

static bool read_space(const fields *from, recipe_blend_space *space) {
    static const char *const keys[] = {"clips", "dimensions", "in_step", "out_of_step",
                                       "keep_skids"};
    blend_space_request *request = &space->request;
    if (!fields_check_keys(from, NAMES(keys)) ||
        !fields_flag(from, "keep_skids", &request->keeps_skids) ||
        !fields_count(from, "dimensions", 1, 2, &request->dimension_count))
        return false;
    fields clips = *from;
    clips.object = json_object_get(from->object, "clips");
    size_t count = json_array_size(clips.object) + json_object_size(clips.object);
    if (count < 2 || count > BLEND_SPACE_MAX_CLIPS)
        return report_fail(from->log,
                           "%s: \"clips\" takes from 2 to %u: a list of names, to be placed by "
                           "their velocities, or positions such as {\"left\": -1, \"right\": 1}",
                           from->place, BLEND_SPACE_MAX_CLIPS);
    request->points = ARENA_NEW(from->memory, blend_point_request, count);
    request->point_count = (uint32_t)count;
    request->is_by_velocity = json_is_array(clips.object);
    recipe_list names = {0};
    if (request->is_by_velocity ? !fields_list(from, "clips", &names)
                                : !read_placed_clips(&clips, &names, request))
        return false;
    space->clip_names = names.items;
    return read_pacing(from, "in_step", BLEND_IN_STEP, space) &&
           read_pacing(from, "out_of_step", BLEND_OUT_OF_STEP, space);
}

bool recipe_read_blend_spaces(const fields *from, recipe *plan) {
    json_t *spaces;
    if (!fields_object(from, "blend_spaces", &spaces))
        return false;
    const char *name;
    json_t *value;
    json_object_foreach(spaces, name, value) {
        recipe_blend_space *space =
            ARENA_PUSH(from->memory, plan->blend_spaces, plan->blend_space_count);
        space->request.name = arena_format(from->memory, "%s", name);
        fields inner = fields_within(from, value, "blend space", name);
        if (!read_space(&inner, space))
            return false;
    }
    return true;
}

bool pass_blend_spaces(const recipe *plan, scene *source, report *log) {
    arena *memory = &source->memory;
    for (uint32_t i = 0; i < plan->blend_space_count; i++) {
        const recipe_blend_space *space = &plan->blend_spaces[i];
        blend_space_request request = space->request;
        request.points =
            arena_copy(memory, request.points, request.point_count, sizeof *request.points);
        const char *place = arena_format(memory, "blend space \"%s\"", request.name);
        for (uint32_t k = 0; k < request.point_count; k++)
            if (!known_require(KNOWN_NAMES(source->clips, source->clip_count), space->clip_names[k],
                               place, "clip", &request.points[k].clip, log))
                return false;
        if (!blend_space_add(&request, source, log))
            return false;
    }
    return true;
}
