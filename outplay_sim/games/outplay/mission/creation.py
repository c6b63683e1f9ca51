"""Whether a sheet follows the creation rules, which depend on the edition."""

from outplay_sim.base.errors import Mistake
from outplay_sim.base.model import Mistakes, skipping_broken
from outplay_sim.games.outplay.keys import wrong_cn, wrong_wounds
from outplay_sim.games.outplay.mission.characters import MOVES, Character
from outplay_sim.games.outplay.rules import BOOK, OutplayRules, spells_in_words


def mistakes_in_sheet(sheet: Character, rules: OutplayRules) -> Mistakes:
    """A sheet that is right by the book stands under any edition, and adapts to it."""
    with skipping_broken():
        yield from wrong_wounds((), sheet.wounds, rules)
    if sheet.cn != "random" and (wrong := list(wrong_cn((), sheet.cn, rules, ' or "random"'))):
        yield from wrong
    elif sheet.is_full and rules.cns and _against(sheet, BOOK):
        yield from _against(sheet, rules)


def _against(sheet: Character, rules: OutplayRules) -> list[Mistake]:
    adapts = sheet.adapt or sheet.cn == "random"
    cn = max(rules.cns, key=rules.spells) if adapts else sheet.cns(rules)[0]
    mistakes: list[Mistake] = []
    for check in _focus, _spells, _moves:
        with skipping_broken():
            mistakes += check(sheet, cn, rules.spells(cn), adapts)
    return mistakes


def _focus(sheet: Character, cn: int, known: int, adapts: bool) -> Mistakes:
    if (sheet.spells if adapts else known) and not sheet.focus:
        problem = f"is missing. {sheet.name} is a caster, so name the Gear that is the Spell Focus."
        yield Mistake(("focus",), problem)
    elif sheet.focus and not known and not adapts:
        yield Mistake(("focus",), f"CN {cn} casts no spells, so has no Spell Focus")


def _spells(sheet: Character, cn: int, known: int, adapts: bool) -> Mistakes:
    if (listed := len(sheet.spells)) > known or (listed < known and not adapts):
        knows = f"{'even ' * adapts}CN {cn} knows {spells_in_words(known)}"
        yield Mistake(("spells",), f"{knows}; {sheet.name} lists {listed}")


def _moves(sheet: Character, cn: int, known: int, adapts: bool) -> Mistakes:
    if adapts:
        allowed, rule = [1, MOVES], f"a full sheet has 1 or {MOVES} Signature Moves"
    elif known:
        allowed, rule = [1], f"CN {cn} has 1 Signature Move besides its spells"
    else:
        allowed, rule = [MOVES], f"CN {cn} has {MOVES} Signature Moves"
    if len(sheet.moves) not in allowed:
        yield Mistake(("moves",), f"{rule}; {sheet.name} lists {len(sheet.moves)}")
