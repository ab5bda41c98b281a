export { hostedProject } from "./github/hosted-project.js";
export { startGitHub, TOKEN, US } from "./github/server.js";
