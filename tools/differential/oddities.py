"""The ways in which a clean skill is made odd, each with how often it is picked."""

import functools
import json
import re
import textwrap
from collections.abc import Callable, Sequence
from random import Random

from . import vocabulary as words
from .draft import Draft, Entry
from .layouts import LAYOUTS, NAME_SIZES, padded

Oddity = Callable[[Draft, Random], None]
ODDITIES: dict[str, tuple[Oddity, float]] = {}


def _oddity(weight: float) -> Callable[[Oddity], Oddity]:
    def register(function: Oddity) -> Oddity:
        ODDITIES[function.__name__.replace("_", "-")] = function, weight
        return function

    return register


def _add(draft: Draft, random: Random, entry: Entry | str) -> None:
    end = len(draft.header)
    draft.header.insert(end if random.random() < 0.7 else random.randint(0, end), entry)


def _text_entry(draft: Draft, random: Random) -> Entry:
    """Mostly the description, since that is where authors write freely."""
    if random.random() < 0.88:
        return draft.description
    entry = Entry(random.choice(words.OTHER_KEYS), random.choice(words.SENTENCES))
    _add(draft, random, entry)
    return entry


def _any_entry(draft: Draft, random: Random) -> Entry:
    return draft.name if random.random() < 0.2 else _text_entry(draft, random)


