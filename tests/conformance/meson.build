python = find_program('python3')

test('conformance_runner', python, args: files('test_run.py'), suite: 'conformance', timeout: 600)

if is_variable('marrow_command')
  # Every case of samples/models/cases.tsv.
  test('conformance_samples', python, args: [files('run'), marrow_command],
    suite: 'conformance', timeout: 600)
endif
