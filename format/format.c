#include "format/format.h"

#include "format/materials.h"
#include "format/playback.h"
#include "format/springs.h"

_Static_assert(sizeof(mwf_header) == 32 && sizeof(mwf_section) == 32, "container layout");
_Static_assert(sizeof(mwf_info) == 200 && sizeof(mwf_binding) == 80, "asset layout");
_Static_assert(sizeof(mwf_material) == 60 && sizeof(mwf_shape) == 40, "mesh layout");
_Static_assert(sizeof(mwf_shading) == 32 && sizeof(mwf_map_use) == 36, "material layout");
_Static_assert(sizeof(mwf_clip) == 88 && sizeof(mwf_event) == 16, "clip layout");
_Static_assert(sizeof(mwf_segment) == 12 && sizeof(mwf_run) == 8, "track layout");
_Static_assert(sizeof(mwf_capsule) == 36 && sizeof(mwf_spring) == 72, "spring layout");

const mwf_kind_info mwf_kinds[MWF_KIND_COUNT] = {
    [MWF_INFO] = {"INFO", sizeof(mwf_info), "info"},
    [MWF_STRINGS] = {"STRS", 1, "strings"},
    [MWF_JOINTS] = {"JOIN", sizeof(mwf_joint), "joints"},
    [MWF_POSES] = {"POSE", sizeof(float), "poses"},
    [MWF_BINDINGS] = {"BIND", sizeof(mwf_binding), "bindings"},
    [MWF_MORPHS] = {"MRPH", sizeof(mwf_named), "morphs"},
    [MWF_MESHES] = {"MESH", sizeof(mwf_named), "meshes"},
    [MWF_MATERIALS] = {"MATL", sizeof(mwf_material), "materials"},
    [MWF_SHADING] = {"SHAD", sizeof(mwf_shading), "shading"},
    [MWF_MAP_USES] = {"MAPS", sizeof(mwf_map_use), "map uses"},
    [MWF_TEXTURES] = {"TEXS", sizeof(mwf_texture), "textures"},
    [MWF_LODS] = {"LODS", sizeof(mwf_lod), "LODs"},
    [MWF_CLIPS] = {"CLIP", sizeof(mwf_clip), "clips"},
    [MWF_SEGMENTS] = {"SEGS", sizeof(mwf_segment), "segments"},
    [MWF_EVENTS] = {"EVNT", sizeof(mwf_event), "events"},
    [MWF_NAMED_CURVES] = {"CURV", sizeof(mwf_named_curve), "curves"},
    [MWF_CURVE_KEYS] = {"CRVK", sizeof(mwf_curve_key), "curve keys"},
    [MWF_RETARGETING] = {"RTGT", sizeof(mwf_retargeting), "retargeting report"},
    [MWF_MASKS] = {"MASK", sizeof(mwf_named), "masks"},
    [MWF_TRACKS] = {"TRAK", 1, "tracks"},
    [MWF_KEYS] = {"KEYS", 1, "keys"},
    [MWF_ROOT_MOTION] = {"ROOT", sizeof(mwf_root_sample), "root motion"},
    [MWF_MASK_WEIGHTS] = {"MSKW", sizeof(float), "mask weights"},
    [MWF_IMAGES] = {"IMGS", 1, "images"},
    [MWF_RECIPE] = {"RCPE", 1, "recipe"},
    [MWF_CAPSULES] = {"CAPS", sizeof(mwf_capsule), "capsules"},
    [MWF_SPRINGS] = {"SPRG", sizeof(mwf_spring), "springs"},
    [MWF_SPRING_COLLIDERS] = {"SPCL", sizeof(mwf_capsule), "spring colliders"},
    [MWF_SPRING_CONTACTS] = {"SPCT", sizeof(mwf_spring_contact), "spring contacts"},
    [MWF_EVENT_DETAILS] = {"EVDT", sizeof(mwf_event_detail), "event details"},
    [MWF_CURVE_REFERENCES] = {"CRVR", sizeof(float), "curve references"},
    [MWF_BLEND_SPACES] = {"BSPC", sizeof(mwf_blend_space), "blend spaces"},
    [MWF_BLEND_POINTS] = {"BSPT", sizeof(mwf_blend_point), "blend points"},
    [MWF_BLEND_CELLS] = {"BSCL", sizeof(mwf_blend_cell), "blend cells"},
    [MWF_FEET] = {"BSFT", sizeof(mwf_foot), "feet"},
    [MWF_CONTACTS] = {"BSCT", sizeof(mwf_contact), "contacts"},
    [MWF_PARTS] = {"PART", sizeof(mwf_part), "parts"},
    [MWF_SUBMESHES] = {"SUBM", sizeof(mwf_submesh), "submeshes"},
    [MWF_BLOCK_STARTS] = {"BLKS", sizeof(uint32_t), "block starts"},
    [MWF_BLOCK_BINDINGS] = {"BLKB", sizeof(uint16_t), "block bindings"},
    [MWF_INDICES] = {"INDX", 1, "indices"},
    [MWF_SHAPES] = {"SHAP", sizeof(mwf_shape), "shapes"},
    [MWF_SHAPE_BLOCKS] = {"SHPB", sizeof(uint32_t), "shape blocks"},
    [MWF_WEIGHTS] = {"WGHT", 1, "weights"},
    [MWF_VERTICES] = {"VERT", sizeof(mwf_vertex_block), "vertices"},
    [MWF_TANGENTS] = {"TANG", sizeof(uint32_t[MWF_LANES]), "tangents"},
    [MWF_DUAL_SHARES] = {"DUAL", sizeof(uint16_t[MWF_LANES]), "dual-quaternion shares"},
    [MWF_SHAPE_DELTAS] = {"SHPD", sizeof(mwf_vertex_block), "shape deltas"},
    [MWF_SHAPE_TANGENTS] = {"SHPT", sizeof(uint32_t[MWF_LANES]), "shape tangents"},
    [MWF_UVS] = {"UVS0", 1, "UV set 0"},
    {"UVS1", 1, "UV set 1"},
    {"UVS2", 1, "UV set 2"},
    {"UVS3", 1, "UV set 3"},
    {"UVS4", 1, "UV set 4"},
    {"UVS5", 1, "UV set 5"},
    {"UVS6", 1, "UV set 6"},
    {"UVS7", 1, "UV set 7"},
    [MWF_COLORS] = {"COL0", sizeof(uint8_t[4]), "colour set 0"},
    {"COL1", sizeof(uint8_t[4]), "colour set 1"},
    {"COL2", sizeof(uint8_t[4]), "colour set 2"},
    {"COL3", sizeof(uint8_t[4]), "colour set 3"},
    [MWF_FINE_COLORS] = {"FCL0", sizeof(int8_t[4]), "fine colour set 0"},
    {"FCL1", sizeof(int8_t[4]), "fine colour set 1"},
    {"FCL2", sizeof(int8_t[4]), "fine colour set 2"},
    {"FCL3", sizeof(int8_t[4]), "fine colour set 3"},
};
