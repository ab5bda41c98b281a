import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Problem, request } from "./api.js";
import { Notice } from "./controls.js";

export function SignIn({ onDone }: { onDone(): void }): JSX.Element {
  const [problem, setProblem] = useState<Problem>();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    // A header can hold nothing else, and a pasted token may come with a space or a quote of another script.
    const token = String(new FormData(event.currentTarget as HTMLFormElement).get("token")).replace(/[^!-~]/g, "");
    request("session", { method: "POST", headers: { authorization: `Bearer ${token}` } }).then(onDone, setProblem);
  };
  return (
    <main class="sign-in">
      <form class="card start" onSubmit={onSubmit}>
        <h1>Sign in to Catalyst</h1>
        <label>
          Token
          <input name="token" type="password" required autocomplete="current-password" />
        </label>
        <small>
          Whoever runs this server makes one with <code>catalyst token create --person LOGIN</code>.
        </small>
        <Notice problem={problem} />
        <div class="buttons">
          <button type="submit" class="primary">
            Sign in
          </button>
        </div>
      </form>
    </main>
  );
}
