"""`deduce rate`: order, formats, faults, interruptions, resuming, and a Dask cluster."""

import csv
import io
import json
import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
from contextlib import nullcontext
from itertools import count, islice
from pathlib import Path
from types import SimpleNamespace

import pytest

import deduce
import deduce.formats.batch
from deduce.bulk import cluster, serve, workers
from deduce.bulk.edition import edition
from deduce.bulk.job import Job, Result, Unreadable
from deduce.bulk.stream import in_order
from deduce.cli import main
from deduce.cli.rate_formats import FORMATS
from deduce.formats.batch import Entry
from deduce.solve.loop import Options

DATA = Path(__file__).parents[1] / "data"
EASY = "365..7.4...41.2596......87..7....682.46...73.2.367..156.72......3271....9.83.4..."
MEDIUM = "6...7.25....5..718......9.6..9..45....4.26....6...81...9..8.......247....32......"
BROKEN = "11" + "." * 79
DIES, HANGS, RAISES = ("123"[:givens].ljust(81, ".") for givens in (1, 2, 3))
FAULTS = '''
import os, time
from deduce.plugin import technique

@technique("fault", 0.1)
def fault(state):
    """Goes wrong on a grid with one, two or three givens."""
    givens = state.givens.bit_count()
    if givens == 1:
        print("last words")
        os._exit(9)
    if givens == 2:
        time.sleep(600)
    if givens == 3:
        raise KeyError("oops")
    yield from ()
'''
unix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("faults.py").write_text(FAULTS)


def bank(*lines):
    Path("bank.txt").write_text("".join(f"{line}\n" for line in lines))
    return "bank.txt"


def start(*words, **streams):
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.Popen([sys.executable, "-m", "deduce", "rate", *words], text=True, **streams)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_results_come_in_order_and_agree_with_explain(capsys):
    status = main(["rate", bank(MEDIUM, "junk", EASY, BROKEN, "." * 16), "--format", "jsonl", "--jobs", "2"])
    out, err = capsys.readouterr()
    results, trace = records(out), deduce.explain(deduce.load(MEDIUM))
    assert status == 3
    assert [result["status"] for result in results] == ["solved", "error", "solved", "contradiction", "stuck"]
    assert [result["source"] for result in results] == [f"bank.txt:{line}" for line in range(1, 6)]
    assert (results[0]["score"], results[0]["effort"]) == (trace.rating.score, trace.rating.effort)
    assert (results[0]["grid"], results[0]["steps"], results[0]["what_ifs"]) == (trace.grid, len(trace.steps), 0)
    assert "bank.txt:2" in results[1]["message"]
    assert results[4]["at_least"] and results[4]["effort"] is None
    counts = {line.split()[0]: line.split()[1] for line in err.splitlines()[1:]}
    assert counts == dict.fromkeys(["hard", "expert", "extreme"], "0") | dict.fromkeys(
        ["easy", "medium", "stuck", "error", "contradiction"], "1"
    )


@pytest.mark.parametrize(
    "output, classic, other",
    [("out.txt", "\n", " (extrapolated)\n"), ("out.json", '"extrapolated": false', '"extrapolated": true')],
)
def test_an_effort_says_if_it_is_extrapolated(output, classic, other):
    assert main(["rate", EASY, "..34.41221434321", "-o", output]) == 0
    first, second = Path(output).read_text().splitlines(keepends=True)
    assert classic in first and other not in first and other in second


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv"])
def test_a_row_holds_its_puzzle_and_techniques_and_is_a_bank_again(output):
    Path("cage.toml").write_text(
        'notes = "a;=1"\nsize = 4\n[[rule]]\ntype = "killer-cage"\ncells = "r1c1 r1c2"\nsum = 3'
    )
    full = "".join(str(digit) for row in deduce.explain(deduce.load(EASY)).grid for digit in row)
    main(["rate", MEDIUM, "cage.toml", full, "-o", output])
    text = Path(output).read_text()
    rows = list(csv.DictReader(text.splitlines())) if output == "out.csv" else records(text)
    puzzles = [deduce.load(source) for source in (MEDIUM, Path("cage.toml"), full)]
    assert [deduce.load(row["puzzle"]).to_table() for row in rows] == [puzzle.to_table() for puzzle in puzzles]
    used = deduce.explain(puzzles[0]).rating.techniques
    assert rows[0]["puzzle"] == MEDIUM and (output == "out.jsonl" or ";=" not in text)
    assert rows[0]["techniques"] in (used, " ".join(f"{name}:{count}" for name, count in used.items()))
    main(["rate", output, "-o", "again.jsonl"])
    again = records(Path("again.jsonl").read_text())
    assert [row["status"] for row in again] == ["solved", "stuck", "solved"] and not any(row["unread"] for row in again)


