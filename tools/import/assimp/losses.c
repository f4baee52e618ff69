/* What a file means and Assimp does not pass on. */
#include "tools/import/assimp/convert.h"

#include "tools/base/path.h"
#include "tools/import/assimp/unread.h"
#include "tools/scene/evaluate.h"

#include <stdio.h>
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

static void report_lines_and_points(assimp_import *import) {
    const scene *result = import->result;
    uint64_t count = 0;
    const char *example = NULL;
    for (uint32_t m = 0; m < result->mesh_count; m++) {
        const struct aiNode *node = import->nodes[result->meshes[m].node].node;
        for (uint32_t p = 0; p < node->mNumMeshes; p++) {
            const struct aiMesh *part = assimp_part(import, node, p);
            count += part->mNumFaces ? 0 : part->mNumVertices;
            for (uint32_t i = 0; i < part->mNumFaces; i++)
                count += part->mFaces[i].mNumIndices < 3;
        }
        example = example || !count ? example : result->meshes[m].name;
    }
    if (count)
        report_warn(import->log,
                    "%llu lines and points, such as those of mesh '%s', are lost, since only "
                    "triangles are baked; give them a surface if they should show",
                    (unsigned long long)count, example);
}

/* Whether three or more keys, some of them frames apart, lie on a curve that Assimp straightens. */
static bool has_sparse_keys(const struct aiScene *from) {
    for (uint32_t a = 0; a < from->mNumAnimations; a++)
        for (uint32_t c = 0; c < from->mAnimations[a]->mNumChannels; c++) {
            const struct aiNodeAnim *keys = from->mAnimations[a]->mChannels[c];
            uint32_t counts[] = {keys->mNumPositionKeys, keys->mNumRotationKeys,
                                 keys->mNumScalingKeys};
            for (int part = 0; part < 3; part++) {
                uint32_t last = counts[part] - 1;
                if (counts[part] < 3)
                    continue;
                const struct aiVectorKey *vectors = part ? keys->mScalingKeys : keys->mPositionKeys;
                double frames = part == 1
                                    ? keys->mRotationKeys[last].mTime - keys->mRotationKeys->mTime
                                    : vectors[last].mTime - vectors->mTime;
                if (frames > last + 0.5)
                    return true;
            }
        }
    return false;
}

/* A LightWave key reads "Key value time kind", and kind 3 is a straight line from the key before.
 * Older scenes have no such lines, and only curves. */
static bool lightwave_keys_curve(const char *text) {
    const char *key = strstr(text, " Key ");
    if (!key)
        return true;
    for (const char *last = NULL; key; last = key, key = strstr(key + 1, " Key ")) {
        char kind[2] = "";
        bool follows = last && !memchr(last, '{', (size_t)(key - last));
        char line[128];
        snprintf(line, sizeof line, "%.127s", key);
        if (follows && sscanf(line, " Key %*s %*s %1s", kind) == 1 && *kind != '3')
            return true;
    }
    return false;
}

static bool has_curved_keys(const assimp_import *import) {
    const import_source *source = import->source;
    const char *text = (const char *)source->bytes;
    if (source->format == SOURCE_ASE)
        return strstr(text, "*CONTROL_BEZIER_") || strstr(text, "*CONTROL_TCB_");
    if (path_has_extension(source->path, " lws mot "))
        return has_sparse_keys(import->from) && lightwave_keys_curve(text);
    return source->format == SOURCE_3DS && has_sparse_keys(import->from);
}

static void report_curves(assimp_import *import) {
    if (has_curved_keys(import))
        report_warn(import->log, "has curved or stepped keys, which Assimp joins with straight "
                                 "lines; export it with a key on every frame");
    if (source_is_fbx(import->source))
        report_warn(import->log,
                    "Assimp ignores FBX tangents, steps and layers, so its clips are right only if "
                    "every frame has a key; leave out --importer assimp");
}

void assimp_report_losses(assimp_import *import) {
    const char *unread = assimp_find_unread(import->source, &import->scratch);
    if (unread)
        report_warn(import->log,
                    "its %s are lost, since Assimp does not read them in this format; export it "
                    "as FBX or glTF 2",
                    unread);
    if (!import->collada && path_has_extension(import->source->path, " zae ") &&
        import->result->clip_count)
        report_warn(import->log, "is zipped, so its clips lose their ranges, curves and steps; "
                                 "unpack it and give the .dae inside");
    if (import->result->clip_count)
        report_curves(import);
    report_lines_and_points(import);
    if (has_vertex_animation(import))
        report_warn(import->log, "only the first frame of its vertex animation is read; export it "
                                 "as FBX or glTF, with joints or morph targets");
    report_units(import);
}
