foreach form : ['beam_flat', 'beam_glow', 'beam_mesh', 'beam_quads', 'beam_strips']
  shaders += {form: files(form + '.vert', form + '.frag')}
endforeach
