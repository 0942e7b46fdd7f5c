"""Telling a line's orders from its small talk, and finding whom each order is for."""

import re
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from game import drafts
from game.decisions import Deployment
from game.rules.rulebook import rulebook_of
from userinput.errors import quoted
from znutar.mail.letter import Line
from znutar.mail.names import STOPS, Names, UnreadableError, Words, monster_parts, plain, words_of
from znutar.mail.verbs import PADDING, Vocabulary
from znutar.text.wording import POLICIES

MAX_LINE = 500
EVERYONE = ["everyone"]
"""The subject that stands for all the sender's pieces that have no order of their own."""
CONCEDE, HAND_OVER = ["CONCEDE"], ["HAND OVER"]
"""The subjects of requests. No word that a player wrote is in capitals by now."""

_CONCESSION = re.compile(r"(?i)(?:(?:i|we) )?(?:concede|surrender)(?: ?: ?(yes|no))?[.! ]*")
_GIVE = r"(?:hand(?:[ -]?over)?|give)"
_FRIEND = r"(?: over)? to (?P<friend>[^,;:?]+?)[.! ]*"
_GIFTS = (
    re.compile(rf"(?i)(?P<crew>[^:]+): ?(?:(?P<order>.*?)(?:[,;.] ?| and | then )+)?{_GIVE}(?: him| her)?{_FRIEND}"),
    re.compile(rf"(?i)(?:please |i )?{_GIVE}:? (?P<crew>[^,;:]+?){_FRIEND}"),
)

_REWORDED = {
    r"['’](ll\b|s(?= \w+ing\b))|\b(activates?|triggers?|sets? off) (?=(the )?self)|(?<=\bre)-(?=\w)": "",
    r"(?<=\w\w\w)(?<!ie)s(?= \d+ *(,|&|and) *\d)": "",  # "Marines 1 and 2"
    r"\b(take care|get outlook|(stay|get) (safe|well|tuned)|go team|(good|bad|of|me) luck|of course)\b": "thanks",
    r"\bmove \d+,(?= *[a-z]+ \d)|\bno\.\s*(?=\d)|\s:\w+:|https?://\S+|(?<!\S)[^\s@]+@\S+|(?<=\d):(?=\d\d)": " ",
    r"\b(gets?|returns?|escapes?) (back |over )?(in)?to\b|(?<=[:,] )back to\b": "go to",
    r"\b(every(one|body)( else)?|(all )?(the|my) (rest|others)( of (my|the) crew)?)\b": "everyone",
    r"^(all|rest|others)( others| my crew| crew)?(?= *:| stay)": "everyone",
}
_DOUBTS = re.compile(
    r"\b(if|unless|otherwise|or|when|until|maybe|perhaps|except|instead|never|cannot|(wo|ca|should)nt|later"
    r"|(next|last) turn|(not|dont|doesnt)(?! move( \W| and|$)))\b|[?~]"
)
_SECOND_THOUGHTS = re.compile(
    r"\b((scratch|cancel|ignore|disregard|forget) (that|this|those|above|my|all)|never mind|no( ,)? wait|make that)\b"
)
_CONDITION = re.compile(
    r"((but|and|only) )*(if|unless|otherwise|provided|as long as|not|actually|on second thoughts?)\b"
)
_AFTER_A_REMARK = re.compile(r"\bmove \d+,(.*)|AI decides\)(.*)")
_BREAKS = {*STOPS, "and", "then"}


class Statement(NamedTuple):
    """One order. The GM's `grow` and `place` have no subject, and a template's line that was left blank no clauses."""

    line: Line
    subject: Words
    clauses: list[Words]


