// Carries out the file requests of the cards that the admin shows.

import type { FileChannel } from "../files/channel.ts";
import { filesOverHttp } from "../files/http.ts";

const route = document.querySelector<HTMLMetaElement>("meta[name=ggui-file]")?.content ?? "";

/** An operator reads a card's files with the admin's own permission, and uploads none. */
export const downloads: FileChannel = filesOverHttp((fileId, _, { method }) =>
  fileId && method === "GET"
    ? fetch(route.replace("FILE", fileId)).then(explained)
    : Promise.resolve(refusal("Files cannot be sent from here."))
);

function explained(response: Response): Response {
  if (response.redirected) return refusal("Sign in to download this file.");
  if (response.status === 403) return refusal("You may not view files.");
  return response.status === 404 ? refusal("This file is no longer kept.") : response;
}

function refusal(message: string): Response {
  return new Response(message, { status: 403 });
}
