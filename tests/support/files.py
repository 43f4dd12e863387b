"""Uploading, attaching and downloading files over HTTP, as a card and an agent do."""

import base64

from .agent import RefusedError

# Two pixels wide and one high.
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAAAAADRSSBWAAAAC0lEQVR4nGNg+A8AAQIBAEK+vGgAAAAASUVORK5CYII="
)


def asking(field, definitions=None):
    schema = {"type": "object", "properties": {"file": field}}
    schema |= {"$defs": definitions} if definitions else {}
    actions = {"send": {"label": "Send", "schema": schema}, "poke": {"label": "Poke"}}
    return {
        "actionSpec": actions,
        "propsSpec": {"properties": {"out": {"schema": {"format": "file"}}}},
    }


async def reply_of(request):
    async with request as response:
        if response.content_type != "application/json":
            raise RefusedError(None, await response.text(), status=response.status)
        body = await response.json()
    if not response.ok:
        raise RefusedError(**body["error"], status=response.status)
    return body


class Uploader:
    """The holder of a card's token."""

    def __init__(self, server, card):
        self.http, self.path = server.http, f"/api/sessions/{card.id}/files"
        self.token = {"wsToken": card.slice["wsToken"]}

    async def begin(self, name, size, **asker):
        asked = {
            "name": name,
            "size": size,
            **({"action": "send"} if "gateId" not in asker else {}),
        }
        return await reply_of(self.http.post(self.path, params=self.token, json=asked | asker))

    async def put(self, upload, offset, data):
        path, query = f"{self.path}/{upload['fileId']}", self.token | {"offset": offset}
        return await reply_of(self.http.put(path, params=query, data=data))

    async def finish(self, upload, data):
        while "file" not in upload:
            offset = upload["offset"]
            upload = await self.put(upload, offset, data[offset : offset + 500_000])
        return upload["file"]

    async def upload(self, name, data, **asker):
        return await self.finish(await self.begin(name, len(data), **asker), data)

    async def cancel(self, file):
        return await reply_of(self.http.delete(f"{self.path}/{file['fileId']}", params=self.token))

    async def download(self, file):
        response = await self.http.get(f"{self.path}/{file['fileId']}", params=self.token)
        response.data = await response.read()
        return response


async def attach(agent, card, data, name=None, headers=None):
    path, query = f"/api/v1/sessions/{card.id}/files/", {"name": name} if name else {}
    headers = agent.headers | (headers or {})
    return await reply_of(agent.server.http.post(path, params=query, data=data, headers=headers))


async def fetch(agent, file):
    """The bytes at a reference's `url`, or the status that refused them."""
    path = file["url"].removeprefix(agent.server.url)
    async with agent.server.http.get(path, headers=agent.headers) as response:
        return await response.read() if response.ok else response.status


async def pick(shown, label, **files):
    """Choose files in a page's field. Each is given as `name=bytes`."""
    payloads = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    await shown.get_by_label(label).first.set_input_files(payloads)


async def saved(page, shown, name):
    """Press a file's button, and return the name and the bytes that the browser saved."""
    async with page.expect_download() as started:
        await shown.get_by_role("button", name=f"Download {name}").click()
    download = await started.value
    return download.suggested_filename, (await download.path()).read_bytes()
