export { type ActionTaker, addProjectActions } from "./actions.js";
export { readInputsFile } from "./inputs-file.js";
export { type LoaderOptions, ProjectLoader } from "./playbooks/loader.js";
export { type Checker, checkPlaybooks, describePlaybooks, type ListedPlaybook } from "./playbooks/survey.js";
export type { ParsedData, Readers } from "./readers.js";
export { findRoot, runsFolder } from "./root.js";
export { type ProjectConfig, readSettings, type SettingsCheck } from "./settings.js";
export { joinSettings } from "./settings-schema.js";
