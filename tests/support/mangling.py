"""Ways in which files get changed: by editors and mail, and at random."""

import copy

from hypothesis import strategies as st

ENCODINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
}
_ODD = [
    0,
    1,
    -1,
    7,
    10**12,
    0.5,
    float("nan"),
    True,
    "",
    "x",
    "c1",
    "doc",
    "fence",
    "egg",
    "orders",
    [],
    {},
    [[]],
    None,
]


def _places(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from _places(child, (*path, key))


def mangled(table):
    """`table` with one value changed, removed or renamed. Each shape of place is as likely as the next."""
    shapes = {}
    for path in _places(table):
        shapes.setdefault((path[0], len(path), path[-1] if isinstance(path[-1], str) else 0), []).append(path)

    def change(path, how, value):
        whole = parent = copy.deepcopy(table)
        for key in path[:-1]:
            parent = parent[key]
        if how == "remove":
            del parent[path[-1]]
        elif how == "rename" and isinstance(parent, dict):
            parent[str(value)] = parent.pop(path[-1])
        else:
            parent[path[-1]] = value
        return whole

    places = st.sampled_from(list(shapes.values())).flatmap(st.sampled_from)
    return st.builds(change, places, st.sampled_from(["set", "set", "remove", "rename"]), st.sampled_from(_ODD))


@st.composite
def mangled_text(draw, text):
    """`text` with a few stretches swapped for its own words, for punctuation or for anything."""
    patches = st.sampled_from([*text.split(), *"\n\"'“:,;#=[]{}.>-9 "]) | st.text(max_size=5)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(patches) + text[start + draw(st.integers(0, 12)) :]
    return text
