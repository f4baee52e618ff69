runtime_sources += files('asset.c', 'batch.c', 'clips.c', 'instance.c', 'mesh.c')
