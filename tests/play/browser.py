"""As much of the WebDriver protocol as the tests of the page need, for headless Chromium."""
import base64
import http.client
import json
import os
import re
import shutil
import subprocess

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
         "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"]


class Browser:
    def __init__(self, downloads):
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE,
                                       text=True)
        started = next(line for line in self.driver.stdout if "successfully on port" in line)
        self.port = int(re.findall(r"\d+", started)[-1])
        self.session = ""
        # Chromium refuses to start as root with its sandbox.
        as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        options = {"binary": shutil.which("chromium"), "args": FLAGS + as_root,
                   "prefs": {"download.default_directory": str(downloads)}}
        capabilities = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}}
        self.session = "/" + self.call("", capabilities={"alwaysMatch": capabilities})["sessionId"]
        self.call("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride",
                  params={"width": 1366, "height": 700, "deviceScaleFactor": 1, "mobile": False})

    def close(self):
        try:
            self.call("", "DELETE")
        finally:
            self.driver.kill()
            self.driver.wait()
            self.driver.stdout.close()

    def call(self, path, method="POST", **members):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, f"/session{self.session}{path}",
                           json.dumps(members) if method == "POST" else None)
        response = connection.getresponse()
        value = json.loads(response.read())["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def open(self, url):
        self.call("/url", url=url)

    def script(self, text, *arguments):
        return self.call("/execute/sync", script=text, args=arguments)

    def texts(self, selector):
        """The text of each element that is on screen."""
        return self.script("return [...document.querySelectorAll(arguments[0])]"
                           ".filter((it) => it.getClientRects().length)"
                           ".map((it) => it.textContent)",
                           selector)

    def find(self, selector, text=""):
        found = self.script("return [...document.querySelectorAll(arguments[0])]"
                            ".find((it) => it.textContent.includes(arguments[1]))", selector, text)
        assert found, f"no {selector} with '{text}'"
        return found

    def click(self, selector, text=""):
        self.call(f"/element/{self.find(selector, text)[ELEMENT]}/click")

    def fill(self, selector, text):
        element = self.find(selector)[ELEMENT]
        self.call(f"/element/{element}/clear")
        self.call(f"/element/{element}/value", text=text)

    def keys(self, *steps):
        """A step is a key to tap, or one to hold or release with "+" or "-" before it."""
        kinds = {"+": ["keyDown"], "-": ["keyUp"], "": ["keyDown", "keyUp"]}
        actions = [{"type": kind, "value": step[-1]} for step in steps for kind in kinds[step[:-1]]]
        self.call("/actions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def drag(self, element, x):
        """Drags an element sideways, to `x` in the window."""
        y = self.script("return arguments[0].getBoundingClientRect().y", element)
        actions = [{"type": "pointerMove", "origin": element, "x": 0, "y": 0},
                   {"type": "pointerDown", "button": 0},
                   {"type": "pointerMove", "x": round(x), "y": round(y) + 5, "duration": 0},
                   {"type": "pointerUp", "button": 0}]
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def errors(self):
        return [entry["message"] for entry in self.call("/se/log", type="browser")]

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("/screenshot", "GET")))
