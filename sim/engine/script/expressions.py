"""Takes the calls that may pause out of an expression, and keeps Python's order of working."""

import ast
import copy
from typing import Any

from sim.engine.script.blocks import ANSWER, Blocks, Goto, Pause, call, load, names_stored, store
from sim.engine.script.pauses import CHOICES, name_of, own_nodes, used_up

SLICE, LIST, DICT = ".slice", ".list", ".dict"
# A list of options that calls any of these cannot be worked out a second time.
_CHANGING = {*CHOICES, "draw", "deal", "pop", "take", "remove", "append", "next", "shuffle"}
_CHANGING |= {"roll", "roll_dice", "spin", "below", "chance", "uniform", "normal"}
Place = tuple[Any, Any]


class Cutter(Blocks):
    def cut(self) -> Blocks:
        nodes = list(ast.walk(self.function))
        rebound = {node.target.id for node in nodes if isinstance(node, ast.NamedExpr)}
        shared = [node.names for node in nodes if isinstance(node, ast.Nonlocal | ast.Global)]
        self._unsteady = rebound.union(*shared)
        sealed = [n for n in nodes if isinstance(n, ast.Call) and name_of(n) == "all_choose"]
        self._again = {id(node): options_again(self.function, node) for node in sealed}
        return super().cut()

    def hold(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Starred):
            return ast.Starred(self.hold(call(load(LIST), node.value)), ast.Load())
        if isinstance(node, ast.FormattedValue):
            return ast.FormattedValue(self.hold(ast.JoinedStr([node])), -1, None)
        if isinstance(node, ast.Slice):
            ends = [end or ast.Constant(None) for end in (node.lower, node.upper, node.step)]
            return self.hold(call(load(SLICE), *ends))
        node = self.value(node)
        steady = isinstance(node, ast.Name) and node.id not in self._unsteady
        return node if steady or isinstance(node, ast.Constant) else load(self.temporary(node))

    def value(self, node: ast.expr) -> ast.expr:
        if not self.pauses.within(node):
            return node
        match node:
            case ast.BoolOp(operator, values):
                return self._first_to_decide(values, isinstance(operator, ast.And))
            case ast.IfExp(test, yes, no):
                result = self.temporary()
                ways: list[Any] = [[ast.Assign([store(result)], way)] for way in (yes, no)]
                self.statements([ast.If(test, *ways)])
                return load(result)
            case ast.Compare(left, [first, *later], [middle, *rest]) if later:
                left, middle = self.hold(left), self.hold(middle)
                links = [ast.Compare(left, [first], [middle]), ast.Compare(middle, later, rest)]
                return self._first_to_decide(links, True)
            case ast.ListComp() | ast.SetComp() | ast.DictComp():
                return self._comprehension(node)
            case ast.GeneratorExp(_, [first, *_]):
                first.iter = self.value(first.iter)
                return node
        if (items := used_up(node)) and self.pauses.inside(items):
            assert isinstance(node, ast.Call)
            if isinstance(node.func, ast.Name) and node.func.id in ("any", "all"):
                return self._any_or_all(items, node.func.id == "any")
            node.args[0] = ast.copy_location(ast.ListComp(items.elt, items.generators), items)
        asks, again = self.pauses.at(node), self._again.get(id(node))
        self._in_order(_places(node))
        if not asks:
            return node
        assert isinstance(node, ast.Call)
        node.keywords += [ast.keyword(".again", again)] if again else []
        self.emit(ast.copy_location(Pause(node, after := self.new()), node))
        self.now = after
        return load(self.temporary(load(ANSWER)))

    def _in_order(self, places: list[Place]) -> None:
        parts = [_at(place) for place in places]
        last = max((at for at, part in enumerate(parts) if self.pauses.within(part)), default=-1)
        for at, (holder, key) in enumerate(places[: last + 1]):
            part = parts[at]
            if at == last or not isinstance(getattr(part, "ctx", ast.Load()), ast.Load):
                part = self.value(part)
            else:
                unpacked = isinstance(holder, ast.keyword) and holder.arg is None
                part = self.hold(call(load(DICT), part) if unpacked else part)
            if isinstance(holder, list):
                holder[key] = part
            else:
                setattr(holder, key, part)

    def _first_to_decide(self, values: list[Any], while_true: bool) -> ast.expr:
        result, after = self.temporary(), self.new()
        for at, each in enumerate(values, 1):
            self.emit(ast.Assign([store(result)], self.value(each)))
            if at < len(values):
                decided = ast.UnaryOp(ast.Not(), load(result)) if while_true else load(result)
                self.emit(ast.If(decided, [Goto(after)], []))
        self.go(after, after)
        return load(result)

    def _comprehension(self, node: ast.ListComp | ast.SetComp | ast.DictComp) -> ast.expr:
        self._rename_targets(node)
        result = load(self.temporary(ast.List([], ast.Load())))
        item = (
            ast.Tuple([node.key, node.value], ast.Load())
            if isinstance(node, ast.DictComp)
            else node.elt
        )
        self._for_each(node, ast.Expr(call(ast.Attribute(result, "append", ast.Load()), item)))
        if isinstance(node, ast.SetComp):
            return ast.Set([ast.Starred(result, ast.Load())])
        return call(load(DICT), result) if isinstance(node, ast.DictComp) else result

    def _any_or_all(self, items: ast.GeneratorExp, wanted: bool) -> ast.expr:
        self._rename_targets(items)
        result, after = self.temporary(ast.Constant(not wanted)), self.new()
        test = items.elt if wanted else ast.UnaryOp(ast.Not(), items.elt)
        found = [ast.Assign([store(result)], ast.Constant(wanted)), Goto(after)]
        self._for_each(items, ast.If(test, found, []))
        self.go(after, after)
        return load(result)

    def _for_each(self, node: Any, statement: ast.stmt) -> None:
        for clause in reversed(node.generators):
            for test in reversed(clause.ifs):
                statement = ast.If(test, [statement], [])
            statement = ast.For(clause.target, clause.iter, [statement], [])
        self.statements([statement])

    def _rename_targets(self, node: Any) -> None:
        """A comprehension's variables are its own, and must not overwrite the function's."""
        targets = [name for clause in node.generators for name in names_stored(clause.target)]
        names = {name: self.temporary() for name in targets}
        outer = set(ast.walk(node.generators[0].iter))
        for each in set(ast.walk(node)) - outer:
            if isinstance(each, ast.Name):
                each.id = names.get(each.id, each.id)
            elif isinstance(each, ast.arg):
                each.arg = names.get(each.arg, each.arg)


