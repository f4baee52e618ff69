// The GPU method. gpu_method.c puts marrow.glsl before this.
uniform uint first_instance;

void skin(out vec3 place, out vec3 facing, out float character_index) {
    mw_vertex skinned = mw_skin(first_instance + uint(gl_InstanceID), uint(gl_VertexID));
    place = skinned.position;
    facing = skinned.normal;
    character_index = float(skinned.user);
}
