/* Event details, curve references and blend spaces. The clips have been checked. */
#include "format/check.h"
#include "format/playback.h"

#include <math.h>

/* Blended contacts are divided by, so neither a stance nor a swing may round away. */
#define LEAST_CYCLES 1e-3f
#define LEAST_CYCLE_SECONDS 1e-6

static bool check_event_details(const mwf_span *asset, mwf_fault *fault) {
    const mwf_event_detail *details = asset[MWF_EVENT_DETAILS].records;
    const mwf_clip *clips = asset[MWF_CLIPS].records;
    uint32_t clip = 0;
    for (uint32_t i = 0; i < asset[MWF_EVENT_DETAILS].count; i++) {
        while (clip < asset[MWF_CLIPS].count &&
               details[i].event >= clips[clip].first_event + clips[clip].event_count)
            clip++;
        if (clip == asset[MWF_CLIPS].count || (i && details[i].event <= details[i - 1].event))
            return mwf_damaged(fault, MWF_EVENT_DETAILS, i,
                               "its event is out of order, or missing");
        double seconds = details[i].duration_seconds;
        if (!(seconds >= 0 && seconds <= clips[clip].duration_seconds) ||
            !isfinite(details[i].value))
            return mwf_damaged(fault, MWF_EVENT_DETAILS, i,
                               "its duration or its value is out of range");
    }
    return true;
}

static bool are_in_range(const float *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!(fabsf(values[i]) <= MWF_MAX_BLEND_VALUE))
            return false;
    return true;
}

static bool is_in_range(const mwf_velocity *velocity) {
    return are_in_range(velocity->translation, 3) && are_in_range(&velocity->yaw_radians, 1);
}

static bool are_in_order(const mwf_contact *contacts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!(are_in_range((const float *)contacts[i].skid, 2 * MWF_SKID_SAMPLES) &&
              fabsf(contacts[i].down) <= MWF_MAX_CONTACT_LAG &&
              contacts[i].up - contacts[i].down >= LEAST_CYCLES &&
              1 + contacts[(i + 1) % count].down - contacts[i].up >= LEAST_CYCLES))
            return false;
    return true;
}

/* Moves `contact` past the point's own. */
static const char *point_problem(const mwf_span *asset, const mwf_blend_point *point,
                                 uint32_t foot_count, uint32_t *contact) {
    if (point->clip >= asset[MWF_CLIPS].count)
        return "its clip does not exist";
    if (!are_in_range(point->position, 2) || !are_in_range(&point->origin_seconds, 1) ||
        !is_in_range(&point->velocity) || !is_in_range(&point->travel))
        return "its position or its velocity is out of range";
    double seconds = ((const mwf_clip *)asset[MWF_CLIPS].records)[point->clip].duration_seconds;
    if (seconds < LEAST_CYCLE_SECONDS * point->cycle_count || seconds > MWF_MAX_BLEND_VALUE)
        return "its cycles do not fit its clip";
    if (point->first_contact != *contact ||
        !mwf_range_fits(*contact, (uint64_t)point->cycle_count * foot_count,
                        asset[MWF_CONTACTS].count))
        return "its contacts do not exist";
    for (uint32_t foot = 0; point->cycle_count && foot < foot_count; foot++) {
        if (!are_in_order((const mwf_contact *)asset[MWF_CONTACTS].records + *contact,
                          point->cycle_count))
            return "its contacts are out of order, or out of range";
        *contact += point->cycle_count;
    }
    return NULL;
}

static bool check_points(const mwf_span *asset, const mwf_blend_space *space, uint32_t *contact,
                         mwf_fault *fault) {
    const mwf_blend_point *points = asset[MWF_BLEND_POINTS].records;
    for (uint32_t i = space->first_point; i < space->first_point + space->point_count; i++) {
        const char *problem = point_problem(asset, &points[i], space->foot_count, contact);
        if (problem)
            return mwf_damaged(fault, MWF_BLEND_POINTS, i, problem);
    }
    const mwf_blend_cell *cells = asset[MWF_BLEND_CELLS].records;
    for (uint32_t i = space->first_cell; i < space->first_cell + space->cell_count; i++)
        for (int corner = 0; corner < 3; corner++)
            if (cells[i].points[corner] >= space->point_count)
                return mwf_damaged(fault, MWF_BLEND_CELLS, i, "a point of it does not exist");
    return true;
}

static bool check_feet(const mwf_span *asset, mwf_fault *fault) {
    const mwf_foot *feet = asset[MWF_FEET].records;
    uint32_t count = asset[MWF_JOINTS].count;
    for (uint32_t i = 0; i < asset[MWF_FEET].count; i++) {
        const mwf_foot *foot = &feet[i];
        bool has_leg = foot->knee != MWF_NONE || foot->hip != MWF_NONE;
        if (foot->ankle >= count || (has_leg && (foot->knee >= count || foot->hip >= count)))
            return mwf_damaged(fault, MWF_FEET, i, "a joint of it does not exist");
        if (!are_in_range(foot->pivot, 3) || !are_in_range(foot->pole, 3))
            return mwf_damaged(fault, MWF_FEET, i, "its pivot or its pole is out of range");
    }
    return true;
}

static bool check_blend_spaces(const mwf_span *asset, mwf_fault *fault) {
    const mwf_blend_space *spaces = asset[MWF_BLEND_SPACES].records;
    mwf_blend_space next = {0};
    uint32_t contact = 0;
    for (uint32_t i = 0; i < asset[MWF_BLEND_SPACES].count; i++) {
        const mwf_blend_space *space = &spaces[i];
        if (space->dimension_count < 1 || space->dimension_count > 2 || !space->point_count ||
            !space->cell_count || space->foot_count > MWF_MAX_FEET)
            return mwf_damaged(fault, MWF_BLEND_SPACES, i, "a count is out of range");
        if (space->first_point != next.first_point || space->first_cell != next.first_cell ||
            space->first_foot != next.first_foot ||
            !mwf_range_fits(next.first_point, space->point_count, asset[MWF_BLEND_POINTS].count) ||
            !mwf_range_fits(next.first_cell, space->cell_count, asset[MWF_BLEND_CELLS].count) ||
            !mwf_range_fits(next.first_foot, space->foot_count, asset[MWF_FEET].count))
            return mwf_damaged(fault, MWF_BLEND_SPACES, i,
                               "its points, cells or feet do not exist");
        if (!check_points(asset, space, &contact, fault))
            return false;
        next.first_point += space->point_count;
        next.first_cell += space->cell_count;
        next.first_foot += space->foot_count;
    }
    return check_feet(asset, fault);
}

bool mwf_check_playback(const mwf_span *asset, mwf_fault *fault) {
    uint32_t count = asset[MWF_CURVE_REFERENCES].count;
    if (count && count != asset[MWF_NAMED_CURVES].count)
        return mwf_damaged(fault, MWF_CURVE_REFERENCES, MWF_NONE,
                           "its size does not fit the curves");
    return check_event_details(asset, fault) && check_blend_spaces(asset, fault);
}
