// Skinning in a vertex shader, from the texels of <marrow/gpu.h>. marrow.glsl has the functions and
// the switches, and must be beside this file. Direct3D's SV_InstanceID always starts at 0, so:
//
//     mw_vertex skinned = mw_skin(first_instance + instance_id, vertex_id);
//
// The texels are in textures, or with MW_BUFFERS in structured buffers, at MW_ASSET_REGISTER and
// MW_FRAME_REGISTER.
#ifndef MARROW_HLSL
#define MARROW_HLSL

#ifndef MW_FETCH_ASSET
#ifndef MW_ASSET_REGISTER
#define MW_ASSET_REGISTER t0
#endif
#ifndef MW_FRAME_REGISTER
#define MW_FRAME_REGISTER t1
#endif
#ifdef MW_BUFFERS
StructuredBuffer<uint4> mw_asset_texels : register(MW_ASSET_REGISTER);
StructuredBuffer<uint4> mw_frame_texels : register(MW_FRAME_REGISTER);
#define MW_FETCH_ASSET(index) mw_asset_texels[index]
#define MW_FETCH_FRAME(index) mw_frame_texels[index]
#else
Texture2D<uint4> mw_asset_texels : register(MW_ASSET_REGISTER);
Texture2D<uint4> mw_frame_texels : register(MW_FRAME_REGISTER);
#define MW_FETCH_ASSET(index) mw_asset_texels.Load(int3(index & 2047u, index >> 11u, 0))
#define MW_FETCH_FRAME(index) mw_frame_texels.Load(int3(index & 2047u, index >> 11u, 0))
#endif
#endif

#define vec2 float2
#define vec3 float3
#define vec4 float4
#define uvec2 uint2
#define uvec4 uint4
#define inversesqrt rsqrt
#define uintBitsToFloat asfloat
#include "marrow.glsl"
#undef vec2
#undef vec3
#undef vec4
#undef uvec2
#undef uvec4
#undef inversesqrt
#undef uintBitsToFloat

#endif
