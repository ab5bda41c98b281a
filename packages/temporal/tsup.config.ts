import { packageBuild } from "../../tooling/tsup.js";

export default packageBuild({
  entry: {
    index: "src/index.ts",
    workflow: "src/workflow/run.ts",
    "no-stack-traces": "src/workflow/no-stack-traces.ts",
    "payload-converter": "src/payload-converter.ts",
  },
});
