import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";

export const BYTES = Buffer.from(Array.from({ length: 200_000 }, (_, at) => (at * 7) % 256));
const COMPRESS = { gzip: gzipSync, deflate: deflateSync, raw: deflateRawSync, br: brotliCompressSync };
/** Each client words these in its own way. */
const INCIDENTAL = ["user-agent", "accept-encoding", "connection", "proxy-connection", "expect"];

/** Replies by the path's first part. `/to/307?URL` redirects, and `/status/404` has that status. */
const ROUTES = {
  to: (response, code, query) => response.writeHead(Number(code), query ? { location: query } : {}).end("moved"),
  status: (response, code) => response.writeHead(Number(code)).end("said"),
  hops: (response, left) => response.writeHead(left > 0 ? 302 : 200, { location: `/hops/${left - 1}` }).end("hop"),
  accent: (response) => response.writeHead(302, { location: Buffer.from("/café").toString("latin1") }).end(),
  packed: (response, how) =>
    response.writeHead(200, { "content-encoding": how === "raw" ? "deflate" : how }).end(COMPRESS[how]("unpacked")),
  garbled: (response) => response.writeHead(200, { "content-encoding": "gzip" }).end("this is no gzip"),
  bytes: (response) => response.end(BYTES),
  cut: (response) => response.writeHead(200, { "content-length": 100 }).write("half", () => response.destroy()),
  silent: () => {},
  stalls: (response) => response.write("half"),
  hints: (response) => response.writeEarlyHints({ link: "</a.css>; rel=preload" }, () => response.end("late")),
};

/**
 * Servers and proxies on loopback: two origins A and B, an origin S with TLS, the HTTP proxy P, the HTTPS proxy T and
 * the SOCKS5 proxy K. `seen` gets all that reaches any of them. A proxy connects only to these servers.
 */
export async function startNetwork(folder: string) {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(folder, name));
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  const made = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", key, "-out", cert];
  execFileSync("openssl", ["req", "-x509", ...made, ...subject], { stdio: "ignore" });
  const tls = { key: readFileSync(key), cert: readFileSync(cert) };
  const seen = [];
  const ports = {};

  const origin = (at) => async (request, response) => {
    const headers = Object.fromEntries(Object.entries(request.headers).filter(([name]) => !INCIDENTAL.includes(name)));
    let body = (await buffer(request)).toString("latin1");
    const boundary = /boundary=(.*)/.exec(String(headers["content-type"]))?.[1];
    if (boundary) {
      body = body.replaceAll(boundary, "BOUNDARY");
      Object.assign(headers, { "content-type": "multipart/form-data; boundary=BOUNDARY", "content-length": "some" });
    }
    if (body === "") delete headers["content-length"];
    seen.push({
      at,
      line: `${request.method} ${request.url.replace(/%[\da-f]{2}/g, (e) => e.toUpperCase())}`,
      headers,
      body,
    });
    const [, route, argument, query] = /^(?:http:\/\/[^/]+)?\/(\w*)\/?([^?]*)\??(.*)/.exec(request.url);
    if (Object.hasOwn(ROUTES, route)) ROUTES[route](response, argument, query);
    else response.end(`from ${at}`);
  };
  const splice = (client, port, greeting) => {
    if (!Object.values(ports).includes(port)) return client.destroy();
    const server = net.connect(port, "127.0.0.1", () => {
      client.write(greeting);
      server.pipe(client).pipe(server);
    });
    server.on("error", () => client.destroy());
    client.on("close", () => server.destroy());
  };
  const tunnel = (at) => (request, socket) => {
    const login = request.headers["proxy-authorization"];
    seen.push({ at, line: `CONNECT ${request.url}`, login });
    if (login === `Basic ${btoa("wrong:wrong")}`) socket.end("HTTP/1.1 407 No\r\nContent-Length: 0\r\n\r\n");
    else splice(socket, Number(request.url.split(":").at(-1)), "HTTP/1.1 200 OK\r\n\r\n");
  };
  const socks = async (socket) => {
    await once(socket, "data");
    socket.write(Buffer.of(5, 0));
    const [wanted] = await once(socket, "data");
    const port = wanted.readUInt16BE(wanted.length - 2);
    seen.push({ at: "K", line: `${wanted.subarray(5, -2)}:${port}` });
    splice(socket, port, Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
  };

  const servers = {
    A: http.createServer(origin("A")),
    B: http.createServer(origin("B")),
    S: https.createServer(tls, origin("S")),
    P: http.createServer(origin("P")).on("connect", tunnel("P")),
    T: https.createServer(tls, origin("T")).on("connect", tunnel("T")),
    K: net.createServer(socks),
    /** It hangs up at once. */
    X: net.createServer((socket) => socket.destroy()),
  };
  const sockets = new Set<net.Socket>();
  for (const [name, server] of Object.entries(servers)) {
    server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
    server.on("secureConnection", (socket) => socket.on("error", () => {}));
    await once(server.listen(0, "127.0.0.1"), "listening");
    ports[name] = server.address().port;
  }
  return {
    seen,
    cert,
    /** `<A>` stands for that server's host and port, and `<A.port>` for its port. */
    fill: (text: string) =>
      text.replace(/<([A-Z])(\.port)?>/g, (_, name, bare) => `${bare ? "" : "localhost:"}${ports[name]}`),
    close() {
      for (const server of Object.values(servers)) server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
