/* The joints as nodes, and one skin that lists them all, since engines make bones only of those. */
#include "tools/export/exporter.h"

typedef struct skeleton {
    exporter *work;
    uint32_t node_count;
    affine *inverse_binds; /* for each node */
    bool *is_bound;
} skeleton;

static json_t *node_at(exporter *work, uint32_t index) {
    return json_array_get(glb_list(&work->file, work->file.root, "nodes"), index);
}

static void attach(exporter *work, uint32_t node, uint32_t parent) {
    glb_file *file = &work->file;
    json_t *scene = json_array_get(glb_list(file, file->root, "scenes"), 0);
    glb_put_index(file,
                  parent == MW_NONE ? glb_list(file, scene, "nodes")
                                    : glb_list(file, node_at(work, parent), "children"),
                  NULL, node);
}

/* A node that the asset has no joint for. */
static uint32_t add_helper(skeleton *bones, const char *name, uint32_t parent) {
    exporter *work = bones->work;
    while (mw_asset_find_joint(work->asset, name) != MW_NONE)
        name = arena_format(work->memory, "%s_", name);
    glb_put_text(&work->file, glb_add(&work->file, work->file.root, "nodes", NULL), "name", name);
    attach(work, bones->node_count, parent);
    bones->inverse_binds[bones->node_count] = AFFINE_IDENTITY;
    return bones->node_count++;
}

static void add_joint(exporter *work, uint32_t joint) {
    glb_file *file = &work->file;
    const mw_joint_info *info = mw_asset_get_joint(work->asset, joint);
    transform rest = exporter_get_local(work, joint);
    json_t *node = glb_add(file, file->root, "nodes", NULL);
    glb_put_text(file, node, "name", info->name);
    glb_put_numbers(file, node, "translation", rest.translation.at, 3);
    glb_put_numbers(file, node, "rotation", rest.rotation.at, 4);
    glb_put_numbers(file, node, "scale", rest.scale.at, 3);
    if (info->is_socket)
        glb_put(file, glb_object(file, node, "extras"), "socket", json_true());
}

static bool has_root_motion(const exporter *work) {
    for (uint32_t i = 0; i < work->info->clip_count; i++)
        if (mw_asset_get_clip(work->asset, i)->flags & MW_CLIP_HAS_ROOT_MOTION)
            return !work->options->is_in_place;
    return false;
}

/* A skin must have one root. Root motion gets a bone to itself, which is where engines look. */
static void add_hierarchy(skeleton *bones) {
    exporter *work = bones->work;
    uint32_t root_count = 0;
    for (; bones->node_count < work->info->joint_count; bones->node_count++) {
        add_joint(work, bones->node_count);
        root_count += mw_asset_get_joint(work->asset, bones->node_count)->parent == MW_NONE;
    }
    work->motion_node = has_root_motion(work) ? add_helper(bones, "root_motion", MW_NONE) : MW_NONE;
    uint32_t top = work->motion_node;
    if (top == MW_NONE && root_count != 1)
        top = add_helper(bones, "skeleton", MW_NONE);
    for (uint32_t joint = 0; joint < work->info->joint_count; joint++) {
        uint32_t parent = mw_asset_get_joint(work->asset, joint)->parent;
        attach(work, joint, parent == MW_NONE ? top : parent);
    }
}

/* A skin lists a node once, so each further way of binding a joint gets a child in its place. */
static bool bind_palette(skeleton *bones) {
    exporter *work = bones->work;
    work->palette_nodes = ARENA_NEW(work->memory, uint16_t, work->info->palette_count);
    for (uint32_t i = 0; i < work->info->palette_count; i++) {
        const mw_binding_info *binding = mw_asset_get_binding(work->asset, i);
        uint32_t node = binding->joint;
        if (bones->is_bound[node]) {
            const char *name = mw_asset_get_joint(work->asset, node)->name;
            node = add_helper(bones, arena_format(work->memory, "%s_bind%u", name, i), node);
        }
        if (node > UINT16_MAX)
            return report_fail(work->log, "its skin needs more than glTF's 65,536 joints; bake it "
                                          "with fewer meshes");
        bones->is_bound[node] = true;
        bones->inverse_binds[node] =
            export_space_inverse_bind(&work->space, &binding->inverse_bind);
        work->palette_nodes[i] = (uint16_t)node;
    }
    return true;
}

/* Importers place bones by these matrices, so a joint that moves no vertex gets one that keeps it
 * where it rests on its parent. */
static void bind_the_rest(skeleton *bones) {
    exporter *work = bones->work;
    for (uint32_t joint = 0; joint < work->info->joint_count; joint++) {
        if (bones->is_bound[joint])
            continue;
        uint32_t parent = mw_asset_get_joint(work->asset, joint)->parent;
        transform rest = exporter_get_local(work, joint);
        affine local = affine_from_transform(&rest);
        affine inverse = AFFINE_IDENTITY;
        affine_invert(&local, &inverse);
        bones->inverse_binds[joint] =
            parent == MW_NONE ? inverse : affine_multiply(&inverse, &bones->inverse_binds[parent]);
    }
}

static void add_skin(const skeleton *bones) {
    glb_file *file = &bones->work->file;
    json_t *skin = glb_add(file, file->root, "skins", NULL);
    float(*columns)[16] = arena_allocate(file->memory, bones->node_count, sizeof *columns);
    for (uint32_t node = 0; node < bones->node_count; node++) {
        glb_put_index(file, glb_list(file, skin, "joints"), NULL, node);
        for (int i = 0; i < 12; i++)
            columns[node][i / 3 * 4 + i % 3] = (float)bones->inverse_binds[node].rows[i % 3][i / 3];
        columns[node][15] = 1;
    }
    glb_array matrices = {columns, bones->node_count, 16, .component = GLB_FLOAT};
    glb_put_index(file, skin, "inverseBindMatrices", glb_add_accessor(file, &matrices));
}

bool export_skeleton(exporter *work) {
    size_t most_nodes = (size_t)work->info->joint_count + work->info->palette_count + 1;
    skeleton bones = {.work = work,
                      .inverse_binds = ARENA_NEW(work->memory, affine, most_nodes),
                      .is_bound = ARENA_NEW(work->memory, bool, most_nodes)};
    glb_put_index(&work->file, work->file.root, "scene", 0);
    glb_add(&work->file, work->file.root, "scenes", NULL);
    add_hierarchy(&bones);
    if (!bind_palette(&bones))
        return false;
    bind_the_rest(&bones);
    add_skin(&bones);
    return true;
}
