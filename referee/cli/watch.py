"""`cardref watch`: referee with no dashboard, printing each call."""

from collections.abc import Generator
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli.options import Json, Language, SourceName, Weights, with_game_options
from referee.cli.output import complain, print_json, progress
from referee.record.home import home
from referee.rules import Variant
from translation import tr

if TYPE_CHECKING:
    from referee.play.core import Referee
    from referee.play.pack_loader import PackLoader
    from referee.record.summary import StoredGame
    from vision.reading.pack_eyes import PackEyes
    from vision.sources.frame import Frame, Source


def frames_of(source: "Source") -> Generator["Frame", None, None]:
    """Yield a source's frames, with progress shown."""
    from vision.sources.frame import Recording

    with progress("Watching", source.duration) as show_progress:
        for frame in source.frames():
            if frame is None:
                complain(tr("{name} has gone silent: trying it again", name=source.name))
            else:
                yield frame
                show_progress(frame.time)
    if isinstance(source, Recording):
        complain(*source.warnings)


def _saving(
    stack: ExitStack, variant: Variant, eyes: "PackEyes", packs: "PackLoader", is_live: bool
) -> "Referee":
    """A referee whose game goes into history, with evidence as the settings ask."""
    from referee.play.recorder import Recorder
    from referee.play.recording_referee import RecordingReferee
    from referee.record.exchange import rescue
    from referee.record.settings_file import SettingsFile
    from referee.record.store import Store

    store = Store(home())
    stack.callback(lambda: complain(*filter(None, [store.evidence.warning])))
    stack.callback(lambda: complain(*(rescue(store) or store.warnings.values())))
    stack.callback(store.close)
    preferences = stack.enter_context(closing(SettingsFile(store))).now.preferences
    opened = stack.enter_context(closing(store.start(variant)))
    recorder = stack.enter_context(closing(Recorder(store.evidence, opened.id, is_live)))
    recorder.keeping = preferences.keep_evidence
    return RecordingReferee(opened.game, eyes, recorder, packs)


def _stored_games() -> list["StoredGame"]:
    from referee.record.store import Store

    with closing(Store(home())) as store:
        return store.games()


@with_game_options
def watch(
    source: SourceName,
    as_json: Json = False,
    save: Annotated[
        bool, typer.Option("--save", help="Keep the game in history, with its clips.")
    ] = False,
    weights: Weights = None,
    language: Language = None,
    variant: Variant | None = None,
) -> None:
    """Referee with no dashboard, printing each call."""
    from referee.cli.events import Event, events_of, prompt_of, result_of, trouble_of
    from referee.game.log import Game
    from referee.play.core import Referee
    from referee.play.pack_loader import PackLoader
    from referee.record.summary import with_recall
    from vision.sources import open_source

    def show(*events: Event) -> None:
        for event in events:
            if as_json:
                print_json(event.fields)
            else:
                print(event.words, flush=True)

    variant = variant or Variant(any_pack=True)
    variant = with_recall(variant, _stored_games)
    with ExitStack() as stack:
        opened = stack.enter_context(closing(open_source(source)))
        packs = PackLoader(home(), weights)
        eyes = packs.eyes_for(variant.pack, variant.saved_pack)
        if save:
            referee = _saving(stack, variant, eyes, packs, opened.live)
        else:
            referee = Referee(Game.start(variant), eyes, packs)
        game, asked = referee.game, None
        try:
            for frame in stack.enter_context(closing(frames_of(opened))):
                show(*events_of(game, referee.step(frame)))
                if asked != (asked := referee.umpire.prompt and referee.umpire.prompt.words):
                    show(*prompt_of(referee.umpire))
                if opened.live and game.state.finished and referee.umpire.is_settled:
                    break
        except KeyboardInterrupt:
            pass  # It is how a camera is stopped.
        finally:
            # A film that is cut short still gets the result of what was seen.
            show(*events_of(game, referee.finish()))
            show(*trouble_of(referee.umpire.trouble), result_of(game.state))
