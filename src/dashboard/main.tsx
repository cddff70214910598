import { render } from "preact";
import { MINUTE } from "../lib/time.ts";
import { logIn, savedToken, saveToken } from "./api.ts";
import { currentPlace, noteMove } from "./place.ts";
import { Shell } from "./shell.tsx";
import { Login } from "./views/login.tsx";

function draw(): void {
  const token = savedToken();
  render(token ? <Shell key={token} token={token} place={currentPlace()} /> : <Login />, document.body);
}

/** A login link's token is taken out of the address at once. It replaces a saved one only if it works. */
function arrive(): void {
  const token = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (token) {
    history.replaceState(null, "", location.pathname);
    if (savedToken()) logIn(token).catch(() => {});
    else saveToken(token);
  }
  noteMove();
  draw();
}

addEventListener("hashchange", arrive);
addEventListener("storage", draw);
// Keeps "5 min. ago" true. It makes no request.
setInterval(draw, MINUTE / 2);
arrive();
