import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createSocketServer } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { createNodeHost } from "../../src/index.js";

const { fetch } = createNodeHost({ env: {} });

async function listen(server) {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `127.0.0.1:${server.address().port}`;
}

// It comes first, since undici keeps the timer that it first made.
test("a reply may take more than five minutes to begin, and as long again to go on", async () => {
  const server = createServer();
  const address = await listen(server);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const replied = fetch(`http://${address}`);
  const [, response] = await once(server, "request");
  await vi.advanceTimersByTimeAsync(400_000);
  response.write("slow ");
  const body = (await replied).text();
  await vi.advanceTimersByTimeAsync(400_000);
  response.end("reply");
  expect(await body).toBe("slow reply");
});

test("a signal ends a request that is still connecting", async () => {
  const stop = new AbortController();
  const address = await listen(createSocketServer(() => stop.abort(new Error("stopped"))));
  await expect(fetch(`https://${address}`, { signal: stop.signal })).rejects.toThrow("stopped");
});

test("it takes the standard's bodies and `redirect`, and gives a standard response", async () => {
  const address = await listen(
    createServer(async (request, response) => {
      if (request.url === "/old") response.writeHead(308, { location: "/new" });
      response.end(JSON.stringify([request.headers["content-type"], await text(request)]));
    }),
  );
  const options = { method: "post", body: new URLSearchParams({ a: "b c" }) };
  const response = await fetch(`http://${address}/old`, options);
  expect([response.ok, response.redirected, response.url]).toEqual([true, true, `http://${address}/new`]);
  expect(await response.json()).toEqual(["application/x-www-form-urlencoded;charset=UTF-8", "a=b+c"]);
  const manual = await fetch(`http://${address}/old`, { redirect: "manual" });
  expect([manual.status, manual.ok, manual.clone().status]).toEqual([308, false, 308]);
  await expect(fetch(`http://${address}/old`, { redirect: "error" })).rejects.toThrow("fetch failed");
});

test("a POST that a 302 sends to the same path elsewhere has moved, and is refused", async () => {
  const address = await listen(createServer((_, response) => response.writeHead(302, { location: "/items/" }).end()));
  await expect(fetch(`http://${address}/items`, { method: "POST", body: "b" })).rejects.toMatchObject({
    code: "HttpRedirectRefused",
    message: expect.stringContaining(`moved to http://${address}/items/.`),
  });
});