def test_a_time_out_costs_only_its_puzzle_and_says_so():
    Path("slow.py").write_text(FAULTS.replace("time.sleep(600)", "time.sleep(1.1)"))
    command = [bank(HANGS, "..34.41221434321"), "--plugin", "slow.py", "--time-limit", "1", "--format", "jsonl"]
    with start(*command) as run:
        late, fine = records(run.communicate(timeout=60)[0])
    assert (run.returncode, late["status"], late["at_least"], fine["status"]) == (1, "timeout", True, "solved")
    assert late["message"] == "the time limit of 1 s passed"


def test_a_missing_file_is_refused_alone_and_reported_among_others(capsys):
    assert main(["rate", bank(EASY).replace("k", "c")]) == 2
    out, err = capsys.readouterr()
    assert not out and "Did you mean bank.txt?" in err
    assert main(["rate", "gone.txt", "bank.txt", EASY]) == 2
    first, second, third = capsys.readouterr().out.splitlines()
    assert "no such file" in first and "solved" in second and third.startswith("argument 3")


@pytest.mark.parametrize(
    "words, complaint",
    [
        ([], "give puzzles"),
        (["bank.txt", "--jobs", "0"], "from 1 to"),
        (["bank.txt", "--resume"], "-o FILE"),
        (["bank.txt", "-o", "bank.txt"], "overwrite the input"),
        (["-", "-"], "only once"),
        (["bank.txt", "--scheduler", " "], "address"),
    ],
)
def test_bad_usage_is_refused_before_any_work(capsys, words, complaint):
    bank(EASY)
    assert main(["rate", *words]) == 2
    out, err = capsys.readouterr()
    assert not out and complaint in err and Path("bank.txt").read_text().strip() == EASY


@pytest.mark.parametrize(
    "title, cell",
    [
        ("=SUM(A1)", "'=SUM(A1)"),
        ("\t@cmd", "'@cmd"),
        ("-1", "'-1"),
        ("007", "'007"),
        ("3/14", "'3/14"),
        ("1e5", "'1e5"),
        ("March 3, 2021", "'March 3, 2021"),
        ("2-Sep", "'2-Sep"),
        ("#N/A", "'#N/A"),
        ("May", "May"),
        ("Marble 3", "Marble 3"),
        ("True", "'True"),
        ("a;=1", "a;'=1"),
        ('Two\nlines, "quoted"', 'Two lines, "quoted"'),
        ("100 Cages ♞", "100 Cages ♞"),
        ("\x1b[2J", "\\u001b[2J"),
    ],
)
def test_a_title_stays_text_in_a_spreadsheet(title, cell):
    form = FORMATS["csv"]()
    line = form.line(Result("bank.txt:1", "solved", title, grid=[[1, 2], [2, 1]]))
    (row,) = csv.DictReader([form.header, line])
    assert (row["title"], row["grid"]) == (cell, "12/21")


def test_a_dead_hung_or_raising_worker_costs_only_its_puzzle(monkeypatch):
    monkeypatch.setattr(workers, "_GRACE", 0.5)
    crew = workers.Crew(Job(Options(time_limit=1), plugins=(("elsewhere/faults.py", FAULTS.encode()),)))
    items = deduce.formats.batch.entries(io.BytesIO("\n".join([DIES, HANGS, RAISES, EASY]).encode()), "bank")
    try:
        died, hung, raised, fine = map(crew.rate, items)
    finally:
        crew.close()
    assert died.status == "error" and "worker died" in died.message and "status 9" in died.message
    assert hung.status == "timeout" and "hung" in hung.message and hung.score is None
    assert raised.status == "error" and "faults.py raised KeyError" in raised.message
    assert fine.status == "solved"


def test_a_plugin_that_cannot_load_is_named():
    assert "bad.py failed to load" in serve._prepare(Job(Options(), plugins=(("bad.py", b"import ("),)))


def test_the_input_is_read_no_further_ahead_than_the_window():
    read = []
    tasks = (read.append(number) or number for number in count())
    for given, result in enumerate(islice(in_order(lambda number: -number, tasks, 3, 10), 200), 1):
        assert result == 1 - given and len(read) <= given + 10


def test_others_work_on_behind_a_slow_task_and_order_is_kept():
    last_is_done = threading.Event()

    def work(number):
        if number == 5:
            last_is_done.set()
        return number if number or last_is_done.wait(30) else None

    assert list(in_order(work, range(6), 2, 10)) == list(range(6))


@unix
def test_results_stream_and_ctrl_c_ends_a_run_that_is_waiting_for_input():
    with start("-", "--format", "jsonl", "--jobs", "2") as run:
        for puzzle in (f"{EASY}\n{EASY}", MEDIUM):
            print(puzzle, file=run.stdin, flush=True)
            assert [json.loads(run.stdout.readline())["status"] for _ in puzzle.split()][-1] == "solved"
        run.send_signal(signal.SIGINT)
        assert (run.wait(30), run.stdout.read(), run.stderr.read()) == (130, "", "deduce: interrupted\n")


