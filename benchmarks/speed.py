"""`make bench`: CPU, memory and delay on simulated 1080p films, beside the released commit."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from typing import Annotated, Any

import typer

from benchmarks.live import browser_page, cpu_with_a_page, delays_to_page, first_picture
from benchmarks.mjpeg import jpegs_of
from benchmarks.program import CARDREF, TODAY, Cost, cost_of, released, repeated
from benchmarks.scoring import printed_score
from benchmarks.stages import shares_of_time, umpire_growth
from benchmarks.starved import starved
from datasets.art.library import Art
from datasets.films.film import Film
from datasets.films.pelmanism import film_pelmanism
from datasets.films.seeded import recording
from datasets.films.stage import Style
from referee.rules import Variant

_SEED = 1
_PLAYERS = ("A", "B")
_FILM_RATE = 15
_SECONDS_WITH_A_PAGE = 100


def _films(art: Art, is_short: bool) -> dict[str, Film]:
    """Stage a whole brisk game, its still table, and the starts of games of 24 and 104 cards."""
    style = Style(brisk=True, size=(960, 540) if is_short else (1920, 1080))
    seconds = 4.0 if is_short else 60.0

    def film(**pack: Any) -> Film:
        return film_pelmanism(art, _SEED, Variant(players=_PLAYERS, **pack), style)

    brisk = film(ranks="K-A") if is_short else film()
    at_rest = [piece.at_rest() for piece in brisk.pieces]
    return {
        "brisk": brisk,
        "still": replace(brisk, duration=seconds / 4, arms=[], pieces=at_rest),
        "24": replace(film(ranks="9-A"), duration=seconds),
        "104": replace(film(decks=2), duration=seconds),
    }


def _baseline(name: str, film: Path) -> Cost:
    return cost_of(sys.executable, "-m", "benchmarks.baselines", name, film)


def _report(measure: str, values: Iterable[float], target: float, unit: str = "×") -> None:
    """Print today's figure, after the release's if there is one."""
    *before, today = values
    figures = "".join(f"{value:9.2f}" for value in (*before, today)).rjust(18)
    verdict = "met" if today <= target else "MISSED"
    print(f"{measure:52}{figures}{unit:3}  target {target:g}{unit}: {verdict}", flush=True)


def _game_options(truth: dict[str, Any]) -> list[str]:
    options = ["--game", truth["game"], "--players", ",".join(truth["players"])]
    is_old_maid = truth["game"] == "old-maid"
    if truth.get("pack") == "pictures":
        return [
            *options,
            "--pack",
            "pictures",
            *["--pairs", str(truth["cards"] // 2)] * is_old_maid,
        ]
    options += ["--match", truth["match"], *["--ranks", "9-A"] * (truth["cards"] < 52)]
    return [*options, *["--remove", "QC"] * is_old_maid]


class _SideBySide:
    """Measures the released commit and then today's, on one brisk game."""

    def __init__(self, film: Film, path: Path, scratch: Path) -> None:
        self._film, self._path, self._scratch = film, path, scratch
        self._codes = released(scratch / "released"), TODAY
        self._options = ["--players", ",".join(_PLAYERS)]
        self._options += ["--ranks", "K-A"] * (film.variant.dealt < 52)

    def _watch(self, film: Path, *options: str) -> list[Cost]:
        return [cost_of(*CARDREF, "watch", film, *options, code=code) for code in self._codes]

    def _home(self) -> Path:
        return Path(mkdtemp(dir=self._scratch))

    def against_decoding(self, measure: str, film: Path, target: float, *options: str) -> None:
        decoding = _baseline("decode", film).cpu
        _report(measure, (cost.cpu / decoding for cost in self._watch(film, *options)), target)

    def brisk_game(self) -> None:
        decoding = _baseline("decode", self._path)
        costs, frames = self._watch(self._path, "--json", *self._options), int(decoding.output)
        yolo = float(_baseline("yolo", self._path).output.splitlines()[-1]) * frames
        _report(
            "CPU for a brisk game, against decoding", (c.cpu / decoding.cpu for c in costs), 1.4
        )
        _report("the same, against stock YOLO", (cost.cpu / yolo for cost in costs), 0.1)
        shares = shares_of_time(self._path, self._film.variant)
        print("shares:", ", ".join(f"{stage} {share:.0%}" for stage, share in shares.items()))
        umpire = shares["umpire"] * costs[-1].cpu / decoding.cpu
        _report("the umpire's CPU, against decoding", [umpire], 0.1)
        print(f"CPU seconds for {frames} frames: decoding {decoding.cpu:.1f}, YOLO {yolo:.0f}")
        delays = [printed_score(cost.output, self._film.truth).delays for cost in costs]
        _report("delay to a sure call, median", map(median, delays), 0.15, " s")
        _report("delay to a sure call, worst", map(max, delays), 1, " s")
        self._report_turns("from the film", [cost.output for cost in costs])
        _report("peak memory", (cost.megabytes for cost in costs), 250, " MB")
        long = repeated(self._path, 10, self._scratch / "long.mp4")
        longer = zip(self._watch(long, "--rounds", "10", *self._options), costs, strict=True)
        growths = (100 * (ten.megabytes / one.megabytes - 1) for ten, one in longer)
        _report("more memory for ten times the film", growths, 5, "%")

    def _report_turns(self, how: str, outputs: Sequence[str]) -> None:
        scores = [printed_score(output, self._film.truth) for output in outputs]
        missed = (100 * (1 - score.right / score.turns) for score in scores)
        _report(f"turns missed of {scores[0].turns}, {how}", missed, 3, "%")
        _report(f"wrong calls, {how}", (score.wrong for score in scores), 0, "")

    def live(self) -> None:
        """A webcam sends twice the frames that a phone does, so each is then sent twice."""
        jpegs = jpegs_of(self._path)
        for copies in (2, 1):
            rate, whole = _FILM_RATE * copies, self._scratch / "whole.mjpeg"
            sent = [j for j in jpegs[: _SECONDS_WITH_A_PAGE * _FILM_RATE] for _ in range(copies)]
            with whole.open("wb") as file:
                file.writelines(sent)
            decoding = _baseline("decode", whole).cpu
            with browser_page() as page:
                costs = [
                    cpu_with_a_page(page, code, self._home(), sent, rate, *self._options)
                    for code in self._codes
                ]
            ratios = (cost / decoding for cost in costs)
            _report(f"CPU for MJPEG at {rate} a second with a page", ratios, 0.7)
        outputs = [starved(c, self._home(), jpegs, _FILM_RATE, *self._options) for c in self._codes]
        self._report_turns("live on a quarter of a core", outputs)


