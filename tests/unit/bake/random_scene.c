#include "tests/unit/bake/random_scene.h"

#include "tests/support/rig.h"
#include "tools/scene/tidy/tidy.h"

#include <stdlib.h>

scene random_scene(uint64_t seed, uint32_t point_count, bool dual_quaternions) {
    rig *made = rig_draft(&(rig_options){.seed = seed,
                                         .joint_count = 2 + (uint32_t)(seed % 7),
                                         .mesh_count = 1 + (uint32_t)(seed % 2),
                                         .point_count = point_count,
                                         .influence_count = 1 + (uint32_t)(seed % 6),
                                         .frame_count = 12,
                                         .morph_count = seed % 3 == 0 ? 4 : 0,
                                         .motion = (rig_motion)(seed % RIG_MOTION_COUNT),
                                         .scale = (rig_scale)(seed / 2 % RIG_SCALE_COUNT),
                                         .mixed_inheritance = seed % 4 == 1,
                                         .rigid_mesh = seed % 8 == 3,
                                         .shared_points = seed % 8 == 5,
                                         .dual_quaternions = dual_quaternions});
    made->source.nodes[made->source.meshes[0].bindings[0].node].is_socket = seed % 4 == 2;
    scene_tidy(&made->source, &made->log);
    report_free(&made->log);
    scene source = made->source;
    free(made);
    return source;
}
