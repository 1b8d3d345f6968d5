foreach file : ['project.godot', 'world.gd', 'world.tscn']
  bench_programs += fs.copyfile(file, install: true, install_dir: bench_folder / 'tiles/godot')
endforeach
