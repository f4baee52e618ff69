# These link libmarrow-bake itself, as its users do.
topics = {'contract': 'baker', 'interruptions': ['baker', 'threads']}
if get_option('b_sanitize') == 'none' and cc.has_function('__libc_malloc')
  topics += {'malloc': 'baker'}
endif
foreach topic, suite : topics
  baker_tests += {
    'name': 'test_baker_' + topic,
    'sources': files('test_@0@.c'.format(topic)),
    'helpers': ['baker/sources.c'],
    'suite': suite,
  }
endforeach
