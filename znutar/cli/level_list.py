"""The `levels` command."""

from znutar.terminal import options
from znutar.terminal.output import emit


def levels(as_json: options.Json = False) -> None:
    """List the campaign's missions, the other built-in levels, and your own."""
    from levels import catalogue
    from znutar.storage import files

    found = catalogue(files.user_levels())
    lines = []
    for it in found:
        lines.append(f"{it.name}: {f'Mission {it.mission}, ' if it.mission else ''}{it.title}")
        lines += [f"  {it.about}"] if it.about else []
    emit(as_json, {"levels": [it._asdict() for it in found]}, "\n".join(lines))
