using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Tsuzura;
using static Tsuzura.Native;

static unsafe partial class Tests
{
    const int Size = 96;

    static void Expect(bool holds, string what)
    {
        if (!holds)
        {
            throw new Exception(what);
        }
    }

    static TsuzuraException Refusal(Action action)
    {
        try
        {
            action();
        }
        catch (TsuzuraException error)
        {
            return error;
        }
        throw new Exception("nothing was refused");
    }

    static tsz_view Aim(Scene scene, double time)
    {
        tsz_view view = tsz_view.Default();
        view.viewport[2] = view.viewport[3] = Size;
        view.time = time;
        view.flags = TSZ_VIEW_NO_CACHE; // so that frames can be compared byte for byte
        scene.Check(tsz_scene_aim_view(scene.Handle, null, &view));
        return view;
    }

    static void WithRenderer(Action<Scene, StandInHost, QueuedRenderer, Func<double, byte[]>> test)
    {
        using (var host = new StandInHost(Size, Size))
        using (var scene = new Scene())
        {
            scene.Load("平ら.json");
            var renderer = new QueuedRenderer(scene);
            test(scene, host, renderer, time =>
            {
                host.BeginFrame(0, 0, 0, 0);
                renderer.Draw(host.IssuePluginEventAndData, Aim(scene, time));
                byte[] pixels = host.ReadPixels();
                renderer.Check();
                Expect(pixels.Count(value => value != 0) > Size * Size, "the picture is empty");
                return pixels;
            });
            renderer.Destroy(host.IssuePluginEventAndData);
        }
    }

    public static void StructsAreLaidOutAsInC()
    {
        string[] lines = File.ReadAllLines("layouts.txt");
        Expect(lines.Length > 100, "too few layouts");
        foreach (string[] words in lines.Select(line => line.Split('.', ' ')))
        {
            Type type = Type.GetType("Tsuzura." + words[0], true);
            int found = words.Length == 2 ? Marshal.SizeOf(type) : (int)Marshal.OffsetOf(type, words[1]);
            Expect(found == int.Parse(words.Last()), string.Join(" ", words) + ", but C# has " + found);
        }
    }

    public static void EveryExportIsDeclaredAndNothingElse()
    {
        var exported = File.ReadAllLines("exports.txt").Select(name => name.Split('@')[0]).Where(IsOurs);
        var declared = typeof(Native).GetMethods().Select(method => method.Name).Where(IsOurs);
        string odd = string.Join(" ", exported.Except(declared).Concat(declared.Except(exported)));
        Expect(exported.Any() && odd == "", odd);
    }

    static bool IsOurs(string name) => name.StartsWith("tsz_", StringComparison.Ordinal);

    public static void AFailureCarriesItsStatusAndMessage()
    {
        using (var scene = new Scene())
        {
            TsuzuraException error = Refusal(() => scene.Load("無い.json"));
            Expect(error.Status == TSZ_NOT_FOUND && error.Message.Contains("無い.json"), error.Message);
        }
    }

    public static void TheScenesMethodsTakeAndGiveArraysAndStrings()
    {
        using (var scene = new Scene())
        {
            uint beam = scene.AddJson(TSZ_KIND_BEAM, "{\"points\": [], \"name\": \"光\"}");
            scene.BeamSetPath(beam, new float[] { 0, 0, 0, 3, 4, 0 });
            Expect(scene.BeamGetLength(beam) == 5 && scene.BeamGetPath(beam)[4] == 4, "the path");
            Expect(scene.ObjectGetName(beam) == "光" && scene.Find(TSZ_KIND_BEAM, "光") == beam, "the name");
            scene.ObjectSetValue(beam, "strands", new double[] { 5 });
            Expect(scene.BeamMaterialGetDesc(scene.BeamGetDesc(beam).material).strands == 5, "the key");
            Expect(scene.ObjectListKeys(beam, "").Contains("glow"), "the keys");
            uint map = scene.Load("maps/field.tmx");
            int column, row;
            scene.TilemapFindCell(map, new double[] { 17, -9, 0 }, out column, out row);
            Expect(scene.TilemapGetCells(map, 0, column, row, 2, 1).SequenceEqual(new uint[] { 3, 4 }), "the cells");
            uint land = scene.TerrainCreate(tsz_terrain_desc.Default());
            Expect(scene.TerrainGetLayers(land)[1].struct_size == sizeof(tsz_terrain_layer), "the layers");
            try
            {
                scene.TilemapSetCells(map, 0, 0, 0, 2, 2, new uint[3]);
                Expect(false, "a short array was taken");
            }
            catch (ArgumentException)
            {
            }
        }
    }

