"""Finding and reading lesson files. Each is read afresh, so an edit shows without a restart."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import playground
from mlcore import InputError, Limits
from playground.lessons.checking import Checked, check
from playground.lessons.model import Lesson

BUILT_IN = Path(playground.__file__).parent / "lessons"
SETTING = "PLAYGROUND_LESSONS"
# `4-scale.toml` comes fourth, and its address is `?lesson=scale`.
FILE_NAME = re.compile(r"(?:([0-9]+)-)?(.+)", re.DOTALL)
MOST_REMEMBERED = 200


@dataclass(frozen=True)
class LessonFile:
    path: Path

    @property
    def topic(self) -> str:
        """A broken file keeps its place in the list, where its message can be found."""
        try:
            with self._named_in_faults():
                return _parsed(self.path.read_bytes()).topic
        except InputError:
            return f"⚠ {self.path.name}"

    def open(self, limits: Limits) -> Checked:
        with self._named_in_faults():
            return _checked(self.path.read_bytes(), limits)

    @contextmanager
    def _named_in_faults(self) -> Iterator[None]:
        broken = f"The lesson file {self.path.name} cannot be used."
        try:
            yield
        except OSError as error:
            raise InputError(f"{broken} It cannot be read: {error.strerror}.") from None
        except InputError as error:
            raise InputError(f"{broken} {error}") from None


def lesson_files() -> dict[str, LessonFile]:
    """The built-in lessons and then the host's, by name. A later file replaces its namesake."""
    folders = [BUILT_IN]
    if own := os.environ.get(SETTING):
        if not Path(own).is_dir():
            raise InputError(f"{SETTING} must name a folder of lesson files, and it does not.")
        folders.append(Path(own))
    paths = [path for folder in folders for path in sorted(folder.glob("[!.]*.toml"), key=_place)]
    return {_place(path)[1]: LessonFile(path) for path in paths}


def _place(path: Path) -> tuple[float, str]:
    number, name = FILE_NAME.findall(path.stem)[0]
    return float(number or "inf"), name


# Lessons are the host's own files, the same for every visitor, so these hold no user's data.
@lru_cache(MOST_REMEMBERED)
def _parsed(content: bytes) -> Lesson:
    try:
        return Lesson.checked(tomllib.loads(content.decode("utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError("Save it as UTF-8 text.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"It is not valid TOML: {error}.") from None


@lru_cache(MOST_REMEMBERED)
def _checked(content: bytes, limits: Limits) -> Checked:
    return check(_parsed(content), limits)
