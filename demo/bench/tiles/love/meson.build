foreach file : ['conf.lua', 'main.lua', 'map.lua', 'peer.lua']
  bench_programs += fs.copyfile(file, install: true, install_dir: bench_folder / 'tiles/love')
endforeach