def _lines(value: str, random: Random) -> list[str]:
    width = max(16, len(value) // random.randint(2, 3))
    return textwrap.wrap(
        value,
        width,
        expand_tabs=False,
        replace_whitespace=False,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _phrase(choices: Sequence[str], draft: Draft, random: Random) -> None:
    entry = _text_entry(draft, random)
    parts = entry.value.split(" ")
    parts.insert(random.randint(1, len(parts)), random.choice(choices))
    entry.value = " ".join(parts)


def _scalar(choices: Sequence[str], draft: Draft, random: Random) -> None:
    value, place = random.choice(choices), random.random()
    # Rarely the name: skills that share one need a tree each.
    if place < 0.05:
        draft.name.value = value
    elif place < 0.35:
        draft.description.value = value
    elif place < 0.65:
        _add(draft, random, Entry(random.choice((*words.OTHER_KEYS, "metadata")), value))
    else:
        _add(draft, random, Entry("metadata", "\n  version: " + value.replace("\n", "\n  ")))


def _entry(choices: Sequence[str], draft: Draft, random: Random) -> None:
    _add(draft, random, random.choice(choices))


ODDITIES |= {k: (functools.partial(_phrase, v), 2) for k, v in words.PHRASES.items()}
ODDITIES |= {k: (functools.partial(_scalar, v), 2) for k, v in words.SCALARS.items()}
ODDITIES |= {k: (functools.partial(_entry, v), 2) for k, v in words.ENTRIES.items()}
# The commonest mistake of all, and the one that most runtimes try to repair.
ODDITIES["colon"] = ODDITIES["colon"][0], 8
ODDITIES["control"] = ODDITIES["control"][0], 0.5


@_oddity(4)
def leading_character(draft: Draft, random: Random) -> None:
    entry = _text_entry(draft, random)
    entry.value = random.choice(words.LEADS) + entry.value


@_oddity(3)
def trailing_character(draft: Draft, random: Random) -> None:
    tail = random.choice(words.TAILS)
    _any_entry(draft, random).styles.append(lambda value: value + tail)


@_oddity(2)
def comment(draft: Draft, random: Random) -> None:
    text = random.choice(words.COMMENTS)
    _any_entry(draft, random).styles.append(lambda value: value + text)


@_oddity(8)
def quoted(draft: Draft, random: Random) -> None:
    styles: list[Callable[[str], str]] = [
        lambda value: f'"{value}"',
        lambda value: f"'{value}'",
        lambda value: json.dumps(value, ensure_ascii=False),
        json.dumps,
        lambda value: "'" + value.replace("'", "''") + "'",
        lambda value: f'"{value}',
        lambda value: f"\"{value}'",
        lambda value: f'"""{value}"""',
        lambda value: f"\u201c{value}\u201d",
    ]
    [style] = random.choices(styles, (10, 6, 3, 2, 2, 1, 1, 1, 1))
    _any_entry(draft, random).styles.append(style)


@_oddity(7)
def block_scalar(draft: Draft, random: Random) -> None:
    header = random.choice(words.BLOCK_HEADERS)
    [indent] = random.choices(("  ", "    ", " ", "", "\t"), (12, 3, 1, 1, 1))
    [extra] = random.choices((None, "", "  more", "- item", "# note", "---"), (10, 2, 1, 1, 1, 1))

    def style(value: str) -> str:
        lines = _lines(value, random)
        if extra is not None:
            lines.insert(random.randint(0, len(lines)), extra)
        return "\n".join((header, *(line and indent + line for line in lines)))

    _any_entry(draft, random).styles.append(style)


@_oddity(5)
def wrapped(draft: Draft, random: Random) -> None:
    joints = ("\n  ", "\n", "\n    ", "\n\t", "\n\n  ", " \n  ", "\\\n  ", "\n  - ")
    [joint] = random.choices(joints, (8, 4, 2, 1, 1, 1, 1, 1))
    _text_entry(draft, random).styles.append(lambda value: joint.join(_lines(value, random)))


@_oddity(2)
def next_line(draft: Draft, random: Random) -> None:
    gap = random.choice(("\n  ", "\n  ", "\n  ", "\n", "\n\n  ", "\n\t", "# below\n  "))
    _any_entry(draft, random).styles.append(lambda value: gap + value)


@_oddity(1.5)
def anchor_or_tag(draft: Draft, random: Random) -> None:
    prefix = random.choice(words.PROPERTIES)
    _any_entry(draft, random).styles.append(lambda value: prefix + value)


@_oddity(1.5)
def separator(draft: Draft, random: Random) -> None:
    _any_entry(draft, random).separator = random.choice(words.SEPARATORS)


@_oddity(2)
def key_spelling(draft: Draft, random: Random) -> None:
    key, entry = random.choice((("name", draft.name), ("description", draft.description)))
    entry.key = random.choice(words.KEY_SPELLINGS[key])


@_oddity(1.5)
def key_twice(draft: Draft, random: Random) -> None:
    repeats = ("name: {name}", "name: {name}-2", "description: Again.", "Description: Again.")
    _add(draft, random, random.choice((*repeats, "description:", "tags: a\ntags: b")))


@_oddity(1.5)
def key_missing(draft: Draft, random: Random) -> None:
    gone = random.choice((draft.name, draft.description))
    draft.header = [entry for entry in draft.header if entry is not gone]


@_oddity(1)
def key_order(draft: Draft, random: Random) -> None:
    draft.header.reverse()


@_oddity(0.7)
def header_indented(draft: Draft, random: Random) -> None:
    draft.indent = random.choice(("  ", " ", "    ", "\t"))


@_oddity(3)
def metadata(draft: Draft, random: Random) -> None:
    [indent] = random.choices(("  ", "    ", "\t"), (8, 2, 1))
    values = ("billing-{name}", '"1.0"', "a: b {name}", "{name} #1", "'{name}'")
    keys = random.choices(words.METADATA_KEYS, k=random.randint(1, 3))
    pairs = "".join(f"\n{indent}{key}: {random.choice(values)}" for key in keys)
    _add(draft, random, Entry("metadata", pairs))


@_oddity(3)
def odd_name(draft: Draft, random: Random) -> None:
    draft.name.value = random.choice(words.NAMES)


@_oddity(1)
def name_length(draft: Draft, random: Random) -> None:
    size = random.choice(NAME_SIZES)
    draft.name.value = padded(size)
    draft.layout = f"folder-{size}"


@_oddity(2)
def description_length(draft: Draft, random: Random) -> None:
    length = random.choice((511, 513, 1022, 1023, 1024, 1024, 1025, 1025, 1600))
    filler = random.choice(("invoices ", "invoices ", "x", "票", "🧾", "é", "two  gaps "))
    draft.description.value = f"{draft.description.value} {filler * length}"[: length - 1] + "."


@_oddity(3)
def fence(draft: Draft, random: Random) -> None:
    side = random.random()
    if side < 0.4:
        draft.opening = random.choice(words.OPENING_FENCES)
    elif side < 0.8:
        draft.closing = random.choice(words.CLOSING_FENCES)
    else:
        draft.opening = draft.closing = random.choice(words.FENCES)


@_oddity(1.5)
def banner(draft: Draft, random: Random) -> None:
    draft.opening = random.choice(words.BANNERS) + draft.opening


@_oddity(4)
def body(draft: Draft, random: Random) -> None:
    draft.body = random.choice(words.BODIES)


@_oddity(4)
def line_ends(draft: Draft, random: Random) -> None:
    [ends] = random.choices((["\r\n"], ["\r\n", "\n"], ["\r"], [" \n", "\n"]), (12, 4, 1, 2))
    draft.finishes.append(lambda text: re.sub("\n", lambda _: random.choice(ends), text))


@_oddity(1.5)
def byte_order_mark(draft: Draft, random: Random) -> None:
    draft.finishes.append(lambda text: "\ufeff" + text)


@_oddity(1.5)
def no_last_newline(draft: Draft, random: Random) -> None:
    draft.body = random.choice((draft.body, ""))
    draft.finishes.append(lambda text: text.rstrip("\r\n"))


@_oddity(0.3)
def latin_1(draft: Draft, random: Random) -> None:
    place = random.choice(("Sort the", "description: "))
    draft.finishes.append(lambda text: text.replace(place, f"{place}caf\udce9 "))


@_oddity(6)
def layout(draft: Draft, random: Random) -> None:
    draft.layout = random.choice(list(LAYOUTS))
