import { packageBuild } from "../../tooling/tsup.js";

export default packageBuild({
  entry: { index: "src/index.ts", workflow: "src/workflow/run.ts", "payload-converter": "src/payload-converter.ts" },
});
