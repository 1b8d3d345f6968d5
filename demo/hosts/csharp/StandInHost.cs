using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Threading;

/// <summary>
/// What the binding expects of Unity: GL is current only on a render thread, which runs queued native callbacks, and
/// which moves between contexts that share textures and buffers but not vertex arrays or framebuffers.
/// </summary>
public sealed unsafe class StandInHost : IDisposable
{
    delegate void RenderEvent(int eventId, IntPtr data);

    readonly BlockingCollection<Action> commands = new BlockingCollection<Action>();
    readonly Thread thread;
    readonly IntPtr[] contexts = new IntPtr[2];
    readonly uint[] framebuffers = new uint[2];
    readonly int width;
    readonly int height;
    IntPtr display;
    int frame;

    public StandInHost(int width, int height)
    {
        this.width = width;
        this.height = height;
        thread = new Thread(() =>
        {
            foreach (Action command in commands.GetConsumingEnumerable())
            {
                command();
            }
        });
        thread.Start();
        commands.Add(CreateContexts);
    }

    public void IssuePluginEventAndData(IntPtr callback, int eventId, IntPtr data)
    {
        commands.Add(() => Marshal.GetDelegateForFunctionPointer<RenderEvent>(callback)(eventId, data));
    }

    /// <summary>Changes to the other context, and clears to a premultiplied colour.</summary>
    public void BeginFrame(float red, float green, float blue, float alpha)
    {
        int current = frame++ % contexts.Length;
        commands.Add(() =>
        {
            MakeCurrent(contexts[current]);
            glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[current]);
            glViewport(0, 0, width, height);
            glClearColor(red, green, blue, alpha);
            glClear(GL_COLOR_AND_DEPTH_BITS);
        });
    }

    /// <summary>Replaces both contexts, and so loses every GL object.</summary>
    public void ResetDevice()
    {
        commands.Add(DestroyContexts);
        commands.Add(CreateContexts);
    }

    /// <summary>Leaves the render thread without a context, as under Vulkan or Direct3D.</summary>
    public void LeaveGL()
    {
        commands.Add(() => MakeCurrent(IntPtr.Zero));
    }

    /// <summary>Waits for all that is queued.</summary>
    public void Finish()
    {
        var finished = new ManualResetEventSlim();
        commands.Add(finished.Set);
        finished.Wait();
    }

    /// <summary>The frame as premultiplied RGBA, bottom row first.</summary>
    public byte[] ReadPixels()
    {
        var pixels = new byte[4 * width * height];
        uint error = 0;
        commands.Add(() => glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels));
        commands.Add(() => error = glGetError());
        Finish();
        if (error != 0)
        {
            throw new InvalidOperationException($"GL error 0x{error:X}");
        }
        return pixels;
    }

    public void Dispose()
    {
        commands.Add(DestroyContexts);
        commands.CompleteAdding();
        thread.Join();
    }

    void MakeCurrent(IntPtr context)
    {
        if (eglGetCurrentContext() != IntPtr.Zero)
        {
            glFinish();
        }
        eglMakeCurrent(display, IntPtr.Zero, IntPtr.Zero, context);
    }

    void CreateContexts()
    {
        display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS, IntPtr.Zero, null);
        eglInitialize(display, null, null);
        eglBindAPI(EGL_OPENGL_API);
        int[] version = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE };
        uint* shared = stackalloc uint[2];
        for (int index = 0; index < contexts.Length; index++)
        {
            contexts[index] = eglCreateContext(display, IntPtr.Zero, index == 0 ? IntPtr.Zero : contexts[0], version);
            if (contexts[index] == IntPtr.Zero)
            {
                throw new InvalidOperationException("EGL gives no GL 3.3 context");
            }
            MakeCurrent(contexts[index]);
            if (index == 0)
            {
                shared[0] = CreateRenderbuffer(GL_RGBA8);
                shared[1] = CreateRenderbuffer(GL_DEPTH_COMPONENT24);
            }
            glGenFramebuffers(1, out framebuffers[index]);
            glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[index]);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, shared[0]);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, shared[1]);
        }
    }

    uint CreateRenderbuffer(uint format)
    {
        uint name;
        glGenRenderbuffers(1, out name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
        return name;
    }

    void DestroyContexts()
    {
        MakeCurrent(IntPtr.Zero);
        foreach (IntPtr context in contexts)
        {
            eglDestroyContext(display, context);
        }
    }

    const string EGL = "libEGL.so.1";
    const int EGL_NONE = 0x3038, EGL_CONTEXT_MAJOR_VERSION = 0x3098, EGL_CONTEXT_MINOR_VERSION = 0x30FB;
    const uint EGL_OPENGL_API = 0x30A2, EGL_PLATFORM_SURFACELESS = 0x31DD;

    [DllImport(EGL)] static extern IntPtr eglGetPlatformDisplay(uint platform, IntPtr native, void* attributes);
    [DllImport(EGL)] static extern uint eglInitialize(IntPtr display, int* major, int* minor);
    [DllImport(EGL)] static extern uint eglBindAPI(uint api);
    [DllImport(EGL)] static extern IntPtr eglCreateContext(IntPtr display, IntPtr config, IntPtr share, int[] attributes);
    [DllImport(EGL)] static extern uint eglDestroyContext(IntPtr display, IntPtr context);
    [DllImport(EGL)] static extern uint eglMakeCurrent(IntPtr display, IntPtr draw, IntPtr read, IntPtr context);
    [DllImport(EGL)] static extern IntPtr eglGetCurrentContext();

    const string GL = "libGL.so.1";
    const uint GL_FRAMEBUFFER = 0x8D40, GL_RENDERBUFFER = 0x8D41, GL_COLOR_AND_DEPTH_BITS = 0x4100;
    const uint GL_COLOR_ATTACHMENT0 = 0x8CE0, GL_DEPTH_ATTACHMENT = 0x8D00;
    const uint GL_RGBA = 0x1908, GL_RGBA8 = 0x8058, GL_DEPTH_COMPONENT24 = 0x81A6, GL_UNSIGNED_BYTE = 0x1401;

    [DllImport(GL)] static extern void glGenFramebuffers(int count, out uint name);
    [DllImport(GL)] static extern void glBindFramebuffer(uint target, uint name);
    [DllImport(GL)] static extern void glFramebufferRenderbuffer(uint target, uint attachment, uint type, uint name);
    [DllImport(GL)] static extern void glGenRenderbuffers(int count, out uint name);
    [DllImport(GL)] static extern void glBindRenderbuffer(uint target, uint name);
    [DllImport(GL)] static extern void glRenderbufferStorage(uint target, uint format, int width, int height);
    [DllImport(GL)] static extern void glViewport(int x, int y, int width, int height);
    [DllImport(GL)] static extern void glClearColor(float red, float green, float blue, float alpha);
    [DllImport(GL)] static extern void glClear(uint buffers);
    [DllImport(GL)] static extern void glReadPixels(int x, int y, int width, int height, uint format, uint type, [Out] byte[] to);
    [DllImport(GL)] static extern void glFinish();
    [DllImport(GL)] static extern uint glGetError();
}
