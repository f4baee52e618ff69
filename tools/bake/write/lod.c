/* One LOD's vertices, weights and triangles, mesh by mesh. */
#include "tools/bake/mesh/blocks.h"
#include "tools/bake/write/model_steps.h"
#include "tools/base/meshopt.h"

#include <stdlib.h>
#include <string.h>

typedef struct lod_writer {
    model_writer *whole;
    const model *baked;
    sections *file;
    uint32_t lod;
    const lod_level *level;
    bool has_tangents;
    bool has_duals;
    arena scratch;
    size_t twin_count;
    uint64_t *twin_places; /* ascending: every place_key that several vertices have */
    uint32_t index_count;
    uint32_t *indices; /* of the LOD's vertices, for every mesh so far */
} lod_writer;

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Two places may have one key, which costs at most a little padding. */
static uint64_t place_key(const grid_point *point) {
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++)
        key = (key << 21) + (uint32_t)point->steps[axis];
    return key;
}

static void find_twins(lod_writer *writer) {
    const model *baked = writer->baked;
    size_t count = 0;
    for (uint32_t i = 0; i < baked->source->mesh_count; i++)
        count += baked->welded.meshes[i].vertex_count;
    uint64_t *keys = ARENA_NEW(&writer->scratch, uint64_t, count);
    count = 0;
    for (uint32_t i = 0; i < baked->source->mesh_count; i++) {
        const welded_mesh *mesh = &baked->welded.meshes[i];
        for (uint32_t k = 0; k < mesh->vertex_count; k++)
            keys[count++] = place_key(&baked->grid.points[i][mesh->vertices[k].point]);
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; i++)
        if (keys[i] == keys[i - 1])
            keys[writer->twin_count++] = keys[i];
    writer->twin_places = keys;
}

static bool has_twin(const lod_writer *writer, const grid_point *point) {
    uint64_t key = place_key(point);
    return bsearch(&key, writer->twin_places, writer->twin_count, sizeof key, compare_keys);
}

/* Writes a submesh for each material, and returns their indices in the GPU's common order. */
static uint32_t *write_submeshes(lod_writer *writer, uint32_t mesh_index) {
    const welded_mesh *mesh = &writer->baked->welded.meshes[mesh_index];
    const model_triangles *triangles = &writer->level->triangles[mesh_index];
    uint64_t *keys = ARENA_NEW(&writer->scratch, uint64_t, triangles->count);
    for (uint32_t i = 0; i < triangles->count; i++)
        keys[i] = (uint64_t)triangles->materials[i] << 32 | i;
    qsort(keys, triangles->count, sizeof *keys, compare_keys);
    uint32_t *indices = ARENA_NEW(&writer->scratch, uint32_t, triangles->count * 3);
    for (uint32_t first = 0, end = 0; first < triangles->count; first = end) {
        uint32_t material = (uint32_t)(keys[first] >> 32);
        for (; end < triangles->count && keys[end] >> 32 == material; end++)
            memcpy(&indices[3 * end], &triangles->indices[3 * (uint32_t)keys[end]],
                   sizeof(uint32_t[3]));
        mwf_submesh submesh = {writer->index_count + 3 * first, 3 * (end - first), material};
        meshopt_order_triangles(&writer->scratch, &indices[3 * first], submesh.index_count,
                                mesh->vertex_count);
        sections_append(writer->file, writer->lod, MWF_SUBMESHES, &submesh, 1);
    }
    return indices;
}

/* The vertices that `indices` use, in order of first use, with their palette entries. */
static block_vertex *list_vertices(lod_writer *writer, uint32_t mesh_index, const uint32_t *indices,
                                   uint32_t *count) {
    const model *baked = writer->baked;
    const welded_mesh *mesh = &baked->welded.meshes[mesh_index];
    const uint32_t *binding_map = writer->level->binding_map;
    block_vertex *list = ARENA_NEW(&writer->scratch, block_vertex, mesh->vertex_count);
    bool *is_listed = ARENA_NEW(&writer->scratch, bool, mesh->vertex_count);
    for (uint32_t i = 0; i < writer->level->triangles[mesh_index].count * 3; i++) {
        if (is_listed[indices[i]])
            continue;
        is_listed[indices[i]] = true;
        uint32_t point_index = mesh->vertices[indices[i]].point;
        const point_weights *point = &baked->weights.points[mesh_index][point_index];
        scene_influence *influences =
            ARENA_NEW(&writer->scratch, scene_influence, point->influence_count);
        block_vertex *entry = &list[(*count)++];
        *entry = (block_vertex){indices[i], 0, influences,
                                has_twin(writer, &baked->grid.points[mesh_index][point_index])};
        for (uint32_t k = 0; k < point->influence_count; k++)
            influences_add(
                influences, &entry->influence_count,
                writer->whole->palette->entries[binding_map[point->influences[k].binding]],
                point->influences[k].weight);
    }
    return list;
}

