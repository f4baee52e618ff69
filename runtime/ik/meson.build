runtime_sources += files('aim.c', 'chain.c', 'rotation.c', 'two_bone.c')
