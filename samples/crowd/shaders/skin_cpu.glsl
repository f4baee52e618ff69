// The CPU method: the crowd has already skinned these.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 4) in mat3x4 placement; // for each character: the rows of an mw_matrix
layout(location = 7) in float index;

void skin(out vec3 place, out vec3 facing, out float character_index) {
    place = vec4(position, 1.0) * placement;
    facing = normalize(vec4(normal, 0.0) * placement);
    character_index = index;
}
