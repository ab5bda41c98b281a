export { hostedProject } from "./github/hosted-project.js";
export { actionsRunner } from "./github/runner.js";
export { ACTIONS_TOKEN, FINE_TOKEN, startGitHub, TOKEN, US } from "./github/server.js";
