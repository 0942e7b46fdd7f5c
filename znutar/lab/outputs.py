"""The files that a run writes. One that fails does not stop the run, or any of the others."""

import os
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from game.chance import derive
from userinput.errors import InputError
from znutar.lab.csv_rows import CsvRows
from znutar.lab.games import Record
from znutar.lab.provenance import Stamp
from znutar.lab.resume import ResumedRows
from znutar.lab.study import Study, files_read
from znutar.lab.summary import Summary
from znutar.storage import files
from znutar.storage.outputs import check_outputs

_LONGEST_LABEL = 150  # bytes
_REPORT_BYTES = 1_000_000
_ROW_BYTES = 3000
_MOST_ROWS_PLANNED = 20_000


def _prefixes(labels: Iterable[str]) -> dict[str, str]:
    """How the names of each setup's saves begin. No two are alike, even on a disk that ignores letter case."""
    safe = {
        label: re.sub(r"[^\w.=-]", "_", label).encode()[-_LONGEST_LABEL:].decode(errors="ignore") for label in labels
    }
    uses = Counter(text.casefold() for text in safe.values())
    return {
        label: f"{text}-{derive(label):016x}-" if uses[text.casefold()] > 1 else f"{text}-" * bool(text)
        for label, text in safe.items()
    }


class KeptGames:
    """The folder of `--keep`: a save for each game, and never in place of another file."""

    def __init__(self, folder: Path, labels: Iterable[str], games: range, resuming: bool) -> None:
        self._resuming = resuming
        self._folder, self._games, self._prefixes = folder, games, _prefixes(labels)
        self._folded = {prefix.casefold() for prefix in self._prefixes.values()}
        self._room_to_leave = 0

    def _would_write(self, name: str) -> bool:
        parts = re.fullmatch(r"(.*)game-(0|[1-9][0-9]*)\.json", name.casefold())
        return parts is not None and parts[1] in self._folded and int(parts[2]) in self._games

    def check(self, outputs: Mapping[str, Path | None]) -> None:
        """Refuse, before any work, to write over an earlier game or to share a name with one of `outputs`."""
        folder = Path(os.path.realpath(self._folder))
        for flag, path in outputs.items():
            real = path and Path(os.path.realpath(path))
            if real and (folder.is_relative_to(real) or (real.parent == folder and self._would_write(real.name))):
                raise InputError(f"{flag}: --keep also needs the name {path}: name another file")
        try:
            taken = [path for path in self._folder.iterdir() if self._would_write(path.name)]
        except FileNotFoundError:
            return
        except OSError as error:
            raise InputError(f"--keep: {self._folder} cannot be used as a folder: {error.strerror}") from None
        if taken and not self._resuming:
            raise InputError(f"--keep: {min(taken)} exists, and would be lost: name another folder")

    def prepare(self, room_for: Mapping[Path | None, int]) -> None:
        """`room_for` has the bytes that the other outputs need. Saves are far bigger, and must not crowd them out."""
        files.make_folder(self._folder)
        disk = self._folder.stat().st_dev
        self._room_to_leave = sum(
            size for path, size in room_for.items() if path and path.resolve().parent.stat().st_dev == disk
        )

    def path(self, label: str, game: int) -> Path:
        return self._folder / f"{self._prefixes[label]}game-{game}.json"

    def add(self, record: Record, label: str) -> None:
        path = self.path(label, record.game)
        if record.save is None or (self._resuming and path.is_file() and path.read_bytes() == record.save):
            return  # The run that is resumed kept it.
        if self._room_to_leave and shutil.disk_usage(self._folder).free < self._room_to_leave + len(record.save):
            raise InputError(f"{path}: cannot be written: the disk is nearly full, and the other outputs come first")
        files.write(path, record.save, unchanged_from=b"")


class Outputs:
    """Making one refuses any output that would destroy something. `warn` hears of a later failure at once."""

    def __init__(
        self,
        study: Study,
        stamps: Mapping[str, Stamp],
        csv: Path | None,
        report: Path | None,
        keep: Path | None,
        warn: Callable[[str], None],
        resume: bool,
    ) -> None:
        self.faults: dict[str, str] = {}
        """Why each output failed, by its flag, or went elsewhere, by its path."""
        self._report, self._warn = report, warn
        weapons = dict.fromkeys(kind for setup in study.setups.values() for kind in setup.blueprint.level.weapons)
        self._rows: CsvRows | ResumedRows | None = CsvRows(csv, weapons, stamps, self._free_name) if csv else None
        self._kept = KeptGames(keep, study.setups, study.numbers, resume) if keep else None
        self._paths = {"--csv": csv, "--report": report, "--keep": keep}
        named = {"--csv": csv, "--report": report}
        if csv or report:
            check_outputs(named, files_read(study.setups.values()))
        self.resumed = None
        if resume and csv and isinstance(self._rows, CsvRows):
            self._rows = self.resumed = ResumedRows(csv, self._rows, stamps)
        if self._kept:
            self._kept.check(named)
            self._kept.prepare({csv: _ROW_BYTES * min(study.games, _MOST_ROWS_PLANNED), report: _REPORT_BYTES})

    def recall(self, label: str, game: int) -> Record | None:
        """A game whose save is wanted, and missing, has to be played again."""
        if self.resumed is None or (self._kept and not self._kept.path(label, game).exists()):
            return None
        return self.resumed.recall(label, game)

    def add(self, record: Record, label: str) -> None:
        for flag, output in (("--csv", self._rows), ("--keep", self._kept)):
            if output and flag not in self.faults:
                with self._trying(flag, f" from game {record.game} on"):
                    output.add(record, label)

    def finish(self, summary: Summary, remarks: list[str]) -> None:
        if self._rows and "--csv" not in self.faults:
            with self._trying("--csv"):
                self._rows.finish()
        self.close()
        if self._report:
            from znutar.lab.html_page import page  # It loads matplotlib, which is slow.

            with self._trying("--report"):
                html = page(summary, [*remarks, *self.faults.values()])
                files.write(self._free_name(self._report), html.encode(errors="replace"))

    def close(self) -> None:
        if self._rows:
            with self._trying("--csv"):
                self._rows.close()

    def _free_name(self, path: Path) -> Path:
        """A spreadsheet may have opened the file since the run began."""
        if (free := files.free_name(path)) != path:
            self.faults[str(path)] = f"Another program has {path} open, so this run is in {free} instead."
            self._warn(self.faults[str(path)])
        return free

    @contextmanager
    def _trying(self, flag: str, since: str = "") -> Iterator[None]:
        try:
            yield
        except (InputError, OSError) as error:
            cause = f"{self._paths[flag]}: {error.strerror}" if isinstance(error, OSError) else error
            self.faults[flag] = f"{flag} wrote nothing{since}: {cause}".removesuffix("; nothing has changed")
            self._warn(self.faults[flag])
