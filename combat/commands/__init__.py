"""Every change in play: one command, in one transaction, exactly once."""

from collections.abc import Callable
from uuid import UUID

from django.db.models import QuerySet

from campaign.db.bulk import insert
from campaign.db.locking import locked
from campaign.db.prepared import prepared
from combat.commands import acting, amend, answering, approving, calling, maps, placing, pointing, undo
from combat.commands.form import Form
from combat.commands.lateness import check_moment
from combat.live.push import push_after_commit
from combat.models import Receipt
from combat.storage.errands import Errand, StepOut
from combat.storage.unit_of_work import UnitOfWork
from combat.viewers import Viewer
from rules.base.refusal import Refusal

Command = Callable[[UnitOfWork, Viewer, Form], None]

FOR_ANYONE: dict[str, Command] = {"answer": answering.answer, "spend-point": amend.spend_point, "ping": pointing.ping}
FOR_THE_GM: dict[str, Command] = {
    "answer-all": answering.answer_all,
    "cancel": answering.cancel,
    "undo": undo.undo,
    "redo": undo.redo,
    "correct": amend.correct,
    "ask-roll": calling.ask_roll,
    "add": placing.add,
    "add-object": placing.add_object,
    "improvise": placing.improvise,
    "accept-contact": placing.accept_contact,
    "approve": approving.approve,
    "use-map": maps.use_map,
    "change-map": maps.change_map,
    "update-copies": placing.update_copies,
}


def carry_out(*, viewer: Viewer, kind: str, form: Form, key: str = "") -> str:
    """Gives the campaign's moment afterwards, or raises `Refusal`, having changed nothing.

    A `key` that was seen before is a retry, and does nothing more.
    """
    if viewer.kind == "screen" or (kind in FOR_THE_GM and not viewer.gm):
        raise Refusal("Only the GM can do that.")
    errand = Errand()
    try:
        return _in_the_lock(viewer, kind, form, key, errand)
    except StepOut:
        errand.run()
    return _in_the_lock(viewer, kind, form, key, errand)


def _in_the_lock(viewer: Viewer, kind: str, form: Form, key: str, errand: Errand) -> str:
    with locked(viewer.campaign.pk) as campaign:
        if key and _receipts(campaign.pk, viewer.name, key):
            return campaign.moment
        work, viewer = UnitOfWork(campaign), Viewer(viewer.kind, campaign, viewer.seat)
        work.errand = errand
        check_moment(campaign, kind, form, on_the_table=acting.encounter_for(viewer, form) == campaign.encounter_id)
        run_command(work, viewer, kind, form)
        if key:
            insert(Receipt(campaign_id=campaign.pk, sender=viewer.name, key=key))
        work.close()
        push_after_commit(work)
        return campaign.moment


def run_command(work: UnitOfWork, viewer: Viewer, kind: str, form: Form) -> None:
    if command := FOR_ANYONE.get(kind) or (viewer.gm and FOR_THE_GM.get(kind)):
        command(work, viewer, form)
    else:
        acting.act(work, viewer, kind, form)
    if kind not in ("undo", "redo", "ping"):
        if work.elsewhere:
            acting.settle_the_table(work)
        answering.try_parked_again(work)


@prepared
def _receipts(campaign_id: UUID, sender: str, key: str) -> QuerySet[Receipt]:
    return Receipt.objects.filter(campaign=campaign_id, sender=sender, key=key)
