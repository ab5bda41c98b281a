export { generateRegistry } from "./generate.js";
