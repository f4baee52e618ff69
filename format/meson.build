format_sources = files('check_asset.c', 'check_clips.c', 'check_container.c', 'check_lod.c',
  'check_materials.c', 'filter.c', 'format.c', 'hash.c', 'joints.c')
format_sources += files('check_springs.c')
format_sources += files('check_playback.c')
