runtime_sources += files('capsules.c', 'ray.c', 'results.c', 'triangles.c')
