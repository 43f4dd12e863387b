"""Takes a text file from a person, and gives it back with its lines sorted."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from pydantic import BaseModel

from ggui_sessions.client import Client, Contract, File, FileLimits, blocking


class Sort(BaseModel):
    text_file: Annotated[File, FileLimits(".txt", max_bytes=1_000_000)]


class Page(BaseModel):
    result: File | None = None


with blocking(Client()) as ggui, TemporaryDirectory() as folder:
    card = ggui.render("Sort a file's lines", Contract(props=Page, actions={"sort": Sort}), Page())
    print(card.url, flush=True)
    for action in card.actions():
        upload = Path(folder, "upload.txt")  # The sender chose the file's name, so it is no path.
        action.data.text_file.save_blocking(upload)
        try:
            lines = sorted(upload.read_text(encoding="utf-8-sig").splitlines())
        except UnicodeDecodeError:
            action.refuse(fields={"text_file": "This is not UTF-8 text."})
            continue
        result = card.attach("".join(f"{line}\n" for line in lines).encode(), name="sorted.txt")
        action.done(f"Sorted {len(lines)} lines.", amend={"result": result})
