// What a crowd puts ahead of every shader that it draws with. It defines MW_INFLUENCES, MW_MORPHS
// and MW_DUAL_QUATERNIONS for its asset first.

// Godot's images have no format of 32-bit integers, so the texels are the bits of floats.
uniform highp sampler2D marrow_asset_texels : filter_nearest, repeat_disable;
uniform highp sampler2D marrow_frame_texels : filter_nearest, repeat_disable;
uniform int marrow_first_instance;
uniform int marrow_first_vertex;

varying flat vec3 marrow_tint;

ivec2 marrow_locate(uint index) {
	return ivec2(int(index & 2047u), int(index >> 11u));
}

float marrow_pick(vec4 parts, int index) {
	return index < 2 ? (index == 0 ? parts.x : parts.y) : (index == 2 ? parts.z : parts.w);
}

uint marrow_pick(uvec4 parts, int index) {
	return index < 2 ? (index == 0 ? parts.x : parts.y) : (index == 2 ? parts.z : parts.w);
}

#define MW_CLIPS 0
#define MW_FETCH_ASSET(at) floatBitsToUint(texelFetch(marrow_asset_texels, marrow_locate(at), 0))
#define MW_FETCH_FRAME(at) floatBitsToUint(texelFetch(marrow_frame_texels, marrow_locate(at), 0))
#include "marrow.gdshaderinc"

// The Compatibility renderer takes ALBEDO in sRGB, and the others take it linear.
vec3 marrow_read_tint(uint word, bool wants_srgb) {
	vec3 color = unpackUnorm4x8(word).rgb;
	vec3 curved = pow((color + 0.055) / 1.055, vec3(2.4));
	return wants_srgb ? color : mix(curved, color / 12.92, lessThan(color, vec3(0.04045)));
}

// Godot normalises the tangent, so an asset without any must still give one.
vec3 marrow_choose_tangent(mw_vertex skinned) {
	vec3 tangent = skinned.tangent.xyz;
	vec3 across = mw_unit(cross(skinned.normal, vec3(0.36, 0.48, 0.8)));
	return dot(tangent, tangent) > 0.5 ? tangent : across;
}

// The first statement of vertex().
#define MARROW_SKIN { \
	mw_vertex marrow_skinned = mw_skin( \
		uint(marrow_first_instance + INSTANCE_ID), uint(marrow_first_vertex + VERTEX_ID)); \
	VERTEX = marrow_skinned.position; \
	NORMAL = marrow_skinned.normal; \
	TANGENT = marrow_choose_tangent(marrow_skinned); \
	BINORMAL = cross(NORMAL, TANGENT) * (marrow_skinned.tangent.w < 0.0 ? -1.0 : 1.0); \
	marrow_tint = marrow_read_tint(marrow_skinned.user, OUTPUT_IS_SRGB); \
}
