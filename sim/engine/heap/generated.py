"""The methods that Python writes for dataclasses and named tuples, written again as source."""

import dataclasses
import functools
from types import FunctionType
from typing import Any

from sim.engine.heap.runtime.sequences import as_named

# In place of an argument that was not given.
_LEFT_OUT = ...
# A class that was sent to a worker has its own copy of `MISSING`.
_Missing: Any = type(dataclasses.MISSING)
_SIGNS = {"eq": "==", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_FROM_LESS = {"__gt__": "not _less and _self != _other", "__le__": "_less or _self == _other"}
_FROM_LESS["__ge__"] = "not _less"


@functools.lru_cache(1024)
def generated_for(cls: type) -> dict[str, Any]:
    """Each has its `generated_text`. A named tuple's `__new__` is a function of its fields."""
    return _for_fields(cls) | _for_total_ordering(cls)


def _for_total_ordering(cls: type) -> dict[str, Any]:
    """Those that `functools.total_ordering` works out from `__lt__`."""
    taken = "(_self, _other): return _less if (_less := _self.__lt__(_other)) is NotImplemented"
    return {
        name: _function(cls, name, f"{taken} else {answer}", {})
        for name, answer in _FROM_LESS.items()
        if vars(cls).get(name) is getattr(functools, f"_{name.strip('_')}_from_lt", ...)
    }


def _for_fields(cls: type) -> dict[str, Any]:
    if "_fields" in vars(cls) and issubclass(cls, tuple):
        return _for_named_tuple(cls)
    if "__dataclass_fields__" not in vars(cls):
        return {}
    texts, scope = _for_dataclass(cls)
    # Only a method that `dataclass` wrote has no file.
    written = [
        name
        for name, member in vars(cls).items()
        if isinstance(member, FunctionType) and member.__code__.co_filename == "<string>"
    ]
    wanted = [name for name in texts if name in written or name == "__replace__"]
    return {name: _function(cls, name, texts[name], scope) for name in wanted}


def _function(cls: type, name: str, text: str, scope: dict[str, Any]) -> FunctionType:
    scope = scope | {"__name__": cls.__module__, "_class": cls, "_LEFT_OUT": _LEFT_OUT}
    exec(compile(text := f"def {name}{text}", f"<{cls.__name__}>", "exec"), scope)
    function = scope.pop(name)
    function.generated_text, function.__qualname__ = text, f"{cls.__qualname__}.{name}"
    return function


def _replacing(names: list[str]) -> str:
    taken = "".join(f", {name}=_LEFT_OUT" for name in names)
    given = ", ".join(f"{name}=_self.{name} if {name} is _LEFT_OUT else {name}" for name in names)
    return f"(_self{taken}): return type(_self)({given})"


def _for_named_tuple(cls: Any) -> dict[str, Any]:
    names, defaults = cls._fields, cls._field_defaults
    scope = {f"_{name}": value for name, value in defaults.items()} | {"_as_named": as_named}
    taken = ", ".join(f"{name}=_{name}" if name in defaults else name for name in names)
    making = f"({taken}): return _as_named(({''.join(f'{name}, ' for name in names)}), _class)"
    texts = {"__new__": making, "_replace": _replacing(names)}
    return {name: _function(cls, name, text, scope) for name, text in texts.items() if names}


def _for_dataclass(cls: Any) -> tuple[dict[str, str], dict[str, Any]]:
    fields, scope, lines = dataclasses.fields(cls), {}, ["pass"]
    plain, named = list[str](), list[str]()
    for each in fields:
        name, default = each.name, f"_default_{each.name}"
        taken, value = f"{name}={default}", name if each.init else default
        if not isinstance(each.default_factory, _Missing):
            scope[default], taken = each.default_factory, f"{name}=_LEFT_OUT"
            value = f"{default}()" + f" if {name} is _LEFT_OUT else {name}" * each.init
        elif not isinstance(each.default, _Missing):
            scope[default] = each.default
        else:
            taken = name
        (named if each.kw_only else plain).extend([taken] * each.init)
        lines += [f"_self.{name} = {value}"] * (each.init or default in scope)
    lines += ["_self.__post_init__()"] * hasattr(cls, "__post_init__")
    taken = ", ".join(["_self", *plain, *["*"] * bool(named), *named])
    texts = {"__init__": f"({taken}): {'; '.join(lines)}"}
    # An `InitVar` is a parameter and no field, so such a class is left to Python to make.
    if any(each._field_type.name == "_FIELD_INITVAR" for each in cls.__dataclass_fields__.values()):
        del texts["__init__"]
    texts["__replace__"] = _replacing([each.name for each in fields if each.init])

    def listed(owner: str, hashed: bool = False) -> str:
        chosen = [f for f in fields if (f.compare if not hashed or f.hash is None else f.hash)]
        return f"({''.join(f'{owner}.{each.name}, ' for each in chosen)})"

    texts["__hash__"] = f"(_self): return hash({listed('_self', True)})"
    for name, sign in _SIGNS.items():
        texts[f"__{name}__"] = (
            f"(_self, _other): return {listed('_self')} {sign} {listed('_other')} "
            "if type(_other) is type(_self) else NotImplemented"
        )
    return texts, scope
