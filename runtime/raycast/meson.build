runtime_sources += files('capsules.c', 'ray.c', 'triangles.c')
