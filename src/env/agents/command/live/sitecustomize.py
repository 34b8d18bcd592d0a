"""Loaded by Python before a chat loop. It tells Assayer whenever the program asks for the user's next line."""

import importlib.machinery
import importlib.util
import io
import os
import sys

LINE_BREAK = "\ue00a"


def tell(event):
    for stream in (sys.stdout, sys.__stdout__):
        stream.flush()
    os.write(1, f"\0{os.environ['ASSAYER_CHAT_MARK']}:{event}\0".encode())


class Turns(io.TextIOWrapper):
    def readline(self, *size):
        tell("whole")
        return super().readline(*size).replace(LINE_BREAK, "\n")

    def read(self, size=-1):
        if size is None or size < 0:
            tell("all")
        return super().read(size)

    def readlines(self, *hint):
        tell("all")
        return super().readlines(*hint)


def load_the_one_that_this_hides():
    here = os.path.dirname(__file__)
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", [p for p in sys.path if p != here])
    if spec:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


# The agent's own children, such as an MCP server, load this too, and have another input or output.
streams = sys.stdin and sys.stdout and f"{os.fstat(0).st_ino},{os.fstat(1).st_ino}"
if streams and streams == os.environ.get("ASSAYER_CHAT_STREAMS"):
    sys.stdin = Turns(os.fdopen(0, "rb", closefd=False), encoding="utf-8")
    tell("loaded")
load_the_one_that_this_hides()
