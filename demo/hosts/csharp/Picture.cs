using System;
using System.IO;
using System.Runtime.InteropServices;

static unsafe class Picture
{
    const uint PNG_IMAGE_VERSION = 1, PNG_FORMAT_RGBA = 3;

    [StructLayout(LayoutKind.Sequential)]
    struct png_image
    {
        public IntPtr opaque;
        public uint version, width, height, format, flags, colormap_entries, warning_or_error;
        public fixed byte message[64];
    }

    [DllImport("libpng16.so.16")]
    static extern int png_image_write_to_file(png_image* image, string path, int to8Bit, byte[] pixels, int stride,
                                              void* colormap);

    /// <summary>Writes premultiplied rows, bottom first, as a PNG with straight alpha.</summary>
    public static void Save(string path, int width, int height, byte[] pixels)
    {
        var straight = new byte[pixels.Length];
        for (int at = 0; at < pixels.Length; at += 4)
        {
            // Alpha must be high enough to carry added light.
            byte alpha = Math.Max(Math.Max(pixels[at], pixels[at + 1]), Math.Max(pixels[at + 2], pixels[at + 3]));
            for (int channel = 0; channel < 3 && alpha != 0; channel++)
            {
                straight[at + channel] = (byte)((pixels[at + channel] * 255 + alpha / 2) / alpha);
            }
            straight[at + 3] = alpha;
        }
        var image = new png_image
        {
            version = PNG_IMAGE_VERSION, width = (uint)width, height = (uint)height, format = PNG_FORMAT_RGBA,
        };
        if (png_image_write_to_file(&image, path, 0, straight, -4 * width, null) == 0)
        {
            throw new IOException($"{path}: {Tsuzura.Native.Text(image.message)}");
        }
    }
}
