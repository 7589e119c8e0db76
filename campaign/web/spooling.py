"""Large temporary files go to the disk as they are written.

Left to itself, the system writes hundreds of megabytes at once, and every table's commit waits behind them.
"""

import os
from typing import IO, Any

from django.core.files.uploadhandler import TemporaryFileUploadHandler

_AT_ONCE = 4 * 2**20


def write_steadily(file: IO[bytes], data: bytes) -> None:
    before = file.tell()
    file.write(data)
    if (before + len(data)) // _AT_ONCE > before // _AT_ONCE:
        file.flush()
        os.fsync(file.fileno())


class SteadyUpload(TemporaryFileUploadHandler):
    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        write_steadily(self.file, raw_data)

    def upload_complete(self) -> None:
        # Freeing a large file holds the disk too, so the request's own copy is not kept to be freed with this one.
        request: Any = self.request
        request._stream.close()
