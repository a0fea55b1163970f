"""Undo and redo, named after the step that each would reverse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from longlist.gui.shell import Command, Commands, Feature, LatestQuery, Session, StatusLine
from longlist.gui.shell.self_saving import TextKeeper
from longlist.gui.widgets.labels import literal, shortened
from longlist.library import Library
from longlist.library.organising import history
from longlist.model.errors import LonglistError, NotFoundError


@dataclass(eq=False)
class History(Feature):
    session: Session
    commands: Commands
    status: StatusLine
    editors: Sequence[TextKeeper]

    def set_up(self) -> None:
        self._naming = LatestQuery(self.session)
        self._named: dict[Command, str] = {}
        for command, step in {
            Command.UNDO: partial(self._step, history.undo, "Undone", Command.REDO),
            Command.REDO: partial(self._step, history.redo, "Redone", Command.UNDO),
        }.items():
            self.commands.bind(command, step, offered=partial(self._named.get, command))
        self.session.changed.connect(self._name_steps)
        self._name_steps()

    def _name_steps(self) -> None:
        def show(labels: tuple[str, str]) -> None:
            for command, step in zip((Command.UNDO, Command.REDO), labels, strict=True):
                verb, self._named[command] = command.item.text, step
                self.commands[command].setText(f"{verb}: {literal(shortened(step, 50))}" if step else verb)

        self._naming.run(lambda library, _: history.labels(library), show)

    def _step(self, work: Callable[[Library], str], said: str, opposite: Command) -> None:
        def done(step: str) -> None:
            self.status.say(f"{said}: {step}", {opposite.item.text: partial(self.commands.run, opposite)})

        def fail(error: LonglistError) -> None:
            if isinstance(error, NotFoundError):
                self.status.say(str(error))
            else:
                self.session.report(error)

        for editor in self.editors:
            editor.flush()
        self.session.edit(work, done, fail)
