import { isCatalystError } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import { generateRegistry } from "./generate.js";

const USAGE = `Usage: catalyst-registry

Run it in an action package's folder. It writes src/generated/action-registry.ts from the classes under src/.
`;

const args = process.argv.slice(2);
if (args.includes("--help") || args.includes("-h")) {
  process.stdout.write(USAGE);
} else if (args.length > 0) {
  process.stderr.write(`catalyst-registry: unexpected argument "${args[0]}".\n${USAGE}`);
  process.exitCode = 1;
} else {
  try {
    await generateRegistry({ root: process.cwd() });
  } catch (error) {
    const guidance = isCatalystError(error) && error.guidance ? `${error.guidance}\n` : "";
    process.stderr.write(`catalyst-registry: ${messageOf(error)}\n${guidance}`);
    process.exitCode = 1;
  }
}