def _today_alone(brisk: Film, paths: dict[str, Path], home: Path) -> None:
    path, variant, players = paths["brisk"], brisk.variant, ("--players", ",".join(_PLAYERS))
    many = cost_of(*CARDREF, "watch", paths["104"], *players, "--decks", "2")
    few = cost_of(*CARDREF, "watch", paths["24"], *players, "--ranks", "9-A")
    _report("CPU a frame, 104 cards against 24", [many.cpu / few.cpu], 1.5)
    _report("the umpire's CPU, tenth round against first", [umpire_growth(path, variant)], 1.2)
    with browser_page() as page:
        _report("command to first picture on the page", [first_picture(page, home, path)], 3, " s")
        delays = delays_to_page(page, home, path, variant, brisk.truth)
    _report("delay to the page, median", [median(delays)], 0.25, " s")
    _report("delay to the page, worst", [max(delays)], 1, " s")


def main(
    art: Annotated[Path, typer.Option(help="The folder of art.")],
    films: Annotated[Path, typer.Option(help="Where films are kept.")] = Path("runs/films"),
    homes: Annotated[
        list[Path] | None, typer.Option(help="A folder of more films, each with its truth.")
    ] = None,
    short: Annotated[bool, typer.Option(help="Small films, to try the benchmark out.")] = False,
) -> None:
    staged, stem = _films(Art(art, held_out=True), short), f"speed-{art.name}{'-short' * short}"
    paths = {name: recording(films / f"{stem}-{name}.mp4", film) for name, film in staged.items()}
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        both = _SideBySide(staged["brisk"], paths["brisk"], scratch)
        print(f"{'released':>61}{'today':>9}")
        both.brisk_game()
        still = repeated(paths["still"], 12, scratch / "still.mp4")
        both.against_decoding("CPU for a still table", still, 1.2, "--players", ",".join(_PLAYERS))
        for path in (
            [] if short else (p for home in homes or () for p in sorted(home.glob("*.mp4")))
        ):
            truth = json.loads(path.with_suffix(".json").read_text("utf-8"))
            both.against_decoding(f"CPU for {path.stem}", path, 3, *_game_options(truth))
        both.live()
        _today_alone(staged["brisk"], paths, scratch / "home")


if __name__ == "__main__":
    typer.run(main)