    public static void LimitsAndTheOptionsOfALoadHold()
    {
        tsz_scene_desc desc = tsz_scene_desc.Default();
        desc.memory_limit = 400000;
        using (var scene = new Scene(desc))
        using (var host = new StandInHost(Size, Size))
        {
            Expect(Refusal(() => scene.ImageCreate(400, 400, new byte[640000])).Message.Contains("400000"), "memory");
            var tight = new LoadOptions { MemoryLimit = 500 };
            Expect(Refusal(() => scene.Load("stale.json", tight)).Status == TSZ_OVER_LIMIT, "the budget");
            scene.Load("stale.json");
            Expect(scene.GetWarnings().Contains("Gone"), "the warning");
            File.WriteAllBytes("cyrillic.csv", new byte[] { 235, 229, 241, 44, 235, 229, 241 });
            uint map = scene.Load("cyrillic.csv", new LoadOptions { Encoding = "cp1251" });
            Expect(scene.TilesetGetTerrainName(scene.TilemapGetDesc(map).tileset, 1) == "лес", "the encoding");
            scene.DefaultLoadOptions.Root = "maps";
            Expect(Refusal(() => scene.Load("maps/field.tmx")).Message.Contains("outside the root"), "the root");

            tsz_renderer_desc limits = tsz_renderer_desc.Default();
            limits.gpu_memory_limit = 200;
            var renderer = new QueuedRenderer(scene, limits);
            renderer.WarmUp(host.IssuePluginEventAndData, Aim(scene, 0));
            host.Finish();
            Expect(Refusal(renderer.Check).Message.Contains("limit"), "the limit on GL's memory");
            renderer.Destroy(host.IssuePluginEventAndData);
        }
    }

    public static void BothSharedContextsAndAResetDeviceDrawTheSamePicture()
    {
        WithRenderer((scene, host, renderer, draw) =>
        {
            byte[] first = draw(0);
            Expect(draw(0).SequenceEqual(first), "the second context differs");
            renderer.Abandon(host.IssuePluginEventAndData);
            host.ResetDevice();
            Expect(draw(0).SequenceEqual(first), "the picture differs after a reset");
        });
    }

    public static void TheGameEditsWhileTheRenderThreadDraws()
    {
        WithRenderer((scene, host, renderer, draw) =>
        {
            byte[] before = draw(0);
            uint beam = scene.List(TSZ_KIND_BEAM)[0];
            float* path = stackalloc float[3 * 4];
            uint count;
            scene.Check(tsz_beam_get_path(scene.Handle, beam, path, 4, &count));
            for (int frame = 300; frame >= 0; frame--)
            {
                host.BeginFrame(0, 0, 0, 0);
                renderer.Draw(host.IssuePluginEventAndData, Aim(scene, frame));
                scene.Check(tsz_beam_set_path(scene.Handle, beam, path, count - (uint)frame % 3));
            }
            int worst = draw(0).Zip(before, (now, then) => Math.Abs(now - then)).Max();
            Expect(worst == 0, "the last edit is not shown: a channel differs by " + worst);
        });
    }

    public static void AnEventKeepsItsOwnViewAndMayRunTwice()
    {
        WithRenderer((scene, host, renderer, draw) =>
        {
            Action recorded = null;
            renderer.Draw((call, id, data) => recorded = () => host.IssuePluginEventAndData(call, id, data), Aim(scene, 0));
            byte[] early = draw(0);
            Expect(!draw(0.3).SequenceEqual(early), "the beam does not move");
            for (int replay = 0; replay < 2; replay++)
            {
                host.BeginFrame(0, 0, 0, 0);
                recorded();
                Expect(host.ReadPixels().SequenceEqual(early), "the event drew another view");
            }
        });
    }

    public static void ARenderThreadWithoutGLIsReportedOnce()
    {
        WithRenderer((scene, host, renderer, draw) =>
        {
            host.LeaveGL();
            renderer.Draw(host.IssuePluginEventAndData, Aim(scene, 0));
            host.Finish();
            Expect(Refusal(renderer.Check).Status == TSZ_NO_CONTEXT, "another status");
            draw(0);
        });
    }

    static void Main()
    {
        foreach (MethodInfo test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            test.Invoke(null, null);
            Console.WriteLine("ok " + test.Name);
        }
    }
}
