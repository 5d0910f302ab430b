"""Rebuild sim/kit/words/data from Debian's `scowl` and `wordnet-base` packages.

From the top of the checkout: python -m scripts.build_words
"""

import argparse
import lzma
import shutil
from collections.abc import Iterable
from pathlib import Path

from scripts.words import categories, lexicon, questions, relations, sentences, word_questions
from scripts.words.decency import Decency
from scripts.words.wordnet import WordNet

DATA = Path(__file__).resolve().parents[1] / "sim/kit/words/data"


def write(path: Path, rows: Iterable[tuple[object, ...]]) -> None:
    lines = ["\t".join(map(str, row)) + "\n" for row in rows]
    path.write_bytes(lzma.compress("".join(lines).encode()))
    print(f"{path.name}: {len(lines):,} lines, {path.stat().st_size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=Path, default=Path("/usr/share"))
    parser.add_argument("--out", type=Path, default=DATA)
    options = parser.parse_args()
    share, out = options.share, options.out
    scowl = share / "dict/scowl"
    if not (scowl.is_dir() and (share / "wordnet").is_dir()):
        parser.error("install the sources first: apt-get install scowl wordnet-base")
    out.mkdir(parents=True, exist_ok=True)

    net = WordNet(share / "wordnet")
    decency = Decency(net)
    entries = lexicon.build(scowl, net, decency)
    names = lexicon.levels(scowl, "upper")
    write(out / "lexicon.tsv.xz", lexicon.rows(entries))
    members = list(categories.rows(net, entries, names, decency))
    links = list(relations.rows(net, entries, decency))
    write(out / "categories.tsv.xz", members)
    write(out / "relations.tsv.xz", links)
    phrases = (DATA / "phrases.txt").read_text("utf-8").splitlines()
    more = word_questions.rows(entries, members[1:], links[1:], phrases)
    write(out / "questions.tsv.xz", [*questions.rows(net, entries, names, decency), *more])
    write(out / "sentences.txt.xz", sentences.rows(net, entries, decency))
    shutil.copyfile(share / "doc/scowl/copyright", out / "LICENSE-SCOWL")
    shutil.copyfile(share / "doc/wordnet-base/copyright", out / "LICENSE-WordNet")


if __name__ == "__main__":
    main()
