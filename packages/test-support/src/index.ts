export { codeOf } from "./code.js";
export { exampleIn } from "./example.js";
export { type Files, scratchFolder, writeFiles } from "./folder.js";
export { commit, git, publish } from "./git.js";
export { guidedProject, RUN, TWO_STEPS } from "./guided-project.js";
export { CLI, CORPUS, REPOSITORY } from "./paths.js";
export { becoming, cleanEnv, has, isAlive } from "./programs.js";
export { type Project, tempProject } from "./project.js";
export { until } from "./until.js";
