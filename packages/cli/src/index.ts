export { type Catalyst, type CatalystOptions, createCatalyst } from "./catalyst.js";
