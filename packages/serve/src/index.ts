export { type Holder, type TokenInfo, Tokens } from "./people/tokens.js";
export { RunIndex } from "./runs/run-index.js";
export { type Server, type ServerOptions, startServer } from "./server.js";
export type { GitHubHooks, Page, ServeServices, Visitor } from "./services.js";
export { type ServeSettings, settingsSchema } from "./settings.js";
