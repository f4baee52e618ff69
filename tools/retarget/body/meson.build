tools_sources += files('body.c', 'find.c', 'fingers.c', 'joint_name.c', 'limbs.c', 'rig_map.c',
  'tree.c', 'trunk.c', 'twists.c', 'vrm.c')
