"""A function as steps, each of which runs to the next call that may pause.

Between two steps, all that is left of it is a block's number and the locals that it will still
read: plain data, which can be copied and compared. The code keeps the designer's file and lines.
"""

import ast
import copy
import traceback
from collections.abc import Iterator
from types import CellType, CodeType, FunctionType
from typing import Any

from sim.engine.script.blocks import ANSWER, END, ITER, NEXT, Goto, Pause, load, names_stored, store
from sim.engine.script.expressions import DICT, LIST, SLICE, Cutter
from sim.engine.script.finding import definition_of
from sim.engine.script.liveness import live_at
from sim.engine.script.pauses import SCOPES, Pauses, name_of, own_nodes, used_up
from sim.rules.state import Shared

DONE = -1
_BLOCK, _SAVED, _SOME, _LOCALS = ".block", ".saved", ".some", ".locals"
_UNSET = Shared()
_HELPERS = {ITER: iter, NEXT: next, END: _UNSET, SLICE: slice, LIST: list, DICT: dict}
_HELPERS |= {_LOCALS: locals, _SOME: lambda held, names: tuple(held.get(n, _UNSET) for n in names)}
_GENERATES = 0x20 | 0x80 | 0x200


class Steps(Shared):
    """`run(block, locals, answer)` gives (next block, locals, callee, arguments, keywords).

    At the end it gives DONE and the result in place of the first two.
    """

    def __init__(self, function: FunctionType, tree: ast.FunctionDef, pauses: Pauses) -> None:
        code = self.code = function.__code__
        self._globals, self.module = function.__globals__, function.__module__
        self._own_cells = sorted(lasting_variables(tree) & set(code.co_cellvars))
        declared = _take_declarations(tree)
        _name_the_class_in_super(tree, code)
        cut = Cutter(tree, pauses).cut()
        own = {*code.co_varnames, *code.co_cellvars, *cut.temporaries} - set(self._own_cells)
        self.blocks, self.kept = cut.blocks, [sorted(names & own) for names in live_at(cut.blocks)]
        self.pauses = {n.block: n for block in cut.blocks for n in block if isinstance(n, Pause)}
        self.secret_answers = {at for at in self.pauses if _is_kept_secret(cut.blocks[at])}
        self._step = self._compiled(tree, self._definition(tree, declared))
        entry = _function(tree.name, _bare(tree.args), [ast.Return(_tuple(_parameters(tree.args)))])
        self._entry = self._compiled(tree, entry)
        self._plain = None if self._step.co_freevars else self._with(())
        plain = not (tree.args.vararg or tree.args.kwarg or tree.args.kwonlyargs)
        self._count = code.co_argcount if plain else -1

    def frame(self, function: FunctionType, given: tuple[Any, ...], named: dict[str, Any]) -> Any:
        """Where a call of the function begins: (steps, block, locals, shared cells)."""
        if named or len(given) != self._count:
            enter = FunctionType(self._entry, self._globals, None, function.__defaults__)
            enter.__kwdefaults__, enter.__qualname__ = (
                function.__kwdefaults__,
                function.__qualname__,
            )
            given = enter(*given, **named)
        if self._plain:
            return self, 0, given, ()
        outer = dict(zip(self.code.co_freevars, function.__closure__ or ()))
        cells = [outer[name] if name in outer else CellType() for name in self._step.co_freevars]
        return self, 0, given, tuple(cells)

    def runner(self, cells: tuple[CellType, ...]) -> FunctionType:
        return self._plain or self._with(cells)

    def line_of(self, block: int) -> traceback.FrameSummary:
        line = self.pauses[block].lineno if block else self.code.co_firstlineno
        return traceback.FrameSummary(self.code.co_filename, line, self.code.co_name)

    def _with(self, cells: tuple[CellType, ...]) -> FunctionType:
        return FunctionType(self._step, self._globals, None, tuple(_HELPERS.values()), cells)

    def _definition(self, tree: ast.FunctionDef, declared: list[ast.stmt]) -> ast.FunctionDef:
        body = list(declared)
        if shared := sorted({*self._own_cells, *self.code.co_freevars} - {"__class__"}):
            body.append(ast.Nonlocal(shared))
        body.append(_when(0, [ast.Assign([_tuple(_parameters(tree.args), True)], load(_SAVED))]))
        body += [_when(block, list(_restoring(self.kept[block]))) for block in self.pauses]
        writer = _Writer(self.kept)
        blocks = [
            _when(number, writer.visit(ast.Module(copy.deepcopy(block), [])).body)
            for number, block in enumerate(self.blocks)
        ]
        body.append(ast.While(ast.Constant(True), blocks, []))
        names = [ast.arg(name) for name in (_BLOCK, _SAVED, ANSWER, *_HELPERS)]
        return _function(tree.name, ast.arguments([], names, None, [], [], None, []), body)

    def _compiled(self, tree: ast.FunctionDef, function: ast.FunctionDef) -> CodeType:
        """Within a class of the same name, for private names; and a function, for shared ones."""
        path = self.code.co_qualname.split(".")[:-1]
        classes = [name for name, after in zip(path, [*path[1:], ""]) if "<" not in name + after]
        home: Any = ast.parse("def outer():\n class Home: pass").body[0]
        home.args.args = [ast.arg(name) for name in {*self._own_cells, *self.code.co_freevars}]
        home.body[0].name, home.body[0].body = (classes or ["_"])[-1], [function]
        module = ast.Module([home], [])
        ast.copy_location(function, tree)
        code = compile(ast.fix_missing_locations(module), self.code.co_filename, "exec")
        for _ in range(3):
            code = [const for const in code.co_consts if isinstance(const, CodeType)][-1]
        return code.replace(co_name=self.code.co_name, co_qualname=self.code.co_qualname)


