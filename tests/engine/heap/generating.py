"""Random programs in everyday Python, as source. Most run to their end, and some raise an error."""

import random
import re

HEADER = """
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from sim import Game, bot

@dataclass(frozen=True, order=True)
class Card:
    rank: int
    suit: int = 0

@dataclass
class Box:
    n: int
    held: list = field(default_factory=list)

    def put(self, n):
        self.held.append(n)
        self.n += 1
        return self.n
"""
# A capital in angle brackets is an expression of one kind, and in lower case a variable of it.
# Int, Big, Float, trUth, List, Tuple, Dict, Set, Counter, Kard, bOx, funGtion, and I-teRable.
EXPRESSIONS = {
    "I": """<I> + <I>; <I> - <I>; <I> * <I> % 97; <I> // (<I> or 3); <I> % (<I> or -5); -<I>
        ~<I>; <I> & <I>; <I> ^ <I>; <I> >> 1; <B> % 101; (<B>).bit_length(); int(<F>) % 50
        round(<F>) % 9; len(<L>); len(<S>); len(<D>); sum(<R>); max(<R>, default=<I>)
        min(<I>, <I>); abs(<I>); (<L> or [1])[-1]; <D>.get(<I>, <I>); <C>[<I>]; <K>.rank; <O>.n
        <o>.put(<I>); <G>(<I>); <I> if <U> else <I>; <I> and <I>; <I> or <I>; (<i> := <I>)
        <L>.count(<I>); <U> + <U>; next(iter(<R>), <I>); next((<X> for x in <R> if <Y>), 0)
        sum(<X> for x in <R>); max((<X> for x in <R>), default=0)
        min([1, *<R>], key=lambda x: <X>); l0.pop() if l0 else 0; <d>.setdefault(<I>, <I>)
        <d>.pop(<I>, 0); s1.pop() if s1 else 1; hash(<T>) % 7; len(f"{<I>}:{<T>}{<F>:.2f}")
        divmod(<I>, 4)[1]; <C>.total()""",
    "B": """<B> + <B>; <B> - <I>; <B> * <B> % 2**190; -<B>; <B> << <I> % 70 >> 40; <B> & <B>
        <B> | <I>; <B> ^ <B>; <B> // (<I> or 7); <I> ** (<I> % 30); max(<B>, <B>)
        1 << <I> % 130""",
    "F": """<F> + <I>; <F> - <F>; <F> * <F> % 1000; <I> / (<I> or 2); <F> // 0.75; <F> % -2.5
        -<F>; abs(<F>) ** 0.5; round(<F>, 1); sum(x / 10 for x in <R>); max(<F>, <I>)
        float(<I>)""",
    "U": """<I> < <I>; <I> <= <I> < <I>; <I> == <F>; <B> > <F>; <B> >= <B>; <I> in <R>; not <L>
        <I> not in <D>; <L> == <L>; <T> < <T>; <S> <= <S>; <D> != <D>; <K> < <K>; <K> == <K>
        <O> == <O>; <l> is <l>; <U> and <U>; <U> or <U>; any(<Y> for x in <R>); <C> == <C>
        all(<Y> for x in <R>); <S>.isdisjoint(<R>); isinstance(<I>, bool)""",
    "L": """[<I>, <I>]; [<X> for x in <R>]; [x + y for x in <R> if <Y> for y in <T>][:9]
        (<L> + <L>)[:12]; (<L> * 2)[:9]; <L>[<I>:<I>]; <L>[::<I> or -1]; sorted(<R>); list(<R>)
        sorted(<R>, key=lambda x: <X>, reverse=<U>); [*<R>, <I>][-9:]; <O>.held; <L> or <L>
        [f() for f in [lambda: x for x in <R>]]; [x * y for x, y in zip(<R>, <R>)]
        [x - y for x, y in enumerate(<R>, <I>)]; [x + y for x, y in <C>.most_common(3)]""",
    "T": """(<I>, <I>); (<I>,); tuple(<R>); (<T> + <T>)[:6]; <T>[1:]; (*<R>, <I>)[:5]
        tuple(<X> for x in <R>); max(<D>.items(), default=())""",
    "D": """{<I>: <I>, <I>: <I>}; {<X>: <X> for x in <R>}; dict(zip(<R>, <R>)); <D> | <D>
        {**<D>, <I>: <I>}; dict.fromkeys(<R>, <I>); dict(<C>); <D>.copy()
        defaultdict(int, <D>).copy()""",
    "S": """{<I>, <I>}; {<X> for x in <R>}; set(<R>); <S> | <S>; <S> & <S>; <S> - <S>; <S> ^ <S>
        {40, 8, 17, 1, 33}; <D>.keys() & <S>; <D>.keys() - <L>; <S>.union(<R>); {*<R>, <I>}
        <D>.keys() | <S>; <S>.difference(<R>); <S>.intersection(<R>)
        <S>.symmetric_difference(<R>); {k.rank for k in {<K>, <K>, <K>}}; <S> - <D>.keys()
        <D>.keys() & <D>.keys()""",
    "C": "Counter(<R>); Counter(<D>); <C> + <C>; <C> - <C>; <C> & <C>; <C> | <C>; +<C>",
    "K": "Card(<I>); Card(suit=<I>, rank=<I>); replace(<K>, suit=<I>); max(<K>, <K>)",
    "O": "Box(<I>); Box(<I>, <L>); replace(<O>, n=<I>)",
    "G": "lambda x: <X>; lambda x, y=<I>: x - y; <O>.put; abs; <G> if <U> else <G>",
    "R": """<L>[:]; <T>; set(<S>); dict(<D>); range(<I> % 6); range(<I> % 9, -2, -3)
        reversed(<L>[:]); dict(<D>).values(); map(abs, <R>); filter(None, <R>)
        (<X> for x in <R>); {24, 8, 0, 3, 19}""",
    "X": "x + <I>; x * x % 11; x % 3; <I>; x if <U> else -x",
    "Y": "x % 2; x > <I>; x in <S>; <U>",
}
STATEMENTS = """<i> = <I>; <b> = <B>; <f> = <F>; <l> = <L>; <t> = <T>; <d> = <D>; <s> = <S>
    <c> = <C>; <k> = <K>; <o> = <O>; <i> += <I>; <b> -= <B>; <f> += <F>; <l> += <T>; <s> |= <S>
    <s> -= <S>; <s> ^= <S>; <s> &= <S>; <c> += <C>; <c> -= <C>; <d> |= <D>; <l>.append(<I>)
    <l>.insert(<I>, <I>); <l>.sort(); <l>.reverse(); <l>[<I>:<I>] = <T>; del <l>[<I>:<I>]
    <d>[<I>] = <I>; <c>[<I>] += <I>; <s>.add(<I>); <s>.discard(<I>); <s>.update(<R>)
    <c>.update(<R>); <c>.subtract(<T>); <o>.n -= <I>; <o>.held = <l>; <i>, <i> = <I>, <I>
    <i>, *<l> = <I>, *<R>; <i> = <o>.n = <I>; <d>.update(<D>); <l> = <l>
    seen.append((<U>, <I>, <F>)); seen.append(list(<R>)); seen.append((<B>, <T>, <K>.suit))"""
