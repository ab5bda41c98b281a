import { expect, test } from "vitest";
import { proxyFor } from "../../src/http/proxy.js";

test.each([
  ["http://api.example.test", "example.test", false],
  ["http://example.test", ".example.test.", false],
  ["http://example.test.", "other.test example.test", false],
  ["http://notexample.test", "example.test", true],
  ["http://example.test", "api.example.test,,", true],
  ["http://[::1]:80", "::1", false],
  ["http://[fd00::5]", "fd00::/8", false],
  ["http://10.1.2.3", "10.0.0.0/99,::/0,10.0.0.0/", true],
])("%s with no_proxy=%s goes through the proxy: %s", (url, no_proxy, proxied) => {
  expect(proxyFor(new URL(url), { http_proxy: "proxy.test:1", no_proxy }) !== undefined).toBe(proxied);
});

test.each([
  ["proxy.test", "http://proxy.test:1080/"],
  ["http://proxy.test:80/", "http://proxy.test/"],
  ["HTTPS://proxy.test", "https://proxy.test/"],
  ["socks5h://[::1]", "socks5://[::1]:1080"],
])("the proxy %s is %s", (http_proxy, href) => {
  expect(proxyFor(new URL("http://example.test"), { http_proxy }).href).toBe(href);
});

test("a proxy that cannot be used is refused by its variable's name, without its password", () => {
  const choose = () => proxyFor(new URL("https://example.test"), { ALL_PROXY: "socks4://me:hidden@proxy.test" });
  expect(choose).toThrow(/^ALL_PROXY is not the address of an HTTP, HTTPS or SOCKS5 proxy\.$/);
});
