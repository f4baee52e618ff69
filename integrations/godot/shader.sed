# Turns runtime/shaders/marrow.glsl into Godot's shading language, which is stricter than GLSL.
1i// Made from marrow.glsl by the add-on's build, for skin.gdshaderinc.
# `instance` is a keyword there.
/^\/\//!s/\binstance\b/placed/g
# The parts of a constructor must have its own type.
s/vec3\((int\(.*)\);/vec3(ivec3(\1));/
s/vec4\((look\.w .*)\);/vec4(uvec4(\1));/
s/, (int\([a-z.]+\) >> 30)\)/, float(\1))/
# Godot's optimiser gives up, aloud, on a vector with an index that is not constant.
s/\b(weights|joints|poses|shares)\[i\]/marrow_pick(\1, i)/g
s/= (.*)\[(words\.w & 3u)\];/= marrow_pick(\1, int(\2));/
