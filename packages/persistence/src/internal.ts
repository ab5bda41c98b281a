export { inTurn } from "./locks/in-turn.js";
