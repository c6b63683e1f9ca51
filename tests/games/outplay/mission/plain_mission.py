"""One mission at a time, written plainly from docs/missions.md, to set beside the engine.

It reads a scenario's raw data, and shares no code with the program.
"""

from itertools import product

from games.outplay.plain_rules import Rules

AIDS = {"buff": ["task", "attack", "casting"], "debuff": ["attack"], "utility": ["task"]}


class Hero:
    def __init__(self, sheet, cn, rules):
        self.name, self.cn, self.sheet, self.rules = sheet["name"], cn, sheet, rules
        self.wounds, self.healed = sheet.get("wounds", 0), False
        self.modifiers = {"mission": 0, "day": 0, "next-roll": 0}
        known = sheet.get("spells", [])[: rules.spells(cn)]
        self.spells = {spell["name"]: spell for spell in known}
        self.pools = dict.fromkeys(sheet.get("gear", []), 2) | dict.fromkeys(self.spells, 3)
        for index, move in enumerate(sheet.get("moves", [])):
            self.pools[move["name"]] = 2 if index and known else 3

    @property
    def alive(self):
        return self.wounds < self.rules.death

    def hurt(self, wounds):
        self.wounds = min(self.wounds + wounds, self.rules.death)

    def ways(self, names, direction="low"):
        have = [name for name in names if name in self.pools]
        return [("high" if name in self.spells else direction, self.pools[name]) for name in have]

    def damage(self, way):
        return way[1] * sum(self.rules.worth(f, self.cn, way[0], 0) for f in self.rules.faces)

    def attacks(self, scene):
        """The most damaging first."""
        harmful = [name for name, spell in self.spells.items() if spell["effect"] == "damage"]
        ways = self.ways(scene.get("using", [])) or ("dice" in scene and [("low", scene["dice"])])
        ways = ways or self.ways(self.sheet.get("attack", [])) or [("low", 2), *self.ways(harmful)]
        return sorted(ways, key=self.damage, reverse=True)


