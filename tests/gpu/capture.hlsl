// capture.vert, in HLSL.
#include "marrow.hlsl"

cbuffer Job : register(b2) {
    uint4 job;
    float4 packing;
};

float4 main(uint vertex : SV_VertexID, uint number : SV_InstanceID, out float4 first : TEXCOORD0,
            out float4 second : TEXCOORD1, out float4 third : TEXCOORD2,
            out float4 fourth : TEXCOORD3) : SV_Position {
    mw_instance instance;
    for (uint i = 0; i < 5; i++)
        instance.texels[i] = mw_frame_texel(i);
    mw_vertex v = mw_unpack_vertex(mw_frame_texel(vertex), packing);
    if (job.x == 0)
        v = mw_skin(job.y + number, vertex);
    else if (job.x == 1)
        v = mw_skin_instance(instance, job.z, vertex, job.w);
    first = float4(v.position, v.uv.x);
    second = float4(v.normal, v.uv.y);
    third = v.tangent;
    fourth = float4(v.color.rgb, v.user);
    return first;
}
