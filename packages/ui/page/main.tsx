import { type JSX, render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Run } from "./run.js";
import { Runs } from "./runs.js";
import { Start } from "./start.js";

function App(): JSX.Element {
  const [hash, setHash] = useState(location.hash);
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    const follow = (): void => {
      setHash(location.hash);
      main.current?.focus({ preventScroll: true });
    };
    addEventListener("hashchange", follow);
    setHash(location.hash);
  }, []);
  const id = hash.startsWith("#run/") ? new URLSearchParams(`id=${hash.slice(5)}`).get("id") : null;
  return (
    <>
      <nav>
        <strong>Catalyst</strong>
        <a href="#runs" aria-current={hash === "#start" ? undefined : "page"}>
          Runs
        </a>
        <a href="#start" aria-current={hash === "#start" ? "page" : undefined}>
          Start a playbook
        </a>
      </nav>
      <main ref={main} tabIndex={-1}>
        {id ? <Run key={id} id={id} /> : hash === "#start" ? <Start /> : <Runs />}
      </main>
    </>
  );
}

render(<App />, document.body);
