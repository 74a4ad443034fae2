"""Turns text in which a line of ==== parts the cells into a notebook."""

import json
import sys

cells = [{"cell_type": "markdown" if text.startswith("Text") else "code",
          "source": text.splitlines(keepends=True) if number % 2 else text}
         for number, text in enumerate(sys.stdin.read().split("====\n"))]
json.dump({"nbformat": 4, "nbformat_minor": 0, "cells": cells}, sys.stdout)
