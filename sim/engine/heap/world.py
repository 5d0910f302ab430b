"""All that a unit of machine code can reach, each thing under a number.

The library is one unit, the same for every design. A design's unit carries its numbering on.
"""

import ast
import enum
import inspect
import zlib
from collections.abc import Iterable
from pathlib import Path
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any

from sim.engine.heap import classes
from sim.engine.heap import values as v
from sim.engine.heap.classes import UNREAD, Member, Specialised, kind_of_class, kind_of_value
from sim.engine.heap.lowering.blocks import Free, Routine, Source
from sim.engine.heap.marks import MAKERS
from sim.engine.heap.stand_ins import classes_made_by, stand_in
from sim.engine.heap.trees import tree_of
from sim.engine.native.layout import NotNative
from sim.engine.native.source import outside_values
from sim.rules import walk
from sim.rules.state import Shared

_NUMBERED = ("names", "classes", "constants", "routines", "reasons")


class World:
    """`fields` has each class's, in order. `sources` are the routines of this unit.

    `used` are the attribute names in its code, each with the first place that needs it, if any.
    A `complaint` is of code that must compile: code that may never run only stops if it does.
    """

    def __init__(self, library: "World | None", table: type, usual: Iterable[type]) -> None:
        self.library, self.table, self.usual, self.tables = library, table, list(usual), ["table"]
        self.names = {name: number for number, name in enumerate(v.RESERVED_NAMES)}
        self.classes: dict[type, int] = {}
        self.fields: dict[type, list[str]] = {}
        self.constants: list[Any] = []
        self.routines: dict[Any, Routine] = {}
        self.reasons: dict[int, str] = {}
        for name in _NUMBERED if library else ():
            setattr(self, name, getattr(library, name).copy())
        self.fields = {cls: own.copy() for cls, own in library.fields.items()} if library else {}
        self.forget()
        for cls in v.BUILT_IN:
            self.number(cls)

    def forget(self) -> None:
        """All that is needed only while this unit is being written."""
        self.sources: dict[Routine, Source] = {}
        self.used: dict[str, str] = {}
        self.stored: dict[str, None] = {}
        self.instances: list[Any] = []
        self.places: dict[str, int] = {"": 0}
        self.complaints: dict[str, tuple[str, int]] = {}
        self.is_required, self.is_closed, self.takes_any_name = True, False, False
        self._met: dict[int, tuple[str, Any]] = {}
        self._outside: dict[FunctionType, dict[str, Any]] = {}
        self._slots: dict[Any, int] = {}
        self._members: dict[type, dict[str, Any]] = {}

    # Names, places and constants

    def use(self, name: str, source: Source | None = None, line: int = 0) -> int:
        if name not in self.used:
            self.used[name] = _place(source, line) if source and self.is_required else ""
        return self.names.setdefault(name, len(self.names))

    def place(self, source: Source, line: int) -> int:
        return self.places.setdefault(_place(source, line), len(self.places))

    def reason(self, words: str) -> int:
        self.reasons[number := zlib.crc32(words.encode()) + 1] = words
        return number

    def complain(self, source: Source, line: int, cause: str) -> None:
        if self.is_closed and source.is_required:
            file = source.function.__code__.co_filename
            self.complaints.setdefault(f"{_place(source, line)}: {cause}", (file, line))

    def outside(self, function: FunctionType) -> dict[str, Any]:
        """The globals and enclosed variables that it names."""
        if function not in self._outside:
            self._outside[function] = dict(outside_values(function))
        return self._outside[function]

    def slot(self, value: Any) -> int:
        by_value = type(value) in (str, Member, Specialised)
        if (key := (type(value), value) if by_value else id(value)) not in self._slots:
            self._slots[key] = len(self.constants)
            self.constants.append(value)
        return self._slots[key]

    def meet(self, value: Any) -> str:
        """Take in a value and all within it. Says what of that machine code cannot hold."""
        if type(value) in (int, str, bool) or value is None or isinstance(value, v.Foreign):
            return ""
        if id(value) not in self._met:
            self._met[id(value)] = "", value
            self._met[id(value)] = self._take_in(value), value
        return self._met[id(value)][0]

    def _take_in(self, value: Any) -> str:
        inside: Iterable[Any] = ()
        if found := self.function_in(value):
            self.routine(*found)
            inside = [*v.defaults_of(found[0]).values(), *self.cells_of(*found)]
            inside += classes_made_by(value)
        elif isinstance(value, v.Opaque):
            self.number(type(value))
            self.meet(v.OPAQUE_CONTENTS.get(type(value), lambda _: None)(value))
        elif (kind := kind_of_value(value)) == v.CLASS:
            self.number(value)
            inside = list(value) if isinstance(value, enum.EnumType) else ()
        elif kind in (v.OPAQUE, v.FUNCTION):
            return "" if v.word_of(value) else _in_words(value)
        elif kind == v.BOUND:
            inside = self.parts_of(value)
        else:
            self.number(type(value))
            self.instances += [value] * (type(value) not in v.KINDS)
            if kind in (v.TUPLE, v.LIST, v.SET, v.DICT):
                inside = [*value, *(value.values() if kind == v.DICT else ())]
            elif isinstance(value, CellType):
                inside = walk.contents(value)
        return next(filter(None, [self.meet(each) for each in inside]), "")

    # Classes

    def number(self, cls: type) -> int:
        if cls not in self.classes:
            if len(self.classes) == v.MOST_CLASSES:
                raise NotNative(f"it has over {v.MOST_CLASSES} classes")
            self.classes[cls] = len(self.classes)
            self.fields[cls] = classes.declared_fields(cls) if self.kind(cls) != v.OPAQUE else []
        return self.classes[cls]

    def kind(self, cls: type) -> int:
        return kind_of_class(cls)

    def head(self, cls: type) -> int:
        return self.kind(cls) | self.number(cls) << 8

    def is_own(self, cls: type) -> bool:
        """Whether this unit is the one that compiles its methods."""
        return self.kind(cls) != v.OPAQUE and not (self.library and cls in self.library.classes)

    def members(self, cls: type) -> dict[str, Any]:
        if cls not in self._members:
            is_open = self.kind(cls) != v.OPAQUE
            self._members[cls] = classes.members_of(cls) if is_open else {}
        return self._members[cls]

    def place_of(self, cls: type, name: str) -> int:
        """The word of an object in which a field lies, or 0."""
        if name not in (fields := self.fields.get(cls, ())):
            return 0
        return v.BASES.get(self.kind(cls), v.FIRST) + fields.index(name)

    def add_field(self, cls: type, name: str) -> None:
        if name not in self.fields[cls] and self.kind(cls) != v.TUPLE:
            self.fields[cls].append(name)

    def store(self, cls: type | None, name: str) -> None:
        """Some code sets this attribute: of this class's objects, or perhaps of any."""
        if cls is None:
            self.stored[name] = None
        elif not isinstance(self.members(cls).get(name), FunctionType | property):
            if cls.__dictoffset__ or classes.is_foreign(cls):
                self.add_field(cls, name)

    def is_anywhere(self, name: str) -> bool:
        """Whether any object could have this attribute in machine code."""
        if not (self.is_closed and self.library) or name.startswith("__"):
            return True
        for cls in self.classes:
            member = self.members(cls).get(name, UNREAD)
            is_function = isinstance(member, FunctionType)
            if name in self.fields[cls] or self.compiled_method(cls, name):
                return True
            if member is not UNREAD and not is_function:
                return True
        return False

    def can_make(self, cls: type) -> bool:
        if self.kind(cls) not in (v.OBJECT, v.LIST, v.DICT) or inspect.isabstract(cls):
            return False
        new = self.members(cls).get("__new__", UNREAD)
        is_constant = issubclass(cls, Shared | enum.Enum) and self.kind(cls) == v.OBJECT
        return new is UNREAD and not is_constant and cls is not object

    def maker(self, cls: type) -> FunctionType | None:
        if isinstance(cls, enum.EnumType):
            return None
        new = vars(cls).get("_fields") and self.members(cls).get("__new__")
        return MAKERS.get(cls) or (new if hasattr(new, "generated_text") else None)

    # Functions

    def can_compile(self, function: FunctionType) -> bool:
        return not classes.is_foreign(function)

    def method(self, cls: type, name: str) -> FunctionType | None:
        member = self.members(cls).get(name)
        is_plain = isinstance(member, FunctionType) and not self.place_of(cls, name)
        return member if is_plain else None

    def is_method(self, cls: type, name: str) -> bool:
        """A plain or a static one."""
        return isinstance(self.members(cls).get(name), FunctionType | staticmethod)

    def compiled_method(self, cls: type, name: str) -> Routine | None:
        function = name in self.members(cls) and self.method(cls, name)
        return self.routines.get(_key(function, cls)) if function else None

    def function_of(self, member: Member) -> tuple[FunctionType, type | None]:
        """A designer's method that is taken as a value may be given an object of any subclass."""
        found = self.members(member.cls)[member.name]
        if isinstance(found, staticmethod):
            return found.__func__, None  # type: ignore[return-value]
        return found, member.cls if classes.is_playtests(member.cls) else None

    def function_in(self, value: Any) -> tuple[FunctionType, type | None] | None:
        """The function that is compiled for a value, and the class that it is compiled for."""
        if isinstance(value, Member | Specialised):
            return self.function_of(value) if isinstance(value, Member) else value
        function = stand_in(value)
        is_ours = isinstance(function, FunctionType) and self.can_compile(function)
        return (function, None) if is_ours else None

    def value_of(self, function: FunctionType, cls: type | None) -> Any:
        return Specialised(function, cls) if cls else function

    def parts_of(self, method: MethodType) -> tuple[Any, Any]:
        function, owner = method.__func__, method.__self__
        is_plain = isinstance(function, FunctionType) and kind_of_value(owner) == v.OBJECT
        return Specialised(function, type(owner)) if is_plain else function, owner  # type: ignore[arg-type]

    def free_variables(self, function: FunctionType, cls: type | None) -> list[str]:
        """A method's are constants. Any other function's are cells, since many share its code."""
        names = [name for name in function.__code__.co_freevars if name != "__class__"]
        return [] if _class_for(function, cls) else names

    def cells_of(self, function: FunctionType, cls: type | None) -> list[CellType]:
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
        return [cells[name] for name in self.free_variables(function, cls)]

    def find(self, function: FunctionType, cls: type | None) -> Routine | None:
        return self.routines.get(_key(function, cls))

    def routine(self, function: FunctionType, cls: type | None = None) -> Routine:
        if (key := _key(function, cls)) not in self.routines:
            code, marks = function.__code__, vars(function)
            names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            rest = code.co_varnames[len(names) :][: bool(code.co_flags & inspect.CO_VARARGS)]
            routine = self._add(key, code.co_name, (*names, *rest), code.co_argcount, bool(rest))
            for mark in ("is_raw", "is_inline", "pauses"):
                setattr(routine, mark, marks.get(mark) is True)
            free = [Free(name, True, None) for name in self.free_variables(function, cls)]
            tree = tree_of(function)
            cls = _class_for(function, cls)
            self.sources[routine] = Source(routine, function, tree, cls, free, self.is_required)
        return self.routines[key]

    def inner(
        self, outer: Source, tree: ast.FunctionDef | ast.Lambda, free: list[Free] | None = None
    ) -> Routine:
        if (key := (outer.routine.symbol, id(tree))) not in self.routines:
            taken = tree.args
            plain, rest = [*taken.posonlyargs, *taken.args], [taken.vararg] if taken.vararg else []
            names = tuple(each.arg for each in (*plain, *taken.kwonlyargs, *rest))
            routine = self._add(key, getattr(tree, "name", "lambda"), names, len(plain), bool(rest))
            self.sources[routine] = Source(
                routine, outer.function, tree, None, [], outer.is_required, is_inner=True
            )
        if free is not None:
            self.sources[self.routines[key]].free = free
        return self.routines[key]

    def _add(self, key: Any, name: str, *shape: Any) -> Routine:
        plain = "".join(letter for letter in name if letter.isascii() and letter.isidentifier())
        self.routines[key] = Routine(f"playtest{len(self.routines)}.{plain}", *shape)
        return self.routines[key]


