"""A file's bytes as text. A Windows code page is not recorded in the file, so it is told by the words it spells."""

import codecs
import re
from itertools import islice

from campaign.exchange.model.reading import Reading, quoted

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Each page's alphabets beyond ASCII, a language to a word. The first page wins a tie. charset_normalizer is no help
# here: a few names among English labels are too little for its statistics.
_ALPHABETS = {
    "cp1252": "àâæçéèêëîïôœùûüÿ äöüßé áéíñóúüïªº áàâãçéêíóôõúªº àèéìíòóùúçïü åäöæøé áðéíóúýþæö äöõüšž áéíóúëïöü",
    "cp1250": "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž áéíóöőúüű čćđšž ăâîşţ",
    "cp1251": "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїўђјљњћџѓѕќ",
    "cp1253": "αβγδεζηθικλμνξοπρςστυφχψωάέήίόύώϊϋΐΰ",
    "cp1254": "çğıi̇öşüâîû",
    "cp1257": "ąčęėįšųūž āčēģīķļņšūž",
}
_NOT_LATIN = ("cp1251", "cp1253")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{1,40}")
_PUNCTUATION = re.compile(r"[\s\xad‘’‚“”„«»‹›–—…•·†‡°×±™®©´¿¡€]|[¹²]$|^[a-z]+³$")
_MOST_WORDS = 2000
# The preview carries only the text, so the doubt travels in it, on a last line that shifts no line numbers.
_DOUBT = re.compile(r"\r?\n\[Encoding guessed: ([\w-]{1,30})\. Letters in doubt: ([^\n]{1,300})\]\s{0,9}\Z")


def decoded(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "")
    top = data[:400]
    if not encoding and top.count(0) > len(top) // 3 and b"\0\0\0" not in top:
        encoding = "utf-16-le" if top[1::2].count(0) > top[::2].count(0) else "utf-16-be"
    if encoding:
        return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return _guessed(data)


def without_doubt(text: str) -> tuple[str, str, str]:
    """The text, the encoding that was guessed for it, and the letters that another guess would change."""
    doubt = _DOUBT.search(text, max(len(text) - 400, 0))
    return (text[: doubt.start()], doubt[1], doubt[2]) if doubt else (text, "", "")


def warn_of_guess(reading: Reading, encoding: str, letters: str) -> None:
    names = [reading.name, *(weapon.name for weapon in reading.weapons), *(piece.name for piece in reading.armour)]
    for name in (*names, *reading.skills):
        if not name.isascii() and (letters == "all" or set(name) & set(letters)):
            guess = f"The file is not Unicode, and {encoding} is a guess."
            reading.warn(f"{guess} If {quoted(name)} is misspelt, save the file as UTF-8.")
            return


def _guessed(data: bytes) -> str:
    found = (word[0] for word in _WORD.finditer(data) if not word[0].isascii())
    words = set(islice(found, _MOST_WORDS))
    oddness = {page: _oddness(words, page) for page in _ALPHABETS}
    page = min(oddness, key=oddness.__getitem__)
    letters = "all"
    if oddness[page] > len(words) and re.search(rb"[\x80-\xff]{4}", data):
        from charset_normalizer import from_bytes  # for the scripts of Asia

        best = from_bytes(data).best()
        page = best.encoding if best else page
    elif page == "cp1252" and not oddness[page]:
        used = bytes(sorted({byte for word in words for byte in word}))
        rivals = [used.decode(rival, errors="replace") for rival in _ALPHABETS if rival not in _NOT_LATIN]
        letters = "".join(spellings[0] for spellings in zip(*rivals, strict=True) if len(set(spellings)) > 1)
    text = data.decode(page, errors="replace")
    name = page.replace("cp125", "Windows-125")
    return f"{text}\n[Encoding guessed: {name}. Letters in doubt: {letters}]" if letters else text


def _oddness(words: set[bytes], page: str) -> int:
    """Two for each word that no language of the page would spell so, and one for each that is only unlikely."""
    parts = [part for word in words for part in _PUNCTUATION.split(word.decode(page, errors="replace"))]
    alphabets = _ALPHABETS[page].split()
    scores = [[_word_oddness(part, page, alphabet) for alphabet in alphabets] for part in parts if not part.isascii()]
    # Names in a Western file come from many languages. Any other page must fit one language throughout.
    return sum(map(min, scores)) if page == "cp1252" else min(map(sum, zip(*scores, strict=True)), default=0)


def _word_oddness(word: str, page: str, alphabet: str) -> int:
    if "\ufffd" in word:
        return 2
    if not any(map(str.isalpha, word)):
        return int(len(word) > 1)
    foreign = [letter for letter in word.lower() if not letter.isascii()]
    if not set(foreign) <= set(alphabet):
        return 2
    if page in _NOT_LATIN:
        return 0 if len(foreign) == len(word) and (word.islower() or word.isupper() or word.istitle()) else 2
    return int(len(foreign) == len(word) > 1)
