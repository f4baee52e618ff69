if not is_variable('crowd_demo') or not is_variable('marrow_command') or not meson.can_run_host_binaries()
  subdir_done()
endif

# The body and each part are baked apart, beside the program.
part_flags = {
  'pointed_hat': ['--spring', 'hat_1@stiffness=1.5,damping=0.3,max_angle=35'],
  'straw_hat': [],
  'helmet': [],
  'banner': ['--spring', 'pennant_1@stiffness=0.25,damping=0.3,drag=3'],
}
exports = custom_target(
  output: ['bow.gltf', 'banner.gltf', 'helmet.gltf', 'pointed_hat.gltf', 'straw_hat.gltf'],
  command: [find_program('python3'), files('wardrobe.py'), '@OUTDIR@'])
# The baker warns that the bow has only the trunk's joints, which is all that it moves.
town_files = [
  custom_target(output: 'ranger.marrow', depend_files: '../models/ranger.png',
    input: ['ranger.json', '../models/ranger.fbx', '../models/ranger@wave.fbx', exports[0]],
    command: [marrow_command, 'bake', '--recipe', '@INPUT@', '-o', '@OUTPUT@']),
  custom_target(output: 'lantern.marrow', input: 'lantern.json',
    depend_files: ['../models/ranger.fbx', '../models/ranger.png'],
    command: [marrow_command, 'bake', '--recipe', '@INPUT@', '-o', '@OUTPUT@']),
]
foreach name, flags : part_flags
  town_files += custom_target(output: name + '.marrow', depends: exports,
    command: [marrow_command, 'bake', meson.current_build_dir() / name + '.gltf', '--lods', '4',
      flags, '-o', '@OUTPUT@'])
endforeach

libtown = static_library('town', 'cast.c', 'clicks.c', 'edits.c', 'feet.c', 'player.c',
  'town.c', c_args: strict_warnings, dependencies: demo_dep)
town_dep = declare_dependency(link_with: libtown, dependencies: demo_dep)
town_program = executable('town', 'main.c', link_depends: town_files,
  c_args: strict_warnings, dependencies: town_dep)
