/* Merges the characters' skeletons and clips into one scene, which becomes the library's
 * skeleton. A joint that several characters have appears once. */
#include "format/joints.h"
#include "tools/bake/library/steps.h"

#include <string.h>

/* Where one character's nodes and morphs are in the union; SCENE_NONE if they are not baked. */
typedef struct placement {
    uint32_t *nodes;
    uint32_t *morphs;
    uint32_t first_new_node;
    uint32_t first_new_morph;
} placement;

bool *library_tracked_nodes(const scene *source, arena *memory) {
    bool *is_tracked = ARENA_NEW(memory, bool, source->node_count);
    for (uint32_t i = 0; i < source->clip_count; i++)
        for (uint32_t k = 0; k < source->clips[i].track_count; k++)
            is_tracked[source->clips[i].tracks[k].node] = true;
    return is_tracked;
}

typedef struct wanted_node {
    const scene *merged;
    uint32_t parent; /* in the union */
} wanted_node;

static bool has_wanted_parent(const void *context, uint32_t node) {
    const wanted_node *wanted = context;
    return wanted->merged->nodes[node].parent == wanted->parent;
}

/* Any match will do, even one under another parent: linking checks that the parents agree. */
static void place_nodes(const rig *skeleton, scene *merged, placement *place) {
    const scene *source = skeleton->source;
    place->first_new_node = merged->node_count;
    place->nodes = ARENA_NEW(&merged->memory, uint32_t, source->node_count);
    const char **free_names = ARENA_NEW(&merged->memory, const char *, merged->node_count);
    for (uint32_t i = 0; i < merged->node_count; i++)
        free_names[i] = merged->nodes[i].name;
    wanted_node wanted = {.merged = merged};
    mwf_candidates earlier = {free_names, sizeof *free_names, merged->node_count, has_wanted_parent,
                              &wanted};
    for (uint32_t i = 0; i < source->node_count; i++) {
        place->nodes[i] = SCENE_NONE;
        if (skeleton->node_joints[i] == SCENE_NONE)
            continue;
        scene_node node = source->nodes[i];
        node.parent = node.parent == SCENE_NONE ? SCENE_NONE : place->nodes[node.parent];
        wanted.parent = node.parent;
        mwf_match match = mwf_match_joint(node.name, &earlier);
        if (match.kind == MWF_MATCH_NONE) {
            place->nodes[i] = merged->node_count;
            *ARENA_PUSH(&merged->memory, merged->nodes, merged->node_count) = node;
        } else {
            place->nodes[i] = match.candidate;
            free_names[match.candidate] = NULL;
        }
    }
}

static void place_morphs(const rig *skeleton, scene *merged, placement *place) {
    const scene *source = skeleton->source;
    place->first_new_morph = merged->morph_count;
    place->morphs = ARENA_NEW(&merged->memory, uint32_t, source->morph_count);
    bool *is_taken = ARENA_NEW(&merged->memory, bool, merged->morph_count + source->morph_count);
    for (uint32_t i = 0; i < source->morph_count; i++) {
        place->morphs[i] = SCENE_NONE;
        if (skeleton->source_morphs[i] == SCENE_NONE)
            continue;
        uint32_t twin = 0;
        while (twin < merged->morph_count &&
               (is_taken[twin] || strcmp(merged->morphs[twin].name, source->morphs[i].name) != 0))
            twin++;
        if (twin == merged->morph_count)
            *ARENA_PUSH(&merged->memory, merged->morphs, merged->morph_count) = source->morphs[i];
        is_taken[twin] = true;
        place->morphs[i] = twin;
    }
}

static void add_tracks(const scene_clip *from, const placement *place, scene_clip *to,
                       arena *memory) {
    for (uint32_t i = 0; i < from->track_count; i++) {
        scene_track track = from->tracks[i];
        track.node = place->nodes[track.node];
        if (track.node != SCENE_NONE && track.node >= place->first_new_node)
            *ARENA_PUSH(memory, to->tracks, to->track_count) = track;
    }
    for (uint32_t i = 0; i < from->morph_track_count; i++) {
        scene_morph_track track = from->morph_tracks[i];
        track.morph = place->morphs[track.morph];
        if (track.morph != SCENE_NONE && track.morph >= place->first_new_morph)
            *ARENA_PUSH(memory, to->morph_tracks, to->morph_track_count) = track;
    }
}

static scene_clip without_tracks(scene_clip clip) {
    clip.tracks = NULL;
    clip.track_count = 0;
    clip.morph_tracks = NULL;
    clip.morph_track_count = 0;
    return clip;
}

static void mark_bound(const scene *source, const placement *place, bool *is_bound) {
    for (uint32_t i = 0; i < source->mesh_count; i++)
        for (uint32_t k = 0; k < source->meshes[i].binding_count; k++) {
            uint32_t node = place->nodes[source->meshes[i].bindings[k].node];
            if (node != SCENE_NONE)
                is_bound[node] = true;
        }
}

void library_unite(const character *characters, uint32_t count, library_union *result) {
    const scene *first = characters[0].skeleton.source;
    scene *merged = &result->merged;
    *merged = (scene){.memory = arena_beside(&first->memory), .space = first->space};
    scene_clip *references = ARENA_NEW(&merged->memory, scene_clip, first->clip_count);
    for (uint32_t i = 0; i < first->clip_count; i++) {
        scene_clip clip = without_tracks(first->clips[i]);
        if (clip.reference) {
            references[i] = without_tracks(*clip.reference);
            clip.reference = &references[i];
        }
        *ARENA_PUSH(&merged->memory, merged->clips, merged->clip_count) = clip;
    }
    placement *places = ARENA_NEW(&merged->memory, placement, count);
    for (uint32_t who = 0; who < count; who++) {
        const rig *skeleton = &characters[who].skeleton;
        place_nodes(skeleton, merged, &places[who]);
        place_morphs(skeleton, merged, &places[who]);
        for (uint32_t i = 0; i < merged->clip_count; i++) {
            const scene_clip *clip = &skeleton->source->clips[i];
            add_tracks(clip, &places[who], &merged->clips[i], &merged->memory);
            if (clip->reference)
                add_tracks(clip->reference, &places[who], &references[i], &merged->memory);
        }
    }
    result->is_bound = ARENA_NEW(&merged->memory, bool, merged->node_count);
    for (uint32_t who = 0; who < count; who++)
        mark_bound(characters[who].skeleton.source, &places[who], result->is_bound);
}
