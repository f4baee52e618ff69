/* How well the finished clip keeps to the floor, at the skin. */
#include "tools/retarget/motion/motion.h"

#define FIRMLY_PLANTED 0.95
#define ON_THE_FLOOR 0.001 /* leg lengths */

static void measure_foot(const transfer *work, const footwork *wanted, scene_retargeting *result) {
    footwork actual = transfer_trace_sole(work, &work->target, wanted->leg);
    vec3d slid = {{0, 0, 0}};
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        vec3d slip = footwork_slip(wanted, &actual, frame);
        slid =
            wanted->planted[frame] > FIRMLY_PLANTED ? vec3d_add(slid, slip) : vec3d_make(0, 0, 0);
        result->slide_meters = fmax(result->slide_meters, hypot(slid.x, slid.z));
        if (wanted->heights[frame] < ON_THE_FLOOR * transfer_leg_length(work))
            result->gap_meters = fmax(result->gap_meters, actual.heights[frame]);
        result->penetration_meters = fmax(result->penetration_meters, -actual.heights[frame]);
    }
}

void transfer_measure(const transfer *work, scene_retargeting *result) {
    const avatar_skin *skin = &work->target.who->skin;
    const probe_set others[] = {skin->trunk, skin->hands[BODY_LEFT], skin->hands[BODY_RIGHT]};
    for (uint32_t i = 0; i < work->foot_count; i++)
        measure_foot(work, &work->feet[i], result);
    for (uint32_t frame = 0; frame < work->frame_count; frame++)
        for (size_t i = 0; i < COUNT_OF(others); i++)
            result->penetration_meters =
                fmax(result->penetration_meters,
                     -probes_lowest(others[i], motion_pose(&work->target, frame)));
}
