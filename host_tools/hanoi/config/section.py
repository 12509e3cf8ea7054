"""What the sections of hanoi.toml are made of."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from hanoi.errors import InputError
from hanoi_firmware.defaults import (
    DEFAULTS,
)

lower_case = BeforeValidator(
    lambda value: value.strip().lower() if isinstance(value, str) else value
)
upper_case = BeforeValidator(
    lambda value: value.strip().upper() if isinstance(value, str) else value
)


class SettingError(InputError, ValueError):
    """The error that a validator raises when it has a remedy to offer. It is a ValueError so that
    pydantic collects it.

    A validator with no remedy can raise a plain ValueError, whose text must start with the key that
    is at fault.
    """


def between(lowest: int, highest: int) -> Any:
    return Field(ge=lowest, le=highest)


Pin = Annotated[int, between(0, 29)]


def key(section: str, name: str, comment: str, **limits: Any) -> Any:
    return Field(DEFAULTS[section][name], description=comment, **limits)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)