def options_again(function: ast.AST, sealed: ast.Call) -> ast.Lambda | None:
    """A bot that imagines other hands must work out the other seats' options from those."""
    given = sealed.args[0] if sealed.args else None
    if isinstance(given, ast.Name) and names_stored(function).count(given.id) == 1:
        for node in own_nodes(function):
            match node:
                case ast.Assign([ast.Name(name)], ast.ListComp() | ast.DictComp() | ast.List()):
                    given = node.value if name == sealed.args[0].id else given  # type: ignore[attr-defined]
    nodes = list(ast.walk(given)) if given else []
    changing = any(isinstance(n, ast.Call) and name_of(n) in _CHANGING for n in nodes)
    if not given or changing or any(isinstance(n, ast.NamedExpr | ast.Starred) for n in nodes[:1]):
        return None
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), copy.deepcopy(given))


def _at(place: Place) -> ast.expr:
    holder, key = place
    return holder[key] if isinstance(holder, list) else getattr(holder, key)


def _places(node: Any) -> list[Place]:
    """Where an expression's operands are, in the order in which Python works them out."""
    if isinstance(node, ast.NamedExpr):
        return [(node, "value")]
    if isinstance(node, ast.Dict):
        pairs = [((node.keys, at), (node.values, at)) for at in range(len(node.keys))]
        return [place for pair in pairs for place in pair if _at(place)]
    if isinstance(node, ast.Call):
        # The object is held, and not its method, which would be one more thing to copy.
        callee = (node.func, "value") if isinstance(node.func, ast.Attribute) else (node, "func")
        named = [(keyword, "value") for keyword in node.keywords]
        return [callee, *((node.args, at) for at in range(len(node.args))), *named]
    places: list[Place] = []
    for field, held in ast.iter_fields(node):
        if isinstance(held, list):
            places += [(held, at) for at, item in enumerate(held) if isinstance(item, ast.expr)]
        elif isinstance(held, ast.expr):
            places.append((node, field))
    return places
