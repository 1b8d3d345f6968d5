using System;
using System.Globalization;
using System.IO;
using Tsuzura;
using static Tsuzura.Native;

/// <summary>Draws a few frames and saves the last: example.exe FILE WIDTH HEIGHT TIME PARTS OUT.png</summary>
static unsafe class Example
{
    const int FrameCount = 2;

    static void StreamTerrain(Scene scene, double x, double z)
    {
        scene.UpdateTerrains(new[] { x, z });
        foreach (uint terrain in scene.List(TSZ_KIND_TERRAIN))
        {
            scene.TerrainWait(terrain, -1);
        }
    }

    static byte[] Draw(Scene scene, int width, int height, double time)
    {
        tsz_scene_settings settings = scene.GetSettings();
        float* color = settings.background;
        tsz_view view = tsz_view.Default();
        view.viewport[2] = width;
        view.viewport[3] = height;
        view.time = time;
        scene.Check(tsz_scene_aim_view(scene.Handle, null, &view));
        StreamTerrain(scene, view.origin[0], view.origin[2]);

        using (var host = new StandInHost(width, height))
        {
            var renderer = new QueuedRenderer(scene);
            for (int frame = 0; frame < FrameCount; frame++)
            {
                host.BeginFrame(color[0] * color[3], color[1] * color[3], color[2] * color[3], color[3]);
                renderer.Draw(host.IssuePluginEventAndData, view);
            }
            byte[] pixels = host.ReadPixels();
            renderer.Check();
            renderer.Destroy(host.IssuePluginEventAndData);
            return pixels;
        }
    }

    static int Main(string[] arguments)
    {
        int width = int.Parse(arguments[1]);
        int height = int.Parse(arguments[2]);
        try
        {
            using (var scene = new Scene())
            {
                scene.DefaultLoadOptions = new LoadOptions { Flags = Native.TSZ_LOAD_SHADERS };
                scene.Load(arguments[0]);
                Console.Error.Write(scene.GetWarnings());
                double time = double.Parse(arguments[3], CultureInfo.InvariantCulture);
                Picture.Save(arguments[5], width, height, Draw(scene, width, height, time));
            }
            return 0;
        }
        catch (Exception error) when (error is TsuzuraException || error is IOException)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }
}
