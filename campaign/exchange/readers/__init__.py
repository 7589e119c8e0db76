"""Files and pasted text, turned into readings. `formats` picks the reader."""
