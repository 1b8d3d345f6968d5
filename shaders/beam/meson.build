foreach form : ['beam_capsules', 'beam_flat', 'beam_strips']
  shaders += {form: files(form + '.vert', form + '.frag')}
endforeach