def steps_of(function: FunctionType, tables: set[str]) -> Steps | None:
    """None for a function that cannot pause, or whose source is not to be had."""
    if function.__code__.co_flags & _GENERATES or not (tree := definition_of(function.__code__)):
        return None
    if isinstance(tree, ast.Lambda):
        result = ast.copy_location(ast.Return(tree.body), tree.body)
        tree = ast.copy_location(_function("effect", tree.args, [result]), tree)
    pauses = Pauses(tree, tables)
    return Steps(function, tree, pauses) if any(map(pauses.within, tree.body)) else None


class _Writer(ast.NodeTransformer):
    """Writes out the ways of leaving a block."""

    def __init__(self, kept: list[list[str]]) -> None:
        self.kept = kept

    def visit(self, node: ast.AST) -> Any:
        written: list[ast.stmt]
        if isinstance(node, Goto):
            written = [ast.Assign([store(_BLOCK)], ast.Constant(node.block)), ast.Continue()]
        elif isinstance(node, Pause):
            named = node.call.keywords
            keys: Any = [each.arg and ast.Constant(each.arg) for each in named]
            given = _tuple(node.call.args), ast.Dict(keys, [each.value for each in named])
            call = ast.Assign([store(ANSWER)], _tuple([node.call.func, *given]))
            result = [ast.Constant(node.block), load(_SAVED), ast.Starred(load(ANSWER), ast.Load())]
            written = [call, _saving(self.kept[node.block]), ast.Return(_tuple(result))]
        elif isinstance(node, ast.Return):
            result = [ast.Constant(DONE), node.value or ast.Constant(None), *[ast.Constant(0)] * 3]
            written = [ast.Return(_tuple(result))]
        elif isinstance(node, ast.AnnAssign):
            written = [ast.Assign([node.target], node.value) if node.value else ast.Pass()]
        else:
            return node if isinstance(node, (*SCOPES, ast.expr)) else self.generic_visit(node)
        return [ast.copy_location(statement, node) for statement in written]


