"""Django's PostgreSQL backend, quick to fail while the database is away and quick to recover when it is back."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError, connect


class DatabaseWrapper(base.DatabaseWrapper):
    away = False  # as far as this process knows

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if DatabaseWrapper.away:
            # The pool would hold each request for its whole time-out, and their retries would take every thread.
            connect(**conn_params).close()
            DatabaseWrapper.away = False
        try:
            return self._checked_connection(conn_params)
        except OperationalError:
            DatabaseWrapper.away = True
            raise

    def _checked_connection(self, conn_params: dict[str, Any]) -> Any:
        # The pool's own check waits 1, 2, 4… seconds for each dead connection. If one is dead, all may be.
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.putconn(connection)
                pool.check()
                connect(**conn_params).close()
                return super().get_new_connection(conn_params)
        return connection
