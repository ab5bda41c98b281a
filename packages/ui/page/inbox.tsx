import type { RunPage } from "@catalyst/definition";
import type { JSX } from "preact";
import { ask, useLoaded } from "./api.js";
import { Notice } from "./controls.js";
import { useKept } from "./kept.js";
import { PAGE, Pager, RunList } from "./run-list.js";

/** Every run that gets no further without a person. */
export function Inbox(): JSX.Element {
  return (
    <>
      <h1>Inbox</h1>
      <Group status="waiting" title="Waiting for you" none="Nothing waits for an answer." />
      <Group status="failed" title="Failed" />
      <Group status="interrupted" title="Interrupted" />
    </>
  );
}

function Group({ status, title, none }: { status: string; title: string; none?: string }): JSX.Element {
  const [offset, setOffset] = useKept(`inbox ${status}`, 0);
  const query = { status, offset: `${offset}`, limit: `${PAGE}` };
  const { data, problem } = useLoaded(query.offset, () => ask<RunPage>("list", query), true);
  return (
    <>
      {none && <Notice problem={problem} />}
      {none && data?.total === 0 && <p class="card empty">{none}</p>}
      <RunList title={title} count={data?.total} runs={data?.runs ?? []} />
      {data && <Pager offset={offset} total={data.total} onChange={setOffset} />}
    </>
  );
}
