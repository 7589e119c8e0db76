"""The picture on a character's or craft's page."""

from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from campaign.admin.forms import RowForm
from campaign.db.portraits import set_portrait
from campaign.web.pictures import ACCEPTED, MOST_BYTES, TOO_MANY_BYTES, UnusablePicture, check_portrait, make_portrait

_LIMITS = {"accept": ACCEPTED, "data-most-bytes": MOST_BYTES, "data-too-large": TOO_MANY_BYTES}


class _Decoded(UploadedFile[bytes]):
    """An upload with the portrait that was made of it, or the reason why none could be."""

    def __init__(self, upload: Any) -> None:
        super().__init__(upload.file, upload.name, size=upload.size)
        self.jpeg, self.refusal = b"", ""
        try:
            self.jpeg = make_portrait(upload)
        except UnusablePicture as error:
            self.refusal = str(error)


def decode_picture(request: HttpRequest) -> None:
    """A large photo takes a while, so this comes before the campaign's lock. The form reads the last file of a name."""
    if "picture" in request.FILES:
        request.FILES.appendlist("picture", _Decoded(request.FILES["picture"]))


class ActorForm(RowForm):
    picture = forms.FileField(label="Portrait", required=False, widget=forms.FileInput(_LIMITS))
    remove_picture = forms.BooleanField(label="Remove the portrait", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A browser forgets the chosen file when a save is refused, so the page carries the small copy back.
        self._chosen = b""
        with suppress(ValueError):
            self._chosen = check_portrait(b64decode(self.data.get("chosen_picture", "")))

    @property
    def chosen_picture(self) -> str:
        return b64encode(self._chosen).decode()

    @property
    def shown_picture(self) -> str:
        stored = self.instance.portrait
        return self.chosen_picture or (b64encode(stored.jpeg).decode() if stored else "")

    def clean_picture(self) -> None:
        if upload := self.cleaned_data["picture"]:
            if upload.refusal:
                raise forms.ValidationError(upload.refusal)
            self._chosen = upload.jpeg

    def save_picture(self) -> None:
        if self.cleaned_data["remove_picture"] and not self["picture"].data:
            set_portrait(self.instance, None)
        elif self._chosen:
            set_portrait(self.instance, self._chosen)
