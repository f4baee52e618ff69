// Skinning in a vertex shader, from the texels of <marrow/gpu.h>. Put this after your #version: 300
// es, 330 or later, or 450 for Vulkan. For HLSL, include marrow.hlsl. Then, for a draw of a batch:
//
//     mw_vertex skinned = mw_skin(first_instance + uint(gl_InstanceID), uint(gl_VertexID));
//
// Everything is on unless you define it away first. Do so only for what the asset lacks.
//
//     MW_INFLUENCES 4        if mw_gpu_asset's most_influences is no more
//     MW_DUAL_QUATERNIONS 0  without MW_ASSET_HAS_DUAL_QUATERNIONS
//     MW_MORPHS 0            if morph_count is 0
//     MW_CLIPS 0             if every item has a result
//
// The texels are in the textures mw_asset_texels and mw_frame_texels. Define MW_BUFFERS for storage
// buffers, or MW_FETCH_ASSET(index) and MW_FETCH_FRAME(index) to give a uvec4 from anywhere.
// Buffers and Vulkan take the layout qualifiers MW_ASSET_BINDING and MW_FRAME_BINDING.
//
// marrow.hlsl includes this file, so it keeps to what the two languages share.
#ifndef MARROW_GLSL
#define MARROW_GLSL

#ifndef MW_INFLUENCES
#define MW_INFLUENCES 8
#endif
#ifndef MW_DUAL_QUATERNIONS
#define MW_DUAL_QUATERNIONS 1
#endif
#ifndef MW_MORPHS
#define MW_MORPHS 1
#endif
#ifndef MW_CLIPS
#define MW_CLIPS 1
#endif

#ifndef MW_FETCH_ASSET
#ifndef MW_ASSET_BINDING
#define MW_ASSET_BINDING binding = 0
#endif
#ifndef MW_FRAME_BINDING
#define MW_FRAME_BINDING binding = 1
#endif
#ifdef MW_BUFFERS
layout(std430, MW_ASSET_BINDING) readonly buffer mw_asset_buffer { uvec4 mw_asset_texels[]; };
layout(std430, MW_FRAME_BINDING) readonly buffer mw_frame_buffer { uvec4 mw_frame_texels[]; };
#define MW_FETCH_ASSET(index) mw_asset_texels[index]
#define MW_FETCH_FRAME(index) mw_frame_texels[index]
#else
#ifdef VULKAN
layout(MW_ASSET_BINDING) uniform highp usampler2D mw_asset_texels;
layout(MW_FRAME_BINDING) uniform highp usampler2D mw_frame_texels;
#else
uniform highp usampler2D mw_asset_texels;
uniform highp usampler2D mw_frame_texels;
#endif
#define MW_FETCH_ASSET(index) texelFetch(mw_asset_texels, ivec2(index & 2047u, index >> 11u), 0)
#define MW_FETCH_FRAME(index) texelFetch(mw_frame_texels, ivec2(index & 2047u, index >> 11u), 0)
#endif
#endif

struct mw_vertex {
    vec3 position;
    vec3 normal;  // of length 1
    vec4 tangent; // bitangent = w * cross(normal, xyz); xyz is zero in an asset without tangents
    vec2 uv;
    vec4 color; // set 0, linear; white in an asset without colours
    uint user;  // the instance's
};

// The five texels of an mw_gpu_instance.
struct mw_instance {
    uvec4 texels[5];
};

// ---- Vertices that the CPU skinned and packed ----

// The three signed fields of a snorm10x3, not yet scaled.
vec3 mw_fields(uint word) {
    return vec3(int(word << 22u) >> 22, int(word << 12u) >> 22, int(word << 2u) >> 22);
}

vec3 mw_unit(vec3 direction) {
    return direction * inversesqrt(max(dot(direction, direction), 1e-36));
}

// For a snorm16x4 attribute. `packing` is the four floats of the result's mw_packing.
vec3 mw_unpack_position(vec3 attribute_xyz, vec4 packing) {
    return packing.xyz + packing.w * attribute_xyz;
}

// For the words of MW_LAYOUT_PACKED_TANGENT in a buffer, or those of MW_LAYOUT_PACKED and a 0.
mw_vertex mw_unpack_vertex(uvec4 words, vec4 packing) {
    vec3 steps = vec3(int(words.x << 16u) >> 16, int(words.x) >> 16, int(words.y << 16u) >> 16);
    mw_vertex result;
    result.position = mw_unpack_position(steps / 32767.0, packing);
    result.normal = mw_unit(mw_fields(words.z));
    result.tangent = vec4(mw_unit(mw_fields(words.w)), int(words.w) >> 30);
    result.uv = vec2(0.0, 0.0);
    result.color = vec4(1.0, 1.0, 1.0, 1.0);
    result.user = 0u;
    return result;
}