def _class_for(function: FunctionType, cls: type | None) -> type | None:
    return None if hasattr(function, "for_kind") else cls


def _key(function: FunctionType, cls: type | None) -> tuple[Any, ...]:
    """For playtest's own, the same in any process."""
    code, cls = function.__code__, _class_for(function, cls)
    if hasattr(function, "generated_text"):
        return function.__globals__["_class"], code.co_name, cls
    if classes.is_playtests(function):
        return function.__module__, code.co_qualname, code.co_firstlineno, code.co_linetable, cls
    return id(code), id(function.__globals__), cls and (cls, id(function))


def _place(source: Source, line: int) -> str:
    code = source.function.__code__
    return f"{Path(code.co_filename).name} line {line}, in {code.co_name}"


def _in_words(value: Any) -> str:
    if isinstance(value, ModuleType):
        return f"the module {value.__name__}"
    if callable(value) and (name := getattr(value, "__name__", "")):
        module = (
            getattr(value, "__module__", None) or type(getattr(value, "__self__", value)).__module__
        )
        return f"{module.strip('_')}.{name}".removeprefix("builtins.")
    if hasattr(value, "ndim") and hasattr(value, "shape") and value.ndim:
        return f"an array of {value.dtype}" if value.ndim == 1 else "an array of rows and columns"
    return "nan" if isinstance(value, float) else f"an object of the class {type(value).__name__}"
