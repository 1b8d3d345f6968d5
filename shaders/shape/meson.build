shaders += {
  'shape_fill': files('fill.vert', 'fill.frag'),
  'shape_depth': files('fill.vert', 'depth.frag'),
  'shape_art': files('art.vert', 'art.frag'),
  'shape_merge': files('merge.vert', 'merge.frag'),
}
