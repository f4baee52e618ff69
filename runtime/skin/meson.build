runtime_sources += files('bounds.c', 'influences.c', 'preset.c', 'shapes.c', 'skin.c', 'stream.c', 'unpack.c')
