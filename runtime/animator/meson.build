runtime_sources += files('advance.c', 'animator.c', 'change_asset.c', 'compose.c', 'control.c',
  'fades.c')
