export { ACTION_REGISTRY } from "./generated/action-registry.js";
export {
  type Dispatcher,
  type EffectNote,
  type EffectReply,
  type EffectRequest,
  type Revealed,
  variableFor,
} from "./remote/protocol.js";
