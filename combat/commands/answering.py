"""Answers to the questions that actions are parked on."""

from combat.commands import amend
from combat.commands.acting import perform
from combat.commands.form import Form
from combat.desk import Desk
from combat.models import Pending
from combat.viewers import Viewer
from rules.defending import STAND
from rules.dice import read_faces
from rules.play import Inputs
from rules.questions import Question
from rules.refusal import Refusal
from rules.story import Beat
from rules.values import decode

_ANSWERED = "That question has been answered already."


def answer(desk: Desk, viewer: Viewer, form: Form) -> None:
    pending = _find(desk, form)
    question = next((each for each in pending.asked if each.key == form.text("question")), None)
    if not question:
        raise Refusal(_ANSWERED)
    table, inputs = desk.open(pending.encounter_id), decode(pending.inputs, Inputs)
    if not viewer.plays(table.actors.get(question.who)):
        raise Refusal("That question is not yours to answer.")
    if choice := form.text("answer"):
        if all(option.value != choice for option in question.options):
            raise Refusal("That is not one of the choices.")
        inputs = inputs.but(answers=inputs.answers | {question.key: choice})
    elif not question.wanted:
        raise Refusal("Choose an answer.")
    else:
        for number, wanted in enumerate(question.wanted):
            typed = {part: form.text(f"{part}.{number}") for part in ("plain", "wild", "total")}
            if number == 0 or any(typed.values()):
                faces = read_faces(wanted.pool, table.switches.wild_one, **typed)
                inputs = inputs.but(faces=inputs.faces | {wanted.key: faces})
    _resume(desk, pending, inputs)


def answer_all(desk: Desk, viewer: Viewer, form: Form) -> None:
    """Everyone reacts, everyone stands, or, with neither said, each does what helps. Dice are the tracker's."""
    shown = [pending for pending in desk.pending if str(pending.pk) in form.all("pending")]
    if not shown:
        raise Refusal(_ANSWERED)
    for pending in shown:
        inputs = decode(pending.inputs, Inputs)
        answers = {each.key: _for_everyone(each, form.text("answer")) for each in pending.asked}
        _resume(desk, pending, inputs.but(answers=inputs.answers | answers))


def cancel(desk: Desk, viewer: Viewer, form: Form) -> None:
    desk.unpark(_find(desk, form))


def try_parked_again(desk: Desk) -> None:
    """Another command may have answered a question, as a dodge declared meanwhile does, or made an action void."""
    for pending in list(desk.pending):
        if pending.corrects:
            continue
        try:
            perform(desk, decode(pending.inputs, Inputs), pending.encounter_id, pending)
        except Refusal as refusal:
            desk.unpark(pending)
            desk.note("cancel", (Beat(f"An action that was waiting is called off. {refusal}", secret=True),))


def _for_everyone(question: Question, choice: str) -> str:
    if question.kind != "reaction" or choice not in ("react", STAND):
        return question.default
    reactions = [option for option in question.options if not option.rare and option.value != STAND]
    return min(reactions, key=lambda option: option.hit or 0).value if reactions and choice == "react" else STAND


def _find(desk: Desk, form: Form) -> Pending:
    for pending in desk.pending:
        if pending.pk == form.id("pending"):
            return pending
    raise Refusal(_ANSWERED)


def _resume(desk: Desk, pending: Pending, inputs: Inputs) -> None:
    if pending.corrects:
        amend.resume(desk, pending, inputs)
    else:
        perform(desk, inputs, pending.encounter_id, pending)
