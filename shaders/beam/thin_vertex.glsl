// What the two forms for thin strands work out for each vertex, because they have few pixels to a triangle and very
// many triangles. Their segments are short in depth, so sizes in pixels may be interpolated.

// At a multisampled pixel's centre, which may lie outside its triangle, a gradient would run on into negative light.
centroid out vec4 v_color; // of a plain material, all of it; else the tint
centroid out vec4 v_thin;  // the ramp's start; pixels to a unit of the material and to a repeat; share of the length

// Returns what takes a length in the world to the measure of thin_cover().
float pass_thin_material(float pixel, float share, float repeat_length)
{
    float pixels = 1.0 / max(pixel, 1e-12);
    vec3 ramp = band_ramp(strand_radius * instance_offset.w * pixels, edge_softness);
    v_color = premultiplied_tint() * (PLAIN != 0 ? mix(colors[0], colors[1], share) * ramp.z : vec4(1.0));
    v_thin = vec4(ramp.x, instance_offset.w * pixels, repeat_length * pixels, share);
    return PLAIN != 0 ? pixels * ramp.y : pixels;
}
