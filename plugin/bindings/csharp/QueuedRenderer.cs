using System;
using System.Runtime.InteropServices;

namespace Tsuzura
{
    /// <summary>Queues a native callback for the render thread, as CommandBuffer.IssuePluginEventAndData does.</summary>
    public delegate void IssueEvent(IntPtr callback, int eventId, IntPtr data);

    /// <summary>A renderer that is used from the scene's thread, and draws on the host's render thread.</summary>
    public sealed unsafe class QueuedRenderer
    {
        // These and the functions at the end mirror render_event.h.
        const string Library = "tsuzura_unity";
        const int DrawEvent = 1;
        const int AbandonEvent = 2;
        const int DestroyEvent = 3;
        const int WarmUpEvent = 4;

        readonly IntPtr callback;
        IntPtr queue;

        public QueuedRenderer(Scene scene) : this(scene, tsz_renderer_desc.Default())
        {
        }

        /// <summary>The description holds the renderer's limits on CPU and GL memory.</summary>
        public QueuedRenderer(Scene scene, tsz_renderer_desc desc)
        {
            callback = tsz_unity_get_event_function();
            IntPtr renderer;
            scene.Check(Native.tsz_renderer_create(scene.Handle, &desc, &renderer));
            queue = tsz_unity_queue_create(renderer);
            if (queue == IntPtr.Zero)
            {
                Native.tsz_renderer_destroy(renderer);
                throw new OutOfMemoryException();
            }
        }

        IntPtr Queue
        {
            get
            {
                if (queue == IntPtr.Zero)
                {
                    throw new ObjectDisposedException(nameof(QueuedRenderer));
                }
                return queue;
            }
        }

        /// <summary>Queues a draw into whatever the render thread has bound by then. The view is copied.</summary>
        public void Draw(IssueEvent issue, tsz_view view)
        {
            issue(callback, DrawEvent, tsz_unity_queue_store(Queue, &view));
        }

        /// <summary>Queues tsz_renderer_warm_up, for a loading screen. The view is copied.</summary>
        public void WarmUp(IssueEvent issue, tsz_view view)
        {
            issue(callback, WarmUpEvent, tsz_unity_queue_store(Queue, &view));
        }

        /// <summary>Queues tsz_renderer_abandon, for a context that was lost.</summary>
        public void Abandon(IssueEvent issue)
        {
            issue(callback, AbandonEvent, Queue);
        }

        /// <summary>Queues the end of the renderer. That event must run once, and none of the others after it.</summary>
        public void Destroy(IssueEvent issue)
        {
            issue(callback, DestroyEvent, Queue);
            queue = IntPtr.Zero;
        }

        /// <summary>Throws the first failure of the draws that have run since the last call.</summary>
        public void Check()
        {
            byte* message;
            int status = tsz_unity_queue_take_error(Queue, &message);
            if (status != Native.TSZ_OK)
            {
                throw new TsuzuraException(status, Native.Text(message));
            }
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern IntPtr tsz_unity_get_event_function();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern IntPtr tsz_unity_queue_create(IntPtr renderer);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern IntPtr tsz_unity_queue_store(IntPtr queue, tsz_view* view);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern int tsz_unity_queue_take_error(IntPtr queue, byte** message);
    }
}
