"""The files that a run writes. One that fails does not stop the run, or any of the others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from userinput.errors import InputError
from znutar.lab.csv_rows import CsvRows
from znutar.lab.games import Record
from znutar.lab.kept_games import KeptGames
from znutar.lab.study import Study, files_read
from znutar.lab.summary import Summary
from znutar.storage import files
from znutar.storage.outputs import check_outputs

_REPORT_BYTES = 1_000_000
_ROW_BYTES = 300
_MOST_ROWS_PLANNED = 100_000


class Outputs:
    """Making one refuses any output that would destroy something. `warn` hears of a later failure at once."""

    def __init__(
        self, study: Study, csv: Path | None, report: Path | None, keep: Path | None, warn: Callable[[str], None]
    ) -> None:
        self.faults: dict[str, str] = {}
        """Why each output that failed did so, by its flag."""
        self._report, self._warn = report, warn
        weapons = dict.fromkeys(kind for setup in study.setups for kind in setup.blueprint.level.weapons)
        self._rows = CsvRows(csv, weapons, labelled=any(study.labels)) if csv else None
        self._kept = KeptGames(keep, study.labels, study.numbers) if keep else None
        self._paths = {"--csv": csv, "--report": report, "--keep": keep}
        named = {"--csv": csv, "--report": report}
        if csv or report:
            check_outputs(named, files_read(study.setups))
        if self._kept:
            self._kept.check(named)
            self._kept.prepare({csv: _ROW_BYTES * min(study.games, _MOST_ROWS_PLANNED), report: _REPORT_BYTES})

    def add(self, record: Record, label: str) -> None:
        for flag, output in (("--csv", self._rows), ("--keep", self._kept)):
            if output and flag not in self.faults:
                with self._trying(flag, f" from game {record.game} on"):
                    output.add(record, label)

    def finish(self, summary: Summary, remarks: list[str]) -> None:
        if self._rows and "--csv" not in self.faults:
            with self._trying("--csv"):
                self._rows.finish()
        if self._report:
            from znutar.lab.html_page import page  # It loads matplotlib, which is slow.

            with self._trying("--report"):
                files.write(self._report, page(summary, [*remarks, *self.faults.values()]).encode(errors="replace"))

    def close(self) -> None:
        if self._rows:
            with self._trying("--csv"):
                self._rows.close()

    @contextmanager
    def _trying(self, flag: str, since: str = "") -> Iterator[None]:
        try:
            yield
        except (InputError, OSError) as error:
            cause = f"{self._paths[flag]}: {error.strerror}" if isinstance(error, OSError) else error
            self.faults[flag] = f"{flag} wrote nothing{since}: {cause}".removesuffix("; nothing has changed")
            self._warn(self.faults[flag])
