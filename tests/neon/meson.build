# `run` takes bake_rigs from the build for this machine and test_agreement from one for aarch64.
test_agreement = executable('test_agreement', 'test_agreement.c',
  include_directories: root_include, dependencies: [marrow_dep, cmocka_dep])
if get_option('tools') and host_machine.system() != 'windows'
  executable('bake_rigs', 'bake_rigs.c', link_with: librig, dependencies: [tools_dep, cmocka_dep])
endif

# A release's files let a build without the baker test its kernels too.
file_names = ['character', 'dual'] + (zstd_dep.found() ? ['attributes', 'distorted'] : [])
foreach isa : instruction_sets
  foreach name : isa == 'scalar' ? [] : file_names
    test('@0@_agrees_on_@1@'.format(isa, name), test_agreement,
      args: [isa, first_release / name + '.marrow'], suite: 'released_files', timeout: 600)
  endforeach
endforeach