// ---- Private, down to mw_skin_instance. runtime/gpu lays these texels out. ----

uvec4 mw_asset_texel(uint index) {
    return MW_FETCH_ASSET(index);
}

uvec4 mw_frame_texel(uint index) {
    return MW_FETCH_FRAME(index);
}

// A clip's poses are with the asset, and a crowd's are with the frame.
vec4 mw_pose_texel(bool is_clip, uint index) {
    if (is_clip)
        return uintBitsToFloat(mw_asset_texel(index));
    return uintBitsToFloat(mw_frame_texel(index));
}

// The rows of an mw_matrix.
struct mw_rows {
    vec4 x;
    vec4 y;
    vec4 z;
};

mw_rows mw_no_rows() {
    mw_rows rows;
    rows.x = rows.y = rows.z = vec4(0.0, 0.0, 0.0, 0.0);
    return rows;
}

void mw_add_rows(inout mw_rows sum, bool is_clip, uint index, float weight) {
    sum.x += weight * mw_pose_texel(is_clip, index);
    sum.y += weight * mw_pose_texel(is_clip, index + 1u);
    sum.z += weight * mw_pose_texel(is_clip, index + 2u);
}

vec3 mw_turn(mw_rows rows, vec3 direction) {
    return vec3(dot(rows.x.xyz, direction), dot(rows.y.xyz, direction), dot(rows.z.xyz, direction));
}

void mw_move(inout mw_vertex vertex, mw_rows rows, bool is_exact) {
    vertex.position = mw_turn(rows, vertex.position) + vec3(rows.x.w, rows.y.w, rows.z.w);
    vertex.tangent.xyz = mw_unit(mw_turn(rows, vertex.tangent.xyz));
    if (is_exact) {
        // The inverse transpose up to scale, without a division that a flat joint would break.
        vec3 first = cross(rows.y.xyz, rows.z.xyz);
        float side = dot(rows.x.xyz, first) < 0.0 ? -1.0 : 1.0;
        vertex.normal = side * vec3(dot(first, vertex.normal),
                                    dot(cross(rows.z.xyz, rows.x.xyz), vertex.normal),
                                    dot(cross(rows.x.xyz, rows.y.xyz), vertex.normal));
        vertex.tangent.w *= side;
    } else {
        vertex.normal = mw_turn(rows, vertex.normal);
    }
    vertex.normal = mw_unit(vertex.normal);
}

// An unposed vertex, and what moves it.
struct mw_source {
    mw_vertex vertex;
    uvec4 header; // flags, texels of morph weights, texels of a frame, slots
    uvec4 joints; // where each is in a pose, the heaviest first
    uvec4 more_joints;
    vec4 weights;
    vec4 more_weights;
    float dual_share;
    uint first_shape;
    uint first_delta;
    uint delta_count;
};

uvec4 mw_place_joints(uvec4 header, uvec2 words) {
    uint binding_texels = (header.x & 1u) != 0u ? 8u : 3u;
    return header.y + binding_texels * uvec4(words.x & 0xffffu, words.x >> 16u, words.y & 0xffffu,
                                             words.y >> 16u);
}

mw_source mw_read_source(uint lod, uint vertex) {
    uvec4 level = mw_asset_texel(1u + lod);
    uint first = level.x + level.y * vertex;
    uvec4 place = mw_asset_texel(first);
    uvec4 joints = mw_asset_texel(first + 1u);
    uvec4 weights = mw_asset_texel(first + 2u);
    uvec4 look = mw_asset_texel(first + 3u);
    vec4 roots = vec4(look.w & 255u, (look.w >> 8u) & 255u, (look.w >> 16u) & 255u, look.w >> 24u);
    roots /= 255.0;

    mw_source source;
    source.vertex.position = uintBitsToFloat(place.xyz);
    source.vertex.normal = mw_fields(place.w) / 511.0;
    source.vertex.tangent = vec4(mw_fields(look.z) / 511.0, int(look.z) >> 30);
    source.vertex.uv = uintBitsToFloat(look.xy);
    source.vertex.color = vec4(roots.xyz * roots.xyz, roots.w);
    source.vertex.user = 0u;
    source.header = mw_asset_texel(0u);
    source.joints = source.more_joints = mw_place_joints(source.header, joints.xy);
    source.more_weights = vec4(0.0, 0.0, 0.0, 0.0);
#if MW_INFLUENCES > 4
    if (level.y > 4u) {
        source.more_weights = uintBitsToFloat(mw_asset_texel(first + 4u));
        source.more_joints = mw_place_joints(source.header, mw_asset_texel(first + 5u).xy);
    }
#endif
    source.weights = vec4(0.0, uintBitsToFloat(weights.yzw));
    source.weights.x = 1.0 - dot(source.weights + source.more_weights, vec4(1.0, 1.0, 1.0, 1.0));
    source.dual_share = uintBitsToFloat(joints.w);
    source.first_shape = level.z;
    source.first_delta = level.w + 2u * joints.z;
    source.delta_count = weights.x;
    return source;
}

