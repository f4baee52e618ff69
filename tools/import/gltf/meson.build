tools_sources += files('material_losses.c', 'textures.c')
tools_sources += files('accessors.c', 'clips.c', 'container.c', 'deformers.c', 'materials.c',
  'meshes.c', 'nodes.c', 'read.c')
tools_sources += files('extensions.c', 'humanoid.c', 'ignored.c', 'instances.c', 'meshopt.c',
  'primitives.c', 'sizes.c', 'vrm_springs.c')

# For Base64. Mbed TLS 2 has no pkg-config file, so its header gives the version.
tools_deps += cc.find_library('mbedcrypto', has_headers: 'mbedtls/base64.h')
if cc.compute_int('MBEDTLS_VERSION_NUMBER >> 16', low: 0, high: 0xffff, guess: 0x021c,
    prefix: '#include <mbedtls/version.h>') < 0x021c
  error('marrow needs Mbed TLS 2.28 or later')
endif

draco_dep = dependency('draco', version: '>= 1.5', include_type: 'system',
  required: get_option('draco'))
if draco_dep.found()
  tools_sources += files('draco.c', 'draco_call.cpp')
  tools_deps += draco_dep
else
  tools_sources += files('draco_absent.c')
endif
