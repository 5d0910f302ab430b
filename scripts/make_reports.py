"""Makes everything in reports/, and docs/catalogue.md.

Run: python -m scripts.make_reports [catalogue] [kraken] [weekly]   (default: all three)
"""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import sim
from scripts import catalogue_rows
from scripts.portfolio import exhibit
from scripts.weekly_questions import QUESTIONS
from sim.report import charts
from sim.report.glance import Glance
from sim.report.page import Gallery, Page, Table, Text
from sim.report.pages import basics
from sim.report.pages.method import with_method
from sim.report.pages.remarks import chance_of_overrun
from sim.report.publishing import write_page
from sim.report.verdicts import COMPARED, is_asked
from sim.study.metrics import MINUTES
from sim.study.notes import Line
from sim.study.phrases import line_up, listing, measured, to_settle
from sim.study.prompt_lines import overall
from sim.study.study import Study
from sim.study.timing import BROKEN, HOLDS, JUDGE, UNCLEAR
from sim.variants.catalogue import FAMILIES, built_in_files

ROOT = Path(__file__).parents[1]
COMMAND = "python -m scripts.make_reports"
SOURCES = {
    "weekly": "David Donnelly. Their boards and decks are lost, and ours are reconstructions",
    **dict.fromkeys(("grid", "shapes", "words"), "Kevan Davis's Freeze-Dried Games Pack"),
    "published": "Commercial games, as yardsticks for [the clock](trusting-the-minutes.md)",
    "examples": "Templates for `playtest new`",
}


def publish(page: Page, folder: str, name: str = "report") -> None:
    shutil.rmtree(ROOT / "reports" / folder / "figures", ignore_errors=True)
    write_page(page, ROOT / "reports" / folder, name)


def names(*families: str) -> list[str]:
    return [game["name"] for game in sim.games().to_json() if game["family"] in families]


def kraken() -> None:
    result = sim.compare("kraken-1", "kraken-2", explain=True)
    result.record_games()
    publish(result.page(), "kraken")
    photograph(ROOT / "reports/kraken")


