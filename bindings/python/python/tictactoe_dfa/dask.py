"""A long proof on a Dask cluster."""

from os import PathLike
from pathlib import Path

from distributed import Client, as_completed

from ._native import Rules, Table


def _part(number: int, size: int | str | Rules, win: int | None) -> tuple[int, bytes]:
    return number, bytes(Table.prove_part(number, size, win))


def prove(
    client: Client, size: int | str | Rules, win: int | None = None, *, work: str | PathLike[str]
) -> Table:
    """Proves a board with a task for each part, and returns the checked table.

    Parts are saved in the folder `work` on this machine, as `generator --work` saves them, so
    calling it again resumes. Workers need this package, and no shared folder. Dask reruns the
    parts of a worker that dies.
    """
    paths = [Path(work, name) for name in Table.part_names(size, win)]
    missing = [number for number, path in enumerate(paths, 1) if not path.exists()]
    tasks = client.map(_part, missing, size=size, win=win)
    try:
        for task in as_completed(tasks):  # type: ignore[no-untyped-call]
            number, data = task.result()
            Table(data).save(paths[number - 1])
            task.release()
    finally:
        client.cancel(tasks)  # type: ignore[no-untyped-call]
    return Table.prove(size, win, work=work)
