// What test_shaders.c records. `mode` 0 is a batch's draw, 1 a loose instance, 2 a packed vertex.
#ifdef VULKAN
#extension GL_GOOGLE_include_directive : require
#include "marrow.glsl"
#define gl_InstanceID gl_InstanceIndex
#define gl_VertexID gl_VertexIndex
#define AT(place) layout(location = place)
#define BOUND , binding = 2
#else
#define AT(place)
#define BOUND
#endif

layout(std140 BOUND) uniform Job {
    uvec4 job; // mode, first texel, LOD, clock
    vec4 packing;
};

AT(0) out vec4 first;
AT(1) out vec4 second;
AT(2) out vec4 third;
AT(3) out vec4 fourth;

void main() {
    mw_vertex v;
    if (job.x == 0u) {
        v = mw_skin(job.y + uint(gl_InstanceID), uint(gl_VertexID));
    } else if (job.x == 1u) {
        mw_instance instance;
        for (uint i = 0u; i < 5u; i++)
            instance.texels[i] = mw_frame_texel(i);
        v = mw_skin_instance(instance, job.z, uint(gl_VertexID), job.w);
    } else {
        v = mw_unpack_vertex(mw_frame_texel(uint(gl_VertexID)), packing);
    }
    first = vec4(v.position, v.uv.x);
    second = vec4(v.normal, v.uv.y);
    third = v.tangent;
    fourth = vec4(v.color.rgb, v.user);
    gl_Position = first;
}
