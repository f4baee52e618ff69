/* Each node does what its twin did, counted from the symmetric pose and reflected. That works on
 * local transforms, sample by sample, so steps and curves between frames are mirrored exactly. */
#include "tools/retarget/mirror.h"

#include "tools/scene/names.h"

#include <string.h>

/* From a twin's axes to a node's, through the mirror. */
static affine flip_of(const rig_symmetry *symmetry, uint32_t node) {
    if (node == SCENE_NONE)
        return symmetry->reflection;
    affine into_node = AFFINE_IDENTITY;
    affine_invert(&symmetry->pose.worlds[node], &into_node);
    affine reflected =
        affine_multiply(&symmetry->reflection, &symmetry->pose.worlds[symmetry->twins[node]]);
    return affine_multiply(&into_node, &reflected);
}

static vec3d mirror_scale(const affine *flip, vec3d own, vec3d twin, vec3d sample) {
    for (int axis = 0; axis < 3; axis++) {
        int from = 0;
        for (int i = 1; i < 3; i++)
            from = fabs(flip->rows[axis][i]) > fabs(flip->rows[axis][from]) ? i : from;
        own.at[axis] =
            twin.at[from] != 0 ? own.at[axis] * sample.at[from] / twin.at[from] : sample.at[from];
    }
    return own;
}

static scene_track mirror_track(const rig_symmetry *symmetry, uint32_t node,
                                const scene_track *from, arena *memory) {
    const transform *own = &symmetry->pose.locals[node];
    const transform *twin = &symmetry->pose.locals[from->node];
    affine flip = flip_of(symmetry, node);
    affine parent_flip = flip_of(symmetry, symmetry->pose.source->nodes[node].parent);
    scene_track track = {node, from->sample_count, ARENA_NEW(memory, transform, from->sample_count),
                         from->holds};
    for (uint32_t i = 0; i < from->sample_count; i++) {
        const transform *sample = &from->samples[i];
        quatd turn = quatd_multiply(sample->rotation, quatd_conjugate(twin->rotation));
        vec3d shift = vec3d_subtract(sample->translation, twin->translation);
        track.samples[i] = (transform){
            vec3d_add(own->translation, affine_direction(&parent_flip, shift)),
            quatd_normalize(quatd_multiply(rotation_through(&parent_flip, turn), own->rotation)),
            mirror_scale(&flip, own->scale, twin->scale, sample->scale)};
    }
    return track;
}

static void mirror_tracks(const rig_symmetry *symmetry, const scene_clip *from, scene_clip *clip,
                          arena *memory) {
    const scene *model = symmetry->pose.source;
    scene_track *tracks = ARENA_NEW(memory, scene_track, model->node_count);
    for (uint32_t i = 0; !symmetry->is_rest && i < model->node_count; i++)
        tracks[i] = (scene_track){i, 1, &model->nodes[i].rest, NULL};
    for (uint32_t i = 0; i < from->track_count; i++)
        tracks[from->tracks[i].node] = from->tracks[i];
    clip->tracks = NULL;
    clip->track_count = 0;
    for (uint32_t node = 0; node < model->node_count; node++) {
        uint32_t twin = symmetry->twins[node];
        const scene_track *track = &tracks[twin == SCENE_NONE ? node : twin];
        if (track->sample_count)
            *ARENA_PUSH(memory, clip->tracks, clip->track_count) =
                twin == SCENE_NONE ? *track : mirror_track(symmetry, node, track, memory);
    }
}

static const char *other_side(const char *name, arena *memory) {
    const char *other = joint_name_other_side(name, memory);
    return other ? other : name;
}

/* Meshes may each have a morph of one name; those pair in order. */
static uint32_t twin_morph(const scene *model, name_list names, uint32_t morph, arena *memory) {
    name_list own = name_list_find(names, model->morphs[morph].name);
    name_list twins = name_list_find(names, other_side(model->morphs[morph].name, memory));
    for (uint32_t i = 0; own.count == twins.count && i < own.count; i++)
        if (own.entries[i].index == morph)
            return twins.entries[i].index;
    return morph;
}

static void mirror_names(const scene *model, scene_clip *clip, arena *memory) {
    name_list morphs = NAME_LIST_OF(model->morphs, model->morph_count, memory);
    clip->morph_tracks =
        arena_copy(memory, clip->morph_tracks, clip->morph_track_count, sizeof *clip->morph_tracks);
    for (uint32_t i = 0; i < clip->morph_track_count; i++)
        clip->morph_tracks[i].morph =
            twin_morph(model, morphs, clip->morph_tracks[i].morph, memory);
    clip->curves = arena_copy(memory, clip->curves, clip->curve_count, sizeof *clip->curves);
    for (uint32_t i = 0; i < clip->curve_count; i++)
        clip->curves[i].name = other_side(clip->curves[i].name, memory);
    clip->events = arena_copy(memory, clip->events, clip->event_count, sizeof *clip->events);
    for (uint32_t i = 0; i < clip->event_count; i++) {
        scene_event *event = &clip->events[i];
        event->name = other_side(event->name, memory);
        /* One word is a name, such as "left". More is prose, in which "right" may mean anything. */
        if (event->payload && !strchr(event->payload, ' '))
            event->payload = other_side(event->payload, memory);
    }
}

/* The mirror need not pass through the origin, about which root motion turns. */
static void mirror_root_motion(const rig_symmetry *symmetry, scene_clip *clip, arena *memory) {
    vec3d offset = affine_column(&symmetry->reflection, 3);
    clip->root_samples =
        arena_copy(memory, clip->root_samples, clip->frame_count, sizeof *clip->root_samples);
    for (scene_root_sample *at = clip->root_samples; at < clip->root_samples + clip->frame_count;
         at++) {
        vec3d turned = quatd_rotate(quatd_from_axis_angle(symmetry->up, at->yaw_radians), offset);
        *at = (scene_root_sample){
            affine_point(&symmetry->reflection, vec3d_add(turned, at->translation)),
            0 - at->yaw_radians};
    }
}

scene_clip mirror_clip(const rig_symmetry *symmetry, const scene_clip *clip, arena *memory) {
    scene_clip mirrored = *clip;
    mirror_tracks(symmetry, clip, &mirrored, memory);
    mirror_names(symmetry->pose.source, &mirrored, memory);
    if (clip->root_samples)
        mirror_root_motion(symmetry, &mirrored, memory);
    if (clip->reference) {
        scene_clip reference = mirror_clip(symmetry, clip->reference, memory);
        mirrored.reference = arena_copy(memory, &reference, 1, sizeof reference);
    }
    if (clip->retargeting) {
        scene_retargeting fit = *clip->retargeting;
        fit.source_to_model = affine_multiply(&symmetry->plain_reflection, &fit.source_to_model);
        mirrored.retargeting = arena_copy(memory, &fit, 1, sizeof fit);
    }
    return mirrored;
}
