"""Builds the reports in this folder again: python reports/build.py"""

from pathlib import Path

import outplay_sim as sim

REPORTS = {"standard": [], "lantern-run": ["lantern-run"]}


def build(folder: Path) -> None:
    for name, scenarios in REPORTS.items():
        report = sim.report(*scenarios, seed=1)
        for ending in ("pdf", "html"):
            report.save(folder / f"{name}.{ending}")


if __name__ == "__main__":
    build(Path(__file__).parent)