// The lower of two lines, each with a floor, which makes a tent for an in-between.
float mw_weigh_shape(uint shape, bool is_clip, uint pose) {
    uvec4 words = mw_asset_texel(shape);
    float morph = mw_pose_texel(is_clip, pose + (words.w >> 2u))[words.w & 3u];
    vec3 first = uintBitsToFloat(words.xyz);
    vec3 second = uintBitsToFloat(mw_asset_texel(shape + 1u).xyz);
    float rising = first.y * (morph - first.x);
    float falling = second.y * (morph - second.x);
    float weight = falling < rising ? max(falling, second.z) : max(rising, first.z);
    return morph == 0.0 ? 0.0 : weight;
}

void mw_add_shapes(inout mw_vertex vertex, mw_source source, bool is_clip, uint pose) {
    vec3 normal_sum = vec3(0.0, 0.0, 0.0);
    vec3 tangent_sum = normal_sum;
    for (uint i = 0u; i < source.delta_count; i++) {
        uvec4 delta = mw_asset_texel(source.first_delta + 2u * i);
        float weight = mw_weigh_shape(source.first_shape + 2u * delta.w, is_clip, pose);
        if (weight != 0.0) {
            uvec4 turns = mw_asset_texel(source.first_delta + 2u * i + 1u);
            vertex.position += weight * uintBitsToFloat(delta.xyz);
            normal_sum += weight * uintBitsToFloat(turns.xyz);
            tangent_sum += weight / 255.0 * mw_fields(turns.w);
        }
    }
    vertex.normal += normal_sum;
    vertex.tangent.xyz += tangent_sum;
    // Sums of deltas do not keep a right angle. A vertex that is not turned is left as it is.
    float turned = 511.0 * 511.0 * (dot(normal_sum, normal_sum) + dot(tangent_sum, tangent_sum));
    vec3 normal = mw_unit(vertex.normal);
    vertex.tangent.xyz -= min(turned, 1.0) * dot(vertex.tangent.xyz, normal) * normal;
}

void mw_add_joints(inout mw_rows sum, bool is_clip, uvec4 joints, vec4 weights) {
    for (int i = 0; i < 4; i++)
        if (weights[i] > 0.0)
            mw_add_rows(sum, is_clip, joints[i], weights[i]);
}

struct mw_dual_sum {
    vec4 pivot; // the heaviest joint's rotation; the others blend on its side of the sphere
    vec4 real;
    vec4 dual;
    mw_rows stretch;
};

void mw_add_duals(inout mw_dual_sum sum, bool is_clip, uvec4 joints, vec4 weights) {
    for (int i = 0; i < 4; i++) {
        vec4 real = mw_pose_texel(is_clip, joints[i] + 3u);
        float short_way = dot(real, sum.pivot) < 0.0 ? -weights[i] : weights[i];
        sum.real += short_way * real;
        sum.dual += short_way * mw_pose_texel(is_clip, joints[i] + 4u);
        mw_add_rows(sum.stretch, is_clip, joints[i] + 5u, weights[i]);
    }
}

vec3 mw_rotate(vec4 rotation, vec3 direction) {
    return direction +
           2.0 * cross(rotation.xyz, cross(rotation.xyz, direction) + rotation.w * direction);
}

void mw_mix_in_duals(inout mw_rows rows, mw_source source, bool is_clip, uint pose) {
    mw_dual_sum sum;
    sum.pivot = mw_pose_texel(is_clip, pose + source.joints.x + 3u);
    sum.real = sum.dual = vec4(0.0, 0.0, 0.0, 0.0);
    sum.stretch = mw_no_rows();
    mw_add_duals(sum, is_clip, pose + source.joints, source.weights);
    if (MW_INFLUENCES > 4 && source.more_weights.x > 0.0)
        mw_add_duals(sum, is_clip, pose + source.more_joints, source.more_weights);
    vec4 real = sum.real / length(sum.real);
    vec4 dual = sum.dual / length(sum.real);
    vec3 x = mw_rotate(real, mw_turn(sum.stretch, vec3(1.0, 0.0, 0.0)));
    vec3 y = mw_rotate(real, mw_turn(sum.stretch, vec3(0.0, 1.0, 0.0)));
    vec3 z = mw_rotate(real, mw_turn(sum.stretch, vec3(0.0, 0.0, 1.0)));
    vec3 shift = 2.0 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz));
    rows.x += source.dual_share * (vec4(x.x, y.x, z.x, shift.x) - rows.x);
    rows.y += source.dual_share * (vec4(x.y, y.y, z.y, shift.y) - rows.y);
    rows.z += source.dual_share * (vec4(x.z, y.z, z.z, shift.z) - rows.z);
}

