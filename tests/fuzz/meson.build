if not get_option('tools')
  error('-Dfuzz=true needs -Dtools=true, which bakes the seeds and reads FBX and glTF')
endif

fuzz_targets = {
  'asset': ['asset.c', 'asset_body.c', 'asset_gpu.c', 'asset_mutator.c', 'asset_play.c',
    'asset_steer.c', 'sections.c'],
  'fbx_ascii': ['fbx_ascii.c'],
  'fbx_binary': ['fbx_binary.c'],
  # Version 1 goes to Assimp, which is not ours to fuzz.
  'gltf': ['gltf.c', 'gltf_mutator.c', '../../tools/import/assimp/absent.c'],
}
foreach name, sources : fuzz_targets
  executable('fuzz_' + name, sources, link_args: '-fsanitize=fuzzer', dependencies: tools_dep)
endforeach

session_libraries = [helper_libraries['player/session.c'], helper_libraries['player/walker.c'],
  helper_libraries['recipe/fixture.c'], librig]
executable('bake_seeds', 'bake_seeds.c', 'sections.c',
  link_with: session_libraries, dependencies: [tools_dep, cmocka_dep])
executable('fuzz_animator', 'animator.c', link_args: '-fsanitize=fuzzer',
  link_with: session_libraries, dependencies: [tools_dep, cmocka_dep])