def _saving(names: list[str]) -> ast.stmt:
    """A local that has no value yet must have none when the step goes on."""
    every = ast.Assign([store(_SAVED)], _tuple(names))
    listed: Any = ast.Constant(tuple(names))  # type: ignore[arg-type]
    some = ast.Call(load(_SOME), [ast.Call(load(_LOCALS), [], []), listed], [])
    handler = ast.ExceptHandler(load("NameError"), None, [ast.Assign([store(_SAVED)], some)])
    return ast.Try([every], [handler], [], [])


def _restoring(names: list[str]) -> Iterator[ast.stmt]:
    yield ast.Assign([_tuple(names, True)], load(_SAVED))
    for name in names:
        unset = ast.Compare(load(name), [ast.Is()], [load(END)])
        yield ast.If(unset, [ast.Delete([ast.Name(name, ast.Del())])], [])


def _when(block: int, body: list[ast.stmt]) -> ast.stmt:
    return ast.If(ast.Compare(load(_BLOCK), [ast.Eq()], [ast.Constant(block)]), body, [])


def _tuple(items: list[Any], stored: bool = False) -> ast.Tuple:
    named = [(store if stored else load)(it) if isinstance(it, str) else it for it in items]
    return ast.Tuple(named, ast.Store() if stored else ast.Load())


def _function(name: str, arguments: ast.arguments, body: list[Any]) -> ast.FunctionDef:
    function: Any = ast.parse("def _(): pass").body[0]
    function.name, function.args, function.body = name, arguments, body
    return function


def _parameters(taken: ast.arguments) -> list[str]:
    every = [*taken.posonlyargs, *taken.args, taken.vararg, *taken.kwonlyargs, taken.kwarg]
    return [each.arg for each in every if each]


def _bare(taken: ast.arguments) -> ast.arguments:
    """A signature without annotations or defaults: the function itself has their values."""
    bare = copy.deepcopy(taken)
    bare.defaults, bare.kw_defaults = [], [None] * len(bare.kwonlyargs)
    for node in ast.walk(bare):
        if isinstance(node, ast.arg):
            node.annotation = None
    return bare


def lasting_variables(tree: ast.FunctionDef) -> set[str]:
    """The locals that can change, and that an inner function may read after a pause."""
    calls = [node for node in own_nodes(tree) if isinstance(node, ast.Call)]
    brief: set[Any] = {used_up(call) for call in calls}
    brief |= {named.value for call in calls for named in call.keywords if named.arg == "key"}
    lasting = [
        node
        for node in own_nodes(tree)
        if isinstance(node, (*SCOPES, ast.GeneratorExp)) and node not in brief
    ]
    inside = [node for scope in lasting for node in ast.walk(scope)]
    shared = {name for node in inside if isinstance(node, ast.Nonlocal) for name in node.names}
    steady = set(_parameters(tree.args)) - set(names_stored(tree)) - shared
    return {node.id for node in inside if isinstance(node, ast.Name)} - steady


def _is_kept_secret(block: list[ast.stmt]) -> bool:
    """Whether the answer that a block begins with goes straight into `table.secret`."""
    calls = [node for line in block[:3] for node in ast.walk(line) if isinstance(node, ast.Call)]
    return any(name_of(call) == "secret" for call in calls)


def _take_declarations(tree: ast.FunctionDef) -> list[ast.stmt]:
    """`global` must come before any use, and blocks are in no order."""
    declared: list[ast.stmt] = []
    for node in own_nodes(tree):
        if isinstance(node, ast.Global | ast.Nonlocal):
            declared += [ast.Global(node.names)] * isinstance(node, ast.Global)
            node.__class__ = ast.Pass  # type: ignore[assignment]
    return declared


def _name_the_class_in_super(tree: ast.FunctionDef, code: CodeType) -> None:
    for node in own_nodes(tree) if "__class__" in code.co_freevars else ():
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "super" and not node.args:
            node.args = [load("__class__"), load(code.co_varnames[0])]
