/* An instance's edits, and the state that they carry from one result to the next.
 *
 * A job that is thrown away may or may not have run, and may still be running when the next is
 * launched. So each job works on a copy of the state, and only one that is published hands it back.
 */
#include "runtime/base/error.h"
#include "runtime/crowd/state.h"

#include <inttypes.h>

static void *state_of(const mw_crowd *crowd, uint32_t index) {
    return crowd->edit_states + index * (size_t)crowd->options.max_edit_state_bytes;
}

static mw_status check_stage(const mw_crowd *crowd, mw_instance instance, mw_edit_stage stage,
                             mw_error *error) {
    mw_status status = mw_check_instance(crowd, instance, error);
    if (status == MW_OK && stage != MW_EDIT_LOCAL && stage != MW_EDIT_MODEL)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the stage is %d; use MW_EDIT_LOCAL or MW_EDIT_MODEL", (int)stage);
    return status;
}

mw_status mw_crowd_set_edit(mw_crowd *crowd, mw_instance instance, mw_edit_stage stage,
                            mw_edit_function *function, const void *input, size_t input_bytes,
                            mw_error *error) {
    mw_status status = check_stage(crowd, instance, stage, error);
    if (status != MW_OK)
        return status;
    if (input_bytes > MW_CROWD_MAX_EDIT_BYTES || (input_bytes && !input))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the input is NULL or over %u bytes; for more, pass a pointer to data that "
                       "does not change",
                       MW_CROWD_MAX_EDIT_BYTES);
    mw_member_inputs *inputs = &crowd->inputs[instance.index];
    mw_adjustments *adjustments = &inputs->adjustments;
    /* Release 1.0.0 had one edit, and its programs stop that by naming either stage. */
    if (!function && !inputs->has_had_both_edits)
        adjustments->edits[MW_EDIT_LOCAL] = adjustments->edits[MW_EDIT_MODEL] = NULL;
    adjustments->edits[stage] = function;
    adjustments->input_bytes[stage] = (uint16_t)input_bytes;
    if (input_bytes)
        memcpy(adjustments->inputs[stage], input, input_bytes);
    inputs->has_had_both_edits |=
        adjustments->edits[MW_EDIT_LOCAL] && adjustments->edits[MW_EDIT_MODEL];
    return MW_OK;
}

mw_status mw_crowd_stop_edit(mw_crowd *crowd, mw_instance instance, mw_edit_stage stage,
                             mw_error *error) {
    mw_status status = check_stage(crowd, instance, stage, error);
    if (status == MW_OK)
        crowd->inputs[instance.index].adjustments.edits[stage] = NULL;
    return status;
}

mw_status mw_crowd_set_edit_state(mw_crowd *crowd, mw_instance instance, const void *state,
                                  size_t size_bytes, mw_error *error) {
    mw_status status = mw_check_instance(crowd, instance, error);
    if (status != MW_OK)
        return status;
    if (size_bytes > crowd->options.max_edit_state_bytes)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the state takes %zu bytes and the crowd has room for %" PRIu64
                       "; raise max_edit_state_bytes",
                       size_bytes, crowd->options.max_edit_state_bytes);
    if (state)
        memcpy(state_of(crowd, instance.index), state, size_bytes);
    else
        memset(state_of(crowd, instance.index), 0, size_bytes);
    mw_edit_history *history = &crowd->inputs[instance.index].history;
    history->state_bytes = (uint32_t)size_bytes;
    history->time_seconds = -1;
    history->reset_count++;
    return MW_OK;
}

void mw_edit_lend_state(const mw_crowd *crowd, mw_job *job) {
    const mw_edit_history *history = &crowd->inputs[job->instance.index].history;
    job->is_edited = true;
    job->reset_count = history->reset_count;
    job->elapsed_seconds =
        history->time_seconds < 0 ? 0 : job->result.time_seconds - history->time_seconds;
    if (job->edit_state)
        memcpy(job->edit_state, state_of(crowd, job->instance.index), history->state_bytes);
}

void mw_edit_keep_state(mw_crowd *crowd, const mw_job *job) {
    uint32_t index = job->instance.index;
    mw_edit_history *history = &crowd->inputs[index].history;
    if (job->status != MW_OK || job->reset_count != history->reset_count)
        return;
    history->time_seconds = job->result.time_seconds;
    if (job->edit_state)
        memcpy(state_of(crowd, index), job->edit_state, history->state_bytes);
    if (crowd->members[index].pending)
        mw_edit_lend_state(crowd, crowd->members[index].pending);
}
