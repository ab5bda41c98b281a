export { initActionPackage } from "./setup/action-package.js";
export { examine, type Finding } from "./setup/doctor.js";
export { examineWorkflow, type GitHubSetup, gitHubFiles } from "./setup/github/github.js";
export { initProject } from "./setup/init.js";
