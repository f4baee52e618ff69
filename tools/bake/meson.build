tools_sources += files('bake.c')
tools_sources += files('skeleton/rig.c', 'skeleton/slots.c')
tools_sources += files('mesh/bindings.c', 'mesh/blocks.c', 'mesh/colors.c', 'mesh/grid.c',
  'mesh/weight_sensitivity.c', 'mesh/weights.c', 'mesh/weld.c')
tools_sources += files('lod/collapse.c', 'lod/frames.c', 'lod/joints.c', 'lod/lods.c',
  'lod/measure.c', 'lod/palette.c', 'lod/poses.c', 'lod/shading.c', 'lod/simplify.c',
  'lod/surface_tree.c', 'lod/working_mesh.c')
tools_sources += files('write/curves.c', 'write/retargeting.c', 'write/lod.c', 'write/materials.c', 'write/model.c', 'write/sections.c',
  'write/shapes.c', 'write/skeleton.c')
tools_sources += files('write/playback.c')
tools_sources += files('error/between_frames.c', 'error/block_shapes.c', 'error/cluster_bound.c', 'error/clusters.c',
  'error/error_meter.c', 'error/miss_report.c', 'error/reference.c', 'error/rest_pose.c',
  'error/worst_block.c')
tools_sources += files('clips/base_pose.c', 'clips/channels.c', 'clips/clips.c', 'clips/compress.c',
  'clips/curves.c', 'clips/motion_checks.c', 'clips/probes.c', 'clips/search.c', 'clips/segment.c')
tools_sources += files('library/adapt.c', 'library/driven.c', 'library/library.c',
  'library/union.c')
tools_sources += files('capsules/capsules.c', 'capsules/fit.c', 'write/springs.c')
tools_deps += dependency('libzstd', version: '>= 1.4.0')