@unix
def test_a_closed_pipe_ends_the_run_in_silence():
    with start(bank(*[EASY] * 5000), "--format", "jsonl") as run:
        assert json.loads(run.stdout.readline())["status"] == "solved"
        run.stdout.close()
        assert (run.wait(30), run.stderr.read()) == (141, "")


@unix
def test_an_interrupted_run_spares_the_old_file_and_is_carried_on():
    Path("out.jsonl").write_text("an older run\n")
    partial = Path("out.jsonl.partial")
    with start(bank(EASY, HANGS, MEDIUM), "-o", "out.jsonl", "--plugin", "faults.py") as run:
        while run.poll() is None and not (partial.exists() and partial.read_text()):
            threading.Event().wait(0.02)
        run.terminate()
        # Standard error closes only when the hung worker, which shares it, has gone too.
        assert "--resume" in run.communicate(timeout=30)[1] and run.returncode == 130
    assert Path("out.jsonl").read_text() == "an older run\n" and len(records(partial.read_text())) == 1
    assert main(["rate", "bank.txt", "-o", "out.jsonl", "--resume"]) == 1
    assert [result["status"] for result in records(Path("out.jsonl").read_text())] == ["solved", "stuck", "solved"]
    assert not partial.exists()


@pytest.mark.parametrize("form", FORMATS)
def test_a_file_cut_short_resumes_to_what_one_run_writes(capsys, form):
    command = ["rate", bank(EASY, BROKEN, "junk", MEDIUM), "--format", form, "-o", "out"]
    assert main(command) == 3
    whole, histogram = Path("out").read_bytes(), capsys.readouterr().err
    for kept in (5, len(whole) - 9, len(whole)):
        Path("out").write_bytes(whole[:kept])
        assert main([*command, "--resume"]) == 3
        assert (Path("out").read_bytes(), capsys.readouterr().err) == (whole, histogram)


def test_resume_leaves_alone_a_file_that_is_not_this_runs(capsys):
    main(["rate", bank(EASY, MEDIUM), "-o", "out.jsonl"])
    ours = Path("out.jsonl").read_text()
    for content, puzzles, more in [
        (ours, [MEDIUM, EASY], []),
        (ours, [EASY], []),
        (ours, [EASY, MEDIUM], ["--assume-unique"]),
        (ours, [EASY, MEDIUM], ["--format", "csv"]),
        ("my notes", [EASY], []),
        ("[1]\n", [EASY], []),
    ]:
        Path("out.jsonl").write_text(content)
        assert main(["rate", bank(*puzzles), "-o", "out.jsonl", "--resume", *more]) == 2
        assert "cannot resume out.jsonl" in capsys.readouterr().err and Path("out.jsonl").read_text() == content


@unix
def test_a_terminal_gets_a_progress_bar():
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with start(bank(*[EASY] * 5), stderr=theirs) as run:
        assert len(run.communicate(timeout=30)[0].splitlines()) == 5
    screen = b""
    while b"extreme" not in screen:
        screen += os.read(ours, 4096)
    os.close(ours), os.close(theirs)
    assert b"puzzles/s" in screen and b"/5 " in screen


@pytest.mark.parametrize("form", FORMATS)
def test_resume_retries_a_puzzle_whose_worker_died_or_hung(form):
    puzzles, job = bank(EASY, MEDIUM, EASY, MEDIUM), Job(Options())
    items = list(deduce.formats.batch.entries(io.BytesIO(Path(puzzles).read_bytes()), puzzles))
    results, writer = list(map(job.rate, items)), FORMATS[form]()
    failed = [job.failure(items[0], "died"), results[1], job.failure(items[2], "hung", "timeout")]
    before, after = ([*filter(None, [writer.header]), *map(writer.line, rows), ""] for rows in (failed, results))
    Path("out").write_text("\n".join(before) + "torn")
    assert main(["rate", puzzles, "--format", form, "-o", "out", "--resume"]) == 0
    assert Path("out").read_text() == "\n".join(after)


def test_check_counts_solutions_and_a_row_has_its_title_and_what_was_not_read():
    several = (DATA / "faults" / "several-solutions-in-a-bank.txt").read_text().strip()
    puzzles = bank("name,puzzle,note", f"Two,{several},", f"One,{EASY},a knight", f"None,{BROKEN},", "Lost,123,")
    assert main(["rate", puzzles, "--check", "-o", "out.csv"]) == 3
    rows = list(csv.DictReader(Path("out.csv").read_text().splitlines()))
    assert list(rows[0])[14:19] == ["key", "unread", "solutions", "puzzle", "techniques"]
    assert [(row["title"], row["solutions"], row["unread"]) for row in rows] == [
        ("Two", "2", ""),
        ("One", "1", "a knight"),
        ("None", "0", ""),
        ("Lost", "", ""),
    ]
    unchecked = Job(Options()).rate(Entry("bank", several))
    assert "--check" in unchecked.message and "solutions" not in json.loads(FORMATS["jsonl"]().line(unchecked))
    assert Job(Options(), strict=True).rate(Entry("bank", f"{EASY} a knight")).status == "error"


