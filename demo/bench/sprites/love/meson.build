bench_programs += fs.copyfile('main.lua', install: true, install_dir: bench_folder / 'sprites/love')
bench_programs += fs.copyfile('../../tiles/love/conf.lua', install: true, install_dir: bench_folder / 'sprites/love')