def photograph(folder: Path) -> None:
    """The README's picture. It needs Chromium."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1060, "height": 400})
        page.goto((folder / "report.html").as_uri())
        page.screenshot(path=folder / "first-screen.png", full_page=True)


def _cell(lines: list[Line]) -> str:
    if not lines:
        return ""
    verdict = JUDGE if lines[0].verdict == JUDGE else overall(lines)
    verdict = verdict if any(map(is_asked, lines)) else COMPARED[verdict]
    hinges = dict.fromkeys(turn.assumption for line in lines for turn in line.hangs_on or ())
    return f"{verdict}; hangs on {listing(hinges)}" if hinges else verdict


def weekly() -> None:
    checks = {name: sim.check(name, assumptions=True) for name in names("weekly")}
    for name, check in checks.items():
        check.record_games()
        page = check.page()
        page.findings += [basics.length_in_words(check.studies[0])]
        page.findings += [basics.balance_in_words(check.studies[0])]
        page.blocks[:0] = [
            Text("", said, fold=asked) for asked, said in QUESTIONS.get(name, list)()
        ]
        page.command += f"\n{COMMAND} weekly"
        publish(page, f"weekly/{name}")
    lines = {name: check.notes.designs[0].constraints for name, check in checks.items()}
    topics = list(dict.fromkeys(line.topic for each in lines.values() for line in each))
    rows = [
        [name, *(_cell([line for line in each if line.topic == topic]) for topic in topics)]
        for name, each in lines.items()
    ]
    note = (
        "A cell is the worst verdict among the prompt's lines of that "
        "kind. Each game's report has them all. A game whose prompt sets no time is only compared "
        "with 10 minutes."
    )
    links = [f"{name}/report" for name in lines]
    table = Table("", ["game", *topics], rows, note=note, links=links, fold="The prompts' lines")
    cards = sorted((exhibit(*each) for each in checks.items()), key=lambda card: card.heading)
    page = Page("Eight weeks of games", [], [Gallery("", cards), table])
    met = sum(card.facts[0].startswith(HOLDS) for card in cards)
    page.glance = Glance(f"{met} of the {len(cards)} games clearly meet their prompts.")
    page.command = f"{COMMAND} weekly"
    publish(with_method(page, [check.studies[0] for check in checks.values()]), "weekly", "index")


def _time_cell(study: Study) -> str:
    time = study.time
    if time.verdict == HOLDS:
        return f"{HOLDS}: within {study.limit:g}"
    cell = f"{time.verdict}: {chance_of_overrun(study)} {study.limit:g}"
    return cell + f"; {to_settle(study, time)}" * (time.verdict == UNCLEAR)


def catalogue() -> None:
    publish(catalogue_page(catalogue_rows.played(names(*FAMILIES))), "catalogue")
    write_catalogue_doc()


def catalogue_page(studies: Sequence[Study]) -> Page:
    studies = sorted(studies, key=lambda study: study["minutes.median"].value)
    metrics = ["minutes.median", "over_limit.share", "wins.1", "seat_gap", "draws"]
    rows = [
        [study.label, str(study.facts.players), line_up(study.facts.bots), _time_cell(study)]
        + [measured(study, metric) for metric in metrics]
        + [catalogue_rows.bots_cell(study), catalogue_rows.assumptions_cell(study)]
        for study in studies
    ]
    header = [
        "game",
        "players",
        "bots",
        "time limit",
        *(
            studies[0].metrics[m].title.replace(f"{studies[0].limit:g} minutes", "it")
            for m in metrics
        ),
        "other bots",
        "hangs on the assumed",
    ]
    held, unclear, broken = (
        sum(s.time.verdict == v for s in studies) for v in (HOLDS, UNCLEAR, BROKEN)
    )
    title = (
        f"The time limit holds for {held} games, is unclear for {unclear} and is broken by {broken}"
    )
    medians = {"": [study["minutes.median"] for study in studies]}
    chart = charts.bars(
        "minutes", title, [s.label for s in studies], medians, "median minutes", MINUTES, limit=10
    )
    uneven = sum(study["seat_gap"].low > 0.08 for study in studies)
    findings = [
        f"{title}.",
        "The limit is 10 minutes, or for a published game the time on its box, which the clock was "
        "not fitted to.",
        f"In {uneven}, one seat is clearly more than 8 points ahead of another.",
        catalogue_rows.bots_in_words(studies),
    ]
    details = ["game", "other bots", "their games", "what hangs"]
    tried = Table("What the rows rest on", details, list(map(catalogue_rows.in_full, studies)))
    page = Page(f"All {len(studies)} games", findings, [Table("", header, rows), chart, tried])
    page.command = f"{COMMAND} catalogue"
    return with_method(page, studies)


def write_catalogue_doc() -> None:
    lines = [
        "# Catalogue\n",
        "`playtest list` says what each game is about, and `playtest show GAME` gives its rules,",
        "rulings, parameters and bots. [One report](../reports/catalogue/report.md) sets them",
        "side by side. Each file credits its game's inventor.\n",
        "| Family | From | Games |\n| --- | --- | --- |",
    ]
    families = {game["name"]: game["family"] for game in sim.games().to_json()}
    for family in dict.fromkeys(families.values()):
        links = [
            f"[{name}](../{file.relative_to(ROOT).as_posix()})"
            for name, file in built_in_files().items()
            if families[name] == family
        ]
        lines.append(f"| {family} | {SOURCES[family]} | {', '.join(links)} |")
    (ROOT / "docs/catalogue.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    # The catalogue comes first, since it compiles every game with all cores at work.
    parts = {"catalogue": catalogue, "kraken": kraken, "weekly": weekly}
    for part in sys.argv[1:] or parts:
        parts[part]()
