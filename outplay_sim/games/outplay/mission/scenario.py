"""A mission scenario: a party, its scenes, and what the rules leave to the GM."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import Field

from outplay_sim.base import limits, words
from outplay_sim.base.errors import Mistake
from outplay_sim.base.model import (
    Data,
    Flag,
    Many,
    Mistakes,
    Model,
    how_many,
    repeated_names,
    run_count,
    whole,
    within,
)
from outplay_sim.games.outplay.keys import DIRECTION_MEANS
from outplay_sim.games.outplay.mission.characters import Character, Offers, Spell
from outplay_sim.games.outplay.mission.creation import mistakes_in_sheet
from outplay_sim.games.outplay.mission.scene_checks import names_in_scene, numbers_in_scene
from outplay_sim.games.outplay.mission.scenes import (
    BEST,
    EVERYONE,
    MOST_WOUNDED,
    AnyScene,
    Assist,
    Casting,
    EnemyWounds,
    Fight,
    ModifierScene,
    OnlyIf,
    Scene,
    ScenePart,
    SpellScene,
    Task,
    Timed,
)
from outplay_sim.games.outplay.rules import BOOK, OutplayEdition


class GM(Model):
    enemy_wounds: EnemyWounds = Field(
        BOOK.death, title="An enemy's Wounds", description="For an enemy that gives none."
    )
    minute: Annotated[int, whole(1, limits.MINUTE)] = Field(
        10, title="Rounds in a minute", description="How long a spell lasts."
    )
    fall_back: Flag = Field(
        True, title="Falling back", description="Nobody volunteers for a roll that cannot succeed."
    )


class MissionScenario(OutplayEdition):
    kind: ClassVar[str] = "mission"
    untitled: ClassVar[str] = "Mission"
    tables: ClassVar[dict[str, str]] = {"party": "character", "scenes": "scene"}

    runs: Annotated[int, run_count(limits.RUNS)] | None = None
    gm: GM = Field(default_factory=GM, title="The GM's choices")
    party: Annotated[Many[Character], how_many("characters", 1, limits.PARTY)] = Field(
        description="There is no party; add a [[party]] table with a name and a cn."
    )
    scenes: Annotated[Many[AnyScene], how_many("scenes", 1, limits.SCENES)] = Field(
        description='There are no scenes; add a [[scenes]] table, like kind = "fight", enemies = 2.'
    )

    @property
    def character_names(self) -> list[str]:
        return [character.name for character in self.party]

    def index(self, name: str) -> int:
        """A character's place in the party."""
        names = self.character_names
        return names.index(words.choose("character", name, names))

    def members(self, who: Iterable[str]) -> list[int]:
        """The characters whom a scene's `who` covers."""
        who = list(who)
        if words.find(who[0], [EVERYONE, BEST]):
            return list(range(len(self.party)))
        return [self.index(name) for name in who]

    def scene_names(self) -> list[str]:
        return [scene.name or getattr(scene, "spell", scene.kind.title()) for scene in self.scenes]

    def spell(self, who: int, name: str) -> Spell | None:
        """The character's spell of that name, as the first sheet that lists it has it."""
        own = self.party[who].spell(name)
        return own and next(each for s in self.party for each in s.spells if each.same(own))

    @cached_property
    def branches(self) -> dict[int, tuple[int, bool]]:
        """By each scene with an `only_if`: the earlier scene, and whether it must be passed."""
        return {
            index: (self._earlier(index, condition)[0], condition.passed)
            for index, scene in enumerate(self.scenes)
            if (condition := scene.only_if)
        }

    def _earlier(self, index: int, condition: OnlyIf) -> list[int]:
        """The scenes before this one that its condition may mean. A valid mission has just one."""
        names = self.scene_names()[:index]
        meant = words.folded(words.find(condition.scene, names) or "")
        return [at for at, name in enumerate(names) if words.folded(name) == meant]

    def forces(self, scene: Scene) -> bool:
        """Whether characters there make even the rolls that cannot succeed."""
        return not self.gm.fall_back or (isinstance(scene, Fight) and scene.cornered)

    def timed(self) -> Iterator[tuple[Scene, bool]]:
        """Each scene, and whether spells cast before it can outlast its start in some run."""
        after_casting = False
        for scene in self.scenes:
            if isinstance(scene, ModifierScene):  # takes no time
                yield scene, True
            else:
                at_once = isinstance(scene, Timed) and (scene.at_once or after_casting)
                yield scene, at_once or bool(scene.only_if)
                after_casting = isinstance(scene, SpellScene) or (
                    after_casting and bool(scene.only_if)
                )

    def opened_entry(self, entry: Model, key: str) -> Data:
        """A full sheet adapts to a new CN, instead of breaking the creation rules."""
        adapts = isinstance(entry, Character) and key == "cn" and entry.gear
        return entry.written() | ({"adapt": True} if adapts else {})

    def offered(self, part: ScenePart) -> Offers:
        """The values that the keys of a scene, or of a table in one, may take."""
        party = dict.fromkeys(self.character_names, "")
        anyone = {} if isinstance(part, Assist) else {EVERYONE: "the whole party"}
        anyone |= {BEST: "whoever has the best odds just then"} if isinstance(part, Task) else {}
        named = zip(self.scene_names(), self.scenes, strict=True)
        offers = {
            "who": anyone | party,
            "cn": dict.fromkeys(map(str, self.rules.cns), ""),
            "direction": DIRECTION_MEANS,
            "using": {name: "" for sheet in self.party for name in sheet.kit},
            "spell": {spell.name: "" for sheet in self.party for spell in sheet.spells},
            "scene": {name: "" for name, scene in named if isinstance(scene, Task | Fight)},
        }
        patients = {MOST_WOUNDED: "of those not yet healed today"} | party
        return offers | ({"target": patients} if isinstance(part, Casting) else {})

    def check_names(self) -> Mistakes:
        yield from repeated_names("party", "character", enumerate(self.character_names))
        for index, name in enumerate(self.character_names):
            if words.find(name, [EVERYONE, BEST, MOST_WOUNDED]):
                problem = f"{words.shown(name)} has a meaning of its own in scenes; choose another"
                yield Mistake(("party", index, "name"), problem)

    def check_length(self) -> Mistakes:
        attempts = sum(getattr(s, "repeat", 1) * getattr(s, "tries", 1) for s in self.scenes)
        if attempts > limits.ATTEMPTS:
            problem = (
                f"repeats and tries come to {attempts:,}; at most {limits.ATTEMPTS:,} are allowed"
            )
            yield Mistake(("scenes",), problem)

    def check_party(self) -> Mistakes:
        for index, sheet in enumerate(self.party):
            yield from within(("party", index), mistakes_in_sheet(sheet, self.rules))

    def check_scenes(self) -> Mistakes:
        for index, scene in enumerate(self.scenes):
            yield from within(("scenes", index), names_in_scene(scene, list(self.party)))
            yield from within(("scenes", index), numbers_in_scene(scene, self.rules))
            yield from within(("scenes", index, "only_if"), self._wrong_condition(index))

    def _wrong_condition(self, index: int) -> Mistakes:
        if not (condition := self.scenes[index].only_if):
            return
        meant, name = self._earlier(index, condition), words.shown(condition.scene)
        if not meant:
            known = self.scene_names()[:index]
            yield Mistake(("scene",), words.unknown("earlier scene", condition.scene, known))
        elif len(meant) > 1:
            yield Mistake(("scene",), f"{len(meant)} earlier scenes are called {name}; rename one")
        elif not isinstance(self.scenes[meant[0]], Task | Fight):
            yield Mistake(("scene",), f"{name} is no task or fight, so is never passed or failed")

    def check_debuffs(self) -> Mistakes:
        waiting: list[int] = []  # castings whose enemies have yet to appear
        wasted = []
        for index, (scene, at_once) in enumerate(self.timed()):
            if not at_once or isinstance(scene, Fight):
                wasted += [] if at_once else waiting
                waiting = []
            if isinstance(scene, SpellScene):
                spells = filter(None, (sheet.spell(scene.spell) for sheet in self.party))
                waiting += [index] * any(spell.effect == "debuff" for spell in spells)
        for index in wasted + waiting:
            problem = "a Debuff needs enemies, and no fight follows within its minute"
            yield Mistake(("scenes", index, "spell"), problem)
