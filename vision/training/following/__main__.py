"""Draws films, runs the watcher over them, and fits its origin model. It resumes if stopped."""

from pathlib import Path

import click

from vision.training.following.run import fit_watcher, record_clips
from vision.watch.origin_model import FILE


@click.command(help=__doc__)
@click.option(
    "--work", type=click.Path(path_type=Path), default="build/training", help="For films and cases."
)
@click.option("--out", type=click.Path(path_type=Path), default=FILE.parent, help="Where the model goes.")
@click.option("--seed", default=1)
@click.option("--share", default=1.0, help="Of the full run's films and steps.")
@click.option("--clips", is_flag=True, help="First record the virtual table's clips afresh, in MuJoCo.")
def main(work: Path, out: Path, seed: int, share: float, clips: bool) -> None:
    if clips:
        record_clips(seed)
    for what, count in sorted(fit_watcher(work, out, seed, share).items()):
        click.echo(f"{count:6} {what}")


if __name__ == "__main__":
    main()
