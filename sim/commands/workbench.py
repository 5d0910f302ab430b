"""`workbench`: a design's parameters as controls in a notebook, answered as they move."""

import html
import importlib.util
from dataclasses import replace
from typing import Any

from sim.commands.advise import advise
from sim.commands.bench import Answer, Bench, refusal_html
from sim.commands.options import Options
from sim.commands.save import save
from sim.commands.session import session
from sim.errors import InputError
from sim.notices import notify, progress_bar
from sim.report.page import Page
from sim.report.pages.advice import advice_remarks, suggestion_in_short
from sim.report.publishing import glance_html
from sim.rules.console import legible
from sim.storage import revisions
from sim.variants.catalogue import DesignLike, home_of, locate, name_of
from sim.variants.variant import Variant

START, ADVICE_SECONDS = "the starting values", 30
# A cell is narrower than a report, and a second row of tiles would fall off the screen.
ONE_ROW = """<style>
.bench .playtest .tile { width: max(25% - 17px, 160px) !important }
.bench .playtest .tile > div:nth-child(2) { font-size: 17px !important }
</style>"""
WAITING = '<b style="position: absolute; right: 1em">Playing…</b>'


class Workbench:
    """Shows itself in a notebook. `params` are the values that have been set, and `wait()` returns
    once they are answered in full.
    """

    def __init__(self, game: DesignLike, options: Options) -> None:
        found = locate(game)
        self._game: DesignLike = found.source or found.design
        self._start, self._options = Variant.found(found, options.params, options.bots), options
        if self._start.needs_training:
            raise InputError(
                "The workbench answers in seconds, and the bot learned must train for every "
                "change. Use another bot here, or use compare or sweep."
            )
        if self._start.needs_a_bot:
            with session("workbench", [self._start], options) as work:
                self._start = work.with_bots(self._start)
                self._options = options = replace(work.options, bots=self._start.seating)
        self._start.label = f"{found.design.name} now"
        self._page: Page | None = None
        self._refusal = self._html = ""
        self._cells: dict[str, Any] = {}
        self._lay_out()
        if revisions.numbers_in(home_of(self._game)):
            try:
                self._open(Variant.of(f"{name_of(self._game)}@last", {}, options.bots))
                return
            except InputError as error:
                notify(f"It cannot be compared with its last revision. {error}")
        before = self._start.changed()
        before.label = START
        self._open(before)

    @property
    def params(self) -> dict[str, Any]:
        moved = {c.name: c.value for c in self._controls.values() if c.moved}
        return self._start.settings | self._cells | moved

    def wait(self) -> None:
        try:
            with progress_bar("Playing (compiling the first time)", None) as advance:
                while self._thread.is_alive():
                    self._thread.join(0.1)
                    advance(0)
        except KeyboardInterrupt:
            self._bench.stop()
            raise

    def __repr__(self) -> str:
        return legible("\n".join(self._page.answer if self._page else []))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Where widgets do not run, a saved notebook shows the answer alone."""
        still = {"text/plain": repr(self), "text/html": self._answer.value}
        return dict(self._whole._repr_mimebundle_(**options)) | still

    def _lay_out(self) -> None:
        import ipywidgets as widgets

        from sim.commands.controls import Control

        self._controls = {
            name: Control(name, parameter, self._start.values[name])
            for name, parameter in self._start.design._parameters.items()
        }
        self._moved: list[Control] = []
        for control in self._controls.values():
            control.input.observe(lambda _, moved=control: self._move(moved), "value")
        columns = {"grid_template_columns": "repeat(auto-fill, minmax(190px, 1fr))"}
        grid = widgets.GridBox(
            [control.box for control in self._controls.values()],
            layout=columns | {"grid_gap": "2px 12px", "max_height": "310px", "overflow": "auto"},
        )
        self._note = widgets.Text(placeholder="What you changed, and why", layout={"flex": "1"})
        self._button = widgets.Button(description="Save a revision")
        self._button.on_click(lambda _: self._save())
        self._said, self._answer = widgets.HTML(), widgets.HTML()
        self._film = widgets.Output()
        self._advise = widgets.Button(description="What to try")
        self._advise.on_click(lambda _: self._give_advice())
        self._advice = widgets.VBox()
        saving = widgets.HBox(
            [self._note, self._button, self._advise], layout={"margin": "8px 0 0"}
        )
        watch = widgets.Accordion([self._film], titles=["Step through a typical game"])
        self._whole = widgets.VBox([grid, self._answer, saving, self._said, self._advice, watch])

    def _open(self, before: Variant) -> None:
        """The first answer is waited for, so that a saved notebook holds it."""
        self._bench = Bench(self._start, before, self._options, self._show)
        self._ask()
        self.wait()
        if self._refusal:
            raise InputError(self._refusal)

    def _move(self, control: Any) -> None:
        self._moved = [control, *(other for other in self._moved if other is not control)]
        self._advice.children = ()  # It was for other values.
        self._ask()

    def _ask(self) -> None:
        self._bench.stop()
        # Until they are answered anew, the figures and the game are those of other values.
        self._fade(True, WAITING)
        self._film.outputs = ()
        try:
            self._thread = self._bench.ask(self.params)
        except InputError as error:
            self._show(Answer(refusal=str(error)))

    def _fade(self, faded: bool, sign: str = "") -> None:
        self._faded = faded
        style = f"opacity: {0.35 if faded else 1}"
        self._answer.value = f'{ONE_ROW}{sign}<div class="bench" style="{style}">{self._html}</div>'

    def _show(self, answer: Answer) -> None:
        if answer.film:
            data = {"text/html": answer.film, "text/plain": "A typical game"}
            self._film.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
            return
        self._refusal, self._button.disabled = answer.refusal, bool(answer.refusal)
        # A message that names a parameter belongs under it, whichever control moved last.
        named = [c for c in self._moved if f" {c.name} " in f" {answer.refusal}"]
        blamed = next(iter(named + self._moved + list(self._controls.values())))
        for control in self._controls.values():
            refused = answer.refusal and control is blamed
            control.message.value = refusal_html(answer.refusal) if refused else ""
        if answer.page:
            self._page, self._html = answer.page, glance_html(answer.page)
        self._fade(not answer.page)

    def _give_advice(self) -> None:
        import ipywidgets as widgets

        self._advice.children = [widgets.HTML(f"Trying changes, for {ADVICE_SECONDS} seconds…")]
        self._thread.join()
        shared = ("bots", "seed", "limit", "pace", "workers", "engine")
        options = {name: getattr(self._options, name) for name in shared}
        options |= {} if self._options.n_is_default else {"n": self._options.n}
        try:
            notes = advise(self._game, seconds=ADVICE_SECONDS, params=self.params, **options).notes
        except InputError as error:
            self._advice.children = [widgets.HTML(refusal_html(str(error)))]
            return
        said = [r for r in advice_remarks(notes) if r.label == "Why" or not notes.suggestions]
        rows = [widgets.HTML(f"<b>{r.label}</b> {html.escape(r.text)}") for r in said]
        for suggestion in notes.suggestions:
            button = widgets.Button(description="Apply", layout={"width": "80px", "flex": "none"})
            button.on_click(lambda _, changes=suggestion.changes: self._apply(changes))
            words = widgets.HTML(html.escape(suggestion_in_short(suggestion)))
            rows.append(widgets.HBox([button, words]))
        self._advice.children = rows

    def _apply(self, changes: dict[str, Any]) -> None:
        """A cell of a file has no control, and is kept with the values that have."""
        self._cells |= {name: value for name, value in changes.items() if "." in name}
        self._advice.children = ()
        for name in changes.keys() & self._controls.keys():
            self._controls[name].set(changes[name])
        self._ask()

    def _save(self) -> None:
        self._bench.stop()
        self._thread.join()
        try:
            self._said.value, self._note.value = html.escape(self._saved()), ""
        except InputError as error:
            self._said.value = refusal_html(str(error))
        self._ask()

    def _saved(self) -> str:
        params, bots = self.params, self._options.bots
        shown, on_disk = self._start.changed(params), Variant.of(self._game, params, bots)
        if shown.digest != on_disk.digest and not shown.unknown:
            raise InputError(
                "The design's files have changed since this workbench was made. Run its cell "
                "again, and then save."
            )
        saved = save(self._game, self._note.value, params=params)
        self._bench.compare_with(Variant.of(saved.game, {}, bots))
        return saved.findings[0]


def workbench(game: DesignLike, **options: Any) -> Workbench:
    """Controls for a design's parameters, over its figures against the last saved revision.

    With no revision, the figures are against the values that it starts with.
    """
    if importlib.util.find_spec("ipywidgets") is None:
        raise InputError("A workbench needs ipywidgets. Run: pip install ipywidgets")
    chosen = Options.of(options, n=2000)
    if chosen.out or chosen.scheduler:
        raise InputError("A workbench plays here and stores no study. Leave out out and scheduler.")
    return Workbench(game, chosen)
