"""What happens in a game, in words. The panels and the terminal tell it in the same sentences."""

import unicodedata
from typing import Any
from weakref import WeakKeyDictionary

from .clues.game import ClueGame
from .errors import IllegalMove
from .game import Event
from .pot import hint
from .pot.game import PotGame
from .wording import Wording

_TYPED: WeakKeyDictionary[Any, dict[str, str]] = WeakKeyDictionary()  # each game's own spellings


def play_as_typed(game: Any, word: str) -> None:
    """Play `word`, and keep its spelling: "pâté" and "pâte" are one word once folded."""
    game.play(word)
    for spelling in game.lexicon.spellings(word):
        if spelling.lower() == unicodedata.normalize("NFC", word).lower():
            _TYPED.setdefault(game, {})[game.lexicon.fold(word)] = spelling


def spelt(game: Any, word: str) -> str:
    """A folded word as the player typed it, or else as it is usually written."""
    usual = game.lexicon.spelling(word) if word in game.lexicon else word
    return _TYPED.get(game, {}).get(word, usual)


def sentence(event: Event, game: ClueGame | PotGame, say: Wording) -> Any:
    """The text `log_KIND` of wording.toml for `event`. It is empty if there is nothing to tell."""
    kind, facts = event.kind, dict(event.details)
    if kind == "illegal":
        facts["why"] = say.why(**facts)
    elif kind == "roll":
        kind = f"roll_{facts['square']}"
    elif kind == "clues":
        kind = "found" if facts["attempt"].found else "missed"
        facts["rank"] = facts["attempt"].target_rank
    elif kind == "end_turn" and isinstance(game, ClueGame):
        if facts["found"] == game.rules.words_per_turn:
            kind = "turn_full"
        elif not facts["tries_left"]:
            kind = "turn_spent"
    elif kind == "end_turn" and not facts["moves"]:
        kind = "nothing"
    elif kind == "draw" and facts["letters"]:
        kind = f"draw_{facts['reason']}"
        facts["letters"] = " ".join(facts["letters"]).upper()
    elif "uses" in facts:  # a word made in the pot
        parts = [spelt(game, word) for _, word in facts["uses"]]
        facts["parts"] = " + ".join([*parts, *facts["letters"].upper()])
        facts["word"] = spelt(game, facts["word"])
        if (seat := victim(event)) is not None:
            kind = "steal"
            facts["victim"] = say.player(game, seat)
    return say(f"log_{kind}", who=say.player(game, event.seat), **facts)


def victim(event: Event) -> int | None:
    """The seat that lost a word by `event`, if any did."""
    return next((seat for seat, _ in event.details.get("uses", ()) if seat != event.seat), None)


def pot_hint(game: PotGame, say: Wording) -> Any:
    view = game.view()
    if (move := hint(view)) is None:
        helps = any(view.gain(legal) > 0 for legal in view.legal_moves())
        return say("only_avoided" if helps else "no_move")
    taken = " + ".join(spelt(game, word) for _, word in move.uses)
    return say("try_with" if taken else "try", word=spelt(game, move.word), taken=taken)


def refuse_stand_ins(game: ClueGame, clues: str) -> None:
    """Stop clues that would be read as other words. Callers let them through the second time."""
    if found := game.stand_ins(clues):
        raise IllegalMove.of("read_as", words=tuple(found), others=tuple(found.values()))
