# RUN: %python %s
"""The server's life, and messages that break the protocol's rules."""

import json
import unittest

from client import CLEAN, FAULTY, Case, codes


class Life(Case):
    def error(self, editor, method):
        return editor.answer(editor.ask(method))["error"]["code"]

    def test_in_order(self):
        editor = self.start(capabilities=None)
        self.assertEqual(self.error(editor, "textDocument/hover"), -32002)
        offered = editor.initialize()["capabilities"]
        for feature in ["hover", "inlayHint", "codeAction"]:
            self.assertTrue(offered[feature + "Provider"])
        self.assertEqual(self.error(editor, "initialize"), -32600)
        self.assertEqual(self.error(editor, "textDocument/rename"), -32601)
        self.assertIsNone(editor.request("shutdown"))
        self.assertEqual(self.error(editor, "textDocument/hover"), -32600)
        editor.notify("exit")
        self.assertEqual(editor.process.wait(), 0)

    def test_exit_without_shutdown(self):
        editor = self.start()
        editor.notify("exit")
        self.assertEqual(editor.process.wait(), 1)

    def test_input_ends_within_a_message(self):
        editor = self.start()
        editor.write(b'Content-Length: 100\r\n\r\n{"json')
        self.assertEqual(editor.stop(), 1)


class Malformed(Case):
    def setUp(self):
        super().setUp()
        self.editor = self.start()

    def tearDown(self):
        self.editor.open("after.cu", FAULTY)
        self.assertEqual(len(self.editor.diagnostics("after.cu")), 1)

    def error(self, id=None):
        return self.editor.answer(id)["error"]["code"]

    def test_not_json(self):
        for body in [b"", b"{", b"\xff\0", b"[" * 100_000]:
            self.editor.send_body(body)
            self.assertEqual(self.error(), -32700)

    def test_not_json_rpc(self):
        for body in [b"[]", b"null", b"{}", b'{"jsonrpc":"2.0","method":3}']:
            self.editor.send_body(body)
            self.assertEqual(self.error(), -32600)
        self.editor.send_body(b'{"id":"x","method":"shutdown"}')
        self.assertEqual(self.error("x"), -32600)

    def test_bad_headers(self):
        for length in [b"ten", b"-1", b"9" * 15]:
            self.editor.write(b"Content-Length: %s\r\n\r\n{}" % length)
            self.assertEqual(self.error(), -32700)
        self.editor.write(b"\r\nno length\r\n\r\n" + b"x" * 10_000)

    def test_other_headers(self):
        body = b'{"jsonrpc":"2.0","id":"x","method":"unknown"}'
        self.editor.write(b"content-length:%d\nContent-Type: text/plain\n\n%s"
                          % (len(body), body))
        self.assertEqual(self.error("x"), -32601)

    def test_bad_parameters(self):
        for method in ["hover", "inlayHint", "codeAction"]:
            for params in [{}, {"textDocument": {"uri": "untitled:1"}}]:
                id = self.editor.ask("textDocument/" + method, **params)
                self.assertEqual(self.error(id), -32602)
        for method in ["didOpen", "didChange", "didClose"]:
            self.editor.notify("textDocument/" + method, textDocument=3)
            self.assertIn(method,
                          self.editor.received("window/logMessage")["message"])
        self.editor.send(method="$/cancelRequest")
        self.editor.send(id=99, result=None)

    def test_document_that_is_not_open(self):
        self.editor.texts["a.cu"], self.editor.versions["a.cu"] = FAULTY, 1
        self.editor.set("a.cu", FAULTY)
        self.assertIsNone(self.editor.hover("a.cu", "values"))
        self.editor.close("a.cu")

    def test_places_outside_the_text(self):
        editor = self.editor
        editor.open("a.cu", CLEAN)
        for number in [-5, 2**31 - 1]:
            far = {"line": number, "character": number}
            editor.change("a.cu", {"range": {"start": far, "end": far},
                                   "text": "\n"})
            self.assertIsNone(editor.request(
                "textDocument/hover", textDocument=editor.document("a.cu"),
                position=far))
            self.assertEqual(editor.diagnostics("a.cu"), [])

    def test_text_that_is_not_utf8(self):
        self.editor.versions["a.cu"] = 1
        self.editor.send_body(json.dumps({
            "jsonrpc": "2.0", "method": "textDocument/didOpen",
            "params": {"textDocument": {
                "uri": self.editor.uri("a.cu"), "languageId": "cuda",
                "version": 1, "text": "// café\n" + FAULTY}},
        }, ensure_ascii=False).encode("latin-1"))
        self.assertEqual(codes(self.editor.diagnostics("a.cu")),
                         ["cuda-mismatched-free"])


if __name__ == "__main__":
    unittest.main()