static void write_weights(const lod_writer *writer, const block *cut) {
    sections *file = writer->file;
    for (uint32_t i = 0; i < cut->binding_count; i++) {
        sections_append(file, writer->lod, MWF_BLOCK_BINDINGS,
                        &(uint16_t){(uint16_t)cut->bindings[i]}, 1);
        float wide[MWF_LANES] = {0};
        uint16_t narrow[MWF_LANES];
        for (uint32_t lane = 0; lane < MWF_LANES; lane++) {
            for (uint32_t k = 0; k < cut->lanes[lane]->influence_count; k++)
                if (cut->lanes[lane]->influences[k].binding == cut->bindings[i])
                    wide[lane] = (float)cut->lanes[lane]->influences[k].weight;
            narrow[lane] = (uint16_t)(wide[lane] * MWF_WEIGHT_ONE);
        }
        if (i + 1 == cut->binding_count)
            break;
        if (writer->baked->weights.is_wide)
            sections_append(file, writer->lod, MWF_WEIGHTS, wide, sizeof wide);
        else
            sections_append(file, writer->lod, MWF_WEIGHTS, narrow, sizeof narrow);
    }
    uint32_t end = sections_count(file, writer->lod, MWF_BLOCK_BINDINGS);
    sections_append(file, writer->lod, MWF_BLOCK_STARTS, &end, 1);
}

static void write_attributes(const lod_writer *writer, uint32_t mesh_index, const block *cut) {
    sections *file = writer->file;
    const model *baked = writer->baked;
    const vertex_layout *layout = &baked->welded.layout;
    const welded_mesh *mesh = &baked->welded.meshes[mesh_index];
    const double *dual_shares = baked->source->meshes[mesh_index].dual_quaternion_shares;
    mwf_vertex_block vertices;
    uint32_t tangents[MWF_LANES];
    uint16_t shares[MWF_LANES] = {0};
    uint32_t uvs[MWF_MAX_UV_SETS][2][MWF_LANES];
    for (uint32_t lane = 0; lane < MWF_LANES; lane++) {
        const model_vertex *vertex = &mesh->vertices[cut->lanes[lane]->vertex];
        const grid_point *point = &baked->grid.points[mesh_index][vertex->point];
        vec3d stored = grid_position(&baked->grid, point);
        for (int axis = 0; axis < 3; axis++)
            vertices.words[axis][lane] = pack_vertex_word(point->steps[axis], vertex->normal[axis]);
        for (uint32_t k = 0; k < cut->lanes[lane]->influence_count; k++)
            box_include(&writer->whole->boxes[cut->lanes[lane]->influences[k].binding], stored);
        tangents[lane] = vertex->tangent;
        /* A rigid vertex must get the same bits as it would in a rigid block. */
        if (dual_shares && cut->lanes[lane]->influence_count > 1)
            shares[lane] =
                (uint16_t)lround(fmin(fmax(dual_shares[vertex->point], 0), 1) * MWF_WEIGHT_ONE);
        for (uint32_t set = 0; set < layout->uv_set_count; set++)
            for (int axis = 0; axis < 2; axis++)
                uvs[set][axis][lane] = vertex->uvs[set][axis];
        for (uint32_t set = 0; set < layout->color_set_count; set++) {
            sections_append(file, writer->lod, MWF_COLORS + set, vertex->colors[set], 1);
            sections_append(file, writer->lod, MWF_FINE_COLORS + set, vertex->fine_colors[set],
                            layout->fine_color_sets >> set & 1);
        }
    }
    sections_append(file, writer->lod, MWF_VERTICES, &vertices, 1);
    sections_append(file, writer->lod, MWF_TANGENTS, tangents, writer->has_tangents);
    sections_append(file, writer->lod, MWF_DUAL_SHARES, shares, writer->has_duals);
    for (uint32_t set = 0; set < layout->uv_set_count; set++)
        sections_append(file, writer->lod, MWF_UVS + set, uvs[set],
                        layout->float_uv_sets >> set & 1 ? sizeof uvs[set] : sizeof uvs[set][0]);
}

