"""The app on a static host, and a browser that keeps its storage when it is restarted."""

import json
import mimetypes
import os
import queue
import shutil
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SUB_PATH = "/some/fork/"
_SEND = """async ([path, body, token, language]) => {
    const { send } = await import("page/site.js");
    const headers = { authorization: `Bearer ${token}`, "accept-language": language ?? "en" };
    const response = await send(path, { headers, ...(body && { method: "POST", body }) });
    return [response.status, await response.text()];
}"""


class StaticHost:
    """Serves `files` under a sub-path while it `is_up`. What is posted to it goes in `posted`."""

    def __init__(self, files):
        self.files, self.is_up, self.asked, self.posted = files, True, [], queue.Queue()
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                if not host.is_up:
                    return
                name = self.path.partition("?")[0].removeprefix(SUB_PATH) or "index.html"
                host.asked.append(name)
                data = host.files.get(name)
                kind = mimetypes.guess_type(name.replace(".mjs", ".js"))[0]
                self.send_response(404 if data is None else 200)
                self.send_header("content-type", kind or "application/octet-stream")
                self.send_header("cache-control", "no-store")
                self.end_headers()
                with suppress(ConnectionError):
                    self.wfile.write(data or b"")

            def do_POST(self):
                if self.path == "/posted":
                    host.posted.put(self.rfile.read(int(self.headers["content-length"])).decode())
                self.send_error(404)

            def log_message(self, *_):
                pass

        class Listener(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Listener(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        self.base = f"http://127.0.0.1:{self.port}{SUB_PATH}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def chromium():
    return shutil.which(os.environ.get("CHROMIUM", "chromium")) or shutil.which("chromium-browser")


class Phone:
    """`errors` are those that its pages logged."""

    def __init__(self, playwright, profile, base, patience):
        self.base, self.errors = base, []
        self._playwright, self._profile, self._patience = playwright, profile, patience
        self.start()

    def start(self):
        self.context = self._playwright.chromium.launch_persistent_context(
            self._profile,
            executable_path=chromium(),
            args=FLAGS,
            viewport={"width": 375, "height": 700},
        )
        self.context.set_default_timeout(1000 * self._patience)
        self.context.on("weberror", lambda found: self.errors.append(found.error.stack))
        self.context.on("console", self._logged)
        self.page = self.context.pages[0]

    def _logged(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} {message.location['url']}")

    def kill(self):
        own = f"--user-data-dir={self._profile}"
        doomed = []
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if own in " ".join(child.cmdline()):
                    doomed += [child, *child.children(recursive=True)]
        assert doomed
        for each in doomed:
            with suppress(psutil.Error):
                each.kill()
        psutil.wait_procs(doomed, timeout=2)

    def open(self, address="", page=None):
        page = page or self.page
        page.goto("about:blank")
        page.goto(self.base + address)
        page.locator("html[data-engine=ready]").wait_for(state="attached")
        return page


def send(page, path, body=None, token="operator", language="en"):
    """A request as the page makes it: its status and its text."""
    return page.evaluate(_SEND, [path, _text(body), token, language])


def send_and_go(page, path, body, times=1):
    """The same, with no wait for the answer. `window.sent` gives the last one."""
    page.evaluate(
        f"asked => {{ for (let n = 0; n < {times}; n++) window.sent = ({_SEND})(asked); }}",
        [path, _text(body), "operator"],
    )


def ask(page, path, body=None, token="operator", language="en"):
    status, text = send(page, path, body, token, language)
    assert status == 200, text
    return json.loads(text)


def _text(body):
    return json.dumps(body) if isinstance(body, dict) else body


def log_of(page, game):
    return send(page, f"/api/v1/games/{game}/log")[1].encode()


def next_move(page, game, chance):
    """The game's summary, and an order for one of the moves that the page offers."""
    found = ask(page, f"/page/games/{game}")
    play = found["opened"]["play"]
    moves = [offer["move"] for offer in play["offers"]] or [""]
    move = next((each for each in moves if each.split()[-1:] == ["end"]), chance.choice(moves))
    return found["summary"], {"move": move, "expect": play["step"], "key": f"k{play['step']}"}


def needed(program, name):
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return program


WATCHER = """<iframe src="{link}"></iframe><script>
setInterval(() => {{
  const text = [...frames[0].document.querySelectorAll("#app, .notices, .banner")]
    .map(each => each.textContent).join(" ");
  if (/Legal\\.|could not/.test(text)) fetch("/posted", {{ method: "POST", body: text }});
}}, 500);
</script>"""


def firefox(profile, host):
    """Its own traffic goes to the test's host, as to a proxy, and ends there."""
    settings = {"type": 1, "failover_direct": False, "allow_bypass": False}
    for scheme in ("http", "ssl"):
        settings |= {scheme: "127.0.0.1", f"{scheme}_port": host.port}
    lines = (f'user_pref("network.proxy.{k}", {json.dumps(v)});\n' for k, v in settings.items())
    (profile / "user.js").write_text("".join(lines))
    program = needed(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    return [program, "--headless", "--no-remote", "--profile", profile]


def webkit(profile, host):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    return [needed(shutil.which("xvfb-run"), "Xvfb"), "-a", needed(program, "WebKitGTK")]
