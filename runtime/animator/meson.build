runtime_sources += files('advance.c', 'animator.c', 'change_asset.c', 'compose.c', 'control.c',
  'curves.c', 'events.c', 'fades.c', 'load.c', 'save.c', 'spaces.c', 'transitions.c')