static void write_mesh(lod_writer *writer, uint32_t mesh_index) {
    model_writer *whole = writer->whole;
    const welded_mesh *mesh = &writer->baked->welded.meshes[mesh_index];
    mwf_part part = {.first_block = sections_count(writer->file, writer->lod, MWF_VERTICES),
                     .first_submesh = sections_count(writer->file, writer->lod, MWF_SUBMESHES)};
    uint32_t *indices = write_submeshes(writer, mesh_index);
    uint32_t used_count = 0;
    block_vertex *used = list_vertices(writer, mesh_index, indices, &used_count);
    block *blocks = blocks_cut(used, used_count, &part.block_count, &writer->scratch);
    part.submesh_count =
        sections_count(writer->file, writer->lod, MWF_SUBMESHES) - part.first_submesh;
    sections_append(writer->file, writer->lod, MWF_PARTS, &part, 1);

    uint32_t first_vertex = part.first_block * MWF_LANES;
    uint32_t lane_count = part.block_count * MWF_LANES;
    uint32_t *lane_vertices = ARENA_NEW(&writer->scratch, uint32_t, lane_count);
    uint32_t *places = ARENA_NEW(&writer->scratch, uint32_t, mesh->vertex_count);
    for (uint32_t i = lane_count; i-- > 0;) {
        lane_vertices[i] = blocks[i / MWF_LANES].lanes[i % MWF_LANES]->vertex;
        places[lane_vertices[i]] = first_vertex + i;
    }
    for (uint32_t i = 0; writer->lod == 0 && i < lane_count; i++)
        *ARENA_PUSH(whole->file->memory, whole->origins, whole->origin_count) =
            (point_origin){mesh_index, mesh->vertices[lane_vertices[i]].point};
    for (uint32_t i = 0; i < part.block_count; i++) {
        write_weights(writer, &blocks[i]);
        write_attributes(writer, mesh_index, &blocks[i]);
    }
    for (uint32_t i = 0; i < writer->level->triangles[mesh_index].count * 3; i++)
        *ARENA_PUSH(&writer->scratch, writer->indices, writer->index_count) = places[indices[i]];
    write_shapes(whole, mesh_index, lane_vertices, lane_count, part.first_block, writer->lod);
}

bool write_lod(model_writer *whole, uint32_t lod, report *log) {
    const model *baked = whole->baked;
    sections *file = whole->file;
    lod_writer writer = {.scratch = arena_beside(file->memory),
                         .whole = whole,
                         .baked = baked,
                         .file = file,
                         .lod = lod,
                         .level = &whole->lods->levels[lod]};
    for (uint32_t i = 0; i < baked->source->mesh_count; i++) {
        writer.has_tangents |= baked->source->meshes[i].tangents != NULL;
        writer.has_duals |= baked->source->meshes[i].dual_quaternion_shares != NULL;
    }
    find_twins(&writer);
    sections_append(file, lod, MWF_BLOCK_STARTS, NULL, 1);
    for (uint32_t i = 0; i < whole->lods->mesh_count; i++)
        write_mesh(&writer, writer.level->meshes[i]);
    if (sections_count(file, lod, MWF_VERTICES) > MWF_MAX_BLOCKS) {
        arena_free(&writer.scratch);
        return report_fail(log, "it has more than %u vertices; split it or reduce its meshes",
                           MWF_MAX_BLOCKS * MWF_LANES);
    }

    /* Index 65,535 would restart the primitive. Padding never needs it, but a vertex might. */
    bool narrow = sections_count(file, lod, MWF_VERTICES) * MWF_LANES <= UINT16_MAX;
    mwf_lod *record = (mwf_lod *)file->at[0][MWF_LODS].bytes + lod;
    record->index_bytes = narrow ? 2 : 4;
    for (uint32_t i = 0; i < writer.index_count; i++)
        sections_append(file, lod, MWF_INDICES, &writer.indices[i], record->index_bytes);
    arena_free(&writer.scratch);
    return true;
}
