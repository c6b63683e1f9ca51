"""A table of keys, which forgives spelling and reports every mistake at once."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    ModelWrapValidatorHandler,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from outplay_sim.base import places, words
from outplay_sim.base.errors import InputError, Location, Mistake, ScenarioError
from outplay_sim.base.model.mistakes import Mistakes, as_error, mistakes_in

Data = dict[str, Any]

BROKEN = object()
_SALVAGE, _MEND = "salvage", "mend"
_DRAFTING = ContextVar("drafting", default=False)


class BrokenKeyError(AttributeError):
    """A key was touched whose value is wrong or missing."""


def skipping_broken() -> AbstractContextManager[None]:
    """Ends a part of a check where it touches a wrong key, which is reported already."""
    return suppress(BrokenKeyError)


def within(where: Location, mistakes: Mistakes) -> Mistakes:
    """The mistakes of the table at `where`, as far as a wrong key lets them be found."""
    with skipping_broken():
        for mistake in mistakes:
            yield replace(mistake, location=(*where, *mistake.location))


@contextmanager
def drafting() -> Iterator[None]:
    """While a scenario is part-way through several changes, checks and missing keys wait."""
    token = _DRAFTING.set(True)
    try:
        yield
    finally:
        _DRAFTING.reset(token)


class Model(BaseModel):
    """A table of a scenario file.

    A rule that spans several keys is a method named `check_…` that yields Mistakes. Checks run
    even when other keys are wrong; one that touches a wrong key is skipped from there on.
    """

    model_config = ConfigDict(frozen=True, defer_build=True)

    def written(self) -> Data:
        """What a file would hold: the keys that were given, in their standard spelling."""
        return self.model_dump(mode="json", exclude_unset=True, exclude_none=True)

    def given(self) -> Data:
        """The same keys, with their values as they were read."""
        return {key: value for key, value in vars(self).items() if key in self.model_fields_set}

    def offers(self, scenario: Any) -> Mapping[str, Mapping[str, str]]:
        """For forms: by key, the values that it may take in this scenario, and their meanings."""
        return {}

    def unused(self) -> Collection[str]:
        """For forms: the keys that mean nothing beside the other values of this table."""
        return ()

    def changed(self, **values: object) -> Self:
        """A checked copy with these keys replaced. None removes a key."""
        return self.checked(self.given() | values, "the scenario that this would make")

    @classmethod
    def checked(cls, data: Data, source: str) -> Self:
        """`data` as this table, or an error that lists every mistake in `source`."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise ScenarioError(
                source, [cls._placed(data, m) for m in mistakes_in(error)]
            ) from None

    @classmethod
    def salvaged(cls, data: Mapping[str, Any], *, defaults: bool = False) -> Self:
        """As much of `data` as can be read, unchecked. Wrong and missing keys are broken.

        With `defaults`, a wrong key takes its default, if it has one.
        """
        return cls.model_validate(data, context=_MEND if defaults else _SALVAGE)

    @classmethod
    def _placed(cls, data: Data, mistake: Mistake) -> Mistake:
        """The mistake, with its place in words: racer 2 (Bram), aptitudes.grit."""
        entry, location, nouns = "", mistake.location, getattr(cls, "tables", {})
        if len(location) > 1 and location[0] in nouns and isinstance(location[1], int):
            node = places.at(data, location[:2])
            node = vars(node) if isinstance(node, Model) else node
            names = (places.at(node, (key,)) for key in ("name", "stock"))
            name = next((f" ({words.shown(n)[1:-1]})" for n in names if isinstance(n, str)), "")
            entry, location = f"{nouns[location[0]]} {location[1] + 1}{name}", location[2:]
        if mistake.problem.startswith("unknown key") or location[-1:] == ("[key]",):
            location = location[:-1]
        path = words.printable(places.dotted(location))
        return replace(mistake, where=", ".join(filter(None, [entry, path])))

    if not TYPE_CHECKING:  # or mypy would accept any attribute

        def __getattr__(self, name):
            if name in type(self).__pydantic_fields__:
                raise BrokenKeyError(name)
            return super().__getattr__(name)

    @field_validator("*", mode="wrap")
    @classmethod
    def _field(cls, value: object, read: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        try:
            return value if value is BROKEN else read(value)
        except ValidationError:
            if info.context in (_SALVAGE, _MEND):
                return BROKEN
            raise

    @model_validator(mode="wrap")
    @classmethod
    def _table(cls, data: Any, read: ModelWrapValidatorHandler[Self], info: ValidationInfo) -> Self:
        if isinstance(data, cls):
            return data
        if not isinstance(data, Mapping):
            example = f"{{ {next(iter(cls.model_fields))} = ... }}"
            raise InputError(f"must be a table of keys, like {example}, not {words.shown(data)}")
        known, mistakes = cls._sort_keys(data)
        if info.context in (_SALVAGE, _MEND):
            return _without_broken(read(known), defaults=info.context == _MEND)
        try:
            model = _without_broken(read(known))
        except ValidationError as error:
            mistakes += mistakes_in(error)
            model = cls.salvaged(data)
        for check in () if _DRAFTING.get() else _checks(cls):
            with skipping_broken():
                for mistake in check(model):  # those before a wrong key are kept
                    mistakes.append(mistake)
        if mistakes:
            raise as_error(mistakes)
        return model

    @classmethod
    def _sort_keys(cls, data: Mapping[Any, Any]) -> tuple[Data, list[Mistake]]:
        """The keys in their standard spelling, and those that are unknown, repeated or missing."""
        keys = cls.__pydantic_fields__
        known: Data = {}
        spelled: dict[str, str] = {}
        mistakes, meant = [], []
        for typed, value in data.items():
            key = typed if typed in keys else words.find(str(typed), keys)
            if key is None:
                mistakes.append(Mistake((str(typed),), words.unknown("key", typed, keys)))
                meant.append(words.nearest(str(typed), keys))
            elif key in spelled:
                both = f"{words.shown(spelled[key])} and {words.shown(typed)}"
                mistakes.append(Mistake((typed,), f"{both} are the same key; keep one"))
            elif value is not None:
                known[key], spelled[key] = value, typed
        for key in (*_required(cls), *meant):
            if key and key not in known:
                known[key] = BROKEN
                if key not in meant and not _DRAFTING.get():
                    problem = f"is missing. {keys[key].description or ''}".strip()
                    mistakes.append(Mistake((key,), problem))
        return known, mistakes


M = TypeVar("M", bound=Model)


def _without_broken(model: M, defaults: bool = False) -> M:
    for key in [key for key, value in vars(model).items() if value is BROKEN]:
        del vars(model)[key]
        if defaults and not (about := type(model).model_fields[key]).is_required():
            vars(model)[key] = about.get_default(call_default_factory=True, validated_data={})
    return model


@cache
def _required(model: type[Model]) -> list[str]:
    return [key for key, about in model.model_fields.items() if about.is_required()]


@cache
def _checks(model: type[Model]) -> list[Callable[[Model], Mistakes]]:
    return [getattr(model, name) for name in dir(model) if name.startswith("check_")]
