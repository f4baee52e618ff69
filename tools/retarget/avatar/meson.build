tools_sources += files('avatar.c', 'cloud.c', 'create.c', 'ground.c', 'hull.c', 'limbs.c',
  'rotation.c', 'skin.c', 'sole.c', 'stance.c')
