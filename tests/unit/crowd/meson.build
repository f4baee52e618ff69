foreach name : ['arena', 'arguments', 'detail', 'edits', 'joints', 'looks', 'memory', 'moments',
    'pacing', 'playback', 'results', 'shortage', 'stress', 'threads', 'timing']
  tools_tests += {'name': 'crowd_' + name, 'suite': 'threads',
    'sources': files('test_@0@.c'.format(name)),
    'helpers': ['crowd/fixture.c']}
endforeach

tools_tests += {'name': 'crowd_stress_player', 'suite': 'threads',
  'sources': files('test_stress_player.c'),
  'helpers': ['crowd/fixture.c', 'player/session.c', 'player/walker.c', 'recipe/fixture.c']}
