"""Drives Chromium as a reader would. It can reach nothing but our own loopback server."""

import shutil
import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect

from reader.browsers.registration import chromium_id, profile_browser, register
from reader.paths import EXTENSION

LIBRARIES = Path(__file__).parents[2] / "node_modules"
WAIT_MS = 60_000
POLL_MS = 100
ORIGIN = f"chrome-extension://{chromium_id()}"
STRICT_POLICY = "default-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'"


@contextmanager
def serve(*folders):
    """Serves the folders as one. A page asked for with `?strict` gets the strictest content security policy."""

    class Handler(SimpleHTTPRequestHandler):
        extensions_map = {".html": "text/html; charset=utf-8", ".js": "text/javascript", ".pdf": "application/pdf"}

        def translate_path(self, path):
            files = [folder / urlsplit(path).path.lstrip("/") for folder in folders if ".." not in path]
            return str(next((file for file in files if file.is_file()), ""))

        def end_headers(self):
            if self.path.endswith("?strict"):
                self.send_header("Content-Security-Policy", STRICT_POLICY)
            super().end_headers()

        def handle(self):
            with suppress(ConnectionError):
                super().handle()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


# Notes each message to and from the relay, and changes none.
LISTEN_TO_RELAY = """() => {
    const connect = chrome.runtime.connectNative;
    Object.assign(self, { sent: [], received: [] });
    chrome.runtime.connectNative = (name) => {
        const port = connect(name), post = port.postMessage.bind(port);
        port.postMessage = (message) => { sent.push(message); post(message); };
        port.onMessage.addListener((message) => received.push(message));
        return port;
    };
}"""


class Browser:
    def __init__(self, playwright, profile, site):
        self.site, self.errors = site, []
        self.registration = profile_browser(profile)
        register([self.registration])
        self.context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            viewport={"width": 1100, "height": 720},
            args=[
                f"--disable-extensions-except={EXTENSION}",
                f"--load-extension={EXTENSION}",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
                "--no-proxy-server",
            ],
        )
        self.context.set_default_timeout(WAIT_MS)
        self.context.on("weberror", lambda event: self.errors.append(event.error.stack or event.error.message))
        # An extension page can call the extension's API, and unlike the service worker it is never stopped.
        self.inside = self.context.pages[0]
        self.inside.goto(f"{ORIGIN}/manifest.json")
        self.first_run = self.page_at("welcome/welcome.html")

    def until(self, condition):
        """Polls by way of Playwright, so that its events keep arriving."""
        for _ in range(WAIT_MS // POLL_MS):
            if result := condition():
                return result
            self.inside.wait_for_timeout(POLL_MS)
        raise TimeoutError

    def page_at(self, path):
        return self.until(lambda: next((page for page in self.context.pages if page.url == f"{ORIGIN}/{path}"), None))

    def worker(self):
        self.inside.evaluate("chrome.runtime.sendMessage({})")
        return self.until(lambda: self.context.service_workers)[-1]

    def stop_worker(self):
        session, states = self.context.new_cdp_session(self.inside), []
        session.on(
            "ServiceWorker.workerVersionUpdated",
            lambda event: states.extend(version["runningStatus"] for version in event["versions"]),
        )
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        self.until(lambda: "stopped" in states)
        session.detach()

    def listen_to_relay(self):
        """Returns a new service worker, which lists the relay's messages in `sent` and `received`."""
        self.stop_worker()
        worker = self.worker()
        worker.evaluate(LISTEN_TO_RELAY)
        return worker

    def _tab(self, page):
        page.bring_to_front()
        return self.inside.evaluate("chrome.tabs.query({ active: true, lastFocusedWindow: true })")[0]

    def toolbar(self, page):
        """The toolbar's menu for a page. Playwright cannot reach the real bubble, so it opens in a tab behind."""
        script = "({ windowId }) => chrome.tabs.create({ url: '/popup/popup.html', active: false, windowId })"
        self.inside.evaluate(script, self._tab(page))
        return self.page_at("popup/popup.html")

    def simplify_page(self, page):
        with (menu := self.toolbar(page)).expect_event("close"):
            button(menu, "Simplify this page").wait_for()
            # The menu can close before the key is up.
            with suppress(Error):
                menu.keyboard.press("Enter")

    def fire(self, event, detail, page):
        """Playwright cannot reach the browser's own menus and shortcuts either, so this raises their events."""
        self.worker().evaluate(f"(given) => chrome.{event}.dispatch(...given)", [detail, self._tab(page)])

    def open(self, name):
        page = self.context.new_page()
        page.goto(name if "://" in name else f"{self.site}/{name}")
        return page

    def reset(self):
        for page in self.context.pages:
            if page != self.inside:
                page.close()
        self.inside.evaluate("chrome.storage.local.clear()")

    def close(self):
        self.context.close()


def bodies_sent(relay):
    return [message["body"] for message in relay.evaluate("sent") if message.get("path") == "/v1/simplify"]


def paragraphs_received(relay):
    return [message["data"] for message in relay.evaluate("received") if "sentences" in message.get("data", {})]


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def markup(page):
    return page.evaluate("document.documentElement.outerHTML")


def status(page):
    return page.locator("plainread-dock").get_by_role("status").first


def marked(page, kind):
    """The text of each stretch that has this mark."""
    return page.evaluate("(kind) => [...(CSS.highlights.get(`plainread-${kind}`) ?? [])].map(String)", kind)


def tap(page, target, word):
    box = target.evaluate(
        """(element, word) => {
            const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
            while (walker.nextNode() && !walker.currentNode.data.includes(word));
            range.setStart(walker.currentNode, walker.currentNode.data.indexOf(word) + 1);
            range.setEnd(walker.currentNode, range.startOffset + 1);
            return range.getBoundingClientRect().toJSON();
        }""",
        word,
    )
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def select(target):
    target.scroll_into_view_if_needed()
    target.select_text()


def simplify(scope, target):
    select(target)
    button(scope, "Simplify").click()
    expect(button(target, "Original").last).to_be_visible()