BLOCKS = [
    *(["if <U>:"], ["if <U>:", "elif <I>:", "else:"], ["for <i> in list(<R>)[:4]:", "else:"]),
    *(["for <i> in range(<I> % 4):"], ["for <i>, <i> in enumerate(<T>[:3]):"]),
]
FIRST = {
    **{"i": ("3", "-7", "12"), "b": ("2**62", "-(3**50)"), "f": ("0.1", "-2.5")},
    **{"l": ("[4, 1, 9]", "[]"), "t": ("(2, 5)",), "d": ("{1: 2, 9: 0}", "{}")},
    **{"s": ("{1, 9}", "set(range(0, 70, 8))"), "c": ("Counter([1, 1, 4])",)},
    **{"k": ("Card(2)",), "o": ("Box(1)", "Box(2, l0)"), "g": ("abs",)},
}
NAMES = [f"{kind}{at}" for kind, values in FIRST.items() for at in range(len(values))]
RESULT = (
    "(seen, i0, i1, i2, b0, b1, f0, f1, l0, l1, t0, [*d0.items()], [*d1.items()], [*s0], [*s1],"
    " [*c0.items()], k0.rank, o0.n, o0.held, o1.n, o1.held, l0 is l1)"
)
CHOICES = "table.choose([1, 2, <I>]); table.choose(range(3)); table.roll(3); self.ask(<I>, table)"


