import type { RunPage } from "@catalyst/definition";
import { type JSX, render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ask, request, useLoaded } from "./api.js";
import { Notice } from "./controls.js";
import { Inbox } from "./inbox.js";
import { useKeptWindowScroll } from "./kept.js";
import { Run } from "./run.js";
import { Runs } from "./runs.js";
import { Schedules } from "./schedules.js";
import { SignIn } from "./sign-in.js";
import { Start } from "./start.js";

function App(): JSX.Element | null {
  const [visits, setVisits] = useState(0);
  const [signedOut, setSignedOut] = useState(false);
  useEffect(() => addEventListener("signed-out", () => setSignedOut(true)), []);
  const { data: me, problem } = useLoaded(String(visits), () => ask<{ login?: string }>("me"));
  const onSignIn = (): void => {
    setVisits(visits + 1);
    setSignedOut(false);
  };
  if (signedOut || (problem?.code === "SignInNeeded" && visits === 0)) return <SignIn onDone={onSignIn} />;
  return me ? <Views login={me.login} /> : <Notice problem={problem?.code === "SignInNeeded" ? undefined : problem} />;
}

function Views({ login }: { login?: string }): JSX.Element {
  const [hash, setHash] = useState(location.hash);
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    const follow = (): void => {
      setHash(location.hash);
      main.current?.focus({ preventScroll: true });
    };
    addEventListener("hashchange", follow);
    setHash(location.hash);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [place = ""] = hash.split("?");
  useKeptWindowScroll(place || "#runs");
  const { data: count } = useLoaded("", async () => (await ask<RunPage>("list", { limit: "0" })).waiting, true);
  const id = place.startsWith("#run/") ? new URLSearchParams(`id=${place.slice(5)}`).get("id") : null;
  const views: Record<string, [title: string, view: JSX.Element]> = {
    "#runs": ["Runs", id ? <Run key={id} id={id} /> : <Runs key={hash} />],
    "#inbox": [count ? `Inbox · ${count.toLocaleString("en")}` : "Inbox", <Inbox key="inbox" />],
    ...(login === undefined ? {} : { "#schedules": ["Schedules", <Schedules key="schedules" />] }),
    "#start": ["Start a playbook", <Start key="start" offersAutonomous={login === undefined} />],
  };
  const current = Object.hasOwn(views, place) ? place : "#runs";
  const signOut = (): void => void request("session", { method: "DELETE" }).finally(() => location.reload());
  return (
    <>
      <nav>
        <strong>Catalyst</strong>
        {Object.entries(views).map(([link, [title]]) => (
          <a key={link} href={link} aria-current={link === current ? "page" : undefined}>
            {title}
          </a>
        ))}
        {login !== undefined && (
          <button type="button" class="plain" onClick={signOut}>
            Sign out {login}
          </button>
        )}
      </nav>
      <main ref={main} tabIndex={-1}>
        {views[current]?.[1]}
      </main>
    </>
  );
}

render(<App />, document.body);
