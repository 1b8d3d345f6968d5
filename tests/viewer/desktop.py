"""A private X server, and a viewer's window in it that is driven as a user would."""

import os
import subprocess
import time

import numpy as np
from Xlib import X, Xatom, display
from Xlib.protocol import event

from harness import NO_DISPLAY, VIEWER

PATIENCE = float(os.environ.get("TSUZURA_TEST_PATIENCE", 90))
ICONIC_STATE, NORMAL_STATE = 3, 1


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return result


class Desktop:
    def __init__(self, size="1400x1000"):
        reader, writer = os.pipe()
        self.server = subprocess.Popen(["Xvfb", "-displayfd", str(writer), "-screen", "0", size + "x24", "-noreset",
                                        "-nolisten", "tcp"], pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as pipe:
            name = ":" + str(int(pipe.readline()))
        self.environment = {**NO_DISPLAY, "DISPLAY": name}
        self.x = display.Display(name)
        self.root = self.x.screen().root

    def close(self):
        self.x.close()
        self.server.terminate()
        self.server.wait()

    def set_dpi(self, dpi):
        self.root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, f"Xft.dpi:\t{dpi}\n".encode())
        self.x.sync()


class Window:
    def __init__(self, desktop, folder, *arguments):
        self.desktop = desktop
        self.atom = desktop.x.intern_atom
        self.log = folder / "viewer.log"
        with open(self.log, "w") as log:
            self.process = subprocess.Popen([VIEWER, *map(str, arguments)], cwd=folder, env=desktop.environment,
                                            stderr=log)
        try:
            self.window = wait_for(self.find, "the window")
            self.window.set_input_focus(X.RevertToParent, X.CurrentTime)
            desktop.x.sync()
        except BaseException:
            self.kill()
            raise

    def find(self):
        """The title names the file once the first frame is drawn."""
        assert self.process.poll() is None, self.log.read_text()
        return next((w for w in self.desktop.root.query_tree().children if " - " in self.title(w)), None)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def exit_status(self):
        return self.process.wait(PATIENCE)

    def title(self, window=None):
        name = (window or self.window).get_property(self.atom("_NET_WM_NAME"), X.AnyPropertyType, 0, 256)
        return name.value.decode() if name else ""

    def wait_for_title(self, start):
        wait_for(lambda: self.title() == f"{start} - tsuzura-view", f'the title "{start}"')

    def pixels(self):
        size = self.window.get_geometry()
        data = self.window.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xffffffff).data
        return np.frombuffer(data, np.uint8).reshape(size.height, size.width, 4)[..., 2::-1].astype(int)

    def wait_for_color(self, x, y, color):
        wait_for(lambda: np.abs(self.pixels()[y, x] - color).max() <= 2, f"the colour {color} at {x}, {y}")

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.desktop.environment, check=True)

    def key(self, *keys):
        self.xdotool("key", *keys)

    def move(self, x, y):
        self.xdotool("mousemove", "--window", self.window.id, x, y)

    def drag(self, *points, button=1, holding=None):
        words = ["keydown", holding] if holding else []
        for index, (x, y) in enumerate(points):
            words += ["mousemove", "--window", self.window.id, x, y] + ([] if index else ["mousedown", button])
        self.xdotool(*words, "mouseup", button, *(["keyup", holding] if holding else []))

    def click(self, x, y, **how):
        self.drag((x, y), **how)

    def processor_ticks(self):
        with open(f"/proc/{self.process.pid}/stat") as file:
            fields = file.read().rpartition(")")[2].split()
        return int(fields[11]) + int(fields[12])

    def rests(self):
        before = self.processor_ticks()
        time.sleep(0.5)
        return self.processor_ticks() - before <= 1

    # ---- What a window manager or a file manager would do ----

    def send(self, name, *numbers):
        data = (32, [*numbers, 0, 0, 0, 0][:5])
        self.window.send_event(event.ClientMessage(window=self.window, client_type=self.atom(name), data=data))
        self.desktop.x.sync()

    def press_close_button(self):
        self.send("WM_PROTOCOLS", self.atom("WM_DELETE_WINDOW"))

    def minimise(self, minimised):
        state = self.atom("WM_STATE")
        self.window.change_property(state, state, 32, [ICONIC_STATE if minimised else NORMAL_STATE, 0])
        self.desktop.x.sync()

    def drop(self, path):
        x = self.desktop.x
        source = self.desktop.root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(self.atom("XdndSelection"), X.CurrentTime)
        self.send("XdndEnter", source.id, 5 << 24, self.atom("text/uri-list"))
        self.send("XdndDrop", source.id)
        request = wait_for(lambda: x.pending_events() and (e := x.next_event()).type == X.SelectionRequest and e,
                           "the request for the dropped file")
        request.requestor.change_property(request.property, request.target, 8, f"{path.as_uri()}\r\n".encode())
        request.requestor.send_event(event.SelectionNotify(
            time=request.time, requestor=request.requestor, selection=request.selection, target=request.target,
            property=request.property))
        x.sync()