class Mission:
    """`throw(name, direction, dice)` gives the faces of each roll, and `lot(names)` picks one."""

    def __init__(self, data, cns, throw, lot):
        self.data, self.throw, self.lot = data, throw, lot
        self.rules = Rules(**data.get("rules", {}))
        self.gm = {"enemy_wounds": 5, "minute": 10, "fall_back": True} | data.get("gm", {})
        self.party = [Hero(s, cn, self.rules) for s, cn in zip(data["party"], cns, strict=True)]
        self.magic = {}

    def pool(self, hero, table, direction="low"):
        using = table.get("using", [])
        spells = [spell["name"] for each in self.party for spell in each.sheet.get("spells", [])]
        bare = table.get("direction", "high" if set(using) & set(spells) else direction)
        ways = hero.ways(using, table.get("direction", direction)) or [(bare, table.get("dice", 1))]
        return max(ways, key=lambda way: (way[1], hero.damage(way)))

    def play(self):
        previous, ended = None, {}
        for scene in self.data["scenes"]:
            if (rule := scene.get("only_if")) and ended.get(rule["scene"]) != rule.get(
                "passed", True
            ):
                continue
            kind = scene["kind"]
            if kind != "modifier":
                if kind == "rest" or not (scene.get("at_once") or previous == "spell"):
                    self.magic = {}
                previous = kind
            for _ in range(scene.get("repeat", 1)):
                passed = getattr(self, kind)(scene)
                ended[scene.get("name")] = ended.get(scene.get("name"), True) and passed
                if (scene.get("required") and not passed) or not self.living(["everyone"]):
                    return False
        return True

    def named(self, who):
        heroes = {hero.name: hero for hero in self.party}
        return self.party if who[0] in ("everyone", "best") else [heroes[name] for name in who]

    def living(self, who):
        return [hero for hero in self.named(who) if hero.alive]

    def tick(self):
        for effect in self.magic.values():
            effect["rounds"] -= 1
        self.magic = {name: effect for name, effect in self.magic.items() if effect["rounds"]}

    def aids(self, purpose):
        return [effect for effect in self.magic.values() if purpose in AIDS[effect["effect"]]]

    def odds(self, hero, direction, dice, purpose, modifier):
        def given(gift):
            return sum(
                e["size"][hero] for e in self.aids(purpose) if e.get("gives", "bonus") == gift
            )

        modifier += sum(hero.modifiers.values()) + given("bonus")
        wounds = max(hero.wounds - given("ignore-wound"), 0)
        dice, modifier = self.rules.wounded(dice + given("extra-die"), modifier, wounds)
        return dice, hero.cn, direction, modifier

    def can(self, *roll):
        return self.rules.chance(1, *self.odds(*roll)) > 0

    def forced(self, scene):
        return scene.get("cornered") or not self.gm["fall_back"]

    def strike(self, hero, wounds):
        for ward in (each for each in self.magic.values() if each.get("gives") == "ward"):
            stopped = min(wounds, ward["size"][hero])
            ward["size"] = {each: size - stopped for each, size in ward["size"].items()}
            wounds -= stopped
        hero.hurt(wounds)

    def roll(self, hero, direction, dice, purpose, modifier, scene, helped=0):
        dice, *die = self.odds(hero, direction, dice, purpose, modifier)
        faces = self.throw(hero.name, direction, dice + helped)
        got = sum(self.rules.worth(face, *die) for face in faces)
        hero.modifiers["next-roll"] = 0
        for effect in self.aids(purpose):
            if effect.get("lasts") == "next-roll":
                effect["size"][hero] = 0
        fight = scene["kind"] == "fight"
        dangerous = scene.get("dangerous", fight or "wound_on" in scene)
        if dangerous and got < self.rules.outcomes[scene.get("wound_on") == "cost"]:
            self.strike(hero, 1) if fight else hero.hurt(1)
        return got

    def helped(self, hero, direction, dice, purpose, scene):
        more = 0
        for helper in scene.get("helpers", []):
            for friend in set(self.living([helper["who"]])) - {hero}:
                roll = (
                    friend,
                    *self.pool(friend, helper, direction),
                    purpose,
                    helper.get("modifier", 0),
                )
                if self.forced(scene) or self.can(*roll):
                    more += self.roll(*roll, scene) >= (
                        1 if self.rules.help == "one-success" else 2
                    )
        return self.roll(hero, direction, dice, purpose, scene.get("modifier", 0), scene, more)

    def task(self, scene):
        who, needs = scene.get("who", ["best"]), self.rules.needs[scene.get("needs", "cost")]
        stand_in = scene.get("stand_in")

        def merit(hero):
            odds = self.odds(hero, *self.pool(hero, scene), "task", scene.get("modifier", 0))
            return self.rules.chance(needs, *odds), -hero.wounds

        parts, done = [None] if who == ["best"] else self.named(who), set()
        for _ in range(scene.get("tries", 1)):
            tried = False
            for part in (part for part in parts if part not in done):
                hero = part if part and part.alive else None
                if not hero and (stand_in or not part):
                    hero = max(self.living(["everyone"]), key=merit, default=None)
                if hero:
                    got, tried = (
                        self.helped(hero, *self.pool(hero, scene), "task", scene),
                        True,
                    )
                    outcome = ["fail", *(o for o, n in self.rules.needs.items() if got >= n)][-1]
                    hero.modifiers["next-roll"] += scene.get("after", {}).get(outcome, 0)
                    done |= {part} if got >= needs else set()
            if tried:
                self.tick()
        return bool(done) and all(part in done or not part.alive for part in parts)

    def cast(self, hero, casting, scene):
        spell = hero.spells.get(casting["spell"])
        if not (spell and hero in self.living(casting.get("who", ["everyone"]))):
            return False
        if not (
            self.forced(scene) or self.can(hero, "high", 3, "casting", scene.get("modifier", 0))
        ):
            return False
        if spell["effect"] == "healing":
            patients = self.living([casting.get("target", "everyone")])
            patients = [
                p for p in patients if not p.healed and p.wounds >= casting.get("at_wounds", 1)
            ]
            if patients:
                patient = max(patients, key=lambda each: each.wounds)
                if (got := self.helped(hero, "high", 3, "casting", scene)) and patient.alive:
                    patient.wounds, patient.healed = max(patient.wounds - got, 0), True
            return bool(patients)
        current = self.magic.get(spell["name"])
        if current and any(current["size"][each] for each in self.living(["everyone"])):
            return False
        if got := self.helped(hero, "high", 3, "casting", scene):
            size = dict.fromkeys(self.party, 1 if spell["effect"] == "buff" else got)
            self.magic[spell["name"]] = spell | {"size": size, "rounds": self.gm["minute"] + 1}
        return True

    def spell(self, scene):
        if sum(
            self.cast(hero, scene, scene) for hero in self.named(scene.get("who", ["everyone"]))
        ):
            self.tick()

    def fight(self, scene):
        who, usual = scene.get("who", ["everyone"]), self.gm["enemy_wounds"]
        foes = [{"wounds": usual} | e for e in scene["enemies"] for _ in range(e.get("count", 1))]
        faces, cns = range(1, self.rules.die + 1), [foe["cn"] for foe in foes if "cn" in foe]
        hits = any(self.rules.worth(face, cn, "low", 0) for face in faces for cn in cns)
        harmless = not scene.get("dangerous", True) and not hits
        idle = 0
        for _ in range(scene.get("rounds", 1000)):
            if not (foes and self.living(who)):
                break
            exposed, idle = [], idle + 1
            for hero in self.living(who):
                if not foes:
                    break
                if any(self.cast(hero, each, scene) for each in scene.get("spells", [])):
                    exposed, idle = [*exposed, hero], 0
                    continue
                ways = hero.attacks(scene)[: 1 if self.forced(scene) else None]
                useful = [w for w in ways if self.can(hero, *w, "attack", scene.get("modifier", 0))]
                idle = 0 if useful else idle
                if useful or self.forced(scene):
                    exposed.append(hero)
                    foes[0]["wounds"] -= self.helped(hero, *(useful or ways)[0], "attack", scene)
                    foes = foes[foes[0]["wounds"] <= 0 :]
            for foe in foes:
                self.fight_back(foe, [hero for hero in exposed if hero.alive])
            if not exposed or (harmless and idle == 2):
                break
            self.tick()
        self.magic = {name: e for name, e in self.magic.items() if e["effect"] != "debuff"}
        return not foes

    def fight_back(self, foe, among):
        if "cn" in foe and among:
            pick = {"most-wounded": max, "least-wounded": min}.get(foe.get("target"))
            among = [h for h in among if not pick or h.wounds == pick(e.wounds for e in among)]
            (hero,) = self.named([self.lot([each.name for each in among])])
            faces = self.throw(None, "low", foe.get("dice", 2))
            self.strike(hero, sum(self.rules.worth(face, foe["cn"], "low", 0) for face in faces))

    def trap(self, scene):
        for hero in self.living(scene.get("who", ["everyone"])):
            hero.hurt(scene.get("wounds", 1))

    def modifier(self, scene):
        for hero in self.living(scene.get("who", ["everyone"])):
            hero.modifiers[scene.get("lasts", "mission")] += scene["modifier"]

    def rest(self, scene):
        for hero in self.living(["everyone"]):
            hero.wounds = max(hero.wounds - scene.get("days", 1), 0)
            hero.healed, hero.modifiers["day"] = False, 0


def every_ruling():
    values = product(["modified", "natural", "natural-inclusive"], ["one-success", "two-successes"])
    return [{"doubles": doubles, "help": help} for doubles, help in values]
