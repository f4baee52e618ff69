/* Two checks on a clip's motion: whether a joint turns too fast for the frame rate, and whether
 * the clip loops. */
#include "tools/bake/clips/clips.h"

/* Past half a turn the short way round is the wrong way, and the frames cannot show that. */
#define FAST_TURN_DEGREES 120

void clip_check_turns(const rig *skeleton, const scene_clip *clip, report *log) {
    double fastest = FAST_TURN_DEGREES;
    const char *joint = NULL;
    uint32_t at_frame = 0;
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const scene_track *track = &clip->tracks[i];
        if (skeleton->node_joints[track->node] == SCENE_NONE)
            continue;
        for (uint32_t frame = 0; frame + 1 < track->sample_count; frame++) {
            double degrees = 180 / PI *
                             quatd_radians_between(track->samples[frame].rotation,
                                                   track->samples[frame + 1].rotation);
            if (degrees <= fastest || (track->holds && track->holds[frame] & SCENE_HOLD_ROTATION))
                continue;
            fastest = degrees;
            joint = skeleton->source->nodes[track->node].name;
            at_frame = frame;
        }
    }
    if (joint)
        report_warn(
            log,
            "in clip \"%s\", \"%s\" turns %.0f degrees from frame %u to the next, so it may "
            "go the wrong way between them; try --rate %g",
            clip->name, joint, fastest, at_frame, 4 * clip->frames_per_second);
}

bool clip_ends_as_it_starts(const scene *source, const scene_clip *clip, double tolerance) {
    arena scratch = arena_beside(&source->memory);
    scene_pose poses[] = {scene_pose_create(source, &scratch), scene_pose_create(source, &scratch)};
    scene_pose_set_frame(&poses[0], clip, 0);
    scene_pose_set_frame(&poses[1], clip, clip->frame_count - 1);
    bool same = clip->frame_count > 1;
    for (uint32_t i = 0; same && i < source->mesh_count; i++) {
        const scene_mesh *mesh = &source->meshes[i];
        vec3d *first = ARENA_NEW(&scratch, vec3d, mesh->point_count);
        vec3d *last = ARENA_NEW(&scratch, vec3d, mesh->point_count);
        scene_skin_points(&poses[0], mesh, first);
        scene_skin_points(&poses[1], mesh, last);
        for (uint32_t k = 0; same && k < mesh->point_count; k++)
            same = vec3d_distance(first[k], last[k]) <= tolerance;
    }
    arena_free(&scratch);
    return same;
}
