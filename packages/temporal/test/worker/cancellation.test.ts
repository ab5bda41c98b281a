import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { has, tempProject, until } from "@catalyst/test-support";
import { startCluster } from "@catalyst/test-support/temporal";
import { expect, onTestFinished, test } from "vitest";

/** A way to the server that can hold back all bytes, as a stalled network does. */
async function stallingRoute(address: string) {
  const pairs: [Socket, Socket][] = [];
  let isStalled = false;
  const server = createServer((near) => {
    const far = connect(Number(address.split(":")[1]), "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      pairs.push([from, to]);
      from.on("error", () => to.destroy());
      if (!isStalled) from.pipe(to);
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return {
    address: `127.0.0.1:${server.address().port}`,
    stall(stalls: boolean) {
      isStalled = stalls;
      for (const [from, to] of pairs) stalls ? from.unpipe(to) : from.pipe(to);
    },
  };
}

test.skipIf(!has("temporal"))(
  "a step outlasts a lost heartbeat, and a cancel still reaches it afterwards",
  async () => {
    const project = tempProject({
      ".xe/playbooks/it.yaml": `
name: it
inputs: [string: who]
steps:
  - name: work
    bash: |
      who={{who}}
      trap 'touch $who.stopped; exit 1' TERM
      echo began >> $who.log
      until [ -e $who.go ]; do sleep 0.2; done
      echo done
  - return: {said: "{{work.stdout}}"}`,
    });
    const cluster = await startCluster();
    onTestFinished(() => cluster.stop());
    const route = await stallingRoute(cluster.address);
    await cluster.worker(project.root, "catalyst", {}, route.address);
    const on = (...args: string[]) => project.catalyst(...args, "--json", "--temporal", cluster.address);
    const ids = ["kept", "cancelled"];
    const [kept] = ids.map((id) => on("run", "it", "-i", `who=${id}`, "--run-id", id));
    const pending = (id: string) =>
      JSON.parse(cluster.temporal("workflow", "describe", "-w", `catalyst-run-${id}`, "-o", "json"))
        .pendingActivities[0];
    await until(() => ids.every((id) => project.exists(`${id}.log`)));
    expect(pending("kept").activityId).toBe("1 work");

    route.stall(true);
    await until(() => ids.every((id) => pending(id).attempt > 1));
    route.stall(false);
    await until(() => ids.every((id) => pending(id).lastHeartbeatTime > pending(id).lastStartedTime));
    expect(ids.filter((id) => project.exists(`${id}.stopped`))).toEqual([]);

    expect((await on("cancel", "cancelled")).json.status).toBe("cancelled");
    expect(project.exists("cancelled.stopped")).toBe(true);
    project.write("kept.go", "");
    expect((await kept).json).toMatchObject({ status: "completed", outputs: { said: "done\n" } });
    expect(project.lines("kept.log")).toEqual(["began"]);
  },
  300_000,
);