@unix
def test_a_worker_ends_with_a_parent_that_is_killed():
    Path("faults.py").write_text(FAULTS.replace("time.sleep(600)", "print('begun', flush=True), time.sleep(60)"))
    with start(bank(HANGS), "--plugin", "faults.py", "--time-limit", "inf") as run:
        assert run.stderr.readline() == "begun\n"
        run.kill()
        # Standard error closes only when the worker, which shares it, has gone too.
        assert run.communicate(timeout=30) == ("", "")


KILLS_ITS_DASK_WORKER_ONCE = '''
@technique("sabotage", 0.1)
def sabotage(state):
    """Ends the Dask worker that first meets an empty grid."""
    if not state.givens and not os.path.exists({marker!r}):
        open({marker!r}, "w").close()
        os.kill(os.getppid(), 9)
    yield from ()
'''


@unix
def test_a_dask_cluster_gives_the_same_results_though_workers_die(tmp_path, capsys):
    distributed = pytest.importorskip("distributed")
    Path("faults.py").write_text(FAULTS + KILLS_ITS_DASK_WORKER_ONCE.format(marker=str(tmp_path / "killed")))
    bank(*[EASY, MEDIUM] * 20, "junk", "." * 81, DIES, EASY)
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            silence_logs="CRITICAL",
        ) as dask,
        start("bank.txt", "--format", "jsonl", "--plugin", "faults.py", "--scheduler", dask.scheduler_address) as run,
    ):
        out, err = run.communicate(timeout=120)
    assert run.returncode == 2 and "Traceback" not in err and (tmp_path / "killed").exists()
    main(["rate", "bank.txt", "--format", "jsonl"])
    there, here = records(out), records(capsys.readouterr().out)
    assert "worker died" in there.pop(-2)["message"] and here.pop(-2)["status"] == "stuck"
    assert there == here


def test_a_scheduler_that_is_not_there_gets_one_message(monkeypatch, capsys):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert main(["rate", bank(EASY), "-o", "out", "--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}"]) == 2
    assert "cannot reach a Dask scheduler" in capsys.readouterr().err and not Path("out").exists()


def test_a_task_that_dask_gives_up_on_is_retried_puzzle_by_puzzle():
    distributed = pytest.importorskip("distributed")

    class Client:
        def submit(self, task, edition, parcel, pure):
            self.chunk = pickle.loads(parcel)[1]
            return self

        def result(self):
            if any(item.place == "fatal" for item in self.chunk):
                raise distributed.KilledWorker("task", None, 3)
            return [Result(item.place, "solved") for item in self.chunk]

    chunk = [Unreadable(place, "") for place in ("first", "fatal", "last")]
    results = cluster._on_cluster(Client(), Job(Options()), chunk)
    assert [result[:2] for result in results] == [("first", "solved"), ("fatal", "error"), ("last", "solved")]


@pytest.mark.parametrize("other", [{"version": "0.0.1"}, {"checksum": 0}, {"plugins": ("peaks 1.0",)}])
def test_a_dask_worker_with_another_deduce_is_refused(other):
    with pytest.raises(deduce.PuzzleError, match="another version of deduce"):
        cluster.rate_chunk(pickle.dumps(edition()._replace(**other)), b"")


def test_the_loss_of_the_last_dask_worker_is_told_once(monkeypatch):
    monkeypatch.setattr(cluster, "_ROLL_CALL", 0)
    told, rolls = [], iter([{"a": 1, "b": 1}, {"b": 1}, {}, {}, {"c": 1}])
    cluster._watch(SimpleNamespace(nthreads=lambda: next(rolls)), 2, threading.Event(), told.append)
    assert len(told) == 1 and "lost its last worker" in told[0]


def test_a_scheduler_with_another_dask_is_not_called_a_bad_address(monkeypatch):
    distributed = pytest.importorskip("distributed")

    async def versions():
        return {"packages": {"distributed": "2021.1.0"}}

    def refuse(*arguments, **keywords):
        raise TypeError("an unexpected keyword argument")

    monkeypatch.setattr(distributed, "Client", refuse)
    monkeypatch.setattr(distributed, "rpc", lambda *_, **__: nullcontext(SimpleNamespace(versions=versions)))
    with pytest.raises(deduce.PuzzleError, match="has version 2021.1.0 of Dask"):
        cluster._connect("nowhere", print)
