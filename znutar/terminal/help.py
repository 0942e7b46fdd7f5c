"""The list of commands that `--help` prints."""

from typing import Any

from typer.core import TyperGroup


class CommandsByReader(TyperGroup):
    """Lists each command under its `rich_help_panel`, and wraps a summary where Typer would cut it short."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        groups: dict[str, list[tuple[str, str]]] = {}
        width = max(map(len, self.commands))
        for name, command in self.commands.items():
            heading = getattr(command, "rich_help_panel", None)
            summary = " ".join((command.help or "").partition("\n\n")[0].split())
            groups.setdefault(heading if isinstance(heading, str) else "Commands", []).append(
                (name.ljust(width), summary)
            )
        for heading, rows in groups.items():
            with formatter.section(heading):
                formatter.write_dl(rows)
