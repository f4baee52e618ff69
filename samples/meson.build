# Each sample uses only the public headers, and takes a baked file.
sample_programs = {
  'minimal': executable('minimal', 'minimal/main.c', c_args: strict_warnings,
    dependencies: marrow_dep),
}

openmp_dep = dependency('openmp', required: false)
if openmp_dep.found()
  sample_programs += {
    'scheduler': executable('scheduler', 'scheduler/main.c', c_args: strict_warnings,
      dependencies: [marrow_dep, openmp_dep]),
  }
endif

if is_variable('marrow_command')
  baked_sample = custom_target(output: 'ranger.marrow',
    input: ['models/ranger.fbx', 'models/ranger@wave.fbx'],
    command: [marrow_command, 'bake', '@INPUT@', '-o', '@OUTPUT@'], build_by_default: false)
  foreach name, program : sample_programs
    test('sample_' + name, program, args: baked_sample, suite: 'samples', timeout: 600)
  endforeach

  # This one takes a model.
  test('sample_bake', executable('bake_in_memory', 'bake/main.c', c_args: strict_warnings,
    dependencies: marrow_bake_dep), args: files('models/ranger.fbx'), suite: 'samples', timeout: 600)
endif

subdir('crowd')
subdir('gpu')
subdir('player')
subdir('town')
