"""What designers call the columns of a deck."""

import re
import unicodedata

# Likeliest first.
NAMES = (
    "name cardname title cardtitle card nom nombre nome naam namn navn nazwa kartenname titel "
    "titre titulo titolo karte carte carta название имя 名前 名称 カード名 cardnames names label"
).split()
COUNTS = set(
    "copies qty quantity count duplication duplicates dupes quantities qnty qnt quant qtty cnt "
    "howmany multiples repeat repeats anzahl quantite qte exemplaires cantidad copias quantidade "
    "qtd quantita aantal antal ilosc количество 枚数 数量".split()
)
# Each of these is a count in some decks, and in others a number that is printed on the card.
NUMBERS = {"#", "number", "num", "no", "nr", "nb", "n", "nombre", "numero"}
AMOUNTS = {"amount", "amt", "frequency", "freq", "cards", "copy", "menge", "occurrences"}
# Alone in a file, these are a heading and not its first card.
TEXTS = set(
    "text cardtext description word words question questions prompt prompts answer phrase cards "
    "role character item type value image effect action event content".split()
)
_FILLERS = set("card cards deck of in per the to total print printed needed".split())
_NOT_OF_A_CARD = set("file image img art artist icon set deck font layout template back".split())


def words_of(cell: str) -> list[str]:
    """Of `CardName`, `card_name` or `Card name:`, the same two."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)", " ", cell)
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced.casefold()))
    return re.findall(r"[^\W_]+|#", unicodedata.normalize("NFC", bare))


def key_of(cell: str) -> str:
    return "".join(words_of(cell))


def name_rank(cell: str) -> int | None:
    """The lower, the likelier to head the cards' names."""
    if key_of(cell) in NAMES:
        return NAMES.index(key_of(cell))
    words = set(words_of(cell)) if len(words_of(cell)) == 2 else set()
    return len(NAMES) if words & {"name", "title"} and not words & _NOT_OF_A_CARD else None


def is_count(cell: str) -> bool:
    """`Qty`, `Card count` or `# in deck`, but not `Card #` or `Player count`."""
    words = words_of(cell)
    own = [word for word in words if word not in _FILLERS]
    if own and own[0] in NUMBERS | AMOUNTS:
        of_cards = bool({"cards", "in", "per", "print"} & set(words))
        return "".join(own[1:]) in COUNTS if own[1:] else of_cards and len(words) > 1
    said = "".join(own[:-1] if own[-1:] == ["#"] else own)
    plain = re.sub("^(card|deck|num|n)(?=count|qty|quantity|copies)", "", said)
    return plain in COUNTS or key_of(cell) in ("indeck", "cardsindeck", "numcards", "totalcards")


def mentions_count(cell: str) -> bool:
    """`Qty 2p` counts cards, and `Gold qty` does not."""
    words = words_of(cell)
    for_a_table = "count" in words and any(word.isdigit() for word in words)
    return for_a_table or bool({"qty", "quantity", "copies"} & set(words))


def is_id(cell: str) -> bool:
    words = [word for word in words_of(cell) if word != "card"]
    return "".join(words) in {"id", "cardid", "index", "idx", "serial", "code", "ref", "uid"}


def is_known(cell: str) -> bool:
    return name_rank(cell) is not None or is_count(cell)


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"'?[-+\u2212\u2013]?(\d[\d\s'.,]*|\.\d+)([eE][-+]?\d+)?", cell))
