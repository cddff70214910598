import type { TargetedSubmitEvent, VNode } from "preact";
import type { RouseError } from "../../lib/errors.ts";
import { logIn } from "../api.ts";
import { Brand, Failure } from "../components/basics.tsx";
import { useAction } from "../hooks.ts";

export function Login({ refusal }: { refusal?: RouseError }): VNode {
  const { busy, error, run } = useAction();

  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const token = String(new FormData(event.currentTarget).get("token")).trim();
    run(() => logIn(token));
  }

  return (
    <main class="login">
      <form class="card fields" onSubmit={submit}>
        <Brand />
        <label>
          Token
          <input name="token" type="password" autocomplete="current-password" required autofocus />
        </label>
        <Failure error={error ?? refusal} />
        <button type="submit" class="primary" aria-busy={busy}>
          Log in
        </button>
        <p class="small">
          Enter your <code>ROUSE_TOKEN</code>, or open the link that <code>rouse serve</code> prints.
        </p>
      </form>
    </main>
  );
}