mw_vertex mw_skin_pose(mw_source source, bool is_clip, uint pose) {
    mw_vertex vertex = source.vertex;
#if MW_MORPHS
    mw_add_shapes(vertex, source, is_clip, pose);
#endif
    mw_rows rows = mw_no_rows();
    mw_add_joints(rows, is_clip, pose + source.joints, source.weights);
#if MW_INFLUENCES > 4
    mw_add_joints(rows, is_clip, pose + source.more_joints, source.more_weights);
#endif
#if MW_DUAL_QUATERNIONS
    if (source.dual_share > 0.0)
        mw_mix_in_duals(rows, source, is_clip, pose);
#endif
    mw_move(vertex, rows, (source.header.x & 2u) != 0u);
    return vertex;
}

// Where the two poses that a play is between start, and how far it is from the first. A whole clip
// is 2^30 of phase, and the top bit says that it clamps.
float mw_locate(uvec4 header, uint slot, uvec2 play, uint ticks, out uvec2 poses) {
    float part = float((play.x + play.y * ticks) & 0x3fffffffu);
    if (play.x >= 0x80000000u)
        part = float(play.x & 0x7fffffffu) + float(int(play.y)) * float(int(ticks));
    uvec4 frames = mw_asset_texel(9u + min(slot, header.w - 1u));
    float place = clamp(part / 1073741824.0, 0.0, 1.0) * float(frames.y);
    uint frame = min(uint(place), frames.y);
    poses = frames.x + header.z * uvec2(frame, min(frame + 1u, frames.y));
    return place - float(frame);
}

// Mixes the vertex as up to four poses skin it: two of the latest play, and two of the one before.
mw_vertex mw_skin_clips(mw_source source, uvec4 state, uvec4 plays, uint clock) {
    uint ticks = clock - state.y;
    float fade_length = float(state.z >> 16u);
    float fade_left = clamp(float(state.z & 0xffffu) - float(int(ticks)), 0.0, fade_length);
    float fading = fade_left / max(fade_length, 1.0);
    uvec2 latest;
    uvec2 before;
    float latest_share = mw_locate(source.header, state.w & 0xffffu, plays.xy, ticks, latest);
    float before_share = mw_locate(source.header, state.w >> 16u, plays.zw, ticks, before);
    uvec4 poses = uvec4(latest, before);
    vec4 shares = vec4((1.0 - fading) * vec2(1.0 - latest_share, latest_share),
                       fading * vec2(1.0 - before_share, before_share));

    mw_vertex sum = source.vertex;
    sum.position = sum.normal = vec3(0.0, 0.0, 0.0);
    sum.tangent = vec4(0.0, 0.0, 0.0, 0.0);
    int count = fading > 0.0 ? 4 : 2;
    for (int i = 0; i < count; i++) {
        mw_vertex posed = mw_skin_pose(source, true, poses[i]);
        sum.position += shares[i] * posed.position;
        sum.normal += shares[i] * posed.normal;
        sum.tangent += shares[i] * posed.tangent;
    }
    sum.tangent.w = sum.tangent.w < 0.0 ? -1.0 : 1.0;
    return sum;
}

mw_vertex mw_place(mw_vertex vertex, mw_instance instance) {
    mw_rows rows;
    rows.x = uintBitsToFloat(instance.texels[0]);
    rows.y = uintBitsToFloat(instance.texels[1]);
    rows.z = uintBitsToFloat(instance.texels[2]);
    mw_move(vertex, rows, true);
    vertex.user = instance.texels[3].x;
    return vertex;
}

// ---- Skinning. Both give the vertex after the instance's transform. ----

// For an instance that you keep on the GPU yourself, playing its clips. `clock` is mw_gpu_clock's.
mw_vertex mw_skin_instance(mw_instance instance, uint lod, uint vertex, uint clock) {
    mw_source source = mw_read_source(lod, vertex);
    return mw_place(mw_skin_clips(source, instance.texels[3], instance.texels[4], clock), instance);
}

// For a draw of a batch. `index` is its first_instance plus the number of the instance.
mw_vertex mw_skin(uint index, uint vertex) {
    uvec4 entry = mw_frame_texel(index); // instance, LOD, clock, pose
    mw_instance instance;
    for (uint i = 0u; i < 5u; i++)
        instance.texels[i] = mw_frame_texel(entry.x + i);
    mw_source source = mw_read_source(entry.y, vertex);
    mw_vertex skinned;
    if (MW_CLIPS != 0 && entry.w == 0xffffffffu)
        skinned = mw_skin_clips(source, instance.texels[3], instance.texels[4], entry.z);
    else
        skinned = mw_skin_pose(source, false, entry.w);
    return mw_place(skinned, instance);
}

#endif