def _forms(text):
    return [form.strip() for form in re.split("[;\n]", text)]


class Author:
    """In a game, some numbers are chosen or rolled, where the rules allow that."""

    def __init__(self, seed, is_game=False):
        self.chance, self.is_game = random.Random(seed), is_game

    def fill(self, form, depth, is_inner=False):
        """Within a comprehension or a lambda, nothing is chosen and no name is set."""
        is_inner = is_inner or " for " in form or "lambda" in form
        return re.sub(r"<(\w)>", lambda hole: self.part(hole[1], depth, is_inner), form)

    def part(self, kind, depth, is_inner):
        pick = self.chance.choice
        if kind == "I" and self.is_game and not is_inner and self.chance.random() < 0.2:
            return self.fill(pick(_forms(CHOICES)), 0)
        if kind.islower() or (kind.lower() in FIRST and (depth <= 0 or self.chance.random() < 0.2)):
            if kind == "I" and self.chance.random() < 0.4:
                return f"({self.chance.randint(-4, 20)})"
            return f"{kind.lower()}{self.chance.randrange(len(FIRST[kind.lower()]))}"
        forms = [f for f in _forms(EXPRESSIONS[kind]) if not (is_inner and ":=" in f)]
        return f"({self.fill(pick(forms[:3] if depth <= 0 else forms), depth - 1, is_inner)})"

    def block(self, count, depth, in_loop=False):
        lines = []
        for _ in range(count):
            throw = self.chance.random()
            if depth and throw < 0.2:
                for head in self.chance.choice(BLOCKS):
                    inside = self.block(2, depth - 1, in_loop or head.startswith("for"))
                    lines += [self.fill(head, 2), *_indented(inside)]
            elif depth == 2 and throw < 0.26:
                lines += ["def g0(x):", "    nonlocal i1", self.fill("    i1 = <X>", 1, True)]
                lines += ["    return i1 % 50"]
            elif in_loop and throw > 0.85:
                lines += [self.fill("if <U>: ", 1) + self.chance.choice(["break", "continue"])]
            else:
                lines += [self.fill(self.chance.choice(_forms(STATEMENTS)), 2)]
        return lines

    def body(self, count):
        values = [value for values in FIRST.values() for value in values]
        return ["seen = []", *map("{} = {}".format, NAMES, values), *self.block(count, 2)]


def _indented(lines):
    return [f"    {line}" for line in lines]


def program(seed):
    lines = [*Author(seed).body(10), f"return {RESULT}"]
    return "\n".join([f"def program_{seed}():", *_indented(lines), ""])


def game(seeds):
    """One game that holds many programs. The dice say which of them a turn is."""
    lines = [
        "players = 2",
        "def start(self, table): self.total = 0",
        "def ask(self, n, table): return sum([table.choose([n, at]) for at in range(2)])",
        "@bot(default=True)",
        "def last(self, options, table): return options[len(options) - 1]",
        "def take_turn(self, table):",
        f"    turns = [{', '.join(f'self.turn_{seed}' for seed in seeds)}]",
        "    for letter in repr(turns[table.below(len(turns))](table)):",
        "        self.total = (self.total * 31 + ord(letter)) % 1009",
        "    table.scores[table.seat] += self.total",
        "    if table.turn >= 2: table.best_score_wins()",
    ]
    for seed in seeds:
        body = ["table.choose([0, 1])", *Author(seed, True).body(5), f"return {RESULT}"]
        lines += [f"def turn_{seed}(self, table):", *_indented(body)]
    return "\n".join(["class Generated(Game):", *_indented(lines), ""])
