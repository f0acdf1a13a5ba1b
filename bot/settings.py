"""What the host may set, in the environment or in a `.env` file in the working folder."""

import os
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from dotenv import dotenv_values
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr

LogLevel = Literal["DEBUG", "INFO", "WARNING", "ERROR"]


def _default_database() -> Path:
    return platformdirs.user_data_path("linkboy", appauthor=False) / "linkboy.db"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=str.upper, validate_by_name=True)

    discord_token: SecretStr | None = None
    database_path: Annotated[Path, AfterValidator(Path.expanduser)] = Field(
        default_factory=_default_database
    )
    dev_guild_id: int | None = None
    log_level: Annotated[LogLevel, BeforeValidator(str.upper)] = "INFO"

    @classmethod
    def load(cls) -> "Settings":
        """The environment wins over the file. A blank setting counts as none."""
        pairs = *dotenv_values(".env", encoding="utf-8-sig").items(), *os.environ.items()
        return cls.model_validate({k.upper(): v.strip() for k, v in pairs if v and v.strip()})
