export { initActionPackage } from "./setup/action-package.js";
export { examine } from "./setup/doctor.js";
export { initProject } from "./setup/init.js";
