#include "bench/serve.h"

#include "bench/driver.h"
#include "bench/messages.h"
#include "bench/window.h"

bool bench_fail(const char *reason)
{
    peer_fail(reason);
    return false;
}

bool bench_check(bench_run *run, tsz_status status)
{
    return status == TSZ_OK || bench_fail(tsz_scene_get_error(run->scene));
}

bool bench_close_file(FILE *file)
{
    bool written = file && !ferror(file);
    written = file && fclose(file) == 0 && written;
    return written || bench_fail("its input cannot be written to the temporary folder");
}

bool bench_draw(bench_run *run)
{
    tsz_renderer_stats stats = {.struct_size = sizeof stats};
    if (tsz_renderer_draw(run->renderer, &run->view) != TSZ_OK ||
        tsz_renderer_get_stats(run->renderer, &stats) != TSZ_OK) {
        return bench_fail(tsz_renderer_get_error(run->renderer));
    }
    run->counts.draw_calls = stats.draw_calls;
    run->counts.triangles = (double)stats.triangles;
    run->counts.uploaded_bytes = (double)stats.uploaded_bytes;
    run->counts.gpu_bytes = (double)stats.gpu_bytes;
    return true;
}

static bool take_steps(const bench_case *benchmark, const bench_contender *contender, bench_run *run)
{
    tsz_scene_settings settings = {.struct_size = sizeof settings};
    if (!bench_check(run, tsz_scene_get_settings(run->scene, &settings))) {
        return false;
    }
    uint32_t step;
    while (peer_next(&step)) {
        if (benchmark->advance && contender != benchmark->prepare) {
            benchmark->advance(run, step);
        }
        peer_start();
        if (run->gl) {
            framebuffer_clear(run->gl, settings.background);
        }
        if (!contender->step(run, step)) {
            return false;
        }
        peer_stop(&run->counts);
    }
    return !run->gl || run->gl->GetError() == GL_NO_ERROR || bench_fail("it caused a GL error");
}

static bool run_contender(const bench_case *benchmark, const bench_contender *contender, bench_run *run)
{
    tsz_renderer_desc desc;
    tsz_renderer_desc_init(&desc, sizeof desc);
    desc.gl_loader = headless_loader;
    tsz_view_init(&run->view, sizeof run->view);
    run->view.viewport[2] = PEER_WIDTH;
    run->view.viewport[3] = PEER_HEIGHT;
    if (tsz_scene_create(NULL, &run->scene) != TSZ_OK) {
        return bench_fail("out of memory");
    }
    bool done = bench_check(run, tsz_renderer_create(run->scene, &desc, &run->renderer)) &&
                (!benchmark->setup || benchmark->setup(run)) && peer_open(run->gl ? headless_loader : NULL, 0);
    if (done) {
        done = (!contender->open || contender->open(run)) && take_steps(benchmark, contender, run);
        if (contender->close) {
            contender->close(run);
        }
    }
    if (benchmark->teardown) {
        benchmark->teardown(run);
    }
    tsz_renderer_destroy(run->renderer);
    tsz_scene_destroy(run->scene);
    return done;
}

static bool run_in_texture(const bench_case *benchmark, const bench_contender *contender, bench_run *run)
{
    headless_target target;
    if (!headless_target_open(run->gl, &target, PEER_WIDTH, PEER_HEIGHT, GL_RGBA8)) {
        return bench_fail("the driver refuses the framebuffer");
    }
    if (!benchmark->depth) {
        run->gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
    }
    bool done = run_contender(benchmark, contender, run);
    headless_target_close(run->gl, &target);
    return done;
}

static bool run_in_window(const bench_case *benchmark, const bench_contender *contender, headless *context,
                          bench_run *run)
{
    return window_open(context, PEER_WIDTH, PEER_HEIGHT) ? run_contender(benchmark, contender, run)
                                                         : bench_fail("the driver refuses a pbuffer");
}

bool serve(const bench_case *benchmark, const bench_contender *contender, uint32_t scale, bool es)
{
    bench_run run = {.workload = benchmark->workload, .scale = scale, .es = es};
    if (benchmark->measure == BENCH_CPU) {
        return run_contender(benchmark, contender, &run);
    }
    headless context;
    const char *failure = headless_open(&context, es, NULL);
    if (failure) {
        return bench_fail(failure);
    }
    run.gl = &context.gl;
    bool done = benchmark->in_window ? run_in_window(benchmark, contender, &context, &run)
                                     : run_in_texture(benchmark, contender, &run);
    headless_close(&context);
    return done;
}
