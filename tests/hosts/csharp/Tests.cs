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
            Expect(draw(0).SequenceEqual(before), "the last edit is not shown");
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