class Prose:
    """A token is a word, a stop, or a whole name of several words."""

    def __init__(self, names: Names, vocabulary: Vocabulary) -> None:
        self._names, self._verb_of, self._clauses = names, vocabulary.verb_of, vocabulary.clauses
        question, waiting = names.view.question, drafts.waiting(names.view)
        self._is_set_up = bool(waiting and waiting.kind is Deployment)
        self._choices = {" ".join(words_of(choice)) for choice in question.choices} if question else set[str]()
        self._topics = {*rulebook_of(names.view.level).topics, *vocabulary.questions}

    def tokens(self, text: str) -> list[str]:
        for pattern, plainer in _REWORDED.items():
            text = re.sub(pattern, plainer, text, flags=re.IGNORECASE)
        tokens = self._names.tokens(text)
        for place, (verb, name) in enumerate(pairwise(tokens.copy())):
            if verb in ("move", "send") and self._names.is_piece([name]) and _opens_a_clause(tokens, place):
                tokens[place : place + 2] = name, "move"
        return tokens

    def statements(self, line: Line) -> list[Statement]:
        """The orders on a line; none if it is small talk. Whatever may be an order and cannot be read is refused."""
        if len(line.text) > MAX_LINE:
            if self._may_be_an_order(self.tokens(line.text)):
                raise UnreadableError(f"the line is past the limit of {MAX_LINE} characters")
            return []
        if requests := self._requests(line):
            return requests
        tokens = self.tokens(re.sub(r"\(([^()]*)\)", self._unless_an_aside, line.text))
        if line.is_stamped and ":" in tokens and not self._subjects(tokens, 0, is_first=True):
            speaker = tokens[: tokens.index(":")]
            tokens = tokens if self._may_be_an_order([*speaker, ":"]) else tokens[len(speaker) + 1 :]
        if short := self._short_answer(tokens):
            return [Statement(line, short[:1], [short[1:]])]
        lead, orders = self._parted(tokens, by_to=bool(re.search(r"(?i)\bto\b", line.text)))
        if not orders:
            if self._may_be_an_order(tokens) and not self._is_a_title(line, tokens):
                self._refuse(tokens)
            return []
        is_listed = lead[-1:] == ["and"] and not {*PADDING, *STOPS}.issuperset(lead[-2:])  # "Bob and Doc: stay"
        if is_listed or self._may_be_an_order(lead) or any(map(self._names.is_nearly_crew, lead)):
            self._refuse(lead)
        preface = re.split(r"[.!?] ", " ".join([*lead, ""]))[-1]
        for subjects, body in [([], preface.split()), *orders]:
            if not subjects or " ".join(subjects[0]) not in self._topics:
                _check_firm(body)
        if self._hides_an_order(line.comment):
            raise UnreadableError("an order stands in the comment: write it straight after the colon, or delete it")
        return [
            Statement(line, " ".join(subject).split(), self._clauses(" ".join(body)))
            for subjects, body in orders
            for subject in subjects
        ]

    def _requests(self, line: Line) -> list[Statement]:
        """A concession stands alone. A hand-over may end his order, and keeps the friend's name as it was typed."""
        text = " ".join(line.text.split())
        if found := _CONCESSION.fullmatch(text):
            return [Statement(line, CONCEDE, [[(found[1] or "yes").casefold()]])]
        for found in filter(None, (pattern.fullmatch(text) for pattern in _GIFTS)):
            if self._names.is_piece(name := words_of(found["crew"])) or self._names.fits_crew(name):
                order = found.groupdict().get("order")
                orders = self.statements(line._replace(text=f"{found['crew']}: {order}")) if order else []
                gift = Statement(line, HAND_OVER, [[found["crew"]], [found["friend"]]])
                return [*(said._replace(line=line) for said in orders), gift]
        return []

    def _hides_an_order(self, comment: str) -> bool:
        """People type at the end of a template's line, even if that is after a #."""
        typed = self.tokens("".join(found.groups(""))) if (found := _AFTER_A_REMARK.search(comment)) else []
        if any(self._names.is_known(word) or word in POLICIES.values() for word in typed):
            return True
        is_for_later = re.search(r"(?i)\b(next turn|later)\b", comment)
        return not is_for_later and self._has_a_deed([word for word in self.tokens(comment) if word[-3:] != "ing"])

    def _unless_an_aside(self, brackets: re.Match[str]) -> str:
        tokens = self.tokens(brackets[1])
        matters = re.search(r"\d", brackets[1]) or _DOUBTS.search(" ".join(tokens)) or self._verb_of(tokens)
        return f" {brackets[1]} " if matters or any(map(self._names.is_known, tokens)) else " "

    def _short_answer(self, tokens: Words) -> Words | None:
        """Such as `always push`, or `let's go home` when that is a choice."""
        words = [token for token in tokens if token not in PADDING and token not in ".!,"]
        for topic, policy in (words, words[::-1]) if len(words) == 2 else ():
            if topic in self._topics and policy in POLICIES.values():
                return [topic, policy]
        if (question := self._names.view.question) and words:
            if (found := self._verb_of(words)) and found[0] == "move" and " ".join(words) not in self._choices:
                words = list(found[1])
            said = " ".join(word for word in words if word not in (question.topic, "for", "set", "choose", ":", "-"))
            return [question.topic, *said.split()] if said in self._choices else None
        return None

    def _parted(self, tokens: Words, by_to: bool) -> tuple[list[str], list[tuple[list[Words], list[str]]]]:
        """What comes before the first order, and then each order's subjects and the rest of it."""
        lead: list[str] = []
        orders: list[tuple[list[Words], list[str]]] = []
        place, may_begin = 0, True
        while place < len(tokens):
            if may_begin and (found := self._subjects(tokens, place, is_first=not orders, by_to=by_to)):
                orders.append((found[0], []))
                place, may_begin = found[1], False
                continue
            (orders[-1][1] if orders else lead).append(tokens[place])
            may_begin = tokens[place] in _BREAKS or (may_begin and tokens[place] in PADDING)
            place += 1
        return lead, orders

    def _subjects(
        self, tokens: Words, start: int, is_first: bool, by_to: bool = False
    ) -> tuple[list[Words], int] | None:
        """The names that an order begins with at `start`, if one does, and where they end."""
        names, rest = self._names, tokens[start:]
        if not rest or (rest[0] in PADDING and rest[1:2] != [":"]):
            return None
        if (found := self._verb_of(rest[:2])) and found[0] in ("grow", "place") and not names.is_piece(rest[:1]):
            is_order = any(monster_parts([word]) for word in rest[:4]) or (len(rest) <= 3 and not start)
            return ([[]], start) if is_order else None
        if rest[1:2] == [":"] and (rest[0] in self._topics or " ".join(rest[2:]) in POLICIES.values()):
            return [rest[:1]], start + 2
        subjects: list[Words] = []
        begins = 0
        for end in range(1, len(rest) + 1):
            name, after = rest[begins:end], rest[end:]
            if len(name) > 3 or _BREAKS.intersection(name):
                return None
            if subjects and name and name[0].isdigit():
                name = [*" ".join(subjects[-1]).split()[:-1], *name]  # "Marine 1 and 2"
            is_marked = after[:1] in ([":"], ["-"])
            is_whole = names.is_piece(name) or name == EVERYONE or monster_parts(name) is not None
            if not is_whole and not ((is_marked or is_first) and names.fits_crew(name)):
                continue
            deed = after[1:] if is_marked or (after[:1] == [","] and is_first) else after
            is_place = (is_marked or (by_to and is_whole and deed is after)) and names.is_area(deed[:1])
            is_place |= self._is_set_up and is_whole and deed[:1] == ["in"] and names.is_area(plain(deed)[:1])
            if (
                self._verb_of(" ".join(deed[:12]).split())
                or is_place
                or (is_marked and (names.is_piece(name) or not deed))
            ):
                return [*subjects, name], len(tokens) - len(deed)
            if after[:1] in ([","], ["and"]):
                subjects.append(name)
                begins = end + 1 + (after[:2] == [",", "and"])
        return None

    def _has_a_deed(self, tokens: Words) -> bool:
        """Whether a verb has a name for its object, or makes a short clause such as "then throw it"."""
        for place, token in enumerate(tokens):
            if token not in PADDING and token != "holds" and (found := self._verb_of(tokens[place : place + 5])):
                near = list(takewhile(lambda word: word not in STOPS, found[1]))
                is_short = near in ([], ["it"]) and (_opens_a_clause(tokens, place) or tokens[place - 1].isdigit())
                if any(map(self._names.is_known, near)) or (is_short and found[0] != "stay"):
                    return True
        return False

    def _may_be_an_order(self, tokens: Words) -> bool:
        names, text = self._names, " ".join(tokens)
        words = [token for token in tokens if token not in STOPS]
        head, colon, body = (part.split() for part in text.partition(":"))
        return bool(
            any(names.is_crew_word(word) or names.is_piece([word]) or word in self._choices for word in words)
            or self._has_a_deed(tokens)
            or (len(words) <= 3 and self.is_a_command(words))
            or (len(words) <= 4 and any(map(names.is_gear_or_room, words[-1:])))
            or (colon and len(head) <= 3 and (self._verb_of(body) or names.is_nearly_crew("".join(head))))
            or (
                words
                and names.is_nearly_crew(words[0])
                and (self._verb_of(words[1:]) or any(map(names.is_known, words)))
            )
            or any(
                word in ("everyone", "he", "she", "should") and self._verb_of(words[n + 1 : n + 6])
                for n, word in enumerate(words)
            )
            or (self._topics.intersection(words) and (len(words) <= 2 or re.search(r"always|never|ask|dont|not", text)))
            or re.search(r"\b(concede|surrender|resign)s?\b", text)
        )

    def is_a_command(self, tokens: Words) -> bool:
        """Whether it begins with a verb, as an order with no name before it does."""
        first = next(dropwhile(PADDING.__contains__, tokens), "")
        return bool(self._verb_of(" ".join(tokens[:12]).split())) and not first.endswith("ing")

    def _is_a_title(self, line: Line, tokens: Words) -> bool:
        """Such as "Captain of the chess club" in a signature, or "Doc — Today at 4:41 PM" in a chat."""
        is_dated = re.search(r"\d:\d\d(\s?[AaPp][Mm])?\W*$", line.text)
        if not (is_dated or (line.is_signature and (tokens[1:2] == ["of"] or not self._names.is_piece(tokens[:1])))):
            return False
        return not any(
            self._verb_of([word]) or word == "should" or self._names.is_gear_or_room(word) for word in tokens
        )

    def _refuse(self, tokens: Words) -> None:
        head, colon, _ = " ".join(tokens).partition(":")
        if colon and 0 < len(head.split()) <= 3 and not _DOUBTS.search(head):
            self._names.crew(head.split())
        _check_firm(tokens)
        if re.search(r"\b(concede|surrender|resign)s?\b", " ".join(tokens)):
            raise UnreadableError("to concede, write `concede` on a line of its own; start any other remark with #")
        raise UnreadableError(
            "this may be an order: write a name, a colon and the orders; start any other remark with #"
        )

    def check_beside_orders(self, line: Line, follows_one: bool, precedes_one: bool) -> None:
        """Small talk must not take back the orders around it, or hang them on a condition."""
        said = " ".join(tokens := self.tokens(line.text[:MAX_LINE]))
        brings_in = precedes_one and (_CONDITION.match(said) or (said.endswith(":") and _DOUBTS.search(said)))
        adds_to = follows_one and (_CONDITION.match(said) or any(map(self._names.is_known, tokens[-1:])))
        if _SECOND_THOUGHTS.search(said) or brings_in or adds_to:
            raise UnreadableError("this may change the orders beside it: keep only those to be played, and delete it")


def _opens_a_clause(tokens: Words, place: int) -> bool:
    return not place or tokens[place - 1] in _BREAKS or tokens[place - 1] == "please"


def _check_firm(tokens: Words) -> None:
    said = " ".join("name" if " " in token else token for token in tokens)
    if doubt := _DOUBTS.search(said):
        raise UnreadableError(
            f"{quoted(doubt[0])} leaves the order in doubt: write only what is to be done, with no condition; "
            "start any other remark with #"
        )
