"""A character's settings. Their fields are generated from the library's one list of them."""

import ctypes
import dataclasses
from typing import Any, Literal

from . import _abi as abi
from . import _c as c
from . import _fields as fields
from . import _values as values

_PRESETS = {
    "default": abi.SF_PRESET_DEFAULT,
    "shooter": abi.SF_PRESET_SHOOTER,
    "platformer": abi.SF_PRESET_PLATFORMER,
    "heavy": abi.SF_PRESET_HEAVY,
    "arena": abi.SF_PRESET_ARENA,
}


@dataclasses.dataclass(frozen=True, kw_only=True)
class Settings(fields.SettingsFields):
    """A capsule and how it moves. A value that is out of range is refused by name."""

    def __post_init__(self) -> None:
        checks = {float: values.number, int: values.whole, bool: values.flag}
        for field in dataclasses.fields(self):
            if check := checks.get(type(field.default)):
                object.__setattr__(self, field.name, check(field.name, getattr(self, field.name)))
        c.lib.sf_settings_validate(ctypes.byref(settings_to_c(self)))

    @classmethod
    def preset(
        cls, feel: Literal["default", "shooter", "platformer", "heavy", "arena"], **changes: Any
    ) -> "Settings":
        """The default settings with a named feel, and then with `changes`."""
        native = settings_to_c(cls())
        c.lib.sf_settings_apply_preset(ctypes.byref(native), values.choice("feel", feel, _PRESETS))
        names = [each.name for each in dataclasses.fields(cls) if each.name not in fields.CHOICES]
        return cls(**{name: getattr(native, name) for name in names} | changes)

    def replace(self, **changes: Any) -> "Settings":
        """A copy with some settings changed."""
        return dataclasses.replace(self, **changes)


def settings_to_c(settings: Settings) -> abi.sf_settings:
    native = dict(vars(settings))
    for name, choices in fields.CHOICES.items():
        native[name] = values.choice(name, native[name], choices)
    return c.sized(abi.sf_settings, **native)


def settings_to_payload(settings: Settings) -> dict[str, object]:
    """As a scene document spells a swept character."""
    payload: dict[str, object] = {"radius": settings.radius, "halfHeight": settings.half_height}
    for field in dataclasses.fields(settings):
        if (value := getattr(settings, field.name)) != field.default:
            payload[fields.DOCUMENT_KEYS[field.name]] = value
    return payload
