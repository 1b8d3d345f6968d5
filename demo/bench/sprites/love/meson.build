foreach file : ['main.lua', '../../tiles/love/conf.lua', '../../tiles/love/peer.lua']
  bench_programs += fs.copyfile(file, install: true, install_dir: bench_folder / 'sprites/love')
endforeach
