/* The values of an accessor's componentType. */
#ifndef TOOLS_IMPORT_GLTF_COMPONENTS_H
#define TOOLS_IMPORT_GLTF_COMPONENTS_H

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_INT, /* not in glTF 2.0, but Draco may give it */
    GLTF_UNSIGNED_INT,
    GLTF_FLOAT
};

#endif
