"""An editor, as far as the protocol tests and the benchmark need one."""

import json
import queue
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

TIMEOUT = 60
PUBLISH = "textDocument/publishDiagnostics"
ABLE = {
    "textDocument": {"hover": {"contentFormat": ["markdown"]}},
    "workspace": {"inlayHint": {"refreshSupport": True}},
}

FAULTY = """#include <cstdlib>
int main() {
  float *values;
  cudaMalloc(&values, 64);
  free(values);
}
"""
CLEAN = FAULTY.replace("free(", "cudaFree(")
FREE = "cuda-mismatched-free"
GAP = "cuda-incomplete-analysis"

# Each line doubles the preprocessor's work, so this parse would never end.
ENDLESS = "\n".join([
    "#if __INCLUDE_LEVEL__ < 60", "#include __FILE__", "#include __FILE__",
    "#endif", "__global__ void k();", ""])


def units(text):
    return len(text.encode("utf-16-le")) // 2


def position(text, offset):
    lines = text[:offset].replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return {"line": len(lines) - 1, "character": units(lines[-1])}


def span(text, part, after=""):
    """The range of the first PART that follows AFTER."""
    start = text.index(part, text.index(after) + len(after))
    return {"start": position(text, start),
            "end": position(text, start + len(part))}


def offset(text, place):
    return next(i for i in range(len(text) + 1) if position(text, i) == place)


def apply(text, edits):
    spans = [(offset(text, e["range"]["start"]),
              offset(text, e["range"]["end"]), e["newText"]) for e in edits]
    for start, end, new in sorted(spans, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def codes(diagnostics):
    return [d.get("code") for d in diagnostics]


class Client:
    def __init__(self, command, folder, **options):
        self.folder = Path(folder)
        self.process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            **options)
        self.incoming = queue.Queue()
        self.unread = []
        self.texts, self.versions = {}, {}
        self.last_id = 0
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()

    def read(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                assert stream.readline() == b"\r\n"
                size = int(header.removeprefix(b"Content-Length: "))
                self.incoming.put(json.loads(stream.read(size)))
        self.incoming.put(None)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send_body(self, body):
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def send(self, **fields):
        message = json.dumps({"jsonrpc": "2.0", **fields}, ensure_ascii=False)
        self.send_body(message.encode())

    def notify(self, method, **params):
        self.send(method=method, params=params)

    def ask(self, method, **params):
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        return self.last_id

    def wait(self, wanted):
        """Takes the first message that is wanted; the others stay unread."""
        while True:
            for message in self.unread:
                if wanted(message):
                    self.unread.remove(message)
                    return message
            message = self.incoming.get(timeout=TIMEOUT)
            assert message, f"the server ended; unread: {self.unread}"
            self.unread.append(message)

    def answer(self, id):
        return self.wait(lambda m: "method" not in m and m["id"] == id)

    def received(self, method):
        return self.wait(lambda m: m.get("method") == method)["params"]

    def request(self, method, **params):
        return self.answer(self.ask(method, **params))["result"]

    def initialize(self, capabilities=ABLE):
        result = self.request("initialize", processId=None,
                              rootUri=self.folder.as_uri(),
                              capabilities=capabilities)
        self.notify("initialized")
        return result

    def stop(self):
        self.process.stdin.close()
        status = self.process.wait(TIMEOUT)
        self.reader.join()
        return status

    def workers(self):
        """The folders in /proc of the processes that the server started."""
        tasks = Path(f"/proc/{self.process.pid}/task")
        return [Path("/proc", child) for task in tasks.iterdir()
                for child in (task / "children").read_text().split()]

    def wait_for_worker(self):
        deadline = time.monotonic() + TIMEOUT
        while not (found := self.workers()):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return found[0]

    def uri(self, name):
        return (self.folder / name).as_uri()

    def document(self, name):
        return {"uri": self.uri(name)}

    def open(self, name, text=None):
        if text is None:
            text = (self.folder / name).read_text()
        self.texts[name], self.versions[name] = text, 1
        self.notify("textDocument/didOpen", textDocument={
            "uri": self.uri(name), "languageId": "cuda", "version": 1,
            "text": text})

    def change(self, name, *changes, **more):
        self.versions[name] += 1
        self.notify("textDocument/didChange", contentChanges=changes,
                    textDocument={"uri": self.uri(name),
                                  "version": self.versions[name]}, **more)

    def set(self, name, text):
        self.texts[name] = text
        self.change(name, {"text": text})

    def replace(self, name, old, new):
        text = self.texts[name]
        self.texts[name] = text.replace(old, new, 1)
        self.change(name, {"range": span(text, old), "text": new})

    def close(self, name):
        del self.versions[name]
        self.notify("textDocument/didClose", textDocument=self.document(name))

    def diagnostics(self, name):
        """The next that are published for the file's present version."""
        key = self.uri(name), self.versions.get(name)
        return self.wait(
            lambda m: m.get("method") == PUBLISH and
            (m["params"]["uri"], m["params"].get("version")) == key
        )["params"]["diagnostics"]

    def hover(self, name, part, after=""):
        return self.request(
            "textDocument/hover", textDocument=self.document(name),
            position=span(self.texts[name], part, after)["start"])

    def hints(self, name, within=None):
        text = self.texts[name]
        return self.request(
            "textDocument/inlayHint", textDocument=self.document(name),
            range=within or span(text, text))

    def actions(self, name, part, **context):
        return self.request(
            "textDocument/codeAction", textDocument=self.document(name),
            range=span(self.texts[name], part),
            context={"diagnostics": [], **context})


class Case(unittest.TestCase):
    """Each test has an empty project."""
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def save(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def limit(self, seconds):
        self.save(".cuda-tidy",
                  f"CheckOptions: {{{GAP}.TimeLimit: {seconds}}}")

    def start(self, *options, capabilities=ABLE, within="."):
        editor = Client(
            ["cuda-tidy", "--lsp", "--cuda-path=builtin", *options],
            self.folder / within)
        self.addCleanup(editor.stop)
        if capabilities is not None:
            editor.initialize(capabilities)
        return editor
