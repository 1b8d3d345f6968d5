test('bench_command_line', python, args: [files('command_line.py'), bench, 'CommandLine', 'Reports', 'StandInPeers'],
     env: test_environment, timeout: 600)
test('bench_peers', python, args: [files('command_line.py'), bench, 'RealPeers'], suite: 'slow', timeout: 900)
