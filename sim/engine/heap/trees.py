"""The syntax tree of a function. It is shared, so nothing may change it."""

import ast
import functools
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from sim.engine.heap.classes import is_playtests
from sim.engine.script.finding import definition_of


def tree_of(function: FunctionType) -> Any:
    """None if its source is not to be had."""
    code = function.__code__
    if text := getattr(function, "generated_text", ""):
        return ast.parse(text).body[0]
    if is_playtests(function) and code.co_name != "<lambda>":
        return _definitions(code.co_filename).get((code.co_name, code.co_firstlineno))
    return _checked(code, code.co_filename)


@functools.cache
def _definitions(file: str) -> dict[tuple[str, int], ast.FunctionDef]:
    """Of playtest's own files, which nobody edits while they run."""
    nodes = ast.walk(ast.parse(Path(file).read_bytes())) if Path(file).is_file() else ()
    return {
        (node.name, node.decorator_list[0].lineno if node.decorator_list else node.lineno): node
        for node in nodes
        if isinstance(node, ast.FunctionDef)
    }


@functools.lru_cache(2048)
def _checked(code: CodeType, file: str) -> Any:
    return definition_of(code)
