"""The dice systems away from the ship: rolls, character sheets, duels and careers."""

from typing import Any


def legal_sheet(sheet: Any) -> Any:
    if faults := sheet.faults():
        raise ValueError("; ".join(faults))
    return sheet
