cli_sources = files('main.c')
cli_sources += files('common/bake_report.c', 'common/cli.c', 'common/escape.c', 'common/flags.c',
  'common/recipe_file.c', 'common/sources.c', 'common/stored.c')
cli_sources += files('commands/bake.c', 'commands/depfile.c', 'commands/info.c',
  'commands/info_json.c', 'commands/info_materials.c', 'commands/pose.c', 'commands/preview.c',
  'commands/preview_options.c', 'commands/rig.c', 'commands/verify.c', 'commands/view.c')
cli_sources += files('commands/export.c')
cli_sources += files('batch/bake.c', 'batch/batch.c', 'batch/plan.c', 'batch/search.c',
  'batch/stamp.c')
cli_sources += files('bench/bench.c', 'bench/crowd.c', 'bench/stages.c')
cli_deps = [tools_dep, view_dep, export_dep, dependency('popt', version: '>= 1.18')]
