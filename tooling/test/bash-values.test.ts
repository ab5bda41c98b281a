import * as bash from "@catalyst/actions-bash";
import * as definition from "@catalyst/definition";
import * as host from "@catalyst/host";
import * as template from "@catalyst/template";
import { expect, test } from "vitest";
import { tryScripts } from "../bash-values/trial.mjs";

test("in generated scripts no marker runs without a warning, and harmless text arrives unchanged", async () => {
  const { totals, failures } = await tryScripts({ bash, definition, host, template }, { seed: 2, scripts: 600 });

  expect(failures).toEqual([]);
  // Neither refusing nor warning of everything would do, and the markers do run where nothing stops them.
  expect(totals.unwarned).toBeGreaterThan(totals.scripts / 2);
  expect(totals.refused).toBeGreaterThan(totals.scripts / 10);
  expect(totals.warnedAndRan).toBeGreaterThan(0);
});
