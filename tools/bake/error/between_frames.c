/* Within an interval the error changes smoothly, so three moments find its peak closely. A held
 * part is furthest from the others just before it jumps, which makes a fourth. */
#include "tools/bake/error/between_frames.h"

#include "tools/bake/error/worst_block.h"

/* The middle goes first, since what it finds spares most blocks at the others. */
static const float shares[] = {0.5f, 0.25f, 0.75f, 1 - (float)SCENE_SAME_FRAME};

static bool has_holds(const error_meter *meter) {
    for (uint32_t i = 0; i < meter->subject_count; i++) {
        const scene_clip *clip = &meter->subjects[i].skeleton->source->clips[meter->clip];
        for (uint32_t frame = 0; frame + 1 < meter->frame_count; frame++)
            if (scene_clip_holds(clip, meter->first_frame + frame))
                return true;
    }
    return false;
}

static error_reading find_worse(error_meter *meter, const segment_bytes *segment, double error) {
    return worst_block_find(meter, segment, meter->frame_count, reading_threshold((float)error));
}

between_errors between_measure(error_meter *frames, const segment_bytes *segment,
                               error_reading worst, double line_limit) {
    between_errors errors = {miss_explain(frames, segment, worst), worst.error};
    if (frames->subjects->skeleton->source->clips[frames->clip].frame_count == 1)
        return errors;
    size_t share_count = COUNT_OF(shares) - !has_holds(frames);
    for (size_t i = 0; i < share_count; i++) {
        arena scratch = arena_beside(frames->memory);
        error_meter meter = meter_create_between(frames, shares[i], &scratch);
        error_reading found = find_worse(&meter, segment, errors.on_arcs.error);
        if (found.error > errors.on_arcs.error)
            errors.on_arcs = miss_explain(&meter, segment, found);
        meter.uses_lines = true;
        if (errors.on_lines <= line_limit)
            errors.on_lines = find_worse(&meter, segment, errors.on_lines).error;
        arena_free(&scratch);
    }
    return errors;
}
