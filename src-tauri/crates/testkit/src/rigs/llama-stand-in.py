#!/usr/bin/env python3
"""Takes llama-server's flags and speaks its wire, with no model. It keeps its notes in the folder of
the link by which it was started, and the last message decides what it does."""

import argparse
import json
import os
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

folder = Path(sys.argv[0]).parent
parser = argparse.ArgumentParser()
for flag in ["--model", "--host", "--port"]:
    parser.add_argument(flag, required=True)
flags, _ = parser.parse_known_args()
key = os.environ["LLAMA_API_KEY"]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer("application/json", json.dumps({
            "/health": {"status": "ok"},
            "/props": {"chat_template_caps": {"supports_tool_calls": True}},
            "/v1/models": {"data": [{"id": flags.model, "meta": {"n_ctx_train": 32768, "size": 1000}}]},
        }[self.path]))

    def do_POST(self):
        said = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"][-1]["content"]
        if "crash always" in said or ("crash once" in said and not (folder / "crashed").exists()):
            (folder / "crashed").touch()
            os._exit(139)
        if "hold on" in said:
            (folder / "holding").touch()
            while not (folder / "released").exists():
                time.sleep(0.02)
        choice = {"index": 0, "delta": {"content": f"I am {Path(flags.model).name}."}, "finish_reason": "stop"}
        self.answer("text/event-stream", f"data: {json.dumps({'choices': [choice]})}\n\ndata: [DONE]\n\n")

    def answer(self, media_type, body):
        is_known = self.path == "/health" or self.headers["authorization"] == f"Bearer {key}"
        self.send_response(200 if is_known else 401)
        self.send_header("content-type", media_type)
        self.end_headers()
        self.wfile.write(body.encode())


if b"damaged" in Path(flags.model).read_bytes():
    sys.exit("llama_model_load: error loading model: tensor data is not within the file bounds")
server = ThreadingHTTPServer((flags.host, int(flags.port)), Handler)
variables = [name for name in os.environ if name.startswith("LLAMA_")]
with open(folder / "starts", "a") as starts:
    print(json.dumps({"id": os.getpid(), "arguments": sys.argv[1:], "key": key, "variables": variables}), file=starts)
server.serve_forever()
