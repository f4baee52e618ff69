#include "tools/verify/library.h"

#include "tools/bake/library/library.h"
#include "tools/base/runtime_internals.h"

/* Ten times what the baker takes for an exporter's noise, so that a borderline case passes. */
#define RELATIVE_CHANGE 1e-3
#define ABSOLUTE_CHANGE 1e-5

/* Boxes around every value that the clips give one node. */
typedef struct node_range {
    box translations;
    box scales;
} node_range;

static bool changes(const box *range) {
    return box_diagonal(range) >
           RELATIVE_CHANGE * vec3d_length(box_center(range)) + ABSOLUTE_CHANGE;
}

static node_range measure_node(const scene *source, uint32_t node) {
    node_range range = {BOX_EMPTY, BOX_EMPTY};
    for (uint32_t c = 0; c < source->clip_count; c++)
        for (uint32_t t = 0; t < source->clips[c].track_count; t++) {
            const scene_track *track = &source->clips[c].tracks[t];
            for (uint32_t i = 0; track->node == node && i < track->sample_count; i++) {
                box_include(&range.translations, track->samples[i].translation);
                box_include(&range.scales, track->samples[i].scale);
            }
        }
    return range;
}

static bool morph_changes(const scene *source, uint32_t morph) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (uint32_t c = 0; c < source->clip_count; c++)
        for (uint32_t t = 0; t < source->clips[c].morph_track_count; t++) {
            const scene_morph_track *track = &source->clips[c].morph_tracks[t];
            for (uint32_t i = 0; track->morph == morph && i < track->sample_count; i++) {
                low = fmin(low, track->samples[i]);
                high = fmax(high, track->samples[i]);
            }
        }
    return high - low > ABSOLUTE_CHANGE;
}

static bool fail_undriven(const char *part, const char *name, report *log) {
    return report_fail(
        log, "the sources' clips set the %s of \"%s\", but it does not; bake it again", part, name);
}

/* Rotations, and joints that the library lacks, need no check: they are measured as they are. */
static bool check_joints(const mw_asset *library, bool takes_clip_lengths, scene *source,
                         report *log) {
    const uint32_t *joints = library_find_joints(library, source, &source->memory);
    for (uint32_t node = 0; node < source->node_count; node++) {
        if (joints[node] == MW_NONE)
            continue;
        node_range range = measure_node(source, node);
        uint32_t scale_joint = mw_asset_scale_joint(library, joints[node]);
        if ((takes_clip_lengths || changes(&range.translations)) &&
            !mw_library_drives(library, mwf_joint_slot(joints[node], MWF_TRANSLATION)))
            return fail_undriven("translation", source->nodes[node].name, log);
        if ((takes_clip_lengths || changes(&range.scales)) &&
            !mw_library_drives(library, mwf_joint_slot(scale_joint, MWF_SCALE)))
            return fail_undriven("scale", source->nodes[node].name, log);
    }
    return true;
}

static bool check_morphs(const mw_asset *library, const scene *source, report *log) {
    for (uint32_t morph = 0; morph < source->morph_count; morph++) {
        uint32_t stored = mw_asset_find_morph(library, source->morphs[morph].name);
        if (stored != MW_NONE && morph_changes(source, morph) &&
            !mw_library_drives(library, mwf_morph_slot(library->info.joint_count, stored)))
            return fail_undriven("weight", source->morphs[morph].name, log);
    }
    return true;
}

bool verify_prepare_library(const mw_asset *library, bool takes_clip_lengths, scene *source,
                            report *log) {
    if (!check_joints(library, takes_clip_lengths, source, log) ||
        !check_morphs(library, source, log))
        return false;
    library_adapt(library, source);
    return true;
}
