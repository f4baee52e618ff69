#include "tools/scene/between.h"

scene_moment scene_moment_at(const scene_clip *clip, double seconds) {
    double rate = clip->frames_per_second;
    double frame = floor(seconds * rate + SCENE_SAME_FRAME);
    if (frame + 1 >= clip->frame_count ||
        (clip->duration_seconds - seconds) * rate < SCENE_SAME_FRAME)
        return (scene_moment){clip->frame_count - 1, 0};
    double past = seconds - frame / rate;
    double interval = scene_frame_seconds(clip, (uint32_t)frame + 1) - frame / rate;
    return (scene_moment){(uint32_t)frame, past * rate < SCENE_SAME_FRAME ? 0 : past / interval};
}

scene_moment scene_moment_after(const scene_clip *clip, uint32_t frame, double seconds) {
    double start = scene_frame_seconds(clip, frame);
    double share = (seconds - start) / (scene_frame_seconds(clip, frame + 1) - start);
    return (scene_moment){frame, fmax(share, 0)};
}

bool scene_clip_holds(const scene_clip *clip, uint32_t frame) {
    for (uint32_t i = 0; i < clip->track_count; i++)
        if (clip->tracks[i].sample_count > 1 && clip->tracks[i].holds &&
            clip->tracks[i].holds[frame])
            return true;
    for (uint32_t i = 0; i < clip->morph_track_count; i++)
        if (clip->morph_tracks[i].sample_count > 1 && clip->morph_tracks[i].holds &&
            clip->morph_tracks[i].holds[frame])
            return true;
    return false;
}

static vec3d mix(vec3d a, vec3d b, double share) {
    return vec3d_add_scaled(a, vec3d_subtract(b, a), share);
}

transform scene_join(const transform *from, const transform *to, double share, unsigned holds) {
    transform value = *from;
    if (!(holds & SCENE_HOLD_TRANSLATION))
        value.translation = mix(value.translation, to->translation, share);
    if (!(holds & SCENE_HOLD_ROTATION))
        value.rotation = quatd_slerp(value.rotation, to->rotation, share);
    if (!(holds & SCENE_HOLD_SCALE))
        value.scale = mix(value.scale, to->scale, share);
    return value;
}

transform scene_track_at(const scene_track *track, scene_moment at) {
    const transform *sample = &track->samples[track->sample_count > 1 ? at.frame : 0];
    if (track->sample_count == 1 || at.share == 0)
        return *sample;
    return scene_join(sample, sample + 1, at.share, track->holds ? track->holds[at.frame] : 0);
}

double scene_weight_at(const scene_morph_track *track, scene_moment at) {
    const double *sample = &track->samples[track->sample_count > 1 ? at.frame : 0];
    if (track->sample_count == 1 || at.share == 0 ||
        (track->holds && track->holds[at.frame] & SCENE_HOLD_WEIGHT))
        return *sample;
    return *sample + (sample[1] - *sample) * at.share;
}
