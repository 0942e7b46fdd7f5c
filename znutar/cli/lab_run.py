"""Running a study from the command line: its workers, its outputs and its exit code."""

from contextlib import closing
from typing import TYPE_CHECKING

import typer

from znutar.cli.lab_display import print_summary, progress
from znutar.cli.lab_options import RunOptions
from znutar.terminal import output

if TYPE_CHECKING:
    from znutar.lab.outputs import Outputs
    from znutar.lab.study import Findings, Study, StudyRunner


def run_study(lab: RunOptions, study: "Study") -> None:
    from znutar.lab.games import Record
    from znutar.lab.outputs import Outputs
    from znutar.lab.runner import Runner, cores
    from znutar.lab.stopping import Stop
    from znutar.lab.study import StudyRunner, bots_of

    outputs, stop = Outputs(study, lab.csv, lab.report, lab.keep, output.warn), Stop()
    runner = Runner(stop, min(lab.jobs or cores(), study.games), lab.scheduler, bots_of(study.setups))
    with stop.listening():
        with closing(outputs), runner, progress(study.games) as count:

            def on_record(record: Record, label: str) -> None:
                count(1)
                outputs.add(record, label)

            study_runner = StudyRunner(runner, on_record, keep=lab.keep is not None)
            findings = study.run(study_runner)
        _present(lab, findings, study_runner, outputs)
    if stop.signal:
        raise typer.Exit(output.SIGNALLED + stop.signal)
    if runner.breakdown or outputs.faults:
        raise typer.Exit(output.BAD_INPUT)
    if study_runner.failures.count:
        raise typer.Exit(output.BOT_FAILED)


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
    try:
        if lab.as_json:
            output.emit(True, {**findings.json, **failures.json(), "interrupted": runner.interrupted}, "")
        else:
            print_summary(findings.summary)
        # A fault was told as it happened, which may be far up the screen by now.
        for remark in (*remarks, *outputs.faults.values()):
            output.warn(remark)
    finally:
        outputs.finish(findings.summary, remarks)
