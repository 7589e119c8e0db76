"""Django's sessions in the database, with the query that each of a GM's commands makes turned into SQL once."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaign.db.prepared import prepared


# Stored sessions are signed with the name of this class.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        found = next((each for each in _session(self.session_key or "") if each.expire_date > timezone.now()), None)
        if not found:
            self._session_key = None
        return found


@prepared
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)
