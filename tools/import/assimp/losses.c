/* What a file means and Assimp does not pass on. */
#include "tools/import/assimp/convert.h"

#include "tools/base/path.h"
#include "tools/scene/evaluate.h"

#include <string.h>

/* A character that is larger was hardly modelled in metres. */
#define LIKELY_METERS 10.0

/* Formats that store whole meshes for each frame, and where their headers count those. */
static const struct {
    const char *signature;
    size_t offset;
} frame_counts[] = {{"IDP2", 40}, {"IDP3", 76}, {"IDPC", 76}, {"IDPO", 68},
                    {"MDL2", 68}, {"MDL3", 68}, {"MDL4", 68}, {"MDL5", 68}};

static bool has_vertex_animation(const assimp_import *import) {
    const import_source *source = import->source;
    for (size_t i = 0; i < COUNT_OF(frame_counts); i++)
        if (source->size_bytes >= frame_counts[i].offset + 4 &&
            !memcmp(source->bytes, frame_counts[i].signature, 4))
            return source_number(source->bytes + frame_counts[i].offset, 4) > 1;
    for (uint32_t i = 0; i < import->from->mNumAnimations; i++)
        if (import->from->mAnimations[i]->mNumMeshChannels)
            return true;
    /* Unreal's format counts its frames in another of its files, and has no other way to move. */
    return path_has_extension(source->path, " 3d uc ") ||
           (source->format == SOURCE_ASE && strstr((const char *)source->bytes, "*MESH_ANIMATION"));
}

/* Roughly: skins are left out. */
static double measure_longest_side(assimp_import *import) {
    const scene *result = import->result;
    scene_pose pose = scene_pose_create(result, &import->scratch);
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < result->mesh_count; i++) {
        const scene_mesh *mesh = &result->meshes[i];
        affine placed = affine_multiply(&pose.worlds[mesh->node], &mesh->geometry_to_node);
        for (uint32_t k = 0; k < mesh->point_count; k++)
            box_include(&bounds, affine_point(&placed, mesh->points[k]));
    }
    vec3d size = vec3d_subtract(bounds.max, bounds.min);
    return fmax(size.x, fmax(size.y, size.z));
}

static void report_units(assimp_import *import) {
    source_format format = import->source->format;
    if (source_is_fbx(import->source) || format == SOURCE_GLTF || format == SOURCE_GLB ||
        format == SOURCE_COLLADA)
        return;
    double meters = measure_longest_side(import);
    if (meters > 0)
        report_add(import->log, meters > LIKELY_METERS ? REPORT_WARNING : REPORT_NOTE,
                   "no unit is read from this format, so its numbers are taken as metres and it is "
                   "%.4g m across; if that is wrong, export it in metres, or as FBX or glTF",
                   meters);
}

void assimp_report_losses(assimp_import *import) {
    if (has_vertex_animation(import))
        report_warn(import->log, "only the first frame of its vertex animation is read; export it "
                                 "as FBX or glTF, with joints or morph targets");
    report_units(import);
}
