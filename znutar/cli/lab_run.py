"""Running a study from the command line: its workers, its outputs and its exit code."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

import typer

from znutar.cli.lab_display import print_summary, progress
from znutar.cli.lab_options import RunOptions
from znutar.terminal import output

if TYPE_CHECKING:
    from znutar.lab.outputs import Outputs
    from znutar.lab.study import Findings, Study, StudyRunner


def run_study(lab: RunOptions, study: "Study", words: Sequence[str], flags: Mapping[str, object] = {}) -> None:
    """`words` and `flags` are the command's own, without the options that all share."""
    from znutar.lab.games import Record
    from znutar.lab.outputs import Outputs
    from znutar.lab.provenance import Stamp, command_line, labelled, run_setup
    from znutar.lab.runner import Runner, cores
    from znutar.lab.stopping import Stop
    from znutar.lab.study import Findings, StudyRunner, bots_of

    stamps = {label: Stamp.of(setup) for label, setup in study.setups.items()}
    setup = run_setup(stamps.values(), lab.settings or (), lab.sheets or ())
    command = command_line(words, {**flags, **lab.flags()})
    outputs, stop = Outputs(study, stamps, lab.csv, lab.report, lab.keep, output.warn, lab.resume), Stop()
    runner = Runner(stop, min(lab.jobs or cores(), study.games), lab.scheduler, bots_of(study.setups.values()))
    with stop.listening(), closing(outputs):
        with runner, progress(None if lab.precision else study.games) as count:

            def on_record(record: Record, label: str) -> None:
                count(1)
                outputs.add(record, label)

            study_runner = StudyRunner(runner, on_record, lab.keep is not None, lab.precision, outputs.recall)
            data, summary = _with_precision(study.run(study_runner), study_runner)
        data = {**data, "setup": setup, "command": command}
        _present(lab, Findings(data, labelled(summary, setup, lab.run_seed, command)), study_runner, outputs)
    if stop.signal:
        raise typer.Exit(output.SIGNALLED + stop.signal)
    if runner.breakdown or outputs.faults:
        raise typer.Exit(output.BAD_INPUT)
    if study_runner.failures.count:
        raise typer.Exit(output.BOT_FAILED)


def _with_precision(findings: "Findings", study_runner: "StudyRunner") -> "Findings":
    from znutar.lab.summary import Section
    from znutar.lab.target import in_points

    if study_runner.precision is None:
        return findings
    wanted, reached = study_runner.precision.half_width, study_runner.precise
    line = (
        f"The precision of {in_points(wanted)} either way was {'reached' if reached else 'not reached in these games'}."
    )
    data = findings.json | {"precision": {"half_width": wanted, "reached": reached}}
    return findings._replace(json=data, summary=findings.summary.including(Section([line])))


def _present(lab: RunOptions, findings: "Findings", study_runner: "StudyRunner", outputs: "Outputs") -> None:
    failures, runner = study_runner.failures, study_runner.runner
    remarks = [f"Game {record.game}, whose seed is {record.seed}: {record.error}" for record in failures.first]
    if failures.count:
        remarks.append(f"Games that a bot broke, and that count towards no result: {failures.count:,}.")
    # A signal to the whole process group kills the workers too, and that is no fault of theirs.
    if runner.breakdown and not runner.stop.signal:
        remarks.append(runner.breakdown)
    if runner.interrupted:
        remarks.append("Interrupted: these are the games that had finished.")
    notes = outputs.resumed.notes() if outputs.resumed else []
    try:
        if lab.as_json:
            output.emit(True, {**findings.json, **failures.json(), "interrupted": runner.interrupted}, "")
        else:
            print_summary(findings.summary)
        # A fault was told as it happened, which may be far up the screen by now.
        for remark in (*notes, *remarks, *outputs.faults.values()):
            output.warn(remark)
    finally:
        outputs.finish(findings.summary, remarks)
